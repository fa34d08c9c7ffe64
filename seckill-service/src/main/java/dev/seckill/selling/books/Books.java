package dev.seckill.selling.books;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Map;
import dev.seckill.common.ledger.MoneyTotals;
import org.jspecify.annotations.Nullable;
import java.util.TreeMap;
import static java.util.Objects.requireNonNullElse;
/**
 * The units and money of one or more sales. Money in a currency other than the first is totalled separately.
 *
 * @param money null only for a campaign that has neither a sale nor a currency
 */
public record Books(@JsonUnwrapped Units units, @JsonUnwrapped @Nullable MoneyTotals money, List<MoneyTotals> otherCurrencies) {

    static Books of(Units units, @Nullable String currency, List<MoneyTotals> amounts) {
        Map<String, MoneyTotals> sums = new TreeMap<>();
        amounts.forEach(amount -> sums.merge(amount.currency(), amount, MoneyTotals::plus));
        MoneyTotals first = currency == null ? null : requireNonNullElse(sums.remove(currency), MoneyTotals.none(currency));
        return new Books(units, first, List.copyOf(sums.values()));
    }
}
