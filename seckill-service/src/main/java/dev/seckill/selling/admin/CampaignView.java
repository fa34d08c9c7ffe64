package dev.seckill.selling.admin;

import dev.seckill.selling.campaign.Campaign;
import dev.seckill.selling.campaign.CampaignRequest;
import org.springframework.http.HttpStatus;
import java.time.Instant;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.springframework.http.ResponseEntity;
import dev.seckill.common.request.VersionTags;
/** A campaign as operators see it. */
record CampaignView(String id, long version, @JsonUnwrapped CampaignRequest fields, Instant createdAt) {

    static CampaignView of(Campaign campaign) {
        return new CampaignView(campaign.ref().id(), campaign.terms().version(), CampaignRequest.of(campaign), campaign.createdAt());
    }

    static ResponseEntity<CampaignView> reply(HttpStatus status, Campaign campaign) {
        return ResponseEntity.status(status).eTag(VersionTags.of(campaign.terms().version())).body(of(campaign));
    }
}
