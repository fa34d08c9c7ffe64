package dev.seckill.gateway.auth;

import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import jakarta.validation.constraints.Min;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The settings of the shadow lane, which carries pressure-test traffic.
 *
 * @param maxClaimsPerSecond the limit on claims forwarded to the seckill service, over all shadow sales and gateways
 */
@Validated
@ConfigurationProperties("seckill.shadow")
public record ShadowProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("20000") @Min(1) int maxClaimsPerSecond) {
    public static final String HEADER = "X-Pressure-Test";

    /** The header's name as an {@link AsciiString}, whose hash code is computed only once. */
    private static final AsciiString HEADER_NAME = AsciiString.cached(HEADER);

    /**
     * Returns the request's lane. An ambiguous header is rejected, because test traffic must never be treated as real.
     */
    public Lane laneOf(HttpHeaders headers) {
        List<String> headerValues = headers.getAll(HEADER_NAME);
        if (headerValues.isEmpty()) {
            return Lane.REAL;
        }
        String value = headerValues.size() == 1 ? headerValues.getFirst() : "";
        if (value.equalsIgnoreCase("true")) {
            if (!enabled) {
                throw Problem.of(ErrorCode.FORBIDDEN, "Pressure tests are switched off.")
                        .toException();
            }
            return Lane.SHADOW;
        }
        if (value.equalsIgnoreCase("false")) {
            return Lane.REAL;
        }
        throw Problem.invalid(HEADER, "must be true or false, and be given once")
                .toException();
    }
}
