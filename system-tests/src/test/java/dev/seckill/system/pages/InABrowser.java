package dev.seckill.system.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ScreenshotAnimations;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** A test in real Chromium. It fails on any script error, and on anything that the pages' policy had to block. */
abstract class InABrowser extends AbstractSingleInstanceTest {
    /** Shared, since starting it takes longer than a test. The driver ends it with this JVM. */
    private static Browser chromium;

    private final List<Page> pages = new ArrayList<>();
    private final List<String> errors = new CopyOnWriteArrayList<>();

    @BeforeAll
    void startChromium() {
        if (chromium == null) {
            PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
            chromium = Playwright.create(
                            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(Path.of(System.getenv("SECKILL_CHROMIUM"))));
        }
    }

    @AfterEach
    void closePages() {
        pages.forEach(page -> page.context().close());
        pages.clear();
        List<String> seen = List.copyOf(errors);
        errors.clear();
        assertThat(seen).isEmpty();
    }

    Page phone(String locale) {
        return watched(chromium.newPage(
                new Browser.NewPageOptions().setViewportSize(390, 844).setLocale(locale)));
    }

    Page storefront(Buyer buyer, String route) {
        return storefront(phone("en-GB"), buyer, route);
    }

    Page storefront(Page page, Buyer buyer, String route) {
        page.setExtraHTTPHeaders(Map.of("X-Forwarded-For", buyer.address()));
        page.navigate(stack.url() + "/#" + route + "&token=" + buyer.token());
        return page;
    }

    Page desktop(String url) {
        Page page = watched(chromium.newPage(
                new Browser.NewPageOptions().setViewportSize(1280, 900).setTimezoneId("America/New_York")));
        page.navigate(url);
        return page;
    }

    Page console(String route) {
        return desktop(stack.tokens().consoleLink(stack.url()).replace("#", "#" + route + "&"));
    }

    void go(Page page, String route) {
        page.navigate(stack.url() + "/console#" + route);
    }

    /** Answers each question of the page in this way, and collects the questions. */
    static List<String> answering(Page page, BooleanSupplier accepts) {
        List<String> questions = new ArrayList<>();
        page.onDialog(dialog -> {
            questions.add(dialog.message());
            if (accepts.getAsBoolean()) {
                dialog.accept();
            } else {
                dialog.dismiss();
            }
        });
        return questions;
    }

    static void assertDoesNotShow(Page page, String text) {
        PlaywrightAssertions.assertThat(page.locator("main")).not().containsText(text);
    }

    static Locator button(Page page, String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    static Locator field(Page page, String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    /** Presses a button, and then the one of the same name in the dialog that it opens. */
    static void confirm(Page page, String name, Runnable fillIn) {
        button(page, name).click();
        fillIn.run();
        page.locator("dialog [type=submit]").click();
    }

    static void assertShows(Page page, String text) {
        PlaywrightAssertions.assertThat(page.locator("body")).containsText(text);
    }

    /** Checks WCAG AA and that nothing sticks out sideways, and leaves a picture in {@code target/screenshots}. */
    static void assertLooksRight(Page page, String name) {
        page.screenshot(new Page.ScreenshotOptions()
                .setFullPage(true)
                .setAnimations(ScreenshotAnimations.DISABLED)
                .setPath(Path.of("target/screenshots", name + ".png")));
        assertThat(new AxeBuilder(page)
                        .withTags(List.of("wcag2a", "wcag2aa", "wcag21a", "wcag21aa"))
                        .setLegacyMode(true)
                        .analyze()
                        .getViolations())
                .as(name)
                .extracting(rule -> rule.getId()
                        + rule.getNodes().stream()
                                .map(node -> node.getHtml() + node.getFailureSummary())
                                .toList())
                .isEmpty();
        assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .as("that %s fits its width", name)
                .isEqualTo(true);
    }

    private Page watched(Page page) {
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                errors.add(message.text());
            }
        });
        pages.add(page);
        return page;
    }
}
