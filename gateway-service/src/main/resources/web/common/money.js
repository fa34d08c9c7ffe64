// The API counts in the minor units of ISO 4217. Intl knows only how many digits people write, which is fewer for IDR or HUF.
const CURRENCIES_BY_DIGITS = {
  0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
  3: "BHD IQD JOD KWD LYD OMR TND",
  4: "CLF UYW",
};

/**
 * @param {number} minorUnits
 * @param {string} currency
 */
export function money(minorUnits, currency, locale = "en") {
  const digits = digitsOf(currency);
  return new Intl.NumberFormat(locale, {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  }).format(minorUnits / 10 ** digits);
}

/**
 * How many digits follow the point in this currency.
 * @param {string} currency
 */
export function digitsOf(currency) {
  const found = Object.entries(CURRENCIES_BY_DIGITS).find(([, codes]) =>
    codes.split(" ").includes(currency.toUpperCase()),
  );
  return Number(found?.[0] ?? 2);
}
