package dev.seckill.system.support;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Many connections to the first gateway, which are opened and closed together. */
public record RawConnections(List<RawConnection> all) implements AutoCloseable {
    public static RawConnections open(LocalStack stack, int count) {
        return new RawConnections(Stream.generate(() -> new RawConnection(stack, "gateway-1"))
                .limit(count)
                .toList());
    }

    /** Sends each request on a connection of its own before it reads any reply, so that they arrive together. */
    public static List<Reply> burst(LocalStack stack, List<Request> requests) {
        try (RawConnections connections = open(stack, requests.size())) {
            IntStream.range(0, requests.size())
                    .forEach(number -> connections.all().get(number).send(requests.get(number)));
            return connections.read();
        }
    }

    /** The next reply on each connection. */
    public List<Reply> read() {
        return all.stream().map(RawConnection::read).toList();
    }

    @Override
    public void close() {
        all.forEach(RawConnection::close);
    }
}
