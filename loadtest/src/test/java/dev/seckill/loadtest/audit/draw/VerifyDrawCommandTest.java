package dev.seckill.loadtest.audit.draw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seckill.loadtest.fault.CommandRun;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class VerifyDrawCommandTest {
    private static final String SEED = "ab".repeat(32);

    // These come from openssl dgst -sha256, with -mac HMAC for the order.
    private static final String HASH = "9a2db2e23f1504cd056606553ac049c5e718e8f9ce9233876df1a7a1821af885";
    private static final List<String> BUYERS = List.of("张三", "'007", "ann");

    @TempDir
    Path dir;

    @Test
    void aFairLinePasses() throws IOException {
        CommandRun run =
                verify(HASH, row(1, 0, 1, "WON"), row(2, 1, 2, "WAITING"), row(3, 2, 1, "WON"), "4,late,false,1,LEFT");

        assertThat(run.output()).contains("3 entries were in the draw, and 1 joined behind it");
        assertThat(run.exitCode()).isZero();
    }

    @Test
    void eachWayOfCheatingFails() throws IOException {
        Map<String, CommandRun> runs = Map.of(
                "not the hash", verify("0".repeat(64), row(1, 0, 1, "WON")),
                "Place 2 does not follow", verify(HASH, row(1, 1, 1, "WON"), row(2, 0, 1, "WAITING")),
                "Place 3 does not follow", verify(HASH, row(1, 0, 1, "WON"), row(2, 1, 1, "WON"), row(3, 1, 1, "WON")),
                "place 1 waits", verify(HASH, row(1, 0, 1, "WAITING"), row(2, 1, 1, "WON")),
                "behind a later entry", verify(HASH, "1,friend,false,1,WON", row(2, 0, 1, "WAITING")),
                "a row is missing", verify(HASH, row(1, 0, 1, "WON"), row(3, 2, 1, "WON")));

        runs.forEach((fault, run) -> {
            assertThat(run.output()).contains(fault);
            assertThat(run.exitCode()).isEqualTo(1);
        });
    }

    @Test
    void aDrawWithABeaconPassesOnlyWithItsRoundAndSignature() throws IOException {
        // This is quicknet's round 1000, and the order comes from Python's hmac module.
        String signature =
                "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39";
        String[] rows = {"1,cy,true,1,WON", "2,ann,true,1,WON", "3,bob,true,1,WON", "4,dee,true,1,WON"};

        CommandRun fair = verify(List.of("--beacon-round=1000", "--beacon-signature=" + signature), rows);
        CommandRun otherRound = verify(List.of("--beacon-round=1001", "--beacon-signature=" + signature), rows);

        assertThat(fair.output()).contains("signed round 1000 at 2023-08-23T15:59:24Z");
        assertThat(fair.exitCode()).isZero();
        assertThat(otherRound.output()).contains("not the beacon's signature");
        assertThat(otherRound.exitCode()).isEqualTo(1);
        assertThat(verify(HASH, rows).output()).contains("does not follow");
    }

    @Test
    void aFileThatIsNoExportIsNamedAsSuch() {
        var seed = new Seed(SEED);

        assertThatThrownBy(() -> LineCheck.of(new StringReader("orderId\n1\n"), seed))
                .hasMessageContaining("columns");
        assertThatThrownBy(() ->
                        LineCheck.of(new StringReader("place,buyerId,inDraw,quantity,status\n1,ann,TRUE,1,WON"), seed))
                .hasMessageContaining("Row 1");
    }

    private static String row(int place, int buyer, int quantity, String status) {
        return "%d,%s,true,%d,%s".formatted(place, BUYERS.get(buyer), quantity, status);
    }

    private CommandRun verify(String hash, String... rows) throws IOException {
        return verify(List.of("--seed-hash", hash), rows);
    }

    private CommandRun verify(List<String> options, String... rows) throws IOException {
        Path file = Files.writeString(
                dir.resolve("line.csv"), "\uFEFFplace,buyerId,inDraw,quantity,status\r\n" + String.join("\r\n", rows));
        return CommandRun.of(
                new CommandLine(new VerifyDrawCommand()),
                Stream.concat(Stream.of(file.toString(), "--seed", SEED), options.stream())
                        .toArray(String[]::new));
    }
}
