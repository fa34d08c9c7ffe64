package dev.seckill.launcher.service;

import dev.seckill.launcher.process.ReadinessProbe;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Checks that every gateway can reach the services, and that the services can reach their stores. */
public record SystemHealth(List<String> gatewayUrls, String adminToken) implements ReadinessProbe {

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
