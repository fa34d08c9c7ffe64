import { tags } from "../common/tags.js";

/** @typedef {{name: string, logoUrl: string, color: string}} Brand */

const { a, img } = tags;

/** Above this relative luminance, black has more contrast with a colour than white has. */
const LIGHT = 0.179;

/**
 * Gives the page the shop's name, icon and colour.
 * @param {Brand} brand
 */
export function applyBrand({ name, logoUrl, color }) {
  document.title = name;
  if (logoUrl) document.querySelector("link[rel=icon]")?.setAttribute("href", logoUrl);
  if (!color) return;
  document.body.classList.add("branded");
  document.body.style.setProperty("--brand", color);
  document.body.style.setProperty("--on-brand", luminance(color) > LIGHT ? "#000" : "#fff");
}

/** @param {Brand} brand */
export function homeLink({ name, logoUrl }) {
  return a(
    { href: "#/", class: logoUrl ? "brand with-logo" : "brand" },
    logoUrl && img({ src: logoUrl, alt: "" }),
    name,
  );
}

/**
 * As WCAG defines it.
 * @param {string} color such as #c8102e
 */
function luminance(color) {
  const [red, green, blue] = [1, 3, 5]
    .map((start) => parseInt(color.slice(start, start + 2), 16) / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
