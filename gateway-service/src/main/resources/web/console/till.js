import { h } from "preact";
import { useState } from "preact/hooks";
import { tags } from "../common/tags.js";
import { notice } from "../common/views.js";
import { Form } from "./form.js";
import { post } from "./operator.js";
import { heading } from "./parts.js";

const { article, section } = tags;

export function Till() {
  const [order, setOrder] = useState(/** @type {import("../common/api.js").Order | null} */ (null));
  const fields = [
    { name: "code", label: "Voucher code", required: true },
    { name: "shopId", label: "This shop's id", hint: "Empty to take any shop's voucher" },
  ];

  /** @type {import("./form.js").Save} */
  async function redeem({ code, shopId }, key) {
    setOrder(null);
    setOrder(await post("/redemptions", { code, shopId: shopId || null }, key));
  }

  return section(
    null,
    heading("Redeem a voucher"),
    article(
      null,
      order && notice("good", `Redeemed: ${order.quantity} of sale ${order.saleId}, for ${order.buyerId}.`),
      h(Form, { groups: { "": fields }, submit: "Redeem", save: redeem }),
    ),
  );
}
