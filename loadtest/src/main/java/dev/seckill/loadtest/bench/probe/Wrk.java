package dev.seckill.loadtest.bench.probe;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Commands;
import dev.seckill.loadtest.baseline.Tools;
import dev.seckill.loadtest.load.generator.Claims;
import dev.seckill.loadtest.load.generator.Endpoint;
import dev.seckill.loadtest.load.report.Resources;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.json.JsonMapper;

/** Floods a server from one wrk thread with a crowd's claims, in turn. */
public record Wrk(Endpoint endpoint, Path script, Path requests) {
    private static final String MARK = "result ";

    /** A reply counts as refused if its status is 400 or more. */
    public record Result(long replies, long refused, long socketErrors, double seconds, double p99Millis) {}

    public static Wrk prepare(Claims claims, int count, Path folder) {
        try {
            Path requests = Files.createDirectories(folder)
                    .resolve("requests-" + claims.endpoint().url().getPort());
            try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(requests))) {
                for (int i = 0; i < count; i++) {
                    ByteBuf request = claims.next(ByteBufAllocator.DEFAULT);
                    request.readBytes(file, request.readableBytes()).release();
                }
            }
            Path script = Files.writeString(folder.resolve("flood.lua"), Resources.text(Wrk.class, "flood.lua"));
            return new Wrk(claims.endpoint(), script, requests);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Result flood(int connections, int seconds) {
        String output = Commands.outputOf(
                Tools.find("wrk"),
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
