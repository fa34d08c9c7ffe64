package dev.seckill.launcher.process;

import dev.seckill.launcher.files.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A file with two lines: a pid, and the start id that shows whether another process has reused that pid. */
record PidFile(Path path) {

    void write(LiveProcess process) throws IOException {
        TextFiles.writePrivately(path, process.pid() + "\n" + process.startId() + "\n");
    }

    Optional<LiveProcess> liveProcess() {
        List<String> lines = TextFiles.read(path).orElse("").lines().toList();
        if (lines.size() != 2 || !lines.getFirst().matches("\\d{1,10}")) {
            return Optional.empty();
        }
        return LiveProcess.find(Long.parseLong(lines.getFirst()))
                .filter(process -> process.startId().equals(lines.getLast()));
    }
}
