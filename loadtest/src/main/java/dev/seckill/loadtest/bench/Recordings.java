package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.probe.Jcmd;
import dev.seckill.loadtest.bench.probe.Processes;
import java.nio.file.Path;

/** Takes flight recordings of the services, or not. */
interface Recordings {
    Recordings NONE = (name, services, work) -> work.run();

    static Recordings into(Path folder) {
        return (name, services, work) -> {
            services.pids().values().forEach(pid -> Jcmd.startRecording(pid, name));
            try {
                work.run();
            } finally {
                services.pids()
                        .forEach((service, pid) ->
                                Jcmd.saveRecording(pid, name, folder.resolve(name + "-" + service + ".jfr")));
            }
        };
    }

    void during(String name, Processes services, Runnable work);
}
