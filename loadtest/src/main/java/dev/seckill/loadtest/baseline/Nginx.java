package dev.seckill.loadtest.baseline;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.tools.ExternalTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;

/** The upper bound for refusals: one nginx worker that reads no token and answers every request with SOLD_OUT. */
record Nginx(int port) implements Program {

    @Override
    public List<Integer> ports() {
        return List.of(port);
    }

    @Override
    public void prepare(Workspace workspace) throws IOException {
        // When root starts nginx with no user directive, it looks for a group "nobody", which some systems lack.
        PosixFileAttributes ours = Files.readAttributes(workspace.dataFolder(), PosixFileAttributes.class);
        // With no master process, the one process is the worker.
        String configuration = """
            user "%s" "%s";
            daemon off;
            master_process off;
            pid nginx.pid;
            events { worker_connections 8192; }
            http {
              access_log off;
              keepalive_requests 1000000000;
              client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
              uwsgi_temp_path temp; scgi_temp_path temp;
              server {
                listen %s;
                default_type %s;
                return %d '%s';
              }
            }
            """.formatted(
                        ours.owner().getName(),
                        ours.group().getName(),
                        Loopback.address(port),
                        Answer.MEDIA_TYPE,
                        Answer.SOLD_OUT.status(),
                        Answer.SOLD_OUT.body());
        Files.writeString(workspace.dataFolder().resolve("nginx.conf"), configuration);
    }

    @Override
    public List<String> command(Workspace workspace) {
        return List.of(
                ExternalTools.find("nginx"),
                "-p",
                workspace.dataFolder().toString(),
                "-c",
                "nginx.conf",
                "-e",
                "stderr");
    }

    @Override
    public void checkReady() throws IOException {
        Loopback.connect(port).close();
    }
}
