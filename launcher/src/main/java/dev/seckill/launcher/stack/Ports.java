package dev.seckill.launcher.stack;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.service.ServiceKind;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Assigns the ports of a stack's block to its processes. Instances and nodes are numbered from 1. */
record Ports(int first) {

    static final int BLOCK_SIZE = 50;
    static final int INSTANCES_MAX = 5;

    // The system gives ports from 32768 up to outgoing connections, which could take the port of a stopped server.
    private static final int SEARCH_FROM = 12_000;
    private static final int SEARCH_BLOCKS = (32_768 - SEARCH_FROM) / BLOCK_SIZE;

    // A block looks free until its stack starts. To avoid offering it twice, each JVM starts at a random block and
    // moves to the next one after every offer.
    private static final AtomicInteger NEXT_BLOCK =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(SEARCH_BLOCKS));

    static Ports findFreeBlock() {
        for (int tried = 0; tried < SEARCH_BLOCKS; tried++) {
            int first = SEARCH_FROM + NEXT_BLOCK.getAndIncrement() % SEARCH_BLOCKS * BLOCK_SIZE;
            if (IntStream.range(first, first + BLOCK_SIZE).allMatch(Loopback::isFree)) {
                return new Ports(first);
            }
        }
        throw new LauncherException("There are no " + BLOCK_SIZE + " free ports in a row.");
    }

    int service(ServiceKind kind, int instance) {
        return switch (kind) {
            case GATEWAY -> numbered(0, instance);
            case SECKILL -> numbered(10, instance);
            case ORDER -> numbered(20, instance);
        };
    }

    int metrics(ServiceKind kind, int instance) {
        return service(kind, instance) + INSTANCES_MAX;
    }

    int redis(int node) {
        return numbered(30, node);
    }

    int redisBus(int node) {
        return numbered(36, node);
    }

    /** A stack with Sentinels has no cluster bus, so they take its ports. */
    int sentinel(int number) {
        return redisBus(number);
    }

    int mysql(int server) {
        return numbered(42, server);
    }

    int kafka() {
        return first + 44;
    }

    int kafkaController() {
        return first + 45;
    }

    /** A stack with {@code --ha} has three Redis nodes, so its MySQL and Kafka nodes also take the ports of the other three. */
    int groupMember(int number) {
        return numbered(39, number);
    }

    int groupCommunication(int number) {
        return numbered(33, number);
    }

    int replicatedKafka(int number) {
        return numbered(42, number);
    }

    int replicatedKafkaController(int number) {
        return numbered(47, number);
    }

    /** The benchmark uses the last four ports, so the stand-ins take one of the fifth instance's if there is none. */
    int standIns(int instances, boolean ha) {
        if (instances < INSTANCES_MAX) {
            return metrics(ServiceKind.ORDER, INSTANCES_MAX);
        }
        return first + (ha ? 45 : 47);
    }

    private int numbered(int offset, int number) {
        return first + offset + number - 1;
    }
}
