package dev.seckill.selling.scripts;

import dev.seckill.common.redis.Hold;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the scripts' contracts say, in plain Java. */
final class ModelBucket implements Bucket {
    private final Map<String, Hold> holds = new HashMap<>();
    private final Map<String, String> deferredBuyerByOrder = new HashMap<>();
    private final Map<Integer, Long> sentTo = new HashMap<>();
    private final Map<Integer, Long> receivedFrom = new HashMap<>();
    private final List<String> queued = new ArrayList<>();
    private String phase = "missing";
    private long epoch;
    private Terms terms;
    private int pages;
    private long available;
    private long taken;
    private long share;
    private long adjustment;

    @Override
    public String claim(Claim claim) {
        if (!phase.equals("open")) {
            return "NOT_OPEN";
        }

        Hold hold = holds.get(claim.buyerId());
        if (hold != null && hold.orderId().equals(claim.orderId())) {
            return "GRANTED";
        }
        if (hold != null && (hold.live() || !terms.allowRebuy())) {
            return "HELD " + hold.orderId();
        }
        if (claim.quantity() > Terms.QUANTITY_MAX) {
            return "TOO_MANY " + Terms.QUANTITY_MAX;
        }
        return switch (terms.state()) {
            case SCHEDULED -> "NOT_STARTED";
            case PAUSED -> "PAUSED";
            case ENDED_BY_OPERATOR, ENDED_BY_CLOCK -> "ENDED";
            case OPEN -> grant(claim);
        };
    }

    @Override
    public String release(String buyerId, String orderId) {
        if (phase.equals("missing")) {
            return "MISSING";
        }
        if (!phase.equals("open")) {
            deferredBuyerByOrder.put(orderId, buyerId);
            return "DEFERRED";
        }
        if (terms.state().ended()) {
            return "ENDED";
        }
        return free(orderId, buyerId) ? "RELEASED" : "NOT_HELD";
    }

    @Override
    public long give(long inEpoch, int taker, int wanted) {
        if (!isIn("open", inEpoch)) {
            return -1;
        }
        long units = Math.min(wanted, available);
        available -= units;
        return sentTo.merge(taker, units, Long::sum);
    }

    @Override
    public long receive(long inEpoch, int giver, long sent) {
        long units = sent - receivedFrom.getOrDefault(giver, 0L);
        if (!isIn("open", inEpoch) || units <= 0) {
            return 0;
        }
        receivedFrom.put(giver, sent);
        available += units;
        return units;
    }

    @Override
    public boolean terms(Terms offered) {
        if (phase.equals("missing")) {
            return false;
        }
        if (terms == null || offered.version() > terms.version()) {
            terms = offered;
        }
        return true;
    }

    @Override
    public String adjust(long inEpoch, long number, int delta) {
        if (!isIn("open", inEpoch)) {
            return "NOT_OPEN";
        }
        if (number > adjustment) {
            if (available + delta < 0) {
                return "SHORT";
            }
            adjustment = number;
            available += delta;
            share += delta;
        }
        return "APPLIED";
    }

    @Override
    public boolean fence(long newEpoch) {
        if (newEpoch <= epoch) {
            return false;
        }
        phase = "fenced";
        epoch = newEpoch;
        pages = 0;
        return true;
    }

    @Override
    public boolean loadHolds(long inEpoch, int page, Map<String, Hold> loaded) {
        if (!isIn("fenced", inEpoch) || page != pages) {
            return false;
        }
        if (page == 0) {
            holds.clear();
        }
        holds.putAll(loaded);
        pages++;
        return true;
    }

    @Override
    public boolean loadStock(long inEpoch, int pagesLoaded, int unitsAvailable, int unitsTaken, long lastAdjustment) {
        if (!isIn("fenced", inEpoch) || pagesLoaded != pages) {
            return false;
        }
        phase = "loaded";
        setUnits(unitsAvailable, unitsTaken);
        adjustment = lastAdjustment;
        return true;
    }

    @Override
    public boolean reopen(long inEpoch) {
        if (!isIn("loaded", inEpoch) || terms == null) {
            return false;
        }
        deferredBuyerByOrder.forEach(this::free);
        deferredBuyerByOrder.clear();
        phase = "open";
        return true;
    }

    @Override
    public void lose() {
        phase = "missing";
        epoch = 0;
        terms = null;
        holds.clear();
        deferredBuyerByOrder.clear();
        setUnits(0, 0);
    }

    @Override
    public Contents contents() {
        return new Contents(phase, epoch, available, taken, share, Map.copyOf(holds), List.copyOf(queued));
    }

    private String grant(Claim claim) {
        if (claim.late()) {
            return "LATE";
        }
        if (available < claim.quantity()) {
            return "SHORT " + available;
        }
        if (claim.backlogFull()) {
            return "BACKLOG_FULL";
        }
        holds.put(claim.buyerId(), new Hold(true, claim.orderId(), claim.quantity()));
        queued.add(claim.orderId());
        available -= claim.quantity();
        taken += claim.quantity();
        return "GRANTED";
    }

    private boolean free(String orderId, String buyerId) {
        Hold hold = holds.get(buyerId);
        if (hold == null || !hold.live() || !hold.orderId().equals(orderId)) {
            return false;
        }
        holds.put(buyerId, new Hold(false, orderId, hold.quantity()));
        available += hold.quantity();
        taken -= hold.quantity();
        return true;
    }

    private void setUnits(int unitsAvailable, int unitsTaken) {
        available = unitsAvailable;
        taken = unitsTaken;
        share = available + taken;
        sentTo.clear();
        receivedFrom.clear();
    }

    private boolean isIn(String wantedPhase, long wantedEpoch) {
        return phase.equals(wantedPhase) && epoch == wantedEpoch;
    }
}
