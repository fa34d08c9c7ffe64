package dev.seckill.launcher.stack;

import java.util.List;

public record StackStatus(String url, List<ProcessStatus> processes) {

    public ProcessStatus process(String name) {
        return processes.stream()
                .filter(process -> process.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No process is named " + name));
    }
}
