import { h } from "preact";
import { useState } from "preact/hooks";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { notice } from "../common/views.js";
import { Form } from "./form.js";
import { admin } from "./operator.js";
import { count, figures, filtered, grid, heading, when } from "./parts.js";
import { inWords, say } from "./words.js";
import { fromLocal, zoneField } from "./zones.js";

/**
 * @typedef {{type: string, paymentId: string, orderId: string | null, amount: number | null, currency: string | null,
 *   line: number | null, statementAmount: number | null, statementCurrency: string | null}} Difference
 * @typedef {"onlyThere" | "onlyHere" | "onTwoOrders" | "otherAmount"} Kind
 * @typedef {Record<Kind, Difference[]> & {from: string | null, to: string | null, rows: number, matched: number,
 *   fees: {currency: string, amount: number}[]}} Report
 */

const { article, button, h2, p, section, small } = tags;
const ROWS_AT_A_TIME = 100;

/** @type {[Kind, string][]} */
const KINDS = [
  ["onlyThere", say("Only in the statement")],
  ["onlyHere", say("Only in the ledger")],
  ["onTwoOrders", say("One payment on two orders")],
  ["otherAmount", say("Another amount")],
];

/** @type {Record<string, (row: Difference) => import("../common/tags.js").Children>} */
const COLUMNS = {
  [say("Kind")]: (row) => inWords(row.type),
  [say("Payment")]: (row) => small(null, row.paymentId),
  [say("Order")]: (row) => small(null, row.orderId ?? "–"),
  [say("In the ledger")]: (row) => (row.currency ? money(row.amount ?? 0, row.currency) : "–"),
  [say("In the statement")]: (row) =>
    row.statementCurrency ? money(row.statementAmount ?? 0, row.statementCurrency) : "–",
  [say("Line")]: (row) => row.line ?? "–",
};

export function Statements() {
  const [report, setReport] = useState(/** @type {Report | null} */ (null));
  const fields = [
    {
      name: "provider",
      label: say("Provider"),
      choices: { alipay: say("Alipay"), wechat: say("WeChat Pay"), stripe: "Stripe" },
    },
    { name: "file", label: say("File"), type: "file", required: true, hint: say("As it was downloaded") },
    { name: "from", label: say("From"), type: "datetime-local", hint: say("Empty for the days in the file") },
    { name: "to", label: say("Until"), type: "datetime-local" },
    zoneField(),
  ];

  /** @type {import("./form.js").Save} */
  async function compare({ provider, from, to, zone }, _, form) {
    setReport(null);
    const period = { from: fromLocal("from", from, zone) ?? "", to: fromLocal("to", to, zone) ?? "" };
    const body = /** @type {File} */ (new FormData(form).get("file"));
    setReport(await admin(filtered("/statements", { provider, ...period }), { method: "POST", body }));
  }

  return section(
    null,
    heading(say("Statements")),
    article(null, h(Form, { groups: { "": fields }, submit: say("Compare with the ledger"), save: compare })),
    report && [
      article(
        null,
        KINDS.some(([kind]) => report[kind].length > 0)
          ? notice("warn", say("The statement and the ledger differ."))
          : notice("good", say("The statement and the ledger agree.")),
        figures([
          [say("Rows"), count(report.rows)],
          [say("Matched"), count(report.matched)],
        ]),
        p(null, say("Fees"), ": ", report.fees.map((fee) => money(fee.amount, fee.currency)).join(", ") || "–"),
        small({ class: "muted" }, when(report.from), " – ", when(report.to)),
      ),
      KINDS.map(([kind, title]) => report[kind].length > 0 && h(Differences, { title, rows: report[kind] })),
    ],
  );
}

/** @param {{title: string, rows: Difference[]}} props */
function Differences({ title, rows }) {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const numbered = rows.slice(0, shown).map((row, index) => ({ ...row, id: String(index) }));
  return article(
    null,
    h2(null, title, ` (${count(rows.length)})`),
    grid(title, numbered, COLUMNS),
    rows.length > shown &&
      button({ class: "secondary outline", onClick: () => setShown(shown + ROWS_AT_A_TIME) }, say("Show more")),
  );
}
