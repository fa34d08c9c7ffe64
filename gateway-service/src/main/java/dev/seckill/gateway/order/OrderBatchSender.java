package dev.seckill.gateway.order;

import dev.seckill.common.batch.Batcher;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.json.Json;
import dev.seckill.common.order.BuyerRead;
import dev.seckill.common.order.ClientReply;
import dev.seckill.common.order.WebhookNotice;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.gateway.snapshot.SaleCache;
import dev.seckill.gateway.snapshot.SnapshotCache;
import dev.seckill.gateway.upstream.BatchClient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Sends buyers' reads and payment notices to the order service in batches. Each kind of request is batched separately
 * for each lane and order database, so that heavy read traffic or the outage of one database does not delay other
 * payments.
 */
@Component
class OrderBatchSender {
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration READS_WAIT_WHEN_IDLE = Duration.ZERO;
    private static final Duration WAITING_READS_WAIT_WHEN_IDLE = Duration.ofMillis(10);
    private static final Duration NOTICES_WAIT_WHEN_IDLE = Duration.ofMillis(5);

    private final SnapshotCache snapshots;
    private final BatchClient client;
    private final Batcher<Target, BuyerRead, ClientReply> reads;
    private final Batcher<Target, BuyerRead, ClientReply> waitingReads;
    private final Batcher<Target, WebhookNotice, ClientReply> notices;
    private final FailureLogger failures = new FailureLogger("Forwarding reads and payment notices");

    /** The destination of a batch. The database is null for requests that concern no sale known to this gateway. */
    private record Target(Lane lane, @Nullable Integer database) {}

    OrderBatchSender(SnapshotCache snapshots, BatchClient client) {
        this.snapshots = snapshots;
        this.client = client;
        this.reads = client.batcher(
                READS_WAIT_WHEN_IDLE,
                (target, batch) -> post(BuyerRead.Batch.PATH, target, new BuyerRead.Batch(target.database(), batch)));
        this.waitingReads = client.batcher(
                WAITING_READS_WAIT_WHEN_IDLE,
                (target, batch) ->
                        post(BuyerRead.Batch.WAITING_PATH, target, new BuyerRead.Batch(target.database(), batch)));
        this.notices = client.batcher(
                NOTICES_WAIT_WHEN_IDLE,
                (target, batch) -> post(WebhookNotice.Batch.PATH, target, new WebhookNotice.Batch(batch)));
    }

    /** Sends a read in the next batch. The future never fails. */
    CompletableFuture<ClientReply> read(Lane lane, BuyerRead read) {
        SaleCache sales = snapshots.sales(lane);
        Integer database =
                read.kind() == BuyerRead.Kind.ORDER ? sales.databaseOfOrder(read.id()) : sales.databaseOf(read.id());
        return reads.add(new Target(lane, database), read).exceptionally(this::noAnswer);
    }

    /**
     * Reads an order that was reported to its buyer as queued, waiting for it to be written. The future never fails.
     */
    CompletableFuture<ClientReply> readOnceWritten(Lane lane, BuyerRead read) {
        return waitingReads
                .add(new Target(lane, new OrderId(read.id()).shard().database()), read)
                .exceptionally(this::noAnswer);
    }

    /** Sends a payment notice in the next batch. The future never fails. */
    CompletableFuture<ClientReply> sendNotice(Lane lane, WebhookNotice notice) {
        return notices.add(new Target(lane, snapshots.sales(lane).databaseOfOrder(orderIdIn(notice))), notice)
                .exceptionally(this::noAnswer);
    }

    private CompletableFuture<List<ClientReply>> post(String path, Target target, Object batch) {
        return client.post(
                        new BatchClient.Endpoint<>("order", path, ClientReply.Batch.class, REPLY_TIMEOUT),
                        target.lane(),
                        batch)
                .thenApply(ClientReply.Batch::replies);
    }

    private ClientReply noAnswer(Throwable failure) {
        var outage = new StoreUnavailableException("The order service", failure);
        failures.report(outage);
        return ClientReply.of(outage.problem());
    }

    /**
     * Extracts the order id, only to choose the batch. The order service validates the notice and reports any error.
     */
    private static String orderIdIn(WebhookNotice notice) {
        try {
            return Json.read(notice.body(), JsonNode.class).path("orderId").asString("");
        } catch (JacksonException | IllegalArgumentException unreadable) {
            return "";
        }
    }
}
