package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.probe.Jcmd;
import dev.seckill.loadtest.bench.probe.Processes;
import java.nio.file.Path;

/** Takes Java Flight Recorder recordings of the services while some work runs. */
interface FlightRecordings {
    FlightRecordings NONE = (name, services, work) -> work.run();

    static FlightRecordings into(Path folder) {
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
