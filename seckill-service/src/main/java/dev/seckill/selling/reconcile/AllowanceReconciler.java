package dev.seckill.selling.reconcile;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.campaign.CampaignLimits;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.CampaignLedgerApi;
import dev.seckill.common.ledger.CampaignOrder;
import dev.seckill.common.ledger.LedgerHold;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.selling.campaign.CampaignService;
import dev.seckill.selling.relay.QueueDrainer;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.snapshot.SnapshotFeed;
import dev.seckill.selling.stock.AllowanceRepository;
import dev.seckill.selling.stock.AllowanceRepository.Member;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Makes a campaign's live orders in Redis equal to the ledger's, while its sales go on selling. It needs no fence, because an
 * order that is not live after the queue has drained never becomes live.
 */
@Component
public class AllowanceReconciler implements PerLaneTask {

    private static final Duration INTERVAL_MIN = Duration.ofSeconds(10);
    private static final Duration LOCK_WAIT_MAX = Duration.ofSeconds(12);

    /** A routine check reads each store at this pace, so that it never slows down a large campaign in its rush. */
    private static final Duration PAUSE_PER_ORDER = Duration.ofMillis(1);

    private static final int IDS_PER_CALL = 1000;

    private final CampaignService campaigns;
    private final AllowanceRepository allowances;
    private final CampaignLedgerApi ledger;
    private final QueueDrainer drainer;
    private final SaleLockService locks;
    private final SnapshotFeed feed;
    private final Clock clock;
    private final Map<Lane, Counter> corrections;
    private final Map<CampaignRef, Instant> nextChecks = new ConcurrentHashMap<>();
    private final Set<CampaignRef> due = ConcurrentHashMap.newKeySet();
    private final Set<CampaignRef> running = ConcurrentHashMap.newKeySet();
    private final FailureLogger failures = new FailureLogger("Reconciling a campaign's allowances");

    AllowanceReconciler(
            CampaignService campaigns,
            AllowanceRepository allowances,
            CampaignLedgerApi ledger,
            QueueDrainer drainer,
            SaleLockService locks,
            SnapshotFeed feed,
            Clock clock,
            MeterRegistry meters) {
        this.campaigns = campaigns;
        this.allowances = allowances;
        this.ledger = ledger;
        this.drainer = drainer;
        this.locks = locks;
        this.feed = feed;
        this.clock = clock;
        this.corrections = Lane.each(lane -> Counter.builder("seckill.allowance.corrections")
                .description(
                        "Orders that the reconciler added to, or removed from, what Redis counts against a campaign's limits.")
                .tag("lane", lane.label())
                .register(meters));
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(1);
    }

    @Override
    public void run(Lane lane) {
        Set<CampaignRef> unclosed = Set.copyOf(campaigns.withUnclosedSales(lane));
        nextChecks.keySet().removeIf(campaign -> campaign.lane() == lane && !unclosed.contains(campaign));
        for (CampaignRef campaign : unclosed) {
            Instant next = nextChecks.computeIfAbsent(
                    campaign, first -> clock.instant().plus(INTERVAL_MIN));
            if ((due.contains(campaign) || next.isBefore(clock.instant())) && running.add(campaign)) {
                // Each has its own thread, so that an order database that is down delays only its own campaigns.
                Thread.startVirtualThread(() -> {
                    if (!failures.attempt(() -> checkUnlessLocked(campaign))) {
                        due.add(campaign);
                    }
                    running.remove(campaign);
                });
            }
        }
    }

    /** Loads the orders of the sale's campaign if Redis has lost them, since its limits refuse every claim until then. */
    void requireLoaded(SaleSnapshot sale) {
        CampaignLimits limits = sale.campaignLimits();
        CampaignRef campaign = sale.ref().campaign().orElse(null);
        if (campaign == null || limits == null || !limits.limitsAnything() || allowances.isComplete(campaign)) {
            return;
        }
        if (locks.holding(
                        campaign.lane(),
                        campaign.id(),
                        LOCK_WAIT_MAX,
                        () -> allowances.isComplete(campaign) ? 0 : check(campaign, orders -> {}))
                .isEmpty()) {
            throw Problem.unavailable("The campaign's orders are still being loaded.")
                    .toException();
        }
    }

    /** Adds the live orders among a rebuilt sale's holders. The check that follows the rebuild removes any that are too many. */
    void restore(Sale sale, List<LedgerHold> holders) {
        String productId = sale.terms().offer().productId();
        sale.ref()
                .campaign()
                .ifPresent(campaign -> allowances.add(holders.stream()
                        .filter(LedgerHold::live)
                        .map(hold -> Member.of(
                                campaign,
                                new CampaignOrder(hold.buyerId(), productId, hold.orderId(), hold.quantity())))
                        .toList()));
    }

    void checkSoon(SaleRef sale) {
        sale.campaign().ifPresent(due::add);
    }

    /** Frees the campaign's memory in Redis if this was its last sale. The orders are loaded again if it gets another. */
    void afterClosing(Sale sale) {
        sale.ref().campaign().ifPresent(campaign -> {
            if (!campaigns.hasUnclosedSales(campaign)) {
                forget(campaign);
            } else if (sale.isPurged()) {
                due.add(campaign);
            }
        });
    }

    /** The lock is not that of {@link #requireLoaded}, which must not wait for a slow check. */
    private void checkUnlessLocked(CampaignRef campaign) {
        boolean isUrgent = due.remove(campaign);
        IntConsumer pace = orders -> {
            if (!isUrgent && !due.contains(campaign)) {
                Uninterruptibles.sleepUninterruptibly(PAUSE_PER_ORDER.multipliedBy(orders));
            }
        };
        String lock = campaign.id() + (isUrgent ? ":urgent" : ":routine");
        if (locks.holding(campaign.lane(), lock, Duration.ZERO, () -> check(campaign, pace))
                        .isEmpty()
                && isUrgent) {
            due.add(campaign);
        }
        nextChecks.put(campaign, clock.instant().plus(INTERVAL_MIN));
        if (!campaigns.hasUnclosedSales(campaign)) {
            forget(campaign);
        }
    }

    /** The gateways are told too, because a purged rehearsal may be opened again under the same id. */
    private void forget(CampaignRef campaign) {
        allowances.delete(campaign);
        feed.publishAllowanceFreed(campaign);
        due.remove(campaign);
    }

    /** Returns the number of corrections. After each page, the pace is told how many orders it had. */
    private long check(CampaignRef campaign, IntConsumer pace) {
        String token = allowances.isComplete(campaign) ? null : allowances.beginLoading(campaign);
        List<Member> unwrittenOrFreed = new ArrayList<>();
        allowances.forEachPage(campaign, page -> {
            unwrittenOrFreed.addAll(notLive(campaign, page));
            pace.accept(page.size());
        });
        if (token != null || !unwrittenOrFreed.isEmpty()) {
            drainer.await(campaign);
        }
        long corrected = allowances.remove(notLive(campaign, unwrittenOrFreed));
        for (List<CampaignOrder> page = liveOrders(campaign, null);
                !page.isEmpty();
                page = liveOrders(campaign, page.getLast())) {
            List<Member> members =
                    page.stream().map(order -> Member.of(campaign, order)).toList();
            long added = allowances.add(members);
            // An order that was freed since the page was read has just been put back, so the ledger is asked again.
            corrected += added == 0 ? 0 : added + allowances.remove(notLive(campaign, members));
            pace.accept(page.size());
        }
        if (token != null && !allowances.markComplete(campaign, token)) {
            throw Problem.unavailable("Redis lost the campaign's orders while they were being loaded.")
                    .toException();
        }
        requireNonNull(corrections.get(campaign.lane())).increment((double) corrected);
        if (corrected > 0 || token != null) {
            feed.publishAllowanceFreed(campaign);
        }
        return corrected;
    }

    private List<CampaignOrder> liveOrders(CampaignRef campaign, @Nullable CampaignOrder after) {
        return ledger.liveOrders(new CampaignOrder.PageQuery(campaign, after));
    }

    private List<Member> notLive(CampaignRef campaign, List<Member> members) {
        List<Member> found = new ArrayList<>();
        for (List<Member> some : Lists.partition(members, IDS_PER_CALL)) {
            Set<String> live =
                    ledger.liveAmong(new CampaignOrder.Ids(campaign, Lists.transform(some, Member::orderId)));
            some.stream().filter(member -> !live.contains(member.orderId())).forEach(found::add);
        }
        return found;
    }
}
