package dev.seckill.ordering.payment.statement;

import com.google.common.base.Enums;
import com.google.common.collect.ImmutableList;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.payment.statement.StatementLine.Kind;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The columns of each provider's statement. Reading one needs no keys, so it also serves a shop that uses the webhook. */
enum StatementFormat {
    /** The itemized report of balance changes from activity. */
    STRIPE(0, "payment_intent_id", "gross", "currency") {
        @Override
        Optional<StatementLine> read(StatementRow row) {
            String category = row.text("reporting_category").toLowerCase(Locale.ROOT);
            Kind kind = switch (category) {
                case "charge" -> Kind.PAYMENT;
                case "refund" -> Kind.REFUND;
                case "refund_failure" -> Kind.FAILED_REFUND;
                case "" -> row.text("gross").startsWith("-") ? Kind.REFUND : Kind.PAYMENT;
                default -> null;
            };
            // A row of totals has neither a category nor an id.
            if (kind == null
                    || (category.isEmpty() && row.text("payment_intent_id").isEmpty())) {
                return Optional.empty();
            }
            // The gross amount is in the currency of the shop's balance, which may not be the buyer's.
            String currency = row.currency("customer_facing_currency", "currency");
            String feeCurrency = row.currency("currency");
            return Optional.of(new StatementLine(
                    row.line(),
                    kind,
                    row.id("payment_intent_id", "source_id"),
                    kind == Kind.PAYMENT ? "" : row.text("source_id"),
                    row.amount(
                            currency,
                            row.text("customer_facing_amount").isEmpty() ? "gross" : "customer_facing_amount"),
                    currency,
                    row.fee(feeCurrency, "fee"),
                    feeCurrency,
                    row.text("created_utc", "created")));
        }
    },

    /** The details (业务明细) in the bill of trades. */
    ALIPAY(8, "支付宝交易号", "业务类型", "订单金额") {
        @Override
        Optional<StatementLine> read(StatementRow row) {
            boolean isRefund = row.text("业务类型").equals("退款");
            if (!isRefund && !row.text("业务类型").equals("交易")) {
                return row.skipUnlessItHas("支付宝交易号", "业务类型");
            }
            return Optional.of(new StatementLine(
                    row.line(),
                    isRefund ? Kind.REFUND : Kind.PAYMENT,
                    row.id("支付宝交易号"),
                    isRefund ? row.text("退款批次号/请求号") : "",
                    row.amount(YUAN, "订单金额"),
                    YUAN,
                    -row.fee(YUAN, "服务费"),
                    YUAN,
                    row.text("完成时间", "创建时间")));
        }
    },

    /** The trade bill (交易账单), of any of its three types. */
    WECHAT(8, "微信订单号", "交易状态") {
        @Override
        Optional<StatementLine> read(StatementRow row) {
            boolean isRefund = row.text("交易状态").equalsIgnoreCase("REFUND");
            if (!isRefund && !row.text("交易状态").equalsIgnoreCase("SUCCESS")) {
                // Only a payment at a till can be revoked, and Seckill takes none.
                return row.text("交易状态").equalsIgnoreCase("REVOKED")
                        ? Optional.empty()
                        : row.skipUnlessItHas("微信订单号", "交易状态");
            }
            // The second column of each pair is net of the merchant's coupons, and is the only one in an older bill.
            long amount = isRefund ? row.amount(YUAN, "申请退款金额", "退款金额") : row.amount(YUAN, "订单金额", "应结订单金额", "总金额");
            return Optional.of(new StatementLine(
                    row.line(),
                    isRefund ? Kind.REFUND : Kind.PAYMENT,
                    row.id("微信订单号"),
                    isRefund ? row.text("微信退款单号") : "",
                    amount,
                    YUAN,
                    row.fee(YUAN, "手续费"),
                    YUAN,
                    row.text("交易时间")));
        }
    };

    private static final String YUAN = "CNY";

    private final int utcOffsetHours;
    private final ImmutableList<String> requiredColumns;

    StatementFormat(int utcOffsetHours, String... requiredColumns) {
        this.utcOffsetHours = utcOffsetHours;
        this.requiredColumns = ImmutableList.copyOf(requiredColumns);
    }

    static StatementFormat of(String provider) {
        return Enums.getIfPresent(StatementFormat.class, provider.toUpperCase(Locale.ROOT))
                .toJavaUtil()
                .orElseThrow(() -> Problem.invalid("provider", "must be stripe, alipay or wechat")
                        .toException());
    }

    /** Returns nothing for a row that is neither a payment nor a refund, such as a payout, a comment or a total. */
    abstract Optional<StatementLine> read(StatementRow row);

    String provider() {
        return name().toLowerCase(Locale.ROOT);
    }

    ZoneOffset zone() {
        return ZoneOffset.ofHours(utcOffsetHours);
    }

    List<String> requiredColumns() {
        return requiredColumns;
    }
}
