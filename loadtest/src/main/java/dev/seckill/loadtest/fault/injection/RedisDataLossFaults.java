package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.store.RedisConnection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Faults in which Redis loses writes that it had acknowledged. */
public final class RedisDataLossFaults {

    private static final String NODE = "redis-1";
    private static final int CLAIMS_FORGOTTEN = 30;

    private RedisDataLossFaults() {}

    /** Freezes Kafka first, so that the flush destroys claims that exist only in Redis. */
    public static InjectedFault flush(FaultContext context) {
        long epoch = context.epoch();
        long unsent;
        long keys;
        context.stack().freeze("kafka");
        context.awaitAccepted(CLAIMS_FORGOTTEN);
        try (RedisConnection redis = RedisConnection.of(context.stack())) {
            unsent = Outboxes.claimsIn(redis);
            keys = redis.commands().dbsize();
            redis.commands().flushall();
        }
        context.stack().thaw("kafka");
        Instant overAt = Instant.now();
        FaultContext.require(unsent > 0, "the outboxes were empty");
        return InjectedFault.overAt(
                overAt,
                "%d keys were flushed, with %d claims in the outboxes; epoch %d became %d",
                keys,
                unsent,
                epoch,
                context.awaitRebuildAfter(epoch));
    }

    public static InjectedFault oldSnapshot(FaultContext context) {
        LocalStack stack = context.stack();
        long epoch = context.epoch();
        Path journal = stack.dataFolder(NODE).resolve("appendonlydir");
        try {
            stack.freeze(NODE);
            Map<Path, byte[]> snapshot = read(journal);
            stack.thaw(NODE);
            context.awaitAccepted(CLAIMS_FORGOTTEN);
            stack.kill(NODE);
            long forgotten = size(read(journal)) - size(snapshot);
            FaultContext.require(forgotten != 0, "the snapshot was not old");
            restore(journal, snapshot);
            stack.start(NODE);
            return InjectedFault.overNow(
                    "Redis came back without its last %,d bytes of writes; epoch %d became %d",
                    forgotten, epoch, context.awaitRebuildAfter(epoch));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<Path, byte[]> read(Path folder) throws IOException {
        Map<Path, byte[]> contents = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                contents.put(file, Files.readAllBytes(file));
            }
        }
        return contents;
    }

    private static void restore(Path folder, Map<Path, byte[]> contents) throws IOException {
        Folders.deleteIfExists(folder);
        Files.createDirectory(folder);
        for (Map.Entry<Path, byte[]> file : contents.entrySet()) {
            Files.write(file.getKey(), file.getValue());
        }
    }

    private static long size(Map<Path, byte[]> contents) {
        return contents.values().stream().mapToLong(bytes -> bytes.length).sum();
    }
}
