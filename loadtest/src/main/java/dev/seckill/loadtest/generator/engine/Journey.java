package dev.seckill.loadtest.generator.engine;

import dev.seckill.loadtest.client.Lane;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One buyer's requests from loading the page to paying. The outcome is {@link Outcomes#ACCEPTED} if every step
 * succeeded, and otherwise the outcome of the step that failed.
 */
final class Journey implements Session {
    private static final Duration LONG_POLL = Duration.ofSeconds(10);
    private static final String PREFER_WAIT = "Prefer: wait=" + LONG_POLL.toSeconds();

    /** A server that ignores {@code Prefer} answers at once. This pace stays within the limit on a buyer's reads. */
    private static final Duration BETWEEN_READS = Duration.ofMillis(100);

    private static final Duration QUEUED_MAX = Duration.ofSeconds(30);
    private static final String OK = "OK";
    private static final String QUEUED = "QUEUED";
    private static final String PAID = "PAID";

    interface Recorder {
        void record(Step step, String outcome, long nanos);
    }

    private final JourneyWorkload.Plan plan;
    private final long turn;
    private final Recorder recorder;
    private Step step;
    private Duration pause = Duration.ZERO;
    private long sentAt;
    private long acceptedAt;
    private String orderId = "";
    private long amount;
    private String currency = "";

    Journey(JourneyWorkload.Plan plan, long turn, Recorder recorder) {
        this.plan = plan;
        this.turn = turn;
        this.recorder = recorder;
        this.step = plan.first();
    }

    @Override
    public ByteBuf request(ByteBufAllocator allocator) {
        RequestWriter writer = plan.writer();
        String request = switch (step) {
            case TIME -> writer.get("/time");
            // The rehearsal of a draft is shown only to a caller with a token.
            case SALE ->
                writer.lane() == Lane.SHADOW
                        ? writer.get("/sales/" + plan.saleId(), plan.pool(), turn)
                        : writer.get("/sales/" + plan.saleId());
            case CLAIM ->
                writer.post("/sales/" + plan.saleId() + (plan.isDraw() ? "/entry" : "/claims"), plan.pool(), turn);
            case READ -> writer.get("/orders/" + orderId, plan.pool(), turn, PREFER_WAIT);
            case PAY -> writer.paymentNotice(plan.paymentKey(), orderId, amount, currency);
        };
        sentAt = System.nanoTime();
        return RequestWriter.bytesOf(request, allocator);
    }

    @Override
    public @Nullable String answered(Response response) {
        String outcome = outcomeOf(response);
        recorder.record(step, outcome, System.nanoTime() - sentAt);
        pause = Duration.ZERO;
        return switch (step) {
            case TIME -> outcome.equals(OK) ? goOn(Step.SALE) : outcome;
            case SALE -> outcome.equals(OK) ? goOn(Step.CLAIM) : outcome;
            case CLAIM -> outcome.equals(Outcomes.ACCEPTED) && !plan.isDraw() ? afterWinning(response) : outcome;
            case READ -> afterReading(outcome, response);
            case PAY -> outcome.equals(PAID) ? Outcomes.ACCEPTED : outcome;
        };
    }

    @Override
    public void unanswered(String outcome) {
        recorder.record(step, outcome, System.nanoTime() - sentAt);
    }

    @Override
    public Duration pause() {
        return pause;
    }

    @Override
    public Duration longPoll() {
        return step == Step.READ ? LONG_POLL : Duration.ZERO;
    }

    private String outcomeOf(Response response) {
        if (response.status() != 200) {
            return response.outcome();
        }
        String said = switch (step) {
            case TIME, SALE -> OK;
            case CLAIM -> "";
            case READ -> response.field("status");
            case PAY -> response.field("outcome");
        };
        return said.isEmpty() ? response.outcome() : said;
    }

    private @Nullable String afterWinning(Response claim) {
        orderId = claim.field("orderId");
        acceptedAt = System.nanoTime();
        return orderId.isEmpty() ? Outcomes.MALFORMED : goOn(Step.READ);
    }

    private @Nullable String afterReading(String status, Response order) {
        if (status.equals(QUEUED) && System.nanoTime() - acceptedAt < QUEUED_MAX.toNanos()) {
            pause = BETWEEN_READS;
            return goOn(Step.READ);
        }
        if (status.equals("PENDING_PAYMENT")) {
            currency = order.field("currency");
            try {
                amount = Long.parseLong(order.field("amount"));
            } catch (NumberFormatException e) {
                return Outcomes.MALFORMED;
            }
            return goOn(Step.PAY);
        }
        // An order that costs nothing is paid when it is written.
        return status.equals(PAID) ? Outcomes.ACCEPTED : status;
    }

    private @Nullable String goOn(Step next) {
        step = next;
        return null;
    }
}
