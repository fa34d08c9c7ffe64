package dev.seckill.loadtest.load;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.cli.ExtraCommand;
import dev.seckill.launcher.cli.StackFolderOption;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.Tokens;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.load.generator.Crowd;
import dev.seckill.loadtest.load.generator.Endpoint;
import dev.seckill.loadtest.load.generator.TokenSigner;
import dev.seckill.loadtest.load.report.Report;
import dev.seckill.loadtest.load.report.ReportFolder;
import dev.seckill.loadtest.load.report.ReportPage;
import dev.seckill.loadtest.load.report.ReportText;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "load",
        sortOptions = false,
        description = {
            "Send claims to a sale, or entries to a draw, at a fixed arrival rate, and write a JSON and an HTML report.",
            "Keys come from the environment, or else from the stack in --dir."
        })
public final class LoadCommand implements ExtraCommand {
    @Option(names = "--sale", paramLabel = "S", required = true, description = "The sale's id.")
    private String saleId;

    @Option(names = "--url", paramLabel = "U", description = "The gateway. Default: that of the stack in --dir.")
    private @Nullable String url;

    @Option(names = "--profile", paramLabel = "spike|steady|overload|scalpers", description = "Default: spike.")
    private Profile profile = Profile.SPIKE;

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "Requests a second at the highest. Default: 16000, 1000, 15000 or 5000, by profile.")
    private @Nullable Integer rate;

    @Option(names = "--seconds", paramLabel = "N", description = "Default: 30.")
    private int seconds = 30;

    @Option(
            names = "--buyers",
            paramLabel = "N",
            description = "The most buyers to sign in; then they come again. Default: 500000.")
    private int buyers = 500_000;

    @Option(names = "--connections", paramLabel = "N", description = "Default: 512.")
    private int connections = 512;

    @Option(
            names = "--lane",
            paramLabel = "shadow|real",
            description = "The real lane takes real stock. Default: shadow.")
    private Lane lane = Lane.SHADOW;

    @Option(names = "--keep", description = "Do not purge a rehearsal that this run opened.")
    private boolean keep;

    @Option(names = "--claim", paramLabel = "NAME=VALUE", description = "A claim for every token, such as iss or aud.")
    private Map<String, String> tokenClaims = new HashMap<>();

    @Option(names = "--out", paramLabel = "FOLDER", description = "For the reports. Default: a new folder in D/load.")
    private @Nullable Path outFolder;

    @Mixin
    private StackFolderOption dir;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        LoadPlan plan = plan();
        Keys keys = Keys.find(lane, System.getenv(), dir.path());
        try (RemoteSale sale = new RemoteSale(plan.endpoint(), lane, saleId, operatorToken(keys))) {
            boolean needsRehearsal = !sale.exists();
            if (needsRehearsal && lane == Lane.REAL) {
                throw new LauncherException("%s has no sale %s.".formatted(plan.endpoint(), saleId));
            }
            ReportFolder folder =
                    outFolder == null ? ReportFolder.newIn(dir.path().resolve("load")) : ReportFolder.at(outFolder);
            out.printf(
                    "Signing in %,d buyers for %,d requests in the %s lane.%n",
                    plan.mix().buyers(), plan.timetable().requests(), lane);
            Crowd crowd = new Crowd(new TokenSigner(keys.buyers(), tokenClaims), plan.mix());
            try (Rehearsal rehearsal =
                    needsRehearsal ? Rehearsal.open(sale, Duration.ofSeconds(seconds), keep, out) : Rehearsal.NONE) {
                if (needsRehearsal) {
                    sale.startUnlessDraw();
                }
                sale.awaitOnOffer();
                Report report = new LoadRun(plan, sale, crowd, out).run();
                ReportText.print(report, out);
                out.println("Wrote " + folder.writeJson("report.json", report));
                out.println("Wrote " + folder.write("report.html", ReportPage.of(report)));
            }
        }
        return 0;
    }

    private LoadPlan plan() {
        Endpoint endpoint =
                Endpoint.parse(url == null ? LocalStack.open(dir.path()).url() : url);
        return new LoadPlan(
                endpoint,
                lane,
                saleId,
                profile,
                requireNonNullElse(rate, profile.usualRate),
                seconds,
                buyers,
                connections);
    }

    private String operatorToken(Keys keys) {
        Map<String, String> claims = new HashMap<>(tokenClaims);
        claims.put("scope", lane == Lane.SHADOW ? Tokens.ADMIN_SCOPE : Tokens.READ_SCOPE);
        return new TokenSigner(keys.operators(), claims).sign("load-generator");
    }
}
