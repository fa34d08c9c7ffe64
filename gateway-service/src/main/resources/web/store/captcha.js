import { Problem } from "../common/api.js";
import { locale } from "../common/language.js";

/** @typedef {{provider: "TURNSTILE" | "HCAPTCHA" | "RECAPTCHA", siteKey: string, scriptUrl: string}} Widget */

const GLOBALS = { TURNSTILE: "turnstile", HCAPTCHA: "hcaptcha", RECAPTCHA: "grecaptcha" };
const ON_LOAD = "seckillCaptchaLoaded";

/** @type {Promise<any> | null} */
let library = null;

/**
 * Shows the provider's widget in the box until the buyer has solved it.
 * @param {Widget} widget
 * @param {HTMLElement} box
 * @returns {Promise<string>}
 */
export async function solveCaptcha(widget, box) {
  const provider = await (library ??= load(widget));
  const place = box.appendChild(document.createElement("div"));
  return new Promise((callback, fail) =>
    provider.render(place, { sitekey: widget.siteKey, callback, "error-callback": () => fail(failed()) }),
  ).finally(() => place.remove());
}

/** @param {Widget} widget */
function load({ provider, scriptUrl }) {
  return new Promise((loaded, fail) => {
    Reflect.set(window, ON_LOAD, () => loaded(Reflect.get(window, GLOBALS[provider])));
    const script = document.createElement("script");
    script.src = `${scriptUrl}?${new URLSearchParams({ render: "explicit", onload: ON_LOAD, hl: locale })}`;
    script.onerror = () => {
      library = null;
      fail(failed());
    };
    document.head.append(script);
  });
}

function failed() {
  return new Problem(403, { code: "CAPTCHA_FAILED" });
}
