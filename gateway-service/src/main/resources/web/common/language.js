const CHOICE = "seckill.language";

export const isChinese = (localStorage.getItem(CHOICE) ?? navigator.language).startsWith("zh");
export const locale = isChinese ? "zh-CN" : "en";
export const otherLanguage = isChinese ? { locale: "en", name: "English" } : { locale: "zh-CN", name: "中文" };

export function switchLanguage() {
  localStorage.setItem(CHOICE, otherLanguage.locale);
  location.reload();
}

/**
 * Chooses a text in the reader's language, and puts the values in place of its `{}` marks, in order.
 * @param {string[]} texts the English text and the Chinese one
 * @param {(string | number)[]} values
 */
export function translate([english, chinese], ...values) {
  let next = 0;
  return (isChinese ? chinese : english).replaceAll("{}", () => (values[next++] ?? "").toLocaleString(locale));
}
