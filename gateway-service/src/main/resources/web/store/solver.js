// This worker solves an ALTCHA puzzle: it finds the number whose SHA-256, after the salt, is the challenge.

/** Hashes are asked for in batches, because waiting for one costs more than making it. */
const BATCH = 250;

/**
 * @param {{salt: string, challenge: string, maxnumber: number}} puzzle
 * @returns {Promise<number | null>}
 */
async function solve({ salt, challenge, maxnumber }) {
  const wanted = (challenge.match(/../g) ?? []).map((byte) => parseInt(byte, 16));
  const encoder = new TextEncoder();
  for (let first = 0; first <= maxnumber; first += BATCH) {
    const hashes = await Promise.all(
      Array.from({ length: BATCH }, (_, index) =>
        crypto.subtle.digest("SHA-256", encoder.encode(salt + (first + index))),
      ),
    );
    const found = hashes.findIndex((hash) => new Uint8Array(hash).every((byte, index) => byte === wanted[index]));
    if (found >= 0) return first + found;
  }
  return null;
}

addEventListener("message", ({ data }) =>
  solve(data).then(
    (number) => postMessage(number),
    () => postMessage(null),
  ),
);
