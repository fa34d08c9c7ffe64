package dev.seckill.selling.sheet;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.money.MajorUnits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads prices and counts as people write them, such as ¥1,999.00 or 1.999,00. */
final class NumberCells {

    private static final Pattern AMOUNT = Pattern.compile(
            "(?<before>[A-Za-z]{0,3}[¥$€£]?) ?(?<number>[0-9][0-9.,' ]{0,30}?) ?(?<after>[A-Za-z]{3}|[¥$€£元円]|)");
    private static final Pattern NUMBER = Pattern.compile(
            "(?<whole>[0-9]{1,18}|[1-9][0-9]{0,2}(?<group>[.,' ])[0-9]{3}(?:\\k<group>[0-9]{3}){0,4})(?:(?<point>[.,])(?<fraction>[0-9]+))?");

    /** The one separator of such a number is a decimal point in some countries, and marks thousands in others. */
    private static final Pattern AMBIGUOUS = Pattern.compile("[1-9][0-9]{0,2}[.,][0-9]{3}");

    private static final Map<String, String> CURRENCIES_OF_SIGN = Map.of(
            "¥",
            "CNY|JPY",
            "元",
            "CNY|TWD|HKD|MOP",
            "円",
            "JPY",
            "€",
            "EUR",
            "£",
            "GBP",
            "$",
            "..D|MXN|ARS|CLP|COP|BRL|MOP",
            "RMB",
            "CNY");

    private NumberCells() {}

    /** Returns the price in minor units. */
    static long price(String text, String currency) {
        Matcher amount = AMOUNT.matcher(text);
        if (!amount.matches()) {
            throw new BadCellException("is not a price, such as 199.00");
        }
        requireCurrency(amount.group("before"), currency);
        requireCurrency(amount.group("after"), currency);
        int digits = MajorUnits.digitsOf(currency);
        BigDecimal major = number(amount.group("number"), digits);
        if (major.stripTrailingZeros().scale() > digits) {
            throw new BadCellException("has more digits after the point than the %d of %s".formatted(digits, currency));
        }
        if (major.compareTo(MajorUnits.of(ClaimAccepted.PRICE_MAX, currency)) > 0) {
            throw new BadCellException(
                    "is above the highest price, " + MajorUnits.of(ClaimAccepted.PRICE_MAX, currency));
        }
        return MajorUnits.toMinor(major, currency);
    }

    static BigInteger count(String text) {
        BigDecimal count = number(text.replaceFirst(" ?[件个双台]$", ""), 0);
        if (count.stripTrailingZeros().scale() > 0) {
            throw new BadCellException("is not a whole number");
        }
        return count.toBigIntegerExact();
    }

    private static BigDecimal number(String text, int fractionDigits) {
        if (AMBIGUOUS.matcher(text).matches()) {
            if (text.contains(",") && fractionDigits == 0) {
                return new BigDecimal(text.replace(",", ""));
            }
            if (text.contains(".") && fractionDigits >= 3) {
                return new BigDecimal(text);
            }
            throw new BadCellException(
                    "is ambiguous: it may be %s or a number with three decimals. Write it with no thousands separator"
                            .formatted(text.replaceAll("[.,]", "")));
        }
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()
                || (number.group("point") != null && number.group("point").equals(number.group("group")))) {
            throw new BadCellException("is not a number of 0 or more");
        }
        return new BigDecimal(number.group("whole").replaceAll("[^0-9]", "") + "."
                + requireNonNullElse(number.group("fraction"), "0"));
    }

    /** The mark is a sign, a code, or the start of a code and a sign, such as US$. */
    private static void requireCurrency(String mark, String currency) {
        String letters = mark.replaceAll("[^A-Za-z]", "").toUpperCase(Locale.ROOT);
        String sign = mark.substring(letters.length());
        boolean fits = (currency.startsWith(letters) || currency.matches(CURRENCIES_OF_SIGN.getOrDefault(letters, "")))
                && (sign.isEmpty() || currency.matches(CURRENCIES_OF_SIGN.getOrDefault(sign, "")));
        if (!fits) {
            throw new BadCellException("is not in the sale's currency, " + currency);
        }
    }
}
