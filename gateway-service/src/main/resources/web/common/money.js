/**
 * @param {number} minorUnits
 * @param {string} currency
 */
export function money(minorUnits, currency, locale = "en") {
  return new Intl.NumberFormat(locale, { style: "currency", currency, currencyDisplay: "narrowSymbol" }).format(
    minorUnits / 10 ** digitsOf(currency),
  );
}

/**
 * How many digits follow the point in this currency.
 * @param {string} currency
 */
export function digitsOf(currency) {
  return new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits ?? 2;
}
