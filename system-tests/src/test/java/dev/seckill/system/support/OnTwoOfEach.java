package dev.seckill.system.support;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.SeckillClient;
import java.io.IOException;
import java.util.Map;

/** Two of each service, a MySQL server for each order database, limits that a test can reach, and logins with a JWKS. */
public abstract class OnTwoOfEach extends OnAStack {
    protected static final int BACKLOG_LIMIT = 200;
    protected static final int SHADOW_CLAIMS_PER_SECOND = 4;

    protected static final String ISSUER = "https://login.example.com";
    protected static final String AUDIENCE = "flash-sales";
    protected static final String PREVIOUS_JWT_SECRET = "the secret that the login signed with before";
    protected static final String PREVIOUS_WEBHOOK_SECRET = "whsec_" + "b2xk".repeat(8);
    protected static final KeyServer BUYERS_KEYS = new KeyServer();
    protected static final KeyServer OPERATORS_KEYS = new KeyServer();

    @Override
    LocalStack sharedStack() throws IOException {
        LocalStack shared = Stacks.named(
                "two-of-each",
                options -> options.withInstances(2)
                        .withMysqlServers(2)
                        .withSetting("seckill.backlog-limit", "" + BACKLOG_LIMIT)
                        .withSetting("seckill.shadow.max-claims-per-second", "" + SHADOW_CLAIMS_PER_SECOND)
                        .withSetting("seckill.buyers.jwks-url", BUYERS_KEYS.url())
                        .withSetting("seckill.buyers.issuer", ISSUER)
                        .withSetting("seckill.buyers.audience", AUDIENCE)
                        .withSetting("seckill.buyers.claim", "uid")
                        .withSetting("seckill.operators.jwks-url", OPERATORS_KEYS.url()));
        shared.names()
                .forEach(process -> shared.withEnvironment(
                        process,
                        Map.of(
                                "SECKILL_JWT_SECRET_PREVIOUS",
                                PREVIOUS_JWT_SECRET,
                                "SECKILL_WEBHOOK_SECRET_PREVIOUS",
                                PREVIOUS_WEBHOOK_SECRET)));
        return shared;
    }

    protected SeckillClient secondGateway() {
        return client.at(stack.gatewayUrls().get(1));
    }
}
