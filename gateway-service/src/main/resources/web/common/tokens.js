/**
 * Takes tokens that a link has handed over in its fragment, which no server sees, and clears them from the address.
 * @param {Storage} storage
 * @param {Record<string, string>} keys the storage's key for each name in the fragment
 * @returns {boolean} whether there were any
 */
export function takeHandedOver(storage, keys) {
  const [, route, query] = /^#(\/[^&]*)?&?(.*)$/.exec(location.hash) ?? [];
  const handed = new URLSearchParams(query);
  const given = Object.keys(keys).filter((name) => handed.get(name));
  given.forEach((name) => storage.setItem(keys[name], handed.get(name) ?? ""));
  if (given.length > 0) history.replaceState(null, "", `#${route ?? "/"}`);
  return given.length > 0;
}

/**
 * What a token says, unchecked: good for choosing what to show, and nothing more.
 * @param {string | null} token
 * @returns {{sub?: string, name?: string, preferred_username?: string, scope?: string | string[], exp?: number}}
 */
export function claimsOf(token) {
  try {
    const bytes = atob((token ?? "").split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)))) ?? {};
  } catch {
    return {};
  }
}

/**
 * The rights in a token, found as the gateway finds them.
 * @param {string | null} token
 * @param {string[]} paths of the claims that hold them
 */
export function scopesIn(token, paths) {
  return paths
    .map((path) => valueAt(claimsOf(token), path))
    .flatMap((value) => (typeof value === "string" ? value.split(" ") : (value ?? [])));
}

/**
 * @param {Record<string, any>} object
 * @param {string} path in which a dot leads into an object, or is part of a name
 * @returns {any}
 */
function valueAt(object, path) {
  const inner = Object.keys(object).filter((name) => path.startsWith(`${name}.`) && object[name] instanceof Object);
  return object[path] ?? inner.map((name) => valueAt(object[name], path.slice(name.length + 1))).find(Boolean);
}

/**
 * The name by which a page shows who is signed in.
 * @param {string | null} token
 */
export function nameIn(token) {
  const { name, preferred_username: username, sub } = claimsOf(token);
  return String(name ?? username ?? sub ?? "");
}
