package dev.seckill.system.pages;

import com.microsoft.playwright.Page;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The requests that a page has sent to the API since it was loaded. The page gets a clock that a test can advance. */
final class ApiRequests {
    private static final int STEP_MILLIS = 500;

    private final Page page;

    /** The line has the form {@code GET /orders}, and the time is by the page's clock. */
    record Sent(String line, String prefer, Duration at) {}

    /** The page must not have been opened yet. */
    ApiRequests(Page page) {
        this.page = page;
        page.clock().install();
        page.addInitScript("""
                window.sent = [];
                window.unanswered = 0;
                const realFetch = fetch;
                window.fetch = (url, call = {}) => {
                  if (!String(url).startsWith("/api/v1")) return realFetch(url, call);
                  const line = `${call.method} ${url.slice("/api/v1".length)}`;
                  sent.push({ line, prefer: call.headers?.Prefer ?? "", at: performance.now() });
                  unanswered++;
                  return realFetch(url, call).finally(() => unanswered--);
                };""");
    }

    List<Sent> matching(String regex) {
        return ((List<?>) page.evaluate("sent"))
                .stream()
                        .map(request -> (Map<?, ?>) request)
                        .map(request -> new Sent(
                                (String) request.get("line"),
                                (String) request.get("prefer"),
                                Duration.ofMillis(((Number) request.get("at")).longValue())))
                        .filter(request -> request.line().matches(regex))
                        .toList();
    }

    /** Every read of an order, of a list of orders or of an entry. */
    List<String> buyerReads() {
        return matching("GET (/orders.*|.*/entry)").stream().map(Sent::line).toList();
    }

    List<Duration> gapsBetween(String regex) {
        List<Sent> requests = matching(regex);
        return IntStream.range(1, requests.size())
                .mapToObj(index ->
                        requests.get(index).at().minus(requests.get(index - 1).at()))
                .toList();
    }

    /** Advances the page's clock in steps, and lets each request be answered before the next step. */
    void advance(Duration time) {
        for (long millis = 0; millis < time.toMillis(); millis += STEP_MILLIS) {
            step();
        }
    }

    void advanceUntil(String regex, int count) {
        page.waitForCondition(() -> {
            step();
            return matching(regex).size() >= count;
        });
    }

    /** A headless browser never hides a tab, so this tells the page what a browser would. */
    void setHidden(boolean hidden) {
        page.evaluate("""
                (hidden) => {
                  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
                }""", hidden);
    }

    private void step() {
        page.waitForCondition(() -> page.evaluate("unanswered === 0").equals(true));
        page.clock().runFor(STEP_MILLIS);
    }
}
