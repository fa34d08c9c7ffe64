package dev.seckill.selling.sheet;

import dev.seckill.selling.sale.SaleEditService;
import dev.seckill.selling.sale.SaleRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file would do to a campaign.
 *
 * @param notInFile the number of the campaign's sales that no row names, which stay as they are
 */
record ImportPlan(
        List<Creation> creations, List<Update> updates, int unchanged, int notInFile, List<SheetRow.Remark> warnings) {

    record Creation(SheetRow row, SaleRequest request) {}

    /** The stock is null if it stays as it is. */
    record Update(
            SheetRow row,
            SaleEditService.Edit edit,
            @Nullable Integer stock) {}
}
