package dev.seckill.selling.books;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.seckill.common.ledger.MoneyTotals;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The units and money of one or more sales. Money in a currency other than the first is totalled separately.
 *
 * @param money null only for a campaign that has neither a sale nor a currency
 */
public record Books(
        @JsonUnwrapped Units units, @JsonUnwrapped @Nullable MoneyTotals money, List<MoneyTotals> otherCurrencies) {

    static Books of(Units units, @Nullable String currency, List<MoneyTotals> amounts) {
        Map<String, MoneyTotals> sums = new TreeMap<>();
        amounts.forEach(amount -> sums.merge(amount.currency(), amount, MoneyTotals::plus));
        MoneyTotals first =
                currency == null ? null : requireNonNullElse(sums.remove(currency), MoneyTotals.none(currency));
        return new Books(units, first, List.copyOf(sums.values()));
    }
}
