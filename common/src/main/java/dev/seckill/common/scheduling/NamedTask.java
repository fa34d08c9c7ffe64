package dev.seckill.common.scheduling;

/** A task for Spring's scheduler, with the name under which its failures are logged. */
public record NamedTask(String name, Runnable task) implements Runnable {
    @Override
    public void run() {
        task.run();
    }

    @Override
    public String toString() {
        return name;
    }
}
