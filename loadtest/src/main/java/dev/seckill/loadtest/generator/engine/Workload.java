package dev.seckill.loadtest.generator.engine;

import dev.seckill.loadtest.client.Endpoint;

/** Supplies a session for each arrival of a run. Only the generator's thread calls it. */
public interface Workload {
    Endpoint endpoint();

    Session nextSession();
}
