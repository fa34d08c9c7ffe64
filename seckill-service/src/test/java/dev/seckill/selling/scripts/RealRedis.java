package dev.seckill.selling.scripts;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.seckill.common.redis.LuaScriptLoader;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An empty Redis server for each test of a class, and the scripts of {@code scripts/lua} to run on it. */
public final class RealRedis implements BeforeAllCallback, BeforeEachCallback, AfterAllCallback {
    private final Map<String, String> digests = new HashMap<>();
    private Path folder;
    private LocalStack stack;
    private RedisClient client;
    private RedisCommands<String, String> commands;

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        folder = Files.createTempDirectory("seckill-scripts");
        stack = LocalStack.create(folder, StackOptions.onFreePorts()).downOnExit();
        stack.start("redis-1");
        client = RedisClient.create("redis://" + stack.redisNodes().getFirst());
        commands = client.connect().sync();
        // These tests are about what scripts do, and need not wait for the disk after each.
        commands.configSet("appendfsync", "no");
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        commands.flushall();
    }

    @Override
    public void afterAll(ExtensionContext context) throws IOException {
        client.shutdown();
        stack.down();
        stack.keepOnExit();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    public int port() {
        return stack.port("redis-1");
    }

    public RedisCommands<String, String> commands() {
        return commands;
    }

    long number(String script, List<String> keys, Object... arguments) {
        return (Long) run(script, ScriptOutputType.INTEGER, keys, arguments);
    }

    String word(String script, List<String> keys, Object... arguments) {
        return (String) run(script, ScriptOutputType.VALUE, keys, arguments);
    }

    List<Object> list(String script, List<String> keys, Object... arguments) {
        return List.copyOf((List<?>) run(script, ScriptOutputType.MULTI, keys, arguments));
    }

    private Object run(String script, ScriptOutputType reply, List<String> keys, Object... arguments) {
        return commands.evalsha(
                digests.computeIfAbsent(script, name -> commands.scriptLoad(LuaScriptLoader.of(name))),
                reply,
                keys.toArray(String[]::new),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    }
}
