import { Problem } from "./api.js";

/**
 * The time between two reads. With `maxMillis`, it grows towards that while the answer stays the same.
 * @typedef {{millis: number, maxMillis?: number}} Interval
 */

const GROWTH = 1.5;
const JITTER = 0.25;
const FIRST_RETRY_MILLIS = 1000;
const MAX_RETRY_MILLIS = 8000;

/**
 * Reads a value, and again until `intervalAfter` gives null. Only the first read is made in a hidden tab.
 * @template T
 * @param {object} task
 * @param {() => Promise<T>} task.read
 * @param {(value: T) => Interval | null} task.intervalAfter
 * @param {(value: T) => void} task.onValue
 * @param {(problem: Problem) => void} task.onProblem
 * @param {T} [task.known] the answer to a first read that has been made elsewhere
 * @returns {() => void} stops it
 */
export function poll({ read, intervalAfter, onValue, onProblem, known }) {
  let stopped = false;
  let timer = 0;
  let failures = 0;
  let repeats = 0;
  let lastAnswer = "";
  /**
   * The soonest time for the next read, or null while none is planned.
   * @type {number | null}
   */
  let notBefore = null;

  async function readNow() {
    notBefore = null;
    try {
      const value = await read();
      if (stopped) return;
      onValue(value);
      planAfter(value);
    } catch (failure) {
      if (stopped) return;
      const problem = Problem.from(failure);
      onProblem(problem);
      if (problem.isWorthRetrying) planRetry(problem);
    }
  }

  /** @param {T} value */
  function planAfter(value) {
    const answer = JSON.stringify(value);
    repeats = answer === lastAnswer ? repeats + 1 : 0;
    lastAnswer = answer;
    failures = 0;
    const interval = intervalAfter(value);
    if (interval === null) return;
    const { millis, maxMillis } = interval;
    const grown = maxMillis && Math.min(millis * GROWTH ** repeats, maxMillis) * (1 + JITTER * Math.random());
    plan(millis, Math.max(millis, grown ?? 0));
  }

  /** @param {Problem} problem */
  function planRetry({ retryAfterSeconds }) {
    const asked = retryAfterSeconds * 1000;
    const backoff = Math.min(FIRST_RETRY_MILLIS * 2 ** failures++, MAX_RETRY_MILLIS);
    // The wait is partly random, so that a crowd does not come back all at once.
    plan(asked, Math.max(asked, backoff) + backoff * Math.random());
  }

  /**
   * @param {number} soonestMillis
   * @param {number} millis
   */
  function plan(soonestMillis, millis) {
    notBefore = performance.now() + soonestMillis;
    if (!document.hidden) timer = setTimeout(readNow, millis);
  }

  /** Whoever comes back to the tab may have paid meanwhile, so the backoff starts anew. */
  function followVisibility() {
    clearTimeout(timer);
    if (document.hidden || notBefore === null) return;
    repeats = 0;
    timer = setTimeout(readNow, notBefore - performance.now());
  }

  document.addEventListener("visibilitychange", followVisibility);
  if (known === undefined) readNow();
  else planAfter(known);
  return () => {
    stopped = true;
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", followVisibility);
  };
}
