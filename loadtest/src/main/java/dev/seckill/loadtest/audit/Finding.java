package dev.seckill.loadtest.audit;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import java.util.Collection;
import java.util.Locale;

/**
 * One thing that is wrong with a sale.
 *
 * @param subject identifies the problem, and is the same in every snapshot for as long as the problem lasts
 * @param count the number of units, orders or payments, depending on the kind
 */
public record Finding(Kind kind, String subject, int count, String detail) {

    public enum Kind {
        /** Units in live orders beyond the stock. */
        OVERSOLD,
        /** Units that Redis offers and the ledger would refuse. */
        PHANTOM,
        /** Units that nobody owns and nobody can buy. */
        STRANDED,
        /** A buyer got a second live order, or was not given the first one back. */
        SECOND_ORDER,
        /** A buyer has more units than a campaign's limit allows. */
        OVER_LIMIT,
        /** A claim was accepted and did not become an order. */
        LOST_CLAIM,
        /** An order was written and is gone. */
        LOST_ORDER,
        /** The ledger has a change of which the shop was never told. */
        LOST_EVENT,
        /** A sale sold, or could sell, while it was closed. */
        NOT_CLOSED,
        /** A payment is not recorded exactly once. */
        MONEY,
        /** The stores contradict what a client was told. */
        WRONG_REPLY,
        /** A counter or a key contradicts what it stands for. */
        DRIFT;

        @FormatMethod
        public Finding about(String subject, int count, @FormatString String format, Object... values) {
            return new Finding(this, subject, count, String.format(Locale.ROOT, format, values));
        }

        public int countIn(Collection<Finding> findings) {
            return findings.stream()
                    .filter(finding -> finding.kind() == this)
                    .mapToInt(Finding::count)
                    .sum();
        }
    }

    String identity() {
        return kind + " " + subject;
    }

    /** Replaces control characters, because a buyer's id is untrusted text and this is printed to a terminal. */
    @Override
    public String toString() {
        return kind + ": " + detail.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
    }
}
