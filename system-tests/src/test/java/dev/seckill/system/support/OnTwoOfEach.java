package dev.seckill.system.support;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.SeckillClient;
import java.io.IOException;

/** Two of each service, a MySQL server for each order database, and limits that a test can reach. */
public abstract class OnTwoOfEach extends OnAStack {
    protected static final int BACKLOG_LIMIT = 200;
    protected static final int SHADOW_CLAIMS_PER_SECOND = 4;

    @Override
    LocalStack sharedStack() throws IOException {
        return Stacks.named(
                "two-of-each",
                options -> options.withInstances(2)
                        .withMysqlServers(2)
                        .withSetting("seckill.backlog-limit", "" + BACKLOG_LIMIT)
                        .withSetting("seckill.shadow.max-claims-per-second", "" + SHADOW_CLAIMS_PER_SECOND));
    }

    protected SeckillClient secondGateway() {
        return client.at(stack.gatewayUrls().get(1));
    }
}
