package dev.seckill.loadtest.fault;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.process.CtrlCHandler;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.fault.injection.Network;
import dev.seckill.loadtest.fault.injection.ReplyDroppingProxy;
import dev.seckill.loadtest.fault.injection.Requirement;
import dev.seckill.loadtest.fault.injection.SmallDisk;
import dev.seckill.loadtest.receiver.EventReceiver;
import dev.seckill.loadtest.warmup.ShortLivedStacks;
import dev.seckill.loadtest.warmup.WarmUpSale;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A throwaway stack on free ports, which scenarios use one after another. Closing it deletes it, unless it is kept. */
final class TemporaryStack implements AutoCloseable {

    private final Path folder;
    private final LocalStack stack;
    private final ReplyDroppingProxy proxy;
    private final EventReceiver receiver;
    private final List<SmallDisk> smallDisks;
    private @Nullable Topology topology;
    private boolean kept;

    /** Makes a new folder in the parent, and starts nothing. */
    TemporaryStack(Path parent, Topology topology) {
        this.folder = Folders.createUnique(parent, topology.redis() + "-");
        StackOptions options = topology.options();
        this.stack = ShortLivedStacks.create(
                folder, options.withSetting(EventReceiver.SETTING, EventReceiver.urlFor(options)));
        this.receiver = new EventReceiver(EventReceiver.portFor(options));
        this.smallDisks = topology.smallDisks().stream()
                .map(name -> new SmallDisk(stack, name))
                .toList();
        smallDisks.forEach(SmallDisk::mount);
        if (Requirement.NAMESPACES.isMet()) {
            Network.identifyProcessesOf(stack);
        }
        this.proxy = new ReplyDroppingProxy(stack.port("redis-1"));
    }

    Path folder() {
        return folder;
    }

    LocalStack stack() {
        return stack;
    }

    ReplyDroppingProxy proxy() {
        return proxy;
    }

    EventReceiver receiver() {
        return receiver;
    }

    boolean suits(Topology wanted) {
        return wanted.redis() == stack.options().redis() && wanted.smallDisks().size() == smallDisks.size();
    }

    /** Starts the stack, or restarts only the seckill service if it needs other settings. */
    void setUp(Topology wanted) {
        if (wanted == topology) {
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
        WarmUpSale.on(stack);
        topology = wanted;
    }

    void keep() {
        kept = true;
    }

    /** Kills the processes, which is quick and leaves the data of a failed run exactly as it was. */
    @Override
    public void close() {
        CtrlCHandler.uninterruptibly(() -> {
            stack.kill(stack.names().toArray(String[]::new));
            proxy.close();
            receiver.close();
            smallDisks.forEach(SmallDisk::unmount);
            if (!kept) {
                Folders.deleteIfExists(folder);
            }
        });
    }
}
