package dev.seckill.system.support;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.SeckillClient;
import java.io.IOException;
import java.util.Map;

/**
 * The base of tests on a stack with two instances of each service and two MySQL servers. Its limits are low enough for
 * a test to reach, and it verifies tokens against a JWKS. The first gateway has its fast path switched off, so that these
 * tests go through Spring Cloud Gateway's routes.
 */
public abstract class AbstractTwoInstanceTest extends AbstractStackTest {
    protected static final int BACKLOG_LIMIT = 200;
    protected static final int SHADOW_CLAIMS_PER_SECOND = 4;

    protected static final String ISSUER = "https://login.example.com";
    protected static final String AUDIENCE = "flash-sales";
    protected static final String PREVIOUS_JWT_SECRET = "the secret that the login signed with before";
    protected static final String PREVIOUS_WEBHOOK_SECRET = "whsec_" + "b2xk".repeat(8);
    protected static final FakeJwksServer BUYERS_KEYS = new FakeJwksServer();
    protected static final FakeJwksServer OPERATORS_KEYS = new FakeJwksServer();

    @Override
    protected LocalStack sharedStack() throws IOException {
        LocalStack shared = SharedStacks.named(
                "two-of-each",
                options -> options.withInstances(2)
                        .withMysqlServers(2)
                        .withSetting("seckill.backlog-limit", "" + BACKLOG_LIMIT)
                        .withSetting("seckill.shadow.max-claims-per-second", "" + SHADOW_CLAIMS_PER_SECOND)
                        .withSetting("seckill.buyers.jwks-url", BUYERS_KEYS.url())
                        .withSetting("seckill.buyers.issuer", ISSUER)
                        .withSetting("seckill.buyers.audience", AUDIENCE)
                        .withSetting("seckill.buyers.claim", "uid")
                        .withSetting("seckill.buyers.scopes-claims", "realm_access.roles,scope")
                        .withSetting("seckill.operators.scopes-claims", "realm_access.roles,scope")
                        .withSetting("seckill.operators.jwks-url", OPERATORS_KEYS.url()));
        shared.names()
                .forEach(process -> shared.withEnvironment(
                        process,
                        Map.of(
                                "SECKILL_FASTPATH_ENABLED",
                                Boolean.toString(!process.equals("gateway-1")),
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
