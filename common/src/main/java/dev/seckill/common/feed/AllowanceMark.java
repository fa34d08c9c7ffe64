package dev.seckill.common.feed;

/** Changes whenever a buyer of the campaign has got some allowance back. Until then, a buyer who is at a limit stays there. */
public record AllowanceMark(String campaignId, long mark) implements FeedEntry {

    static final String PREFIX = "allowance:";

    @Override
    public String name() {
        return PREFIX + campaignId;
    }
}
