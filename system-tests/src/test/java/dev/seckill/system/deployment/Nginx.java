package dev.seckill.system.deployment;

import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.tools.ExternalTools;
import dev.seckill.system.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The shipped configuration in a real nginx, with its addresses and its scratch folder replaced. */
record Nginx(Addresses addresses, Certificate certificate, List<String> gateways, List<String> examples)
        implements Program {
    @Override
    public List<Integer> ports() {
        return addresses.portsOf("nginx");
    }

    @Override
    public void prepare(Workspace workspace) throws IOException {
        Path folder = workspace.dataFolder();
        for (String fresh : List.of("local", "tmp")) {
            Folders.deleteIfExists(folder.resolve(fresh));
            Files.createDirectories(folder.resolve(fresh));
        }
        boolean isCurrent = isCurrent(folder);
        try (var files = Files.newDirectoryStream(Release.home().resolve("deploy/nginx"), "*.conf")) {
            for (Path file : files) {
                Files.writeString(folder.resolve(file.getFileName()), moved(Files.readString(file), isCurrent));
            }
        }
        for (String example : examples) {
            Files.writeString(
                    folder.resolve("local/" + example),
                    moved(Release.read("deploy/nginx/examples/" + example), isCurrent));
        }
        Files.copy(Path.of(certificate.chain()), folder.resolve("local/fullchain.pem"));
        Files.copy(Path.of(certificate.key()), folder.resolve("local/privkey.pem"));
    }

    @Override
    public List<String> command(Workspace workspace) {
        List<String> command = new ArrayList<>(List.of(
                ExternalTools.find("nginx"),
                "-e",
                "stderr",
                "-p",
                workspace.dataFolder().toString(),
                "-c",
                "nginx.conf"));
        if (System.getProperty("user.name").equals("root")) {
            // Its workers would be nobody, who cannot reach this folder.
            command.addAll(List.of("-g", "user root;"));
        }
        return command;
    }

    @Override
    public void checkReady() throws IOException {
        Loopback.connect(ports().getFirst()).close();
    }

    private String moved(String configuration, boolean isCurrent) {
        String moved = Pattern.compile("listen ([0-9]+)")
                .matcher(configuration)
                .replaceAll(listen -> "listen " + Loopback.address(addresses.port("nginx:" + listen.group(1))))
                .replace(" /tmp/", " tmp/")
                .replace("192.0.2.0/24", Loopback.HOST)
                .replace("grafana:3000", Loopback.address(addresses.unusedPort()))
                .replaceAll(
                        "server gateway:8080 (.*)",
                        gateways.stream()
                                .map(gateway -> "server " + gateway + " $1")
                                .collect(joining("\n")));
        return isCurrent ? moved : moved.replace(" resolve ", " ").replace("http2 on;", "");
    }

    /** Distributions have older ones, which lack two of the words. */
    private static boolean isCurrent(Path folder) {
        return !Shell.in(folder, ExternalTools.find("nginx"), "-v")
                .run("")
                .err()
                .matches("(?s).*/1\\.(1.|2[0-7])\\..*");
    }
}
