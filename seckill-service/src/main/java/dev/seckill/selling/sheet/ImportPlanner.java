package dev.seckill.selling.sheet;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.selling.campaign.Campaign;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleEditService;
import dev.seckill.selling.sale.SaleRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares a file's rows with a campaign's sales. It changes nothing, and throws a problem that lists the rows' errors. */
final class ImportPlanner {

    private static final int QUOTED_MAX = 60;

    /** An empty cell in these columns leaves an existing sale's value alone. In the others, it restores the default. */
    private static final Set<SaleColumn> KEPT_IF_EMPTY =
            Set.of(SaleColumn.CURRENCY, SaleColumn.KIND, SaleColumn.MODE, SaleColumn.ONE_PER_BUYER, SaleColumn.STOCK);

    private final Campaign campaign;
    private final SaleEditService edits;
    private final Instant now;
    private final CellFormat format;
    private final ListMultimap<Key, Sale> existing;
    private final Set<Key> existingInAnyCase;
    private final Map<Key, SheetRow> seen = new HashMap<>();
    private final List<ImportPlan.Creation> creations = new ArrayList<>();
    private final List<ImportPlan.Update> updates = new ArrayList<>();
    private final List<SheetRow.Remark> warnings = new ArrayList<>();
    private final List<SheetRow.Remark> errors = new ArrayList<>();
    private int unchanged;

    /** What a row is known by. */
    private record Key(String productId, String variant, Instant startsAt) {

        static Key of(Sale sale) {
            SaleTerms terms = sale.terms();
            return new Key(
                    terms.offer().productId(),
                    Strings.nullToEmpty(terms.grouping().variant()),
                    terms.window().startsAt());
        }

        Key inAnyCase() {
            return new Key(productId.toLowerCase(Locale.ROOT), variant.toLowerCase(Locale.ROOT), startsAt);
        }
    }

    private ImportPlanner(Campaign campaign, List<Sale> sales, SaleEditService edits, Instant now) {
        this.campaign = campaign;
        this.edits = edits;
        this.now = now;
        this.format = new CellFormat(campaign.terms().timeZone());
        this.existing = Multimaps.index(sales, Key::of);
        this.existingInAnyCase = existing.keySet().stream().map(Key::inAnyCase).collect(Collectors.toSet());
    }

    static ImportPlan plan(
            List<SheetRow> rows, Campaign campaign, List<Sale> sales, SaleEditService edits, Instant now) {
        var planner = new ImportPlanner(campaign, sales, edits, now);
        for (int i = 0; i < rows.size() && planner.errors.size() < ImportErrors.LISTED_MAX; i++) {
            planner.plan(rows.get(i));
        }
        if (!planner.errors.isEmpty()) {
            throw ImportErrors.of(planner.errors);
        }
        if (sales.size() + planner.creations.size() > Campaign.SALES_MAX) {
            throw Campaign.tooManySales();
        }
        return new ImportPlan(
                planner.creations,
                planner.updates,
                planner.unchanged,
                sales.size() - planner.updates.size() - planner.unchanged,
                planner.warnings);
    }

    private void plan(SheetRow row) {
        int errorsBefore = errors.size();
        Key key = keyOf(row);
        Sale sale = key == null ? null : saleOf(row, key);
        try {
            Map<String, @Nullable Object> fields = fieldsOf(row, sale);
            if (errors.size() > errorsBefore) {
                return;
            }
            if (sale == null) {
                planCreation(row, fields);
            } else {
                planUpdate(row, sale, fields);
            }
        } catch (ProblemException refusal) {
            errors.add(remarkOn(row, refusal.problem()));
        }
    }

    /** Returns null if a cell of the key is missing or bad, which is reported with the row's other cells. */
    private @Nullable Key keyOf(SheetRow row) {
        try {
            Object productId = format.read(SaleColumn.PRODUCT_ID, row.cell(SaleColumn.PRODUCT_ID), "");
            Object variant = format.read(SaleColumn.VARIANT, row.cell(SaleColumn.VARIANT), "");
            Object startsAt = format.read(SaleColumn.STARTS_AT, row.cell(SaleColumn.STARTS_AT), "");
            return productId == null || startsAt == null
                    ? null
                    : new Key(productId.toString(), Objects.toString(variant, ""), Instant.parse(startsAt.toString()));
        } catch (BadCellException reportedLater) {
            return null;
        }
    }

    private @Nullable Sale saleOf(SheetRow row, Key key) {
        List<Sale> matches = existing.get(key);
        SheetRow earlier = seen.putIfAbsent(key, row);
        if (earlier != null) {
            errors.add(row.remark(
                    null,
                    "It has the same productId, variant and startsAt as "
                            + SheetRow.place(earlier.sheet(), earlier.number()) + "."));
        } else if (matches.size() > 1) {
            errors.add(
                    row.remark(
                            null,
                            "The campaign has several sales with this productId, variant and startsAt. Give each its own variant."));
        } else if (matches.isEmpty() && existingInAnyCase.contains(key.inAnyCase())) {
            errors.add(
                    row.remark(
                            null,
                            "Its productId or variant differs from an existing sale's only in letter case. Spell it as that sale does."));
        }
        return matches.isEmpty() ? null : matches.getFirst();
    }

    /** Reads a row's cells, apart from those that are just as the sale's export has them. */
    private Map<String, @Nullable Object> fieldsOf(SheetRow row, @Nullable Sale sale) {
        Map<SaleColumn, String> exported = sale == null ? Map.of() : format.cellsOf(sale);
        String currency = currencyOf(row, sale);
        Map<String, @Nullable Object> fields = new HashMap<>();
        row.cells().forEach((column, cell) -> {
            if (cell.raw().equals(exported.get(column)) || (cell.isEmpty() && KEPT_IF_EMPTY.contains(column))) {
                return;
            }
            try {
                fields.put(column.field(), format.read(column, cell, currency));
            } catch (BadCellException e) {
                errors.add(row.remark(
                        column,
                        "\"%s\" %s.".formatted(Ascii.truncate(cell.trimmed(), QUOTED_MAX, "…"), e.getMessage())));
            }
        });
        fields.put("currency", currency);
        return fields;
    }

    private String currencyOf(SheetRow row, @Nullable Sale sale) {
        Cell cell = row.cell(SaleColumn.CURRENCY);
        if (!cell.isEmpty()) {
            return JsonBody.parse(Json.bytes(Map.of("currency", CellFormat.name(cell))))
                    .currency("currency")
                    .required();
        }
        String known =
                sale == null ? campaign.currency() : sale.terms().pricing().currency();
        if (known == null) {
            throw Problem.invalid("currency", "is required, since the campaign has none")
                    .toException();
        }
        return known;
    }

    private void planCreation(SheetRow row, Map<String, @Nullable Object> fields) {
        fields.put("campaignId", campaign.ref().id());
        fields.put("draft", true);
        SaleRequest request = SaleRequest.from(JsonBody.parse(Json.bytes(fields)));
        creations.add(new ImportPlan.Creation(row, request));
        if (request.terms().window().lastsUntilMillis() <= now.toEpochMilli()) {
            warnings.add(row.remark(SaleColumn.ENDS_AT, "This time has passed, so the sale ends at once."));
        }
    }

    private void planUpdate(SheetRow row, Sale sale, Map<String, @Nullable Object> fields) {
        Integer stock = JsonBody.parse(Json.bytes(Collections.singletonMap("stock", fields.remove("stock"))))
                .count("stock", 1, Sale.STOCK_MAX)
                .value();
        SaleEditService.Edit edit = edits.plan(sale, JsonBody.parse(Json.bytes(fields)));
        Integer newStock =
                stock != null && stock != sale.snapshot().stock() && mayChangeStock(row, sale) ? stock : null;
        if (edit.changes().isEmpty() && newStock == null) {
            unchanged++;
        } else {
            updates.add(new ImportPlan.Update(row, edit, newStock));
        }
    }

    /** Once a sale has started, the file may be older than an adjustment that an operator has made since. */
    private boolean mayChangeStock(SheetRow row, Sale sale) {
        if (sale.snapshot().stock() == SaleSnapshot.UNLIMITED) {
            throw Problem.invalid("stock", "must be empty, because this sale's stock has no limit")
                    .toException();
        }
        if (sale.hasStartedAt(now)) {
            warnings.add(row.remark(
                    SaleColumn.STOCK,
                    "The sale has started, so its stock stays %d. Adjust the stock on the sale itself."
                            .formatted(sale.snapshot().stock())));
        }
        return !sale.hasStartedAt(now);
    }

    private static SheetRow.Remark remarkOn(SheetRow row, Problem problem) {
        String field = Objects.toString(problem.extensions().get("field"), "").replaceFirst("\\[.*", "");
        SaleColumn column = SaleColumn.headed(field).orElse(null);
        return row.remark(
                column,
                problem.detail()
                        + (column == null || row.cells().containsKey(column) ? "" : " The file has no such column."));
    }
}
