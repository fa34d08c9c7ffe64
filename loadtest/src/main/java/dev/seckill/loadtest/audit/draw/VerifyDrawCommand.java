package dev.seckill.loadtest.audit.draw;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.cli.ExtraCommand;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify-draw",
        sortOptions = false,
        description = {
            "Recompute a draw's order from its seed, and check the export of its line against that.",
            "It needs no stack and no network. Exits with 0 only if they agree."
        })
public final class VerifyDrawCommand extends ExtraCommand {
    @Parameters(paramLabel = "FILE", description = "From GET /api/v1/admin/sales/{id}/line.csv.")
    private Path file;

    @Option(names = "--seed", paramLabel = "HEX", required = true, description = "As the sale shows it after the draw.")
    private String seedHex;

    @Option(names = "--seed-hash", paramLabel = "HEX", description = "As the sale showed it before the draw.")
    private @Nullable String seedHash;

    @ArgGroup(exclusive = false, heading = "For a draw with a beacon:%n")
    private @Nullable Beacon beacon;

    static final class Beacon {
        @Option(
                names = "--beacon-round",
                paramLabel = "N",
                required = true,
                description = "As the sale showed it before the draw.")
        private long round;

        @Option(
                names = "--beacon-signature",
                paramLabel = "HEX",
                required = true,
                description = "As the sale shows it after the draw.")
        private String signature = "";

        @Option(
                names = "--beacon-key",
                paramLabel = "HEX",
                description = "The key of a test chain, in place of quicknet's.")
        private String key = BeaconRound.QUICKNET_KEY;
    }

    @Override
    public Integer call() {
        PrintWriter out = out();
        var seed = new Seed(seedHex);
        out.println("The seed's hash is " + seed.hash() + ".");
        if (seedHash == null) {
            out.println("Compare it with the seedHash from before the draw, or give that as --seed-hash.");
        } else if (!seed.hash().equalsIgnoreCase(seedHash)) {
            out.println("FAILED: that is not the hash which the sale showed.");
            return ExitCode.SOFTWARE;
        }
        if (beacon != null) {
            var round = new BeaconRound(beacon.round);
            if (!round.isSigned(beacon.signature, beacon.key)) {
                out.println("FAILED: that is not the beacon's signature of round " + beacon.round + ".");
                return ExitCode.SOFTWARE;
            }
            out.printf(
                    "The beacon signed round %d at %s. Check that the entries closed before then.%n",
                    beacon.round, round.publishedAt());
            seed = seed.mixedWith(beacon.signature);
        }
        LineCheck.Findings line = read(seed);
        out.printf(
                "%,d entries were in the draw, and %,d joined behind it: %s.%n",
                line.inDraw(), line.behindIt(), line.statuses());
        if (!line.erased().isEmpty()) {
            out.printf(
                    "These entries are of erased buyers, so their lots are taken from the file: %s.%n", line.erased());
        }
        line.faults().forEach(fault -> out.println("FAILED: " + fault));
        if (!line.faults().isEmpty()) {
            return ExitCode.SOFTWARE;
        }
        out.println("The line is in the seed's order, and nobody has won ahead of their turn.");
        return ExitCode.OK;
    }

    private LineCheck.Findings read(Seed seed) {
        try (BufferedReader export = Files.newBufferedReader(file)) {
            return LineCheck.of(export, seed);
        } catch (IOException e) {
            throw new LauncherException("Cannot read %s as CSV in UTF-8: %s".formatted(file, e), e);
        }
    }
}
