import { h } from "preact";
import { useState } from "preact/hooks";
import { tags } from "../common/tags.js";
import { nameOf, notice } from "../common/views.js";
import { Form } from "./form.js";
import { post } from "./operator.js";
import { heading, when } from "./parts.js";
import { say } from "./words.js";

/** @typedef {import("../common/api.js").Order & {redeemedAt: string}} Redeemed */

const { article, br, h2, section, small, strong } = tags;
const REDEMPTIONS_SHOWN = 5;

export function Till() {
  const [redeemed, setRedeemed] = useState(/** @type {Redeemed[]} */ ([]));
  const [isLatest, setLatest] = useState(false);
  const fields = [
    { name: "code", label: say("Voucher code"), required: true },
    { name: "shopId", label: say("This shop's id"), hint: say("Empty to take any shop's voucher") },
  ];

  /** @type {import("./form.js").Save} */
  async function redeem({ code, shopId }, key, form) {
    // A scanner types into the field, so the old code is selected for the next scan to replace.
    const field = /** @type {HTMLInputElement} */ (form.elements.namedItem("code"));
    field.focus();
    field.select();
    setLatest(false);
    /** @type {Redeemed} */
    const order = await post("/redemptions", { code, shopId: shopId.trim() || null }, key);
    setRedeemed((earlier) => [order, ...earlier].slice(0, REDEMPTIONS_SHOWN));
    setLatest(true);
    if (field.value === code) field.value = "";
  }

  const earlier = redeemed.slice(isLatest ? 1 : 0);
  return section(
    null,
    heading(say("Redeem a voucher")),
    article(
      null,
      isLatest && notice("good", say("Redeemed. Hand over:"), " ", goods(redeemed[0])),
      h(Form, { groups: { "": fields }, submit: say("Redeem"), save: redeem }),
    ),
    earlier.length > 0 &&
      article(
        null,
        h2(null, say("Redeemed earlier")),
        earlier.map((order) => notice("quiet", goods(order))),
      ),
  );
}

/** @param {Redeemed} order */
function goods({ quantity, title, variant, productId, buyerId, redeemedAt }) {
  return [
    strong(null, `${quantity} × ${nameOf({ title, variant, productId })}`),
    br(),
    small(null, [productId, buyerId, when(redeemedAt)].join(" · ")),
  ];
}
