import { useEffect, useState } from "preact/hooks";
import { refreshAll, useAction } from "../common/hooks.js";
import { tags } from "../common/tags.js";
import { notice } from "../common/views.js";
import { explain } from "./words.js";

const { button, div, span } = tags;
const RESULT = "seckill:result";

/**
 * The one way in which the console acts. The work runs once, the text that it returns stays in view even if its button
 * goes, and then everything on the page is read again.
 */
export function useOperation() {
  const { run, ...state } = useAction(refreshAll);
  const report = (/** @type {unknown} */ text) => dispatchEvent(new CustomEvent(RESULT, { detail: text }));
  return {
    ...state,
    /** @param {() => Promise<unknown>} work */
    run: (work) =>
      run(async () => {
        report("");
        report(await work());
      }),
  };
}

/** Shows what the last action did, until the next one or until the operator follows a link. */
export function LastResult() {
  const [text, setText] = useState("");
  useEffect(() => {
    addEventListener(RESULT, (event) => {
      const { detail } = /** @type {CustomEvent} */ (event);
      setText(typeof detail === "string" ? detail : "");
    });
    addEventListener(
      "click",
      ({ target }) => target instanceof Element && target.closest("a[href^='#']") && setText(""),
    );
  }, []);
  return div({ class: "last-result" }, text && notice("good", text));
}

/**
 * A button for what needs no form and can be undone.
 * @param {{text: string, work: () => Promise<unknown>}} props
 */
export function Act({ text, work }) {
  const { busy, problem, run } = useOperation();
  return span(
    null,
    button({ class: "secondary outline", "aria-busy": busy, onClick: () => run(work) }, text),
    problem && notice("bad", explain(problem)),
  );
}
