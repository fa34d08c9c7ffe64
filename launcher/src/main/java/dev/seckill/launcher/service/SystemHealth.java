package dev.seckill.launcher.service;

import dev.seckill.launcher.process.Probe;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Whether every gateway reaches the services, and they their stores. */
public record SystemHealth(List<String> gatewayUrls, String adminToken) implements Probe {

    @Override
    public void check() throws IOException {
        for (String gateway : gatewayUrls) {
            String health =
                    HttpGet.body(gateway + "/api/v1/admin/health", Map.of("Authorization", "Bearer " + adminToken));
            if (!JsonMapper.shared()
                    .readTree(health)
                    .path("status")
                    .asString("")
                    .equals("UP")) {
                throw new IOException("its health is " + health);
            }
        }
    }
}
