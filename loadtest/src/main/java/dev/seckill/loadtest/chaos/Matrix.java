package dev.seckill.loadtest.chaos;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.client.CtrlC;
import dev.seckill.loadtest.client.History;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Runs scenarios on seeds. They share a stack until one needs another Redis, or fails. */
final class Matrix implements AutoCloseable {

    private final Path parent;
    private final Scoreboard scoreboard;
    private final CtrlC ctrlC = new CtrlC();
    private @Nullable Stage stage;

    Matrix(Path parent, Scoreboard scoreboard) {
        this.parent = parent;
        this.scoreboard = scoreboard;
    }

    void run(Scenario scenario, long seed) {
        Stage current = stageFor(scenario.shape());
        History history = new History();
        try {
            current.setUp(scenario.shape());
            try (Trial trial = new Trial(current, scenario, seed, history)) {
                Result result = trial.run();
                scoreboard.add(seed, result);
                if (result.failures().isEmpty()) {
                    return;
                }
            }
        } catch (RuntimeException e) {
            if (ctrlC.wasPressed()) {
                throw new LauncherException("Interrupted.", e);
            }
            scoreboard.addUnfinished(seed, scenario, e);
        }
        current.keep();
        history.writeTo(current.folder().resolve("history.jsonl"));
        scoreboard.note("The stack's data, its logs and history.jsonl are in " + current.folder());
        clearStage();
    }

    @Override
    public void close() {
        try (ctrlC) {
            clearStage();
        }
    }

    private Stage stageFor(Shape shape) {
        if (stage == null || !stage.suits(shape)) {
            clearStage();
            scoreboard.announce(shape);
            stage = new Stage(parent, shape);
        }
        return stage;
    }

    private void clearStage() {
        if (stage != null) {
            stage.close();
            stage = null;
        }
    }
}
