package dev.seckill.system.support;

import com.google.protobuf.ByteString;
import com.sun.net.httpserver.HttpExchange;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Plays an OTLP receiver over HTTP, and keeps every span. */
public final class FakeCollector {

    private final Queue<Exported> spans = new ConcurrentLinkedQueue<>();
    private final String url = LoopbackServer.start(this::receive);

    /** Ids are in hex, and a link is the id of the span that it leads to. */
    public record Exported(
            String service,
            String name,
            String traceId,
            String id,
            String parentId,
            List<String> links,
            String attributes) {}

    String url() {
        return url + "v1/traces";
    }

    public List<Exported> spans() {
        return List.copyOf(spans);
    }

    public List<Exported> ofTrace(String traceId) {
        return spans.stream().filter(span -> span.traceId().equals(traceId)).toList();
    }

    private void receive(HttpExchange exchange) throws IOException {
        for (var ofService :
                ExportTraceServiceRequest.parseFrom(exchange.getRequestBody()).getResourceSpansList()) {
            String service = ofService.getResource().getAttributesList().stream()
                    .filter(attribute -> attribute.getKey().equals("service.name"))
                    .findFirst()
                    .orElseThrow()
                    .getValue()
                    .getStringValue();
            ofService.getScopeSpansList().stream()
                    .flatMap(scope -> scope.getSpansList().stream())
                    .forEach(span -> spans.add(new Exported(
                            service,
                            span.getName(),
                            hex(span.getTraceId()),
                            hex(span.getSpanId()),
                            hex(span.getParentSpanId()),
                            span.getLinksList().stream()
                                    .map(link -> hex(link.getSpanId()))
                                    .toList(),
                            span.getAttributesList().toString())));
        }
        exchange.sendResponseHeaders(200, -1);
    }

    private static String hex(ByteString id) {
        return HexFormat.of().formatHex(id.toByteArray());
    }
}
