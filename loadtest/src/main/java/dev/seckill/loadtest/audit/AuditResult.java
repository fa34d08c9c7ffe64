package dev.seckill.loadtest.audit;

import java.util.List;

/**
 * The result of auditing a sale.
 *
 * @param view the last snapshot that was read from the stores
 */
public record AuditResult(SaleSnapshot view, List<Finding> findings) {

    public boolean passed() {
        return findings.isEmpty();
    }
}
