import { h } from "preact";
import { saveFile } from "../common/files.js";
import { tags } from "../common/tags.js";
import { Act } from "./actions.js";
import { Confirm } from "./form.js";
import { admin, may, post } from "./operator.js";
import { say } from "./words.js";

const { div } = tags;

/**
 * The buttons for a buyer's rights of access and of erasure.
 * @param {string} buyerId
 */
export function buyerData(buyerId) {
  const route = `/buyers/${encodeURIComponent(buyerId)}`;
  const download = async () =>
    saveFile("buyer-data.json", new Blob([JSON.stringify(await admin(`${route}/data`), null, 2)]));
  return div(
    { class: "row heading", key: buyerId },
    h(Act, { text: say("Download their data"), work: download }),
    may("admin") &&
      h(Confirm, {
        text: say("Erase this buyer"),
        question: say("The id and addresses of {} are removed for good. Ship their paid orders first.", buyerId),
        save: async () =>
          (await post(`${route}/erase`)).banKept
            ? say("The buyer is erased. Their ban stays.")
            : say("The buyer is erased."),
      }),
  );
}
