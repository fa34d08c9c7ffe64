package dev.seckill.loadtest.generator.engine;

import dev.seckill.loadtest.client.Endpoint;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.List;
import java.util.function.Predicate;

/** Requests that were written before the run, sent in turn. A reply that passes the check counts as accepted. */
public final class PreparedRequests implements Workload, Session {
    private final Endpoint endpoint;
    private final List<String> requests;
    private final Predicate<Response> isExpected;
    private long made;

    public PreparedRequests(Endpoint endpoint, List<String> requests, Predicate<Response> isExpected) {
        this.endpoint = endpoint;
        this.requests = List.copyOf(requests);
        this.isExpected = isExpected;
    }

    public int size() {
        return requests.size();
    }

    @Override
    public Endpoint endpoint() {
        return endpoint;
    }

    @Override
    public Session nextSession() {
        return this;
    }

    @Override
    public ByteBuf request(ByteBufAllocator allocator) {
        return RequestWriter.bytesOf(requests.get((int) (made++ % requests.size())), allocator);
    }

    @Override
    public String answered(Response response) {
        if (isExpected.test(response)) {
            return Outcomes.ACCEPTED;
        }
        return response.status() < 300 ? "UNEXPECTED_" + response.status() : response.outcome();
    }
}
