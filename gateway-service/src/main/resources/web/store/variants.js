import { ask } from "../common/api.js";
import { useLoaded } from "../common/hooks.js";
import { tags } from "../common/tags.js";
import { describe, say } from "./words.js";

/** @typedef {import("../common/api.js").Sale} Sale */
/** @typedef {import("../common/api.js").Campaign} Campaign */

const { a, div, li, p, span, ul } = tags;

/**
 * A link to each variant of a product. One that is sold out can still be opened, for its waitlist or for the buyer's order.
 * @param {Sale[]} variants
 * @param {string} [chosenId]
 */
export function variantPicker(variants, chosenId) {
  if (variants.length === 1 && !variants[0].variant) return null;
  return ul(
    { class: "variants", "aria-label": say("variants") },
    variants.map((sale, index) =>
      li(
        { key: sale.id },
        a(
          {
            href: `#/sales/${sale.id}`,
            class: isGone(sale) ? "gone" : undefined,
            "aria-current": sale.id === chosenId ? "true" : undefined,
          },
          sale.variant ?? `${index + 1}`,
          isGone(sale) &&
            span({ class: "unseen" }, ` ${describe("sale", sale.state === "ENDED" ? "ENDED" : "SOLD_OUT")}`),
        ),
      ),
    ),
  );
}

/** @param {Sale} sale */
export function isGone(sale) {
  return sale.remaining === 0 || sale.state === "ENDED";
}

/** @param {Campaign} campaign */
export function limitsOf({ maxUnitsPerBuyer, maxUnitsPerProduct }) {
  return [
    maxUnitsPerProduct && say("limitPerProduct", maxUnitsPerProduct),
    maxUnitsPerBuyer && say("limitPerBuyer", maxUnitsPerBuyer),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * The part of a sale's page that comes from its campaign. The sale can be bought without it, so a failed read shows nothing.
 * @param {{sale: Sale}} props
 */
export function OtherVariants({ sale }) {
  /** @type {Campaign | undefined} */
  const campaign = useLoaded(
    () => ask(`/campaigns/${sale.campaignId}`),
    `${sale.campaignId}`,
    () => ({ millis: 5000, maxMillis: 30_000 }),
  ).value;
  const wave = campaign?.waves.findIndex(({ products }) => products.some(hasSale)) ?? -1;

  /** @param {import("../common/api.js").Product} product */
  function hasSale(product) {
    return product.variants.some(({ id }) => id === sale.id);
  }
  // The space is kept while the campaign loads, so that the button below does not move under a finger.
  if (!campaign || wave < 0) return div({ class: "other-variants" });
  const variants = campaign.waves[wave].products.find(hasSale)?.variants ?? [];
  return div(
    { class: "other-variants" },
    variantPicker(
      variants.map((other) => (other.id === sale.id ? sale : other)),
      sale.id,
    ),
    p(
      { class: "muted" },
      a({ href: `#/campaigns/${campaign.id}/${wave + 1}` }, campaign.title),
      limitsOf(campaign) && ` · ${limitsOf(campaign)}`,
    ),
  );
}
