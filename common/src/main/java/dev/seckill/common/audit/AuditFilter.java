package dev.seckill.common.audit;

import com.google.common.collect.Maps;
import java.util.Map;

/** The values that entries of the audit log must have. An empty one matches any. */
public record AuditFilter(String operator, String action, String target) {
    /** Returns the values that are not empty, by the names of their columns. */
    public Map<String, String> byColumn() {
        return Maps.filterValues(
                Map.of("operator", operator, "action", action, "target", target), value -> !value.isEmpty());
    }
}
