package dev.seckill.system.support;

import dev.seckill.launcher.stack.LocalStack;
import java.io.IOException;
import java.util.Map;

/**
 * The stack that {@code ./seckill up} starts, connected to a shop's pages and warehouse. It logs JSON, has one range of
 * addresses that many buyers share, and runs each process in a time zone of its own.
 */
public abstract class OnOneOfEach extends OnAStack {
    protected static final String CARRIER_NETWORK = "203.0.113.";
    protected static final int CARRIER_CLAIMS_PER_SECOND = 30;

    protected static final String SHOP_ORIGIN = "https://shop.example.com";
    protected static final Warehouse WAREHOUSE = new Warehouse();

    private static final Map<String, String> TIME_ZONES = Map.of(
            "gateway-1",
            "America/Los_Angeles",
            "seckill-1",
            "Asia/Kolkata",
            "order-1",
            "Pacific/Auckland",
            "mysql",
            "America/Sao_Paulo");

    @Override
    LocalStack sharedStack() throws IOException {
        LocalStack shared = Stacks.named(
                "one-of-each",
                options -> options.withSetting("seckill.address-limit.ranges[0].cidr", CARRIER_NETWORK + "0/24")
                        .withSetting("seckill.address-limit.ranges[0].per-second", "" + CARRIER_CLAIMS_PER_SECOND)
                        .withSetting("seckill.cors.origins", SHOP_ORIGIN)
                        .withSetting("seckill.events.url", WAREHOUSE.url())
                        .withSetting("logging.structured.format.console", "logstash"));
        TIME_ZONES.forEach((process, zone) -> shared.withEnvironment(process, Map.of("TZ", zone)));
        return shared;
    }
}
