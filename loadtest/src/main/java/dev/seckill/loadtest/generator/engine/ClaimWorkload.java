package dev.seckill.loadtest.generator.engine;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Lane;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;

/** Claims on one sale by a pool of buyers. Building a request only copies five prepared byte arrays. */
public final class ClaimWorkload implements Workload, Session {
    private static final byte[] END = RequestWriter.END.getBytes(US_ASCII);

    private final Endpoint endpoint;
    private final BuyerPool pool;
    private final byte[] beforeToken;
    private final byte[] beforeAddress;
    private long made;

    public ClaimWorkload(Endpoint endpoint, Lane lane, String saleId, BuyerPool pool) {
        this(endpoint, lane, pool, saleId + "/claims");
    }

    /** Creates a workload of entries into the sale's line instead of claims. */
    public static ClaimWorkload entering(Endpoint endpoint, Lane lane, String saleId, BuyerPool pool) {
        return new ClaimWorkload(endpoint, lane, pool, saleId + "/entry");
    }

    private ClaimWorkload(Endpoint endpoint, Lane lane, BuyerPool pool, String route) {
        this.endpoint = endpoint;
        this.pool = pool;
        RequestWriter writer = new RequestWriter(endpoint, lane);
        this.beforeToken = writer.beforeToken("POST", "/sales/" + route).getBytes(US_ASCII);
        this.beforeAddress = writer.beforeAddress().getBytes(US_ASCII);
    }

    @Override
    public Endpoint endpoint() {
        return endpoint;
    }

    /** A claim that is sent once has no state, so this object serves as all of those. */
    @Override
    public Session nextSession() {
        if (!pool.isRetried(made)) {
            return this;
        }
        long turn = made++;
        return new StorefrontTap(allocator -> request(allocator, turn));
    }

    @Override
    public ByteBuf request(ByteBufAllocator allocator) {
        return request(allocator, made++);
    }

    private ByteBuf request(ByteBufAllocator allocator, long turn) {
        byte[] token = pool.tokenOf(turn);
        byte[] address = pool.addressOf(turn);
        return allocator
                .buffer(beforeToken.length + token.length + beforeAddress.length + address.length + END.length)
                .writeBytes(beforeToken)
                .writeBytes(token)
                .writeBytes(beforeAddress)
                .writeBytes(address)
                .writeBytes(END);
    }
}
