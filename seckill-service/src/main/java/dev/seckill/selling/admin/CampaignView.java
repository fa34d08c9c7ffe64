package dev.seckill.selling.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.seckill.common.request.VersionTags;
import dev.seckill.selling.campaign.Campaign;
import dev.seckill.selling.campaign.CampaignRequest;
import java.time.Instant;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;

/** A campaign as operators see it. */
record CampaignView(String id, long version, @JsonUnwrapped CampaignRequest fields, Instant createdAt) {

    static CampaignView of(Campaign campaign) {
        return new CampaignView(
                campaign.ref().id(), campaign.terms().version(), CampaignRequest.of(campaign), campaign.createdAt());
    }

    static ResponseEntity<CampaignView> reply(HttpStatus status, Campaign campaign) {
        return ResponseEntity.status(status)
                .eTag(VersionTags.of(campaign.terms().version()))
                .body(of(campaign));
    }
}
