package dev.seckill.loadtest.fault;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.CtrlCHandler;
import dev.seckill.loadtest.client.CallHistory;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Runs scenarios one after another. They share a stack until one fails or needs another Redis layout. */
final class ScenarioRunner implements AutoCloseable {

    private final Path parent;
    private final ResultPrinter printer;
    private final CtrlCHandler ctrlC = new CtrlCHandler();
    private @Nullable TemporaryStack temporaryStack;

    ScenarioRunner(Path parent, ResultPrinter printer) {
        this.parent = parent;
        this.printer = printer;
    }

    void run(Scenario scenario, long seed) {
        TemporaryStack current = stackFor(scenario.topology());
        CallHistory history = new CallHistory();
        try {
            current.setUp(scenario.topology());
            try (ScenarioRun run = new ScenarioRun(current, scenario, seed, history)) {
                ScenarioResult result = run.run();
                printer.add(seed, result);
                if (result.failures().isEmpty()) {
                    return;
                }
            }
        } catch (RuntimeException e) {
            if (ctrlC.wasPressed()) {
                throw new LauncherException("Interrupted.", e);
            }
            printer.addUnfinished(seed, scenario, e);
        }
        current.keep();
        history.writeTo(current.folder().resolve("history.jsonl"));
        printer.note("The stack's data, its logs and history.jsonl are in " + current.folder());
        closeStack();
    }

    @Override
    public void close() {
        try (ctrlC) {
            closeStack();
        }
    }

    private TemporaryStack stackFor(Topology topology) {
        if (temporaryStack == null || !temporaryStack.suits(topology)) {
            closeStack();
            printer.announce(topology);
            temporaryStack = new TemporaryStack(parent, topology);
        }
        return temporaryStack;
    }

    private void closeStack() {
        if (temporaryStack != null) {
            temporaryStack.close();
            temporaryStack = null;
        }
    }
}
