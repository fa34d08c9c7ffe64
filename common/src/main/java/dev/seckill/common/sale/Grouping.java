package dev.seckill.common.sale;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * Where a sale belongs among others. An absent value is stored as no field at all, as in {@link Shipping}.
 *
 * @param variant tells the sale from the others of its product and wave, such as a size
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Grouping(
        @Nullable String campaignId, @Nullable String variant) {}
