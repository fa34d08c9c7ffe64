package dev.seckill.loadtest.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Every call of a run, to check against the stores afterwards. Safe to share between threads. */
public final class CallHistory {

    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private final Queue<Instant> unanswered = new ConcurrentLinkedQueue<>();

    /** Makes the call and records its outcome, even if no reply comes. */
    public Call record(Call.Intent intent, Supplier<Reply> request) {
        Instant sentAt = Instant.now();
        unanswered.add(sentAt);
        Call call;
        try {
            Reply reply = request.get();
            call = answered(intent, sentAt, Instant.now(), reply);
        } catch (CallFailedException silence) {
            call = new Call(intent, sentAt, Instant.now(), 0, "NO_REPLY", "");
        }
        calls.add(call);
        unanswered.remove(sentAt);
        return call;
    }

    /** Returns a time such that every call sent before it has its outcome recorded. */
    public Instant completeUntil() {
        Instant now = Instant.now();
        return unanswered.stream().min(Comparator.naturalOrder()).orElse(now);
    }

    public Stream<Call> of(String saleId) {
        return calls.stream().filter(call -> call.intent().saleId().equals(saleId));
    }

    public Stream<Call> of(String saleId, Call.Action action) {
        return of(saleId).filter(call -> call.is(action));
    }

    /** Writes one JSON object per line, in the order of the replies. */
    public void writeTo(Path file) {
        try {
            Files.write(
                    file,
                    calls.stream().map(JsonMapper.shared()::writeValueAsString).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Call answered(Call.Intent intent, Instant sentAt, Instant answeredAt, Reply reply) {
        JsonNode body = reply.body().startsWith("{") ? reply.json() : MissingNode.getInstance();
        String field = reply.status() >= 400 ? "code" : intent.action() == Call.Action.PAY ? "outcome" : "status";
        return new Call(
                intent,
                sentAt,
                answeredAt,
                reply.status(),
                body.path(field).asString(""),
                body.path("orderId").asString(""));
    }
}
