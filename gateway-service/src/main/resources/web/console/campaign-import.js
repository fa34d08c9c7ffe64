import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { saveFile } from "../common/files.js";
import { isChinese } from "../common/language.js";
import { submitted, tags } from "../common/tags.js";
import { nameOf, notice } from "../common/views.js";
import { Act, useOperation } from "./actions.js";
import { admin } from "./operator.js";
import { grid } from "./parts.js";
import { ALL_TERMS, shownValue } from "./terms.js";
import { explain, inWords, say } from "./words.js";
import { toLocal } from "./zones.js";

/** @typedef {import("./campaigns.js").Campaign} Campaign */
/** @typedef {import("../common/api.js").Remark} Remark */

/**
 * @typedef {object} Change
 * @property {number} line
 * @property {string | null} saleId
 * @property {string} title
 * @property {string | null} variant
 * @property {string} startsAt
 * @property {string} currency
 * @property {Record<string, {from: unknown, to: unknown}>} fields
 */

/**
 * @typedef {object} Report
 * @property {number} created
 * @property {number} updated
 * @property {number} unchanged
 * @property {number} [notInFile]
 * @property {Remark[]} [warnings]
 * @property {string[]} [ignoredColumns]
 * @property {string[]} [ignoredSheets]
 * @property {Change[]} changes
 */

const { article, button, div, form, h2, input, label, li, p, small, ul } = tags;
const CHANGES_SHOWN = 200;
const DAY_MILLIS = 86_400_000;

/**
 * Previews a file as soon as it is chosen, and imports those same bytes.
 * @param {{campaign: Campaign}} props
 */
export function Import({ campaign }) {
  const { busy, problem, run } = useOperation();
  const [preview, setPreview] = useState(/** @type {{body: Blob, name: string, report: Report} | null} */ (null));
  const chooser = useRef(/** @type {HTMLInputElement | null} */ (null));
  const route = `/campaigns/${campaign.id}/import`;

  async function check() {
    const field = chooser.current;
    const file = field?.files?.[0];
    if (!field || !file) return;
    setPreview(null);
    const body = new Blob([await file.arrayBuffer()]);
    // A browser reports no change when the same file is chosen again, which is what follows a correction.
    field.value = "";
    setPreview({ body, name: file.name, report: await admin(`${route}?dryRun=true`, { method: "POST", body }) });
  }

  /** @param {Blob} body */
  async function apply(body) {
    const report = await admin(route, { method: "POST", body });
    setPreview(null);
    return say("{} created as drafts, {} updated, {} unchanged.", report.created, report.updated, report.unchanged);
  }

  return article(
    null,
    div(
      { class: "row apart heading" },
      h2(null, say("Import a file")),
      h(Act, { text: say("Download a template"), work: async () => saveTemplate(campaign) }),
    ),
    form(
      { onSubmit: submitted(() => preview && run(() => apply(preview.body))) },
      label(
        null,
        say("File"),
        input({
          type: "file",
          accept: ".csv,.tsv,.txt,.xlsx",
          ref: chooser,
          disabled: busy,
          onChange: () => run(check),
        }),
        small(
          { class: "muted" },
          say("CSV or .xlsx, with a row for each variant in each wave. You see a preview first."),
        ),
      ),
      problem && [
        notice(
          "bad",
          problem.lines.length
            ? say("Nothing was imported. Mend these cells, and choose the file again:")
            : explain(problem),
        ),
        remarks(problem.lines),
      ],
      preview && [
        previewOf(preview.name, preview.report, campaign),
        preview.report.changes.length > 0 && button({ type: "submit", "aria-busy": busy }, say("Import")),
      ],
    ),
  );
}

/**
 * @param {string} name of the file
 * @param {Report} report
 * @param {Campaign} campaign
 */
function previewOf(
  name,
  { created, updated, unchanged, notInFile, warnings, ignoredColumns, ignoredSheets, changes },
  { timeZone },
) {
  const shown = changes.slice(0, CHANGES_SHOWN);
  /** @type {Record<string, (change: Change) => import("../common/tags.js").Children>} */
  const columns = {
    [say("Row")]: (change) => change.line,
    [say("Sale")]: nameOf,
    [say("Starts")]: (change) => toLocal(change.startsAt, timeZone).replace("T", " "),
    [say("Change")]: (change) => (change.saleId ? say("Update") : say("New")),
    [say("Details")]: (change) => fieldsOf(change, timeZone),
  };
  return [
    notice("quiet", say("{} would create {}, update {} and leave {} unchanged.", name, created, updated, unchanged)),
    notInFile && notice("warn", say("Sales that are not in the file, and stay as they are: {}.", notInFile)),
    ignoredColumns && notice("warn", say("Ignored columns: {}.", ignoredColumns.join(", "))),
    ignoredSheets && notice("warn", say("Ignored sheets: {}.", ignoredSheets.join(", "))),
    remarks(warnings?.slice(0, CHANGES_SHOWN) ?? []),
    shown.length > 0 && div({ class: "preview" }, grid(say("Preview"), shown, columns)),
    shown.length < created + updated && p({ class: "muted" }, say("The first {} changes are shown.", shown.length)),
  ];
}

/**
 * @param {Change} change
 * @param {string} zone
 */
function fieldsOf({ saleId, fields, currency }, zone) {
  return Object.entries(fields).map(([name, { from, to }]) => {
    const term = ALL_TERMS.find((each) => each.name === name) ?? { name, label: inWords(name) };
    const show = (/** @type {unknown} */ value) => shownValue(term, value, currency, zone);
    return div(null, small(null, `${term.label}: ${saleId ? `${show(from)} → ` : ""}${show(to)}`));
  });
}

/** @param {Remark[]} all */
function remarks(all) {
  return (
    all.length > 0 &&
    ul(
      null,
      all.map(({ sheet, line, column, detail }) =>
        li(null, [sheet, say("Row {}", `${line}`), column].filter(Boolean).join(" · "), ": ", detail),
      ),
    )
  );
}

/** @param {Campaign} campaign */
function saveTemplate({ timeZone, currency }) {
  const day = toLocal(Date.now() + DAY_MILLIS, timeZone).slice(0, 10);
  const header = isChinese
    ? "商品编号,规格,商品名称,开始时间,结束时间,秒杀价,原价,币种,库存,每单限购,图片地址,提前购"
    : "productId,variant,title,startsAt,endsAt,price,listPrice,currency,stock,maxQuantity,imageUrl,earlyAccess";
  const code = currency ?? "CNY";
  const rows = [
    `shoe-1,42,${say("Running shoe")},${day} 10:00,${day} 14:00,199,399,${code},50,1,,`,
    `shoe-1,43,${say("Running shoe")},${day} 10:00,${day} 14:00,199,399,${code},50,1,,`,
    `phone-1,,${say("Phone")},${day} 20:00,${day} 22:00,1999,2999,${code},100,1,,vip ${day} 19:30`,
  ];
  // Without a byte order mark, Excel reads the file in the system's code page.
  saveFile("campaign-template.csv", new Blob([`\ufeff${[header, ...rows].join("\r\n")}\r\n`], { type: "text/csv" }));
}
