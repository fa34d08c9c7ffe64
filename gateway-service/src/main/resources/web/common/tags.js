import { h } from "preact";

/** @typedef {import("preact").ComponentChildren} Children */
/** @typedef {(attributes?: Record<string, unknown> | null, ...children: Children[]) => import("preact").VNode} Tag */

/** A function for each HTML element. A string among its children is always shown as text. */
export const tags = new Proxy(/** @type {Record<string, Tag>} */ ({}), {
  get: (_, name) => /** @type {Tag} */ ((attributes, ...children) => h(String(name), attributes ?? null, ...children)),
});

/**
 * A submit handler that gives the form's fields.
 * @param {(fields: Record<string, string>, form: HTMLFormElement) => unknown} handle
 */
export function submitted(handle) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    handle(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))), form);
  };
}
