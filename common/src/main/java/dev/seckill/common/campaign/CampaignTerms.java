package dev.seckill.common.campaign;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.ZoneId;

/** What the operator says about a campaign. Each of its sales has a copy, and the copy with the highest version counts. */
public record CampaignTerms(
        long version,
        String title,
        ZoneId timeZone,
        @JsonUnwrapped CampaignLimits limits) {}
