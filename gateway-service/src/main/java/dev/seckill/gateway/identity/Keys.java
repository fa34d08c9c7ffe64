package dev.seckill.gateway.identity;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.caller.Secret;
import dev.seckill.common.id.Lane;
import dev.seckill.common.loop.Loops;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Which key signs whose tokens. Pressure tests have one key for every role, and it opens nothing real. */
@Component
public class Keys {
    public static final String PRESSURE_TEST_SECRET = "SECKILL_PRESSURE_TEST_SECRET";
    private static final long MIB = 1 << 20;

    private final Map<Lane, TokenCheck> buyers;
    private final Map<Lane, TokenCheck> operators;

    Keys(Environment environment, @Value("${seckill.jwks-refresh:60s}") Duration refresh, Loops loops) {
        Login shop = Login.from(environment, "seckill.buyers");
        Login staff = Login.from(environment, "seckill.operators");
        List<Secret> shopSecrets = secrets("SECKILL_JWT_SECRET", shop, environment);
        List<Secret> staffSecrets = secrets("SECKILL_ADMIN_SECRET", staff, environment);
        List<Secret> testSecrets = List.of(Secret.named(PRESSURE_TEST_SECRET, environment));
        checkArgument(
                Collections.disjoint(shopSecrets, staffSecrets)
                        && Collections.disjoint(shopSecrets, testSecrets)
                        && Collections.disjoint(staffSecrets, testSecrets),
                "SECKILL_JWT_SECRET, SECKILL_ADMIN_SECRET and %s must all differ",
                PRESSURE_TEST_SECRET);
        checkArgument(
                shop.jwksUrl() == null || !shop.jwksUrl().equals(staff.jwksUrl()),
                "seckill.buyers.jwks-url and seckill.operators.jwks-url must differ, or the shop's login could make operators");

        var realBuyers = new TokenCheck(shop, shopSecrets, 96 * MIB);
        var realOperators = new TokenCheck(staff, staffSecrets, MIB);
        var tests = new TokenCheck(Login.PLAIN, testSecrets, 32 * MIB);
        realBuyers.fetchKeys(refresh, "buyers-keys", loops);
        realOperators.fetchKeys(refresh, "operators-keys", loops);
        this.buyers = Lane.each(lane -> lane == Lane.REAL ? realBuyers : tests);
        this.operators = Lane.each(lane -> lane == Lane.REAL ? realOperators : tests);
    }

    public TokenCheck buyers(Lane lane) {
        return requireNonNull(buyers.get(lane));
    }

    public TokenCheck operators(Lane lane) {
        return requireNonNull(operators.get(lane));
    }

    /** A login that has a JWKS needs no secret. */
    private static List<Secret> secrets(String variable, Login login, Environment environment) {
        if (login.jwksUrl() == null) {
            Secret.named(variable, environment);
        }
        return Secret.withPrevious(variable, environment);
    }
}
