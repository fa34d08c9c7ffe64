import { useAction } from "../common/hooks.js";
import { isChinese } from "../common/language.js";
import { submitted, tags } from "../common/tags.js";
import { notice } from "../common/views.js";
import { askAsBuyer } from "./buyer.js";
import { explain, say } from "./words.js";

/** @typedef {import("../common/api.js").Order} Order */
/** @typedef {import("../common/api.js").Delivery} Delivery */

const { button, div, form, input, label } = tags;

/** Each field's name in the API, its autofill hint and its greatest length. */
const FIELDS = /** @type {const} */ ([
  ["name", "name", 128],
  ["phone", "tel", 32],
  ["country", "country-name", 64],
  ["region", "address-level1", 128],
  ["city", "address-level2", 128],
  ["postalCode", "postal-code", 32],
  ["lines", "street-address", 255],
]);

/** @param {Delivery} delivery */
export function addressText({ name, phone, country, region, city, postalCode, lines }) {
  const place = isChinese
    ? [country, region, city, ...lines, postalCode]
    : [...lines, city, region, postalCode, country];
  return [name, phone, ...place].filter(Boolean).join(isChinese ? " " : ", ");
}

/** @param {{order: Order, onSaved: (order: Order) => void}} props */
export function AddressForm({ order: { orderId, delivery }, onSaved }) {
  const { busy, problem, run } = useAction();

  /** @param {Record<string, string>} typed */
  async function save(typed) {
    const json = { delivery: { ...typed, lines: [typed.lines] } };
    onSaved(await askAsBuyer(`/orders/${orderId}`, { method: "PATCH", json }));
  }

  return form(
    { class: "address", onSubmit: submitted((typed) => run(() => save(typed))) },
    div(
      null,
      FIELDS.map(([name, autofill, maxLength]) =>
        label(
          null,
          say(`address.${name}`),
          input({
            name,
            maxLength,
            type: name === "phone" ? "tel" : "text",
            autoComplete: `shipping ${autofill}`,
            required: ["name", "phone", "lines"].includes(name),
            defaultValue: [delivery?.[name] ?? ""].flat().join(", "),
          }),
        ),
      ),
    ),
    problem && notice("bad", problem.code === "INVALID_REQUEST" ? say("checkAddress") : explain(problem)),
    button({ type: "submit", "aria-busy": busy }, say("saveAddress")),
  );
}
