package dev.seckill.loadtest.chaos;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.tools.Purpose;
import dev.seckill.loadtest.chaos.fault.ReplyDropper;
import dev.seckill.loadtest.client.CtrlC;
import dev.seckill.loadtest.practice.Practice;
import dev.seckill.loadtest.practice.PrimeCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A throwaway stack on free ports, which scenarios use one after another. Closing it deletes it, unless it is kept. */
final class Stage implements AutoCloseable {

    private final Path folder;
    private final LocalStack stack;
    private final ReplyDropper proxy;
    private @Nullable Shape shape;
    private boolean kept;

    /** Makes a new folder in the parent, and starts nothing. */
    Stage(Path parent, Shape shape) {
        try {
            this.folder = Files.createTempDirectory(Files.createDirectories(parent), shape.redis() + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        PrimeCommand.prime();
        this.stack = LocalStack.create(folder, shape.options()).meantTo(Purpose.SHORT_LIVED);
        this.proxy = new ReplyDropper(stack.port("redis-1"));
    }

    Path folder() {
        return folder;
    }

    LocalStack stack() {
        return stack;
    }

    ReplyDropper proxy() {
        return proxy;
    }

    boolean suits(Shape wanted) {
        return wanted.redis() == stack.options().redis();
    }

    /** Starts the stack, or restarts only the seckill service if it needs other settings. */
    void setUp(Shape wanted) {
        if (wanted == shape) {
            return;
        }
        Map<Boolean, List<String>> isSeckill =
                stack.names().stream().collect(partitioningBy(name -> name.startsWith("seckill-")));
        List<Runnable> starts = new ArrayList<>();
        for (String name : requireNonNull(isSeckill.get(true))) {
            starts.add(() -> {
                stack.stop(name);
                stack.start(name, wanted.seckillSettings(proxy));
            });
        }
        starts.add(() -> stack.start(requireNonNull(isSeckill.get(false)).toArray(String[]::new)));
        Parallel.forEach(starts, Runnable::run);
        stack.up();
        Practice.on(stack);
        shape = wanted;
    }

    void keep() {
        kept = true;
    }

    /** Killing is quick, and leaves the data of a failed run as the failure left it. */
    @Override
    public void close() {
        CtrlC.shielded(() -> {
            stack.kill(stack.names().toArray(String[]::new));
            proxy.close();
            if (!kept) {
                delete();
            }
        });
    }

    private void delete() {
        try {
            Folders.deleteIfExists(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
