package dev.seckill.loadtest.audit;

import java.util.List;

/**
 * The verdict on a sale.
 *
 * @param view the last look at the stores
 */
public record Audit(View view, List<Finding> findings) {

    public boolean passed() {
        return findings.isEmpty();
    }
}
