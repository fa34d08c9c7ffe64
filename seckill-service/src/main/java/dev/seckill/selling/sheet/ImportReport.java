package dev.seckill.selling.sheet;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.ImmutableMap;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.selling.audit.FieldChange;
import dev.seckill.selling.sale.Sale;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an import did, or in a dry run would do.
 *
 * @param changes only in a dry run: the first rows that create or update a sale, updates first
 */
record ImportReport(
        int created,
        int updated,
        int unchanged,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int notInFile,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<SheetRow.Remark> warnings,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> ignoredColumns,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> ignoredSheets,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Change> changes) {

    private static final int LISTED_MAX = 1000;

    /** The sale's id is null for a new one, whose fields are those that matter most, each changed from null. */
    record Change(
            long line,
            @Nullable String saleId,
            String productId,
            @Nullable String variant,
            String title,
            Instant startsAt,
            String currency,
            Map<String, FieldChange> fields) {}

    static ImportReport of(SaleSheet sheet, ImportPlan plan, boolean dryRun) {
        Stream<Change> changes = Stream.concat(
                plan.updates().stream().map(ImportReport::changeOf),
                plan.creations().stream().map(ImportReport::changeOf));
        return new ImportReport(
                plan.creations().size(),
                plan.updates().size(),
                plan.unchanged(),
                plan.notInFile(),
                plan.warnings().stream().limit(LISTED_MAX).toList(),
                sheet.ignoredColumns(),
                sheet.ignoredSheets(),
                dryRun ? changes.limit(LISTED_MAX).toList() : null);
    }

    private static Change changeOf(ImportPlan.Creation creation) {
        SaleTerms terms = creation.request().terms();
        int stock = creation.request().stock();
        return changeOf(
                creation.row(),
                null,
                terms,
                ImmutableMap.of(
                        "price", new FieldChange(null, terms.pricing().price()),
                        "stock", new FieldChange(null, stock == SaleSnapshot.UNLIMITED ? null : stock),
                        "endsAt", new FieldChange(null, terms.window().endsAt())));
    }

    private static Change changeOf(ImportPlan.Update update) {
        Sale before = update.edit().before();
        Map<String, FieldChange> fields = new LinkedHashMap<>(update.edit().changes());
        if (update.stock() != null) {
            fields.put("stock", new FieldChange(before.snapshot().stock(), update.stock()));
        }
        return changeOf(update.row(), before.ref().id(), update.edit().terms(), fields);
    }

    private static Change changeOf(
            SheetRow row, @Nullable String saleId, SaleTerms terms, Map<String, FieldChange> fields) {
        return new Change(
                row.number(),
                saleId,
                terms.offer().productId(),
                terms.grouping().variant(),
                terms.display().title(),
                terms.window().startsAt(),
                terms.pricing().currency(),
                fields);
    }
}
