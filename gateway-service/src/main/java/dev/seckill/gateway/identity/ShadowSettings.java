package dev.seckill.gateway.identity;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import io.netty.util.AsciiString;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The shadow lane.
 *
 * @param maxClaimsPerSecond passed on to the seckill service, over all shadow sales and all gateways
 */
@ConfigurationProperties("seckill.shadow")
public record ShadowSettings(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("20000") int maxClaimsPerSecond) {
    public static final String HEADER = "X-Pressure-Test";

    /** The same, with its hash worked out once. */
    public static final AsciiString HEADER_NAME = AsciiString.cached(HEADER);

    public ShadowSettings {
        checkArgument(maxClaimsPerSecond >= 1, "seckill.shadow.max-claims-per-second must be at least 1");
    }

    /** A header that is in any doubt is refused: test traffic must never pass for real. */
    public Lane laneOf(List<String> headerValues) {
        if (headerValues.isEmpty()) {
            return Lane.REAL;
        }
        String value = headerValues.size() == 1 ? headerValues.getFirst() : "";
        if (value.equalsIgnoreCase("true")) {
            if (!enabled) {
                throw Problem.of(Code.FORBIDDEN, "Pressure tests are switched off.")
                        .raise();
            }
            return Lane.SHADOW;
        }
        if (value.equalsIgnoreCase("false")) {
            return Lane.REAL;
        }
        throw Problem.invalid(HEADER, "must be true or false, and be given once")
                .raise();
    }
}
