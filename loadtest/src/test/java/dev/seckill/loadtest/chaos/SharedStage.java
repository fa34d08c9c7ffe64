package dev.seckill.loadtest.chaos;

import dev.seckill.launcher.stack.LocalStack;
import java.nio.file.Path;

/** One running stack for all of this module's tests, because starting it takes longer than any of them. */
public final class SharedStage {

    private static Stage stage;

    private SharedStage() {}

    public static LocalStack stack() {
        return stage().stack();
    }

    public static Path folder() {
        return stage().folder();
    }

    static synchronized Stage stage() {
        if (stage == null) {
            stage = new Stage(Path.of("target", "stacks").toAbsolutePath(), Shape.SINGLE);
            Runtime.getRuntime().addShutdownHook(new Thread(stage::close));
        }
        stage.setUp(Shape.SINGLE);
        return stage;
    }
}
