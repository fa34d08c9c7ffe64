package dev.seckill.loadtest.bench.probe;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.TextFiles;
import dev.seckill.launcher.process.Commands;
import dev.seckill.launcher.tools.ExternalTools;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.generator.engine.Workload;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.json.JsonMapper;

/** Runs wrk with one thread, which cycles through a file of prepared requests that have no body. */
public record Wrk(Endpoint endpoint, Path script, Path requests) {
    private static final String MARK = "result ";

    /** A reply counts as refused if its status is 400 or more. */
    public record Result(long replies, long refused, long socketErrors, double seconds, double p99Millis) {
        public double refusedPerSecond() {
            return refused / seconds;
        }

        public double servedPerSecond() {
            return (replies - refused) / seconds;
        }
    }

    public static Wrk prepare(Workload workload, int count, Path folder) {
        try {
            Path requests = Files.createTempFile(Files.createDirectories(folder), "requests-", "");
            try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(requests))) {
                for (int i = 0; i < count; i++) {
                    ByteBuf request = workload.nextSession().request(ByteBufAllocator.DEFAULT);
                    request.readBytes(file, request.readableBytes()).release();
                }
            }
            Path script = Files.writeString(folder.resolve("flood.lua"), TextFiles.resource(Wrk.class, "flood.lua"));
            return new Wrk(workload.endpoint(), script, requests);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Result flood(int connections, int seconds) {
        String output = Commands.outputOf(
                ExternalTools.find("wrk"),
                "--threads",
                "1",
                "--connections",
                Integer.toString(connections),
                "--duration",
                seconds + "s",
                "--script",
                script.toString(),
                endpoint.toString(),
                "--",
                requests.toString());
        return output.lines()
                .filter(line -> line.startsWith(MARK))
                .map(line -> JsonMapper.shared().readValue(line.substring(MARK.length()), Result.class))
                .findFirst()
                .orElseThrow(() -> new LauncherException("wrk gave no result for %s. %s".formatted(endpoint, output)));
    }
}
