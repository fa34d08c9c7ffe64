package dev.seckill.loadtest.baseline;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.ExitHook;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Startup;
import dev.seckill.launcher.process.TcpServerProgram;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.tools.Jvm;
import dev.seckill.loadtest.baseline.gateway.PerLayerGateway;
import dev.seckill.loadtest.baseline.shop.Shop;
import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.client.Endpoint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs a baseline in its own process, so that its CPU and memory can be measured. It ends when this JVM does. */
public final class BaselineServer implements AutoCloseable {
    // These are offsets of the last ports in a stack's block, which the stack itself does not use.
    private static final int SHOP_PORT = 47;
    private static final int GATEWAY_PORT = 48;
    private static final int NGINX_PORT = 49;
    private static final int HEAP_MEGABYTES = 512;

    private final Daemon daemon;
    private final ExitHook onExit;

    private BaselineServer(String name, Path folder, Program program) {
        daemon = new Daemon(Workspace.in(folder, name), program);
        Startup.of(List.of(daemon));
        onExit = new ExitHook(daemon::kill);
    }

    /** Starts the shop that implements every {@link Technique}, on the stack's own Redis and MySQL. */
    public static BaselineServer shop(LocalStack stack, Path folder) {
        int port = stack.options().port() + SHOP_PORT;
        return new BaselineServer(
                "shop",
                folder,
                jvm(stack, port, Shop.class, Integer.toString(port), redisUrl(stack), stack.catalogueServer()));
    }

    /** Starts the gateway that asks Redis at each layer and forwards the remaining claims to the shop. */
    public static BaselineServer perLayerGateway(LocalStack stack, Path folder) {
        int port = stack.options().port() + GATEWAY_PORT;
        return new BaselineServer(
                "per-layer-gateway",
                folder,
                jvm(
                        stack,
                        port,
                        PerLayerGateway.class,
                        "--server.address=" + Loopback.HOST,
                        "--server.port=" + port,
                        "--spring.cloud.gateway.server.webflux.route-filter-cache-enabled=true",
                        "--redis-url=" + redisUrl(stack),
                        "--shop-url=" + Loopback.httpUrl(stack.options().port() + SHOP_PORT)));
    }

    public static BaselineServer nginx(LocalStack stack, Path folder) {
        return new BaselineServer("nginx", folder, new Nginx(stack.options().port() + NGINX_PORT));
    }

    public static String redisUrl(LocalStack stack) {
        return "redis://" + stack.redisNodes().getFirst();
    }

    public Endpoint endpoint() {
        return Endpoint.parse(Loopback.httpUrl(daemon.port()));
    }

    public long pid() {
        return daemon.pid()
                .orElseThrow(() -> new LauncherException("%s has ended. See %s."
                        .formatted(daemon.name(), daemon.workspace().logFile())));
    }

    @Override
    public void close() {
        daemon.kill();
        onExit.cancel();
    }

    /** Runs the class with the same JVM options as Seckill's own services. */
    private static Program jvm(LocalStack stack, int port, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return new TcpServerProgram(
                List.of(port),
                Jvm.command(HEAP_MEGABYTES, command),
                Map.of(
                        BuyerTokens.SECRET_VARIABLE,
                        stack.secrets().jwt(),
                        Shop.WEBHOOK_SECRET_VARIABLE,
                        stack.secrets().webhook()));
    }
}
