import { h } from "preact";
import { tags } from "../common/tags.js";
import { Confirm } from "./form.js";
import { may, post } from "./operator.js";
import { count, heading, Paged, when } from "./parts.js";
import { say } from "./words.js";
import { zoneField } from "./zones.js";

/**
 * @typedef {object} Campaign
 * @property {string} id
 * @property {number} version
 * @property {string} title
 * @property {string} timeZone
 * @property {string | null} currency
 * @property {number | null} maxUnitsPerBuyer
 * @property {number | null} maxUnitsPerProduct
 * @property {string} createdAt
 */

const { a, section } = tags;

export function Campaigns() {
  /** @type {Record<string, (campaign: Campaign) => import("../common/tags.js").Children>} */
  const columns = {
    [say("Title")]: (campaign) => a({ href: `#/campaigns/${campaign.id}` }, campaign.title),
    [say("Time zone")]: (campaign) => campaign.timeZone,
    [say("Most units for a buyer")]: (campaign) => count(campaign.maxUnitsPerBuyer),
    [say("Most units of one product")]: (campaign) => count(campaign.maxUnitsPerProduct),
    [say("Created")]: (campaign) => when(campaign.createdAt),
  };
  return section(
    null,
    heading(
      say("Campaigns"),
      may("admin") &&
        h(Confirm, {
          text: say("New campaign"),
          question: say("A campaign groups sales into waves. You add them from a spreadsheet next."),
          fields: campaignFields({ currency: "CNY" }),
          async save(values, key) {
            location.hash = `/campaigns/${(await post("/campaigns", campaignIn(values), key)).id}`;
            return say("The campaign is created.");
          },
        }),
    ),
    h(Paged, { name: say("Campaigns"), route: "/campaigns", none: say("There are no campaigns yet."), columns }),
  );
}

/**
 * @param {Partial<Campaign>} campaign
 * @returns {import("./form.js").Field[]}
 */
export function campaignFields({ title, timeZone, currency, maxUnitsPerBuyer, maxUnitsPerProduct }) {
  const hint = say("Empty for no limit");
  return [
    { name: "title", label: say("Title"), value: title, required: true },
    { ...zoneField(timeZone), name: "timeZone", label: say("Time zone") },
    {
      name: "currency",
      label: say("Currency"),
      value: currency ?? "",
      hint: say("For the rows of a file that name none"),
    },
    {
      name: "maxUnitsPerBuyer",
      label: say("Most units for a buyer"),
      type: "number",
      value: `${maxUnitsPerBuyer ?? ""}`,
      hint,
    },
    {
      name: "maxUnitsPerProduct",
      label: say("Most units of one product"),
      type: "number",
      value: `${maxUnitsPerProduct ?? ""}`,
      hint,
    },
  ];
}

/** @param {Record<string, string>} values of the form */
export function campaignIn({ title, timeZone, currency, maxUnitsPerBuyer, maxUnitsPerProduct }) {
  const limit = (/** @type {string} */ text) => (text === "" ? null : Number(text));
  return {
    title,
    timeZone,
    currency: currency.trim().toUpperCase() || null,
    maxUnitsPerBuyer: limit(maxUnitsPerBuyer),
    maxUnitsPerProduct: limit(maxUnitsPerProduct),
  };
}
