package dev.seckill.gateway.identity;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.caller.Secret;
import dev.seckill.common.id.Lane;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Which key signs whose tokens. Pressure tests have one key for every role, and it opens nothing real. */
@Component
public class Keys {
    public static final String PRESSURE_TEST_SECRET = "SECKILL_PRESSURE_TEST_SECRET";
    private static final long MIB = 1 << 20;

    private final Map<Lane, TokenCheck> buyers;
    private final Map<Lane, TokenCheck> operators;

    Keys(Environment environment) {
        Secret buyer = Secret.named("SECKILL_JWT_SECRET", environment);
        Secret operator = Secret.named("SECKILL_ADMIN_SECRET", environment);
        Secret test = Secret.named(PRESSURE_TEST_SECRET, environment);
        checkArgument(
                Stream.of(buyer, operator, test).distinct().count() == 3,
                "SECKILL_JWT_SECRET, SECKILL_ADMIN_SECRET and %s must all differ",
                PRESSURE_TEST_SECRET);
        var tests = new TokenCheck(test, 32 * MIB);
        this.buyers = Lane.each(lane -> lane == Lane.REAL ? new TokenCheck(buyer, 96 * MIB) : tests);
        this.operators = Lane.each(lane -> lane == Lane.REAL ? new TokenCheck(operator, MIB) : tests);
    }

    public TokenCheck buyers(Lane lane) {
        return requireNonNull(buyers.get(lane));
    }

    public TokenCheck operators(Lane lane) {
        return requireNonNull(operators.get(lane));
    }
}
