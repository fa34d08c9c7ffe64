import { translate } from "../common/language.js";

/** Each text in English and in Chinese. */
const TEXTS = {
  signInTitle: ["Demo sign-in", "演示登录"],
  signInNote: [
    "This stands in for the shop's own login. Any name will do.",
    "本页代替商城自己的登录页，输入任意名字即可。",
  ],
  name: ["Your name", "您的名字"],
  signIn: ["Sign in", "登录"],
  payTitle: ["Demo payment", "演示支付"],
  payNote: [
    "This stands in for the payment provider. It calls the real webhook, and no money moves.",
    "本页代替支付平台。它会调用真实的回调接口，但不会发生任何扣款。",
  ],
  pay: ["Pay {}", "支付 {}"],
  refund: ["Complete the refund", "完成退款"],
  back: ["Back to the shop", "返回商城"],
};

/**
 * @param {keyof typeof TEXTS} name
 * @param {string} [value]
 */
export function say(name, value = "") {
  return translate(TEXTS[name], value);
}
