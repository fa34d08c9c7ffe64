package dev.seckill.loadtest.load.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Request;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;

/** A crowd's claims on one sale, in the order of its mix. Making one is five copies of bytes that are ready. */
public final class Claims {
    private static final byte[] END = "\r\n\r\n".getBytes(US_ASCII);

    private final Endpoint endpoint;
    private final Crowd crowd;
    private final byte[] beforeToken;
    private final byte[] beforeAddress;
    private long made;

    public Claims(Endpoint endpoint, Lane lane, String saleId, Crowd crowd) {
        this(endpoint, lane, crowd, saleId + "/claims");
    }

    /** For places in the sale's line. */
    public static Claims entering(Endpoint endpoint, Lane lane, String saleId, Crowd crowd) {
        return new Claims(endpoint, lane, crowd, saleId + "/entry");
    }

    private Claims(Endpoint endpoint, Lane lane, Crowd crowd, String route) {
        this.endpoint = endpoint;
        this.crowd = crowd;
        this.beforeToken = "POST %s%s/sales/%s HTTP/1.1\r\nHost: %s\r\nContent-Length: 0\r\nAuthorization: Bearer "
                .formatted(
                        endpoint.url().getRawPath(),
                        Request.API,
                        route,
                        endpoint.url().getRawAuthority())
                .getBytes(US_ASCII);
        String addressHeader = switch (lane) {
            case REAL -> "\r\nX-Forwarded-For: ";
            case SHADOW -> "\r\nX-Pressure-Test: true\r\nX-Pressure-Test-Address: ";
        };
        this.beforeAddress = addressHeader.getBytes(US_ASCII);
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    /** The next request, as it goes on the wire. */
    public ByteBuf next(ByteBufAllocator allocator) {
        byte[] token = crowd.tokenOf(made);
        byte[] address = crowd.addressOf(made);
        made++;
        return allocator
                .buffer(beforeToken.length + token.length + beforeAddress.length + address.length + END.length)
                .writeBytes(beforeToken)
                .writeBytes(token)
                .writeBytes(beforeAddress)
                .writeBytes(address)
                .writeBytes(END);
    }
}
