package dev.seckill.system.support;

import dev.seckill.launcher.stack.LocalStack;
import java.io.IOException;

/** The stack that {@code ./seckill up} starts, with one range of addresses that many buyers share. */
public abstract class OnOneOfEach extends OnAStack {
    protected static final String CARRIER_NETWORK = "203.0.113.";
    protected static final int CARRIER_CLAIMS_PER_SECOND = 30;

    @Override
    LocalStack sharedStack() throws IOException {
        return Stacks.named(
                "one-of-each",
                options -> options.withSetting("seckill.address-limit.ranges[0].cidr", CARRIER_NETWORK + "0/24")
                        .withSetting("seckill.address-limit.ranges[0].per-second", "" + CARRIER_CLAIMS_PER_SECOND));
    }
}
