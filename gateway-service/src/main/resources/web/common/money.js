import { isChinese } from "./language.js";

// World English gives each dollar and each yen its own symbol, such as US$ and CA$, or JP¥ and CN¥.
const MONEY_LOCALE = isChinese ? "zh-CN" : "en-001";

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
export function money(minorUnits, currency) {
  const digits = digitsOf(currency);
  return new Intl.NumberFormat(MONEY_LOCALE, {
    style: "currency",
    currency,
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
