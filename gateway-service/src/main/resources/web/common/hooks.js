import { useEffect, useRef, useState } from "preact/hooks";
import { pause, Problem } from "./api.js";
import { poll } from "./polling.js";

/**
 * @template T
 * @typedef {{value: T | undefined, problem: Problem | undefined, reload: () => void}} Loaded
 */

const REFRESH = "seckill:refresh";

/** Makes every value on the page load again. Each keeps its last value in view meanwhile. */
export function refreshAll() {
  dispatchEvent(new Event(REFRESH));
}

/**
 * Loads a value, and again for as long as there is a reason to. The last value stays while a reload fails.
 * @template T
 * @param {() => Promise<T>} load
 * @param {string} subject when this changes, the value is forgotten
 * @param {(value: T) => import("./polling.js").Interval | null} [intervalAfter]
 * @returns {Loaded<T>}
 */
export function useLoaded(load, subject, intervalAfter = () => null) {
  const [state, setState] = useState(/** @type {{subject?: string, value?: T, problem?: Problem}} */ ({}));
  const [reloads, setReloads] = useState(0);
  const latest = useRef({ load, intervalAfter });
  latest.current = { load, intervalAfter };
  useEffect(
    () =>
      poll({
        read: () => latest.current.load(),
        intervalAfter: (value) => latest.current.intervalAfter(value),
        onValue: (value) => setState({ subject, value }),
        onProblem: (problem) =>
          setState((before) => ({ subject, value: before.subject === subject ? before.value : undefined, problem })),
      }),
    [subject, reloads],
  );
  const reload = () => setReloads((count) => count + 1);
  useEffect(() => {
    addEventListener(REFRESH, reload);
    return () => removeEventListener(REFRESH, reload);
  }, []);
  const { value, problem } = state.subject === subject ? state : {};
  return { value, problem, reload };
}

// The second click of a double click may land on another button, which has replaced the first one or moved under the pointer.
addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target instanceof Element && event.target.closest("button")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

/** A quick action stays busy for this long, because some phones report a double tap as two single clicks. */
const MIN_BUSY_MILLIS = 500;

/**
 * Runs one piece of work at a time. Its problem, or the text that it returns, is kept until the next run.
 * @param {() => void} [onSettled] is called when the next run may begin
 */
export function useAction(onSettled) {
  const running = useRef(false);
  const [state, setState] = useState(
    /** @type {{busy: boolean, problem?: Problem, result?: string}} */ ({ busy: false }),
  );
  /** @param {() => Promise<unknown>} work */
  async function run(work) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    const shortest = pause(MIN_BUSY_MILLIS);
    try {
      const result = await work();
      setState({ busy: true, result: typeof result === "string" ? result : undefined });
      await shortest;
    } catch (failure) {
      setState({ busy: false, problem: Problem.from(failure) });
    }
    running.current = false;
    setState((ended) => ({ ...ended, busy: false }));
    onSettled?.();
  }
  return { ...state, run, clear: () => setState(({ busy }) => ({ busy })) };
}

/**
 * Calls back when the reader returns to this tab, after which anything may have changed.
 * @param {() => void} onReturn
 */
export function useReturn(onReturn) {
  useEffect(() => {
    const follow = () => document.hidden || onReturn();
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  });
}

/** The parts of the path in the address's fragment. */
export function useRoute() {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => {
      setHash(location.hash);
      document.querySelector("main")?.focus({ preventScroll: true });
      scrollTo(0, 0);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return hash
    .split("/")
    .slice(1)
    .filter((part) => /^\w+$/.test(part));
}
