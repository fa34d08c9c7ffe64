package dev.seckill.selling.sheet;

import com.google.common.base.Strings;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.BodyLimits;
import dev.seckill.common.request.TimeParser;
import dev.seckill.common.web.CalledBy;
import dev.seckill.common.web.CsvResponse;
import dev.seckill.common.web.RequestBodyReader;
import dev.seckill.selling.campaign.Campaign;
import dev.seckill.selling.campaign.CampaignService;
import dev.seckill.selling.sale.CampaignSaleService;
import dev.seckill.selling.sale.Sale;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Imports and exports a campaign's sales as a spreadsheet. */
@RestController
@RequestMapping("/api/v1/admin/campaigns/{id}")
@CalledBy(Caller.Kind.OPERATOR)
class SaleSheetController {

    private static final Duration TURN_WAIT_MAX = Duration.ofSeconds(10);

    private final CampaignService campaigns;
    private final CampaignSaleService sales;
    private final ImportService imports;

    /** Only one import runs at a time, because each holds its file in memory. */
    private final Semaphore importing = new Semaphore(1, true);

    SaleSheetController(CampaignService campaigns, CampaignSaleService sales, ImportService imports) {
        this.campaigns = campaigns;
        this.sales = sales;
        this.imports = imports;
    }

    @PostMapping("/import")
    ImportReport importFile(Caller operator, @PathVariable String id, HttpServletRequest request) throws IOException {
        boolean dryRun = isDryRun(request.getQueryString());
        if (!Uninterruptibles.tryAcquireUninterruptibly(importing, TURN_WAIT_MAX)) {
            throw Problem.of(ErrorCode.UNAVAILABLE, "Another import is under way. Try again.")
                    .toException();
        }
        try {
            byte[] file = RequestBodyReader.read(request, BodyLimits.UPLOAD_BYTES_MAX);
            Campaign campaign = campaigns.get(operator.lane(), id);
            return imports.importFile(operator, campaign, SaleSheet.read(file), dryRun);
        } finally {
            importing.release();
        }
    }

    @GetMapping("/sales.csv")
    void export(
            Lane lane, @PathVariable String id, @RequestParam Optional<String> startsAt, HttpServletResponse response)
            throws IOException {
        Campaign campaign = campaigns.get(lane, id);
        List<Sale> exported = sales.of(
                campaign.ref(), TimeParser.parameter("startsAt", startsAt).orElse(null));
        var format = new CellFormat(campaign.terms().timeZone());
        var sheet = new CsvResponse(
                response,
                CsvResponse.fileName(lane, "sales-" + id),
                Stream.of(SaleColumn.values()).map(SaleColumn::field).toArray(String[]::new));
        for (Sale sale : exported) {
            sheet.add(format.cellsOf(sale).values());
        }
        sheet.finish();
    }

    /** Any other query is refused, because a misspelt {@code dryRun} would otherwise import for real. */
    private static boolean isDryRun(@Nullable String query) {
        return switch (Strings.nullToEmpty(query)) {
            case "dryRun=true" -> true;
            case "dryRun=false", "" -> false;
            default ->
                throw Problem.invalid("dryRun", "must be true or false, and is the only parameter of an import")
                        .toException();
        };
    }
}
