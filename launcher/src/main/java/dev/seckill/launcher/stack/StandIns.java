package dev.seckill.launcher.stack;

import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.standin.StandInKeys;
import dev.seckill.launcher.standin.StandInServer;
import dev.seckill.launcher.tools.Home;
import dev.seckill.launcher.tools.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A stack's stand-ins for the payment providers, and the settings that point the order service at them. */
record StandIns(StackFolder folder, StackOptions options, Secrets secrets) {

    private static final int HEAP_MEGABYTES = 96;

    Daemon process() {
        return new Daemon(
                folder.workspace("stand-ins"), new StandInProgram(port(), gatewayUrl(), folder.standInKeysFile()));
    }

    String url() {
        return Loopback.httpUrl(port());
    }

    /** A provider whose key the developer has given, for its sandbox, gets no stand-in. */
    Map<String, String> variablesOfOrderService() {
        Map<String, String> settings = new HashMap<>(Map.of("public-url", gatewayUrl()));
        StandInKeys.read(folder.standInKeysFile())
                .ifPresent(keys -> keys.settingsByProvider().forEach((provider, own) -> {
                    if (!hasOwnKey(provider)) {
                        settings.put(
                                provider + ".api-url",
                                url() + "/" + provider + (provider.equals("alipay") ? "/gateway.do" : ""));
                        own.forEach((name, value) -> settings.put(provider + "." + name, value));
                    }
                }));
        Map<String, String> variables = new HashMap<>();
        settings.forEach((name, value) -> variables.put(variableOf("seckill.payments." + name), value));
        return variables;
    }

    private boolean hasOwnKey(String provider) {
        return Stream.concat(options.settings().keySet().stream(), secrets.variables().keySet().stream())
                .anyMatch(name -> variableOf(name)
                        .matches(variableOf("seckill.payments." + provider) + "_(SECRET|PRIVATE)_?KEY"));
    }

    private String gatewayUrl() {
        return Loopback.httpUrl(options.port());
    }

    private int port() {
        return new Ports(options.port()).standIns(options.instances(), options.ha());
    }

    private static String variableOf(String setting) {
        return setting.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
    }

    private record StandInProgram(int port, String gatewayUrl, Path keysFile) implements Program {

        @Override
        public List<Integer> ports() {
            return List.of(port);
        }

        @Override
        public void prepare(Workspace workspace) throws IOException {
            StandInKeys.generateIfMissing(keysFile);
        }

        @Override
        public List<String> command(Workspace workspace) {
            return Jvm.command(
                    HEAP_MEGABYTES,
                    List.of(
                            Jvm.QUICK_COMPILER_ONLY,
                            "-cp",
                            Home.jarOf("launcher").toString(),
                            StandInServer.class.getName(),
                            Integer.toString(port),
                            gatewayUrl,
                            keysFile.toString(),
                            workspace.dataFolder().resolve("trades.jsonl").toString()));
        }

        @Override
        public void checkReady() throws IOException {
            Loopback.connect(port).close();
        }
    }
}
