package dev.seckill.selling.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.id.StableHash;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A sale's buckets twice over, in Redis and in the model. After every step the two must agree. */
final class TwinBuckets {
    static final int COUNT = 3;

    private final List<RedisBucket> real;
    private final List<ModelBucket> model;
    private final List<Runnable> repeatable = new ArrayList<>();

    TwinBuckets(RealRedis redis) {
        real = IntStream.range(0, COUNT)
                .mapToObj(index -> RedisBucket.missing(redis, index))
                .toList();
        model = Stream.generate(ModelBucket::new).limit(COUNT).toList();
    }

    static int homeOf(String buyerId) {
        return StableHash.of(buyerId, COUNT);
    }

    /** Runs a step that may arrive again at any later time. */
    <T> T run(int index, Function<Bucket, T> step) {
        repeatable.add(() -> runOnce(index, step));
        return runOnce(index, step);
    }

    <T> T runOnce(int index, Function<Bucket, T> step) {
        T reply = step.apply(real.get(index));
        assertThat(reply).as("the reply of bucket %d", index).isEqualTo(step.apply(model.get(index)));
        assertThat(real.get(index).contents())
                .as("bucket %d after %s", index, reply)
                .isEqualTo(contents(index));
        return reply;
    }

    void replayOne(Random random) {
        // Half of the replays are of recent steps, whose epoch is likely still the present one.
        int reach = random.nextBoolean() ? repeatable.size() : Math.min(10, repeatable.size());
        repeatable.get(repeatable.size() - 1 - random.nextInt(reach)).run();
    }

    void lose(int index) {
        real.get(index).lose();
        model.get(index).lose();
    }

    Bucket.Contents contents(int index) {
        return model.get(index).contents();
    }

    List<Bucket.Contents> contents() {
        return real.stream().map(RedisBucket::contents).toList();
    }
}
