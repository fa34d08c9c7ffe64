package dev.seckill.launcher.stack;

import dev.seckill.launcher.kafka.KafkaBroker;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.service.ServiceKind;
import dev.seckill.launcher.tools.ClassCache;
import dev.seckill.launcher.tools.JvmProfile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Records the class caches of the services and the broker, so that every later stack of this build starts sooner. */
public final class ClassCaches {
    private ClassCaches() {}

    /** Starts a stack and records the caches, unless they are current. The exercise should call every busy route. */
    public static void record(Path dir, Consumer<LocalStack> exercise) {
        Map<String, ClassCache> missing = new HashMap<>(Map.of("kafka", KafkaBroker.classCache()));
        Stream.of(ServiceKind.values()).forEach(kind -> missing.put(kind.instanceName(1), kind.classCache()));
        missing.values().removeIf(ClassCache::exists);
        if (missing.isEmpty() || !ClassCache.isSupported()) {
            return;
        }
        LocalStack stack = LocalStack.create(dir, StackOptions.onFreePorts())
                .withJvmProfile(JvmProfile.RECORDING)
                .downOnExit();
        try {
            stack.up();
            exercise.accept(stack);
        } finally {
            stack.down();
            stack.keepOnExit();
        }
        Parallel.forEach(List.copyOf(missing.entrySet()), process -> {
            try {
                process.getValue().create(new StackFolder(dir).workspace(process.getKey()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
