package dev.seckill.gateway.challenge;

/** The captchas that share the siteverify call, and the widget's {@code render} function. */
public enum CaptchaProvider {
    TURNSTILE(
            "https://challenges.cloudflare.com/turnstile/v0/siteverify",
            "https://challenges.cloudflare.com/turnstile/v0/api.js",
            "https://challenges.cloudflare.com"),
    HCAPTCHA(
            "https://api.hcaptcha.com/siteverify",
            "https://js.hcaptcha.com/1/api.js",
            "https://hcaptcha.com https://*.hcaptcha.com"),
    /** Unlike google.com, recaptcha.net can be reached from mainland China. */
    RECAPTCHA(
            "https://www.recaptcha.net/recaptcha/api/siteverify",
            "https://www.recaptcha.net/recaptcha/api.js",
            "https://www.recaptcha.net/recaptcha/ https://www.gstatic.com/recaptcha/ https://www.gstatic.cn/recaptcha/");

    final String verifyUrl;
    final String scriptUrl;

    /** Where the widget loads from, as sources of a Content Security Policy. */
    final String sources;

    CaptchaProvider(String verifyUrl, String scriptUrl, String sources) {
        this.verifyUrl = verifyUrl;
        this.scriptUrl = scriptUrl;
        this.sources = sources;
    }
}
