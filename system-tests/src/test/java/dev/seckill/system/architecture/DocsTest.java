package dev.seckill.system.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.files.TextFiles;
import dev.seckill.launcher.tools.Home;
import dev.seckill.system.upgrade.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocsTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    static Stream<Path> pages() throws IOException {
        return Stream.concat(
                Stream.of(Home.resolve("README.md"), Home.resolve("CONTRIBUTING.md")),
                filesIn(Home.resolve("docs"), ".md").stream());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFileAndItsHeading(Path page) {
        for (MatchResult link : LINK.matcher(read(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(read(target)
                                .lines()
                                .filter(line -> line.startsWith("#"))
                                .map(DocsTest::anchorOf))
                        .as(link.group())
                        .contains(link.group(2));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"common", "gateway-service", "seckill-service", "order-service"})
    void everySettingThatTheCodeNamesIsInTheManual(String module) throws IOException {
        String manual = read(Home.resolve("docs/settings.md"));

        assertThat(Settings.inModule(Home.resolve(""), module).stream().filter(line -> line.matches("seckill\\.\\S+")))
                .isNotEmpty()
                .allSatisfy(setting -> assertThat(manual)
                        .containsAnyOf("`" + setting, "`" + setting.substring(setting.lastIndexOf('.')) + "`"));
    }

    private static String anchorOf(String heading) {
        return heading.replaceAll("[^\\w -]", "")
                .strip()
                .toLowerCase(Locale.ROOT)
                .replace(' ', '-');
    }

    private static List<Path> filesIn(Path folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }

    private static String read(Path file) {
        return TextFiles.read(file).orElseThrow();
    }
}
