package dev.seckill.system.support;

import dev.seckill.launcher.stack.LocalStack;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/**
 * The base of tests on a stack with one instance of each service, as {@code ./seckill up} starts it. The stack allows a
 * shop's origin, sends each lane's events to a fake receiver, logs JSON, has one address range that many buyers share, and runs
 * each process in a different time zone.
 */
public abstract class AbstractSingleInstanceTest extends AbstractStackTest {
    protected static final String CARRIER_NETWORK = "203.0.113.";
    protected static final int CARRIER_CLAIMS_PER_SECOND = 30;

    protected static final Duration CLOSE_WAIT = Duration.ofSeconds(8);
    protected static final String SHOP_ORIGIN = "https://shop.example.com";
    protected static final FakeEventReceiver EVENT_RECEIVER = new FakeEventReceiver();
    protected static final FakeEventReceiver SHADOW_EVENT_RECEIVER = new FakeEventReceiver();
    protected static final FakeBeacon BEACON = new FakeBeacon();
    protected static final FakeCaptcha CAPTCHA = new FakeCaptcha();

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
    protected LocalStack sharedStack() throws IOException {
        LocalStack shared = SharedStacks.named(
                "one-of-each",
                options -> options.withSettings(CAPTCHA.settings())
                        .withSetting("seckill.address-limit.ranges[0].cidr", CARRIER_NETWORK + "0/24")
                        .withSetting("seckill.address-limit.ranges[0].per-second", "" + CARRIER_CLAIMS_PER_SECOND)
                        .withSetting("seckill.cors.origins", SHOP_ORIGIN)
                        .withSetting("seckill.payments.return-origins", SHOP_ORIGIN)
                        .withSetting("seckill.payments.close-wait", CLOSE_WAIT.toSeconds() + "s")
                        .withSetting("seckill.events.url", EVENT_RECEIVER.url())
                        .withSetting("seckill.events.shadow-url", SHADOW_EVENT_RECEIVER.url())
                        .withSetting("seckill.beacon.urls", BEACON.urls())
                        .withSetting("seckill.beacon.public-key", FakeBeacon.publicKey())
                        .withSetting("logging.structured.format.console", "logstash"));
        TIME_ZONES.forEach((process, zone) -> shared.withEnvironment(process, Map.of("TZ", zone)));
        return shared;
    }
}
