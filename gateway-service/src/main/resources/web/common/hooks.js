import { useEffect, useRef, useState } from "preact/hooks";
import { Problem } from "./api.js";

/**
 * @template T
 * @typedef {{value: T | undefined, problem: Problem | undefined, reload: () => void}} Loaded
 */

/**
 * Loads a value, and again for as long as there is a reason to. The last value stays while a reload fails.
 * @template T
 * @param {() => Promise<T>} load
 * @param {string} subject when this changes, the value is forgotten
 * @param {(value: T) => number | null} [againInMillis]
 * @returns {Loaded<T>}
 */
export function useLoaded(load, subject, againInMillis = () => null) {
  const [state, setState] = useState(/** @type {{subject?: string, value?: T, problem?: Problem}} */ ({}));
  const [reloads, setReloads] = useState(0);
  const latest = useRef({ load, againInMillis });
  latest.current = { load, againInMillis };
  useEffect(() => {
    let wanted = true;
    let timer = 0;
    async function look() {
      let wait;
      try {
        const value = await latest.current.load();
        if (!wanted) return;
        setState({ subject, value });
        wait = latest.current.againInMillis(value);
      } catch (failure) {
        if (!wanted) return;
        const problem = Problem.from(failure);
        setState((before) => ({ subject, value: before.subject === subject ? before.value : undefined, problem }));
        // At random, so that a crowd does not come back all at once.
        wait = problem.isWorthRetrying ? problem.retryAfterSeconds * 1000 * (1 + Math.random()) : null;
      }
      if (wait !== null) timer = setTimeout(look, wait);
    }
    look();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [subject, reloads]);
  const { value, problem } = state.subject === subject ? state : {};
  return { value, problem, reload: () => setReloads((count) => count + 1) };
}

/** Runs one piece of work at a time, so that a double click acts once. */
export function useAction() {
  const running = useRef(false);
  const [state, setState] = useState(/** @type {{busy: boolean, problem?: Problem}} */ ({ busy: false }));
  /** @param {() => Promise<unknown>} work */
  async function run(work) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (failure) {
      setState({ busy: false, problem: Problem.from(failure) });
    }
    running.current = false;
  }
  return { ...state, run };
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
