import { translate } from "../common/language.js";

/** Each text in English and in Chinese. */
const TEXTS = {
  sales: ["Sales", "秒杀"],
  orders: ["My orders", "我的订单"],
  vouchers: ["Vouchers", "我的券"],
  signIn: ["Sign in", "登录"],
  signOut: ["Sign out", "退出"],
  signInFailed: ["You were not signed in. Please try again.", "登录未完成，请重试。"],
  loginDown: ["The login is not answering. Try again in a moment.", "登录服务暂时不可用，请稍后再试。"],
  solveCaptcha: ["Complete this check now, so that you are ready to buy.", "请先完成验证，以便顺利抢购。"],
  signInToBuy: ["Sign in to buy", "登录后购买"],
  signInFirst: ["Sign in to see this page.", "请先登录。"],
  signInAtShop: [
    "To buy, open this page from the shop where you are signed in.",
    "请在商城登录后，从商城进入本页购买。",
  ],
  loading: ["Loading…", "加载中…"],
  retry: ["Try again", "重试"],
  more: ["Show more", "查看更多"],
  noSales: ["Nothing is on sale just now.", "暂时没有活动。"],
  noOrders: ["You have no orders yet.", "您还没有订单。"],
  noVouchers: ["You have no vouchers yet.", "您还没有券。"],
  left: ["{} left", "剩余 {} 件"],
  worth: ["Worth {}", "面值 {}"],
  validUntil: ["Valid until {}", "有效期至 {}"],
  startsIn: ["Starts in", "距开始"],
  entriesOpenIn: ["Entries open in", "距报名开始"],
  drawIn: ["The draw is in", "距开奖"],
  endsIn: ["Ends in", "距结束"],
  days: ["{} d ", "{} 天 "],
  waves: ["Waves", "场次"],
  variants: ["Choose an option", "选择规格"],
  timesIn: ["Times in {}", "时区 {}"],
  limitPerProduct: ["Limit {} per product", "每款每人限购 {} 件"],
  limitPerBuyer: ["Limit {} per person", "全场每人限购 {} 件"],
  priceFrom: ["From {}", "{} 起"],
  gone: ["{}% gone", "已抢 {}%"],
  earlyAccess: ["Your early access", "您可提前购"],
  addToCalendar: ["Add to calendar", "添加到日历"],
  fewerAllowed: ["You may buy only {} more, so choose a smaller quantity.", "您最多还能购买 {} 件，请减少数量。"],
  draw: ["Draw", "抽签"],
  howDrawn: ["Everyone who enters has the same chance. Being quick does not help.", "报名者机会均等，与手速无关。"],
  checkDraw: ["Check the draw", "验证抽签"],
  seedHash: ["Hash of the seed", "种子哈希"],
  seed: ["Seed", "种子"],
  howShuffled: ["Everyone who taps in the first {} seconds has the same chance.", "开售后 {} 秒内点击的顾客机会均等。"],
  deciding: ["We have your request. The result comes in a few seconds.", "已收到您的请求，几秒后揭晓结果。"],
  beaconRound: ["Round of the drand beacon", "drand 信标轮次"],
  beaconSignature: ["Signature of that round", "该轮签名"],
  awaitingBeacon: [
    "Entries have closed. The draw is waiting for a public random number.",
    "报名已截止，正在等待公共随机数开奖。",
  ],
  beaconIsLate: [
    "The draw is late, because its public random number has not reached us. Your entry is safe.",
    "暂未取得公共随机数，开奖推迟。您的报名仍然有效。",
  ],
  seedMatches: ["The seed matches its hash.", "种子与其哈希一致。"],
  seedDiffers: ["The seed does not match its hash.", "种子与其哈希不一致。"],
  buyerId: ["Your buyer id", "您的用户 ID"],
  ownLot: ["Your lot", "您的签号"],
  shareAhead: [
    "The lowest lots go first. About {}% of lots are lower than yours.",
    "签号小者优先，约 {}% 的签号比您的小。",
  ],
  rules: ["Rules", "活动规则"],
  quantity: ["Quantity", "数量"],
  buy: ["Buy now", "立即抢购"],
  enter: ["Enter the draw", "报名抽签"],
  join: ["Join the waitlist", "加入候补"],
  leave: ["Leave the line", "退出排队"],
  trying: ["One moment…", "请稍候…"],
  buyAnother: ["Buy another", "再买一单"],
  confirmAnother: ["You already have an order in this sale. Place another?", "您在本活动中已有订单，确定再下一单吗？"],
  confirmLeave: ["Leave the line? You lose your place in it.", "确定退出排队吗？您将失去当前的位置。"],
  confirmFinalCancel: [
    "Cancel this order? You will not be able to buy in this sale again.",
    "确定取消订单吗？取消后将无法再次参与本活动。",
  ],
  signedOut: ["Your sign-in is no longer valid.", "登录已失效。"],
  "retrying.BUSY": ["It is busy. We keep trying for you.", "当前人数较多，正在为您重试。"],
  "retrying.OFFLINE": ["You are offline. We keep trying for you.", "网络未连接，正在为您重试。"],
  "retrying.OUTAGE": ["The shop is not answering. We keep trying for you.", "商城暂时没有响应，正在为您重试。"],
  cannotLookUp: [
    "We cannot check your earlier orders just now. You can still buy.",
    "暂时无法查询您之前的订单，您仍可购买。",
  ],
  queuedSafely: [
    "Your unit is kept for you. The order will appear here, and there is no need to buy again.",
    "名额已为您保留，订单稍后显示，无需重复购买。",
  ],
  cannotRefresh: [
    "This may be out of date, because we cannot check it just now.",
    "暂时无法更新，显示的内容可能不是最新的。",
  ],
  timeIsUp: [
    "The time to pay is over. If you have just paid, we will confirm it here.",
    "支付时间已过。如您刚刚完成支付，结果将在此显示。",
  ],
  voucherLapsed: ["This voucher is no longer valid.", "此券已过期。"],
  paymentOwed: [
    "A payment of {} could not be used for this order. It will be returned to you.",
    "有一笔 {} 的付款未能用于本订单，将退还给您。",
  ],
  paymentReturned: [
    "A payment of {} could not be used for this order. It has been returned to you.",
    "有一笔 {} 的付款未能用于本订单，已退还给您。",
  ],
  settleDemoRefund: ["Demo: complete the refund", "演示：完成退款"],
  entered: ["You are in. Come back for the result.", "报名成功，请留意结果。"],
  position: [
    "You are number {} in line. If a unit comes free, it is kept for you.",
    "您当前排在第 {} 位，有名额释放时将为您保留。",
  ],
  lost: ["Not this time. No unit is left for you.", "很遗憾，本次未能获得名额。"],
  lostSoFar: [
    "If more units are added, you may still win. Look here again before the sale ends.",
    "如有新增名额，您仍有机会，请在活动结束前再来查看。",
  ],
  pay: ["Pay {}", "支付 {}"],
  payAtShop: ["Pay in the shop's own checkout.", "请前往商城收银台支付。"],
  payWith: ["Pay {} with", "选择支付方式，应付 {}"],
  orPayWith: ["Or pay with", "或使用以下方式支付"],
  waitingForProvider: [
    "The payment service is busy. We keep trying, and your order is kept meanwhile.",
    "支付通道繁忙，正在为您重试，订单将继续保留。",
  ],
  cannotStartPayment: ["This payment could not be started. Try another way to pay.", "无法发起支付，请尝试其他方式。"],
  qrCode: ["QR code for the payment", "付款二维码"],
  scanWith: ["Scan the code with {}.", "请使用{}扫码。"],
  openHere: ["Open it on this device", "在本机打开"],
  subtotal: ["Items", "商品金额"],
  shipping: ["Shipping", "运费"],
  plusShipping: ["+ {} shipping", "运费 {}"],
  total: ["Total", "合计"],
  deliverTo: ["Deliver to: {}", "收货信息：{}"],
  saveAddress: ["Use this address", "使用此地址"],
  changeAddress: ["Change address", "修改地址"],
  checkAddress: ["Fill in the name and the street address.", "请填写收货人和详细地址。"],
  partlyRefunded: ["{} of this order is being refunded, or has been.", "本订单已发起退款 {}。"],
  disputed: ["The payment is disputed with your bank.", "此笔付款存在银行争议。"],
  "address.name": ["Name", "收货人"],
  "address.phone": ["Phone", "手机号"],
  "address.country": ["Country", "国家或地区"],
  "address.region": ["State or province", "省份"],
  "address.city": ["City", "城市"],
  "address.postalCode": ["Postal code", "邮政编码"],
  "address.lines": ["Street address", "详细地址"],
  "provider.alipay": ["Alipay", "支付宝"],
  "provider.stripe": ["Card", "银行卡"],
  "provider.wechat": ["WeChat Pay", "微信支付"],
  timeToPay: ["Time left to pay", "剩余支付时间"],
  cancel: ["Cancel order", "取消订单"],
  confirmCancel: ["Cancel this order? Someone else may get the unit.", "确定取消订单吗？名额可能会被他人获得。"],
  refund: ["Ask for a refund", "申请退款"],
  confirmRefund: ["Refund this order? This cannot be undone.", "确定退款吗？此操作无法撤销。"],
  showCode: ["Show this code at the till.", "请向店员出示此券码。"],
  "sale.SCHEDULED": ["Coming soon", "即将开始"],
  "sale.OPEN": ["On sale", "抢购中"],
  "sale.PAUSED": ["Paused", "已暂停"],
  "sale.SOLD_OUT": ["Sold out", "已抢光"],
  "sale.ENDED": ["Ended", "已结束"],
  "order.QUEUED": ["It is yours. We are writing your order.", "抢到了，正在生成订单。"],
  "order.PENDING_PAYMENT": ["It is yours. Pay in time to keep it.", "抢到了，请在限时内支付。"],
  "order.PAID": ["Paid. Thank you!", "已支付，感谢购买！"],
  "order.REDEEMED": ["This voucher has been used.", "此券已使用。"],
  "order.REFUNDING": ["Your refund is on its way.", "退款处理中。"],
  "order.REFUNDED": ["Refunded.", "已退款。"],
  "order.CANCELLED": ["This order was cancelled.", "订单已取消。"],
  "order.EXPIRED": ["The time to pay ran out, so this order expired.", "支付超时，订单已关闭。"],
  "order.REJECTED": ["We could not complete this order. You have not been charged.", "订单未能生成，您未被扣款。"],
  "refusal.NOT_STARTED": ["The sale has not started yet.", "活动尚未开始。"],
  "refusal.PAUSED": ["The sale is paused. Please wait.", "活动已暂停，请稍候。"],
  "refusal.ENDED": ["The sale has ended.", "活动已结束。"],
  "refusal.SOLD_OUT": ["Sold out. Unpaid units may come back.", "已抢光，未支付的名额可能会释放。"],
  "refusal.NOT_ENOUGH_STOCK": ["There are not that many left.", "库存不足，请减少数量。"],
  "refusal.ENTRY_REQUIRED": ["Others are waiting. Join the line for your turn.", "已有人排队，请加入候补。"],
  "refusal.PRICE_CHANGED": [
    "The price has gone up, so nothing was ordered. Check the new price.",
    "价格已上调，未生成订单，请确认新价格。",
  ],
  "refusal.LIMIT_REACHED": [
    "You have bought all that one person may in this campaign.",
    "您已达到本次大促的限购数量。",
  ],
  "refusal.PRODUCT_LIMIT": ["You have bought all that one person may of this product.", "您已达到该商品的限购数量。"],
  "refusal.NOT_FOUND": ["There is no such campaign.", "大促不存在。"],
  "refusal.OFFLINE": ["You are offline. Check your connection, then try again.", "网络未连接，请检查网络后重试。"],
  "refusal.WRONG_STATE": ["That is no longer possible.", "当前状态无法进行此操作。"],
  "refusal.INVALID_REQUEST": ["That quantity is not allowed.", "购买数量不符合要求。"],
  "refusal.UNAUTHENTICATED": ["Please sign in again.", "请重新登录。"],
  "refusal.FORBIDDEN": ["This is not open to your account.", "您的账号无法参与。"],
  "refusal.BLACKLISTED": ["You cannot take part. Please contact the shop.", "您无法参与本活动，请联系客服。"],
  "refusal.CHALLENGE_REQUIRED": ["The check for robots did not pass. Please try again.", "人机验证未通过，请重试。"],
  "refusal.CAPTCHA_FAILED": [
    "The check for robots could not be loaded. Please try again.",
    "人机验证加载失败，请重试。",
  ],
  "refusal.NEEDS_HTTPS": ["This sale works only at the shop's https address.", "请通过商城的 https 地址参与本活动。"],
  "refusal.SALE_NOT_FOUND": ["There is no such sale.", "活动不存在。"],
  "refusal.ORDER_NOT_FOUND": ["There is no such order.", "订单不存在。"],
  "refusal.IP_LIMITED": ["Too many tries from your network. Wait a moment.", "操作过于频繁，请稍后再试。"],
  "refusal.RATE_LIMITED": ["It is very busy. Try again in a moment.", "当前人数过多，请稍后再试。"],
  "refusal.OTHER": ["We could not reach the shop. Trying again is safe.", "暂时无法连接商城，您可以放心重试。"],
};

/**
 * @param {keyof typeof TEXTS} name
 * @param {string | number} [value]
 */
export function say(name, value = "") {
  return translate(TEXTS[name], value);
}

/**
 * For a state or a code, of which a newer server may know more than this page.
 * @param {"sale" | "order" | "provider" | "refusal"} kind
 * @param {string} code
 */
export function describe(kind, code) {
  const name = /** @type {keyof typeof TEXTS} */ (`${kind}.${code}`);
  return name in TEXTS ? say(name) : kind === "refusal" ? say("refusal.OTHER") : code;
}

/** @param {import("../common/api.js").Problem} problem */
export function explain(problem) {
  if (problem.unitsAllowed) return say("fewerAllowed", problem.unitsAllowed);
  if (problem.limit === "maxUnitsPerProduct") return say("refusal.PRODUCT_LIMIT");
  return describe("refusal", problem.status === 0 && !navigator.onLine ? "OFFLINE" : problem.code);
}

/** @param {import("../common/api.js").Problem} problem */
export function explainRetry(problem) {
  return say(!problem.isInDoubt ? "retrying.BUSY" : navigator.onLine ? "retrying.OUTAGE" : "retrying.OFFLINE");
}

export const loadingWords = { loading: say("loading"), retry: say("retry"), explain };
