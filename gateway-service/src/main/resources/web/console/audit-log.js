import { h } from "preact";
import { tags } from "../common/tags.js";
import { heading, Paged, when } from "./parts.js";

const { section, small } = tags;

/** @type {Record<string, (entry: {at: string, operator: string, action: string, target: string, details: object}) => import("../common/tags.js").Children>} */
const columns = {
  When: (entry) => when(entry.at),
  Who: (entry) => entry.operator,
  Did: (entry) => entry.action,
  To: (entry) => entry.target,
  Details: (entry) =>
    small(
      null,
      JSON.stringify(entry.details, (_, value) => value ?? undefined),
    ),
};

export function AuditLog() {
  return section(
    null,
    heading("Audit log"),
    h(Paged, { name: "Audit log", route: "/audit-log", none: "Nothing has been changed yet.", columns: () => columns }),
  );
}
