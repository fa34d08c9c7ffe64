package dev.seckill.loadtest.audit;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.cli.ExtraCommand;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.store.CampaignReader;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.loadtest.store.StoredSale;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description = {
            "Check a sale's books by reading Redis and MySQL directly. The sale may be selling, or long over.",
            "Exits with 0 only if nothing is wrong."
        })
public final class AuditCommand extends ExtraCommand {

    private static final int WAIT_SECONDS_MAX = 3_600;

    @Parameters(
            paramLabel = "SALE",
            description = "The id of a sale, or of a campaign for its limits and all its sales.")
    private String saleId;

    @Option(names = "--shadow", description = "The sale is in the shadow lane.")
    private boolean shadow;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long a difference between the stores may last before it counts. Default: 15.")
    private int waitSeconds = 15;

    @Override
    public Integer call() {
        if (waitSeconds < 1 || waitSeconds > WAIT_SECONDS_MAX) {
            throw usageError("--wait must be from 1 to " + WAIT_SECONDS_MAX);
        }
        Lane lane = shadow ? Lane.SHADOW : Lane.REAL;
        var auditor = new Auditor(stack(), lane, Duration.ofSeconds(waitSeconds));
        if (CampaignReader.isCampaignId(saleId)) {
            return auditCampaign(auditor);
        }
        var databases = new Databases(stack(), lane);
        if (databases.hasLostOrdersToRetention(databases.sale(saleId))) {
            throw new LauncherException(
                    "Retention has removed the orders of sale %s, so only its totals are left. GET its books."
                            .formatted(saleId));
        }
        AuditResult ofSale = auditor.audit(saleId);
        List<Finding> ofCampaign = new CampaignReader(stack(), lane)
                .campaignOf(saleId)
                .map(auditor::auditCampaign)
                .orElse(List.of());
        var audit = new AuditResult(
                ofSale.view(),
                Stream.concat(ofSale.findings().stream(), ofCampaign.stream()).toList());
        PrintWriter out = out();
        printUnits(audit.view(), lane, out);
        printVerdict(audit, out);
        return audit.passed() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private int auditCampaign(Auditor auditor) {
        List<Finding> findings = auditor.auditCampaignAndSales(saleId);
        out().println(
                        findings.isEmpty()
                                ? "The books of every sale balance, and no buyer is past a limit."
                                : "The books do not balance:");
        FindingsPrinter.print(findings, out());
        return findings.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static void printUnits(SaleSnapshot view, Lane lane, PrintWriter out) {
        StoredSale sale = view.sale();
        out.printf(
                Locale.ROOT,
                "Sale %s, %s lane, %s: %,d orders and %,d payments%n%n",
                sale.id(),
                lane,
                sale.hasEnded() ? "ended" : "not ended",
                view.ledger().orders().size(),
                view.ledger().receipts().size());
        String row = "  %-17s %,10d  %s%n";
        out.printf(Locale.ROOT, row, "Available", view.available(), "Redis");
        out.printf(Locale.ROOT, row, "Queued", view.queued(), "Redis, and not yet the ledger");
        out.printf(Locale.ROOT, row, "Awaiting payment", view.pendingPayment(), "the ledger's orders");
        out.printf(Locale.ROOT, row, "Sold", view.sold(), "the ledger's orders");
        out.printf(Locale.ROOT, row, "Unsold", view.unsold(), "left over at the end");
        out.printf(Locale.ROOT, row, "Stock", view.stock(), "the ledger");
        out.println();
    }

    private void printVerdict(AuditResult audit, PrintWriter out) {
        if (!audit.passed()) {
            out.println("The books do not balance:");
            FindingsPrinter.print(audit.findings(), out);
            if (audit.view().queued() > 0) {
                out.printf(
                        "A backlog of more than %d s looks the same as claims that are stranded. See /admin/health.%n",
                        waitSeconds);
            }
        } else if (audit.view().books().balanced()) {
            out.println("The books balance.");
        } else {
            out.println("The books balance. Units moved while these figures were read, but no difference lasted.");
        }
    }
}
