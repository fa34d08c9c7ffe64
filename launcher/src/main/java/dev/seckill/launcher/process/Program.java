package dev.seckill.launcher.process;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What to run for one process of the stack, and how to tell that it is ready. */
public interface Program {

    /** Returns every port that the program listens on. The first is the one for clients. */
    List<Integer> ports();

    /** Called before each start, to create whatever the command needs and does not find. */
    default void prepare(Workspace workspace) throws IOException {}

    List<String> command(Workspace workspace);

    default Map<String, String> environment() {
        return Map.of();
    }

    /** See {@link ReadinessProbe#check()}. */
    void checkReady() throws IOException;
}
