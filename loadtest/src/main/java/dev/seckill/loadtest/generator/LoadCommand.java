package dev.seckill.loadtest.generator;

import static java.util.Objects.requireNonNullElse;

import com.standardwebhooks.Webhook;
import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.cli.ExtraCommand;
import dev.seckill.launcher.stack.Tokens;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.TokenSigner;
import dev.seckill.loadtest.generator.report.Report;
import dev.seckill.loadtest.generator.report.ReportFolder;
import dev.seckill.loadtest.generator.report.ReportPage;
import dev.seckill.loadtest.generator.report.ReportText;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        sortOptions = false,
        description = {
            "Send claims, entries or whole purchases to a sale at a fixed arrival rate, and write a JSON and an HTML report.",
            "Keys come from the environment, or else from the stack in --dir."
        })
public final class LoadCommand extends ExtraCommand {
    @Option(names = "--sale", paramLabel = "S", required = true, description = "The sale's id.")
    private String saleId;

    @Option(names = "--url", paramLabel = "U", description = "The gateway. Default: that of the stack in --dir.")
    private @Nullable String url;

    @Option(names = "--profile", paramLabel = "spike|steady|overload|scalpers|journey", description = "Default: spike.")
    private Profile profile = Profile.SPIKE;

    @Option(
            names = "--rate",
            paramLabel = "N",
            description =
                    "Requests or journeys a second at the highest. Default: 16000, 1000, 15000, 5000 or 500, by profile.")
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

    @Override
    public Integer call() {
        PrintWriter out = out();
        LoadPlan plan = plan();
        SigningKeys keys = SigningKeys.find(lane, System.getenv(), dir());
        Webhook paymentKey = profile == Profile.JOURNEY ? SigningKeys.forPayments(lane, System.getenv(), dir()) : null;
        try (RemoteSale sale = new RemoteSale(plan.endpoint(), lane, saleId, operatorToken(keys))) {
            boolean needsRehearsal = !sale.exists();
            if (needsRehearsal && lane == Lane.REAL) {
                throw new LauncherException("%s has no sale %s.".formatted(plan.endpoint(), saleId));
            }
            ReportFolder folder =
                    outFolder == null ? ReportFolder.newIn(dir().resolve("load")) : ReportFolder.at(outFolder);
            Duration run = Duration.ofSeconds(seconds);
            try (Rehearsal rehearsal = needsRehearsal ? Rehearsal.open(sale, run, keep, out) : Rehearsal.NONE) {
                out.printf(
                        "Signing in %,d buyers for %,d %s in the %s lane.%n",
                        plan.mix().buyers(),
                        plan.schedule().requests(),
                        profile == Profile.JOURNEY ? "journeys" : "requests",
                        lane);
                BuyerPool pool = new BuyerPool(
                        new TokenSigner(keys.buyers(), withScope(tokenClaims, sale.requiredScope())), plan.mix());
                if (sale.hasChallenge()) {
                    sale.awaitOnOffer();
                    long start = System.nanoTime();
                    pool.carryPasses(sale::passFor);
                    out.printf("Got %,d passes in %.1f s.%n", pool.size(), (System.nanoTime() - start) / 1e9);
                }
                if (needsRehearsal) {
                    sale.startRehearsal(run);
                }
                sale.awaitOnOffer();
                Report report = new LoadRun(plan, sale, pool, paymentKey, out).run();
                ReportText.print(report, out);
                out.println("Wrote " + folder.writeJson("report.json", report));
                out.println("Wrote " + folder.write("report.html", ReportPage.of(report)));
            }
        }
        return 0;
    }

    /** Adds the required scope to the token claims, and keeps any scope that they already have. */
    static Map<String, String> withScope(Map<String, String> claims, Optional<String> scope) {
        Map<String, String> all = new HashMap<>(claims);
        scope.ifPresent(required -> all.merge("scope", required, (given, more) -> given + " " + more));
        return all;
    }

    private LoadPlan plan() {
        Endpoint endpoint = Endpoint.parse(url == null ? stack().url() : url);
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

    private String operatorToken(SigningKeys keys) {
        Map<String, String> claims = new HashMap<>(tokenClaims);
        claims.put("scope", lane == Lane.SHADOW ? Tokens.ADMIN_SCOPE : Tokens.READ_SCOPE);
        return new TokenSigner(keys.operators(), claims).sign("load-generator");
    }
}
