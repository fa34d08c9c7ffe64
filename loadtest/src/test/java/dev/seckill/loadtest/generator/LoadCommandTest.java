package dev.seckill.loadtest.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seckill.launcher.cli.SeckillCommand;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.client.Lane;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadCommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            load --sale s1 --url 127.0.0.1:1                    | --url
            load --sale s1 --url ftp://127.0.0.1:1              | --url must look like
            load --sale ../x --url http://127.0.0.1:1           | --sale takes a sale's id
            load --sale s1 --url http://127.0.0.1:1 --rate 0    | --rate must be from 1
            load --sale s1 --url http://127.0.0.1:1 --seconds 0 | --seconds must be from 1
            load --sale s1                                      | There is no stack
            bench --only nothing                                | No row is named nothing
            bench --rounds 0                                    | --rounds must be from 1
            bench --reuse --only ten-times                      | needs a new stack
            bench --reuse --only isolation                      | needs a new stack
            bench --only events --set seckill.events.url=       | Leave out --set seckill.events.url
            """)
    void badInputIsNamedBeforeAnythingIsSentOrWritten(String arguments, String complaint, @TempDir Path dir) {
        StringWriter errors = new StringWriter();
        String[] line = Stream.concat(Stream.of(arguments.split(" ", -1)), Stream.of("--dir", dir.toString()))
                .toArray(String[]::new);

        int exitCode = SeckillCommand.commandLine()
                .setErr(new PrintWriter(errors, true))
                .execute(line);

        assertThat(exitCode).isNotZero();
        assertThat(errors.toString()).contains(complaint);
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void aSalesScopeIsAddedToTheClaimsThatWereGiven() {
        assertThat(LoadCommand.withScope(Map.of("iss", "shop"), Optional.of("member")))
                .isEqualTo(Map.of("iss", "shop", "scope", "member"));
        assertThat(LoadCommand.withScope(Map.of("scope", "app"), Optional.of("member")))
                .isEqualTo(Map.of("scope", "app member"));
        assertThat(LoadCommand.withScope(Map.of(), Optional.empty())).isEmpty();
    }

    @Test
    void aReusedStackThatSendsNoEventsIsToldWhatToSet(@TempDir Path dir) {
        LocalStack.create(dir, StackOptions.defaults().withPort(20_000));
        StringWriter errors = new StringWriter();

        int exitCode = SeckillCommand.commandLine()
                .setErr(new PrintWriter(errors, true))
                .execute("bench", "--reuse", "--only", "purchases", "--dir", dir.toString());

        assertThat(exitCode).isNotZero();
        assertThat(errors.toString()).contains("./seckill up --set seckill.events.url=http://127.0.0.1:20046/events");
    }

    @Test
    void realPaymentsNeedAWellFormedKeyOfTheirOwn(@TempDir Path dir) {
        assertThatThrownBy(
                        () -> SigningKeys.forPayments(Lane.REAL, Map.of("SECKILL_PRESSURE_TEST_SECRET", "test"), dir))
                .hasMessageContaining("Set SECKILL_WEBHOOK_SECRET");
        assertThatThrownBy(() -> SigningKeys.forPayments(Lane.REAL, Map.of("SECKILL_WEBHOOK_SECRET", "whsec_?"), dir))
                .hasMessageContaining("must be whsec_ and base64");
    }

    @Test
    void theShadowLaneNeverFallsBackToARealKey(@TempDir Path dir) {
        assertThatThrownBy(() -> SigningKeys.find(
                        Lane.SHADOW, Map.of("SECKILL_JWT_SECRET", "real", "SECKILL_ADMIN_SECRET", "real"), dir))
                .hasMessageContaining("Set SECKILL_PRESSURE_TEST_SECRET");
    }
}
