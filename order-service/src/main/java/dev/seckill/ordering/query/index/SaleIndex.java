package dev.seckill.ordering.query.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.seckill.ordering.sale.SaleRow;
import java.security.SecureRandom;
import java.util.concurrent.locks.ReentrantLock;

/**
 * An in-memory index of ledger data about a sale's buyers, so that the data is read from MySQL once and not for each
 * request. It is valid for one version and epoch of the sale, and until a buyer is erased from it. Meanwhile it only grows.
 */
public abstract class SaleIndex {
    static final int ROWS_PER_PAGE = 10_000;

    /**
     * Buyers are stored as 64-bit hashes with a secret key, so that nobody can choose an id that collides with
     * another's.
     */
    private static final HashFunction HASH =
            Hashing.sipHash24(new SecureRandom().nextLong(), new SecureRandom().nextLong());

    final ReentrantLock loading = new ReentrantLock();
    private final long version;
    private final long epoch;
    private final long erasures;

    SaleIndex(SaleRow sale) {
        this.version = sale.version();
        this.epoch = sale.epoch();
        this.erasures = sale.erasures();
    }

    static long keyOf(String buyerId) {
        return HASH.hashBytes(buyerId.getBytes(UTF_8)).asLong();
    }

    final boolean isFor(SaleRow sale) {
        return version == sale.version() && epoch == sale.epoch() && erasures == sale.erasures();
    }

    /** Returns whether the index has everything that the ledger had when the given row was read. */
    abstract boolean covers(SaleRow sale);

    /** Reads at most a page of each kind of row, so that no reader waits for all of a large sale. */
    abstract void loadMore(SaleRow sale);

    abstract int size();
}
