package dev.seckill.loadtest.bench.seller;

import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.load.generator.Endpoint;

/** Seckill or a baseline, as something that sells. */
public interface Seller {
    String name();

    Endpoint endpoint();

    /** All that works on its requests, the stores too. */
    Processes processes();

    /** Returns the id of a new sale, once it is on offer. */
    String open(int stock);

    /** Counts the units in the sale's orders in MySQL, without asking the seller. */
    long unitsStored(String saleId);

    /** Leaves no work behind that would slow what is measured next. */
    void close(String saleId);
}
