package dev.seckill.gateway.auth;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.caller.Secret;
import dev.seckill.common.id.Lane;
import dev.seckill.common.scheduling.BackgroundWorkers;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * Holds the verifier for each lane and kind of caller. Pressure tests use one key for every role, and that key gives no
 * access to the real lane.
 */
@Component
public class TokenVerifiers {
    public static final String PRESSURE_TEST_SECRET = "SECKILL_PRESSURE_TEST_SECRET";
    private static final long MIB = 1 << 20;

    private final TokenVerifier buyers;
    private final TokenVerifier operators;
    private final TokenVerifier pressureTests;

    public TokenVerifiers(LoginProperties logins, Environment environment, Clock clock, BackgroundWorkers workers) {
        List<Secret> buyerSecrets = secrets("SECKILL_JWT_SECRET", logins.buyers(), environment);
        List<Secret> operatorSecrets = secrets("SECKILL_ADMIN_SECRET", logins.operators(), environment);
        List<Secret> testSecrets = List.of(Secret.named(PRESSURE_TEST_SECRET, environment));
        checkArgument(
                Collections.disjoint(buyerSecrets, operatorSecrets)
                        && Collections.disjoint(buyerSecrets, testSecrets)
                        && Collections.disjoint(operatorSecrets, testSecrets),
                "SECKILL_JWT_SECRET, SECKILL_ADMIN_SECRET and %s must all differ",
                PRESSURE_TEST_SECRET);
        LoginChecks.require(logins);
        this.buyers = new TokenVerifier(logins.buyers(), buyerSecrets, 96 * MIB, clock);
        this.operators = new TokenVerifier(logins.operators(), operatorSecrets, MIB, clock);
        this.pressureTests = new TokenVerifier(Login.PLAIN, testSecrets, 32 * MIB, clock);
        buyers.fetchKeys(logins.jwksRefresh(), "buyers-keys", workers);
        operators.fetchKeys(logins.jwksRefresh(), "operators-keys", workers);
    }

    public TokenVerifier buyers(Lane lane) {
        return lane == Lane.REAL ? buyers : pressureTests;
    }

    public TokenVerifier operators(Lane lane) {
        return lane == Lane.REAL ? operators : pressureTests;
    }

    /** Returns the shared secrets, which are required only if the identity provider has no JWKS URL. */
    private static List<Secret> secrets(String variable, Login login, Environment environment) {
        if (login.jwksUrl() == null) {
            Secret.named(variable, environment);
        }
        return Secret.withPrevious(variable, environment);
    }
}
