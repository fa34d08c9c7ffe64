package dev.seckill.loadtest.chaos.fault;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.audit.Redis;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Redis forgets writes that it had acknowledged. */
public final class RedisLosses {

    private static final String NODE = "redis-1";
    private static final int CLAIMS_FORGOTTEN = 30;

    private RedisLosses() {}

    /** Kafka stalls first, so that the flush takes claims that are nowhere else yet. */
    public static Strike flush(Scene scene) {
        long epoch = scene.epoch();
        long unsent;
        long keys;
        scene.stack().freeze("kafka");
        scene.awaitAccepted(CLAIMS_FORGOTTEN);
        try (Redis redis = Redis.of(scene.stack())) {
            unsent = Outboxes.claimsIn(redis);
            keys = redis.commands().dbsize();
            redis.commands().flushall();
        }
        scene.stack().thaw("kafka");
        Instant overAt = Instant.now();
        Scene.require(unsent > 0, "the outboxes were empty");
        return Strike.overAt(
                overAt,
                "%d keys were flushed, with %d claims in the outboxes; epoch %d became %d",
                keys,
                unsent,
                epoch,
                scene.awaitRebuildAfter(epoch));
    }

    public static Strike oldSnapshot(Scene scene) {
        LocalStack stack = scene.stack();
        long epoch = scene.epoch();
        Path journal = stack.dataFolder(NODE).resolve("appendonlydir");
        try {
            stack.freeze(NODE);
            Map<Path, byte[]> snapshot = read(journal);
            stack.thaw(NODE);
            scene.awaitAccepted(CLAIMS_FORGOTTEN);
            stack.kill(NODE);
            long forgotten = size(read(journal)) - size(snapshot);
            Scene.require(forgotten != 0, "the snapshot was not old");
            restore(journal, snapshot);
            stack.start(NODE);
            return Strike.overAt(
                    Instant.now(),
                    "Redis came back without its last %,d bytes of writes; epoch %d became %d",
                    forgotten,
                    epoch,
                    scene.awaitRebuildAfter(epoch));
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
