package dev.seckill.gateway.reply;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Lets the pages of the listed origins call the API. It sets no cookies, so it allows no credentials. */
@Component
public class Cors {
    private static final String EXPOSED = "Content-Disposition, ETag, Location, Retry-After";
    private static final Reply PREFLIGHT = new Reply(
            204,
            Map.of(
                    "Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE",
                    "Access-Control-Allow-Headers",
                            "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, X-Pressure-Test, X-Pressure-Test-Address",
                    // As long as browsers allow, or each click would cost a second request.
                    "Access-Control-Max-Age", "86400"),
            new byte[0]);
    private static final Reply REFUSED =
            Reply.of(Problem.of(Code.FORBIDDEN, "This origin is not in seckill.cors.origins."));

    private final Set<String> origins;

    Cors(Environment environment) {
        this.origins = Binder.get(environment)
                .bind("seckill.cors.origins", Bindable.setOf(String.class))
                .orElse(Set.of());
        origins.forEach(origin -> checkArgument(
                origin.matches("\\*|[a-z][a-z0-9+.-]*://[^/*\\s]+"),
                "seckill.cors.origins has %s, which is not * or like https://shop.example.com",
                origin));
    }

    public boolean isOn() {
        return !origins.isEmpty();
    }

    public Reply preflight(@Nullable String origin) {
        return allows(origin) ? PREFLIGHT : REFUSED;
    }

    public void addHeaders(@Nullable String origin, BiConsumer<String, String> reply) {
        if (isOn()) {
            // Also on replies to other origins, or a cache would give theirs to a listed one.
            reply.accept("Vary", "Origin");
        }
        if (origin != null && allows(origin)) {
            reply.accept("Access-Control-Allow-Origin", origins.contains("*") ? "*" : origin);
            reply.accept("Access-Control-Expose-Headers", EXPOSED);
        }
    }

    private boolean allows(@Nullable String origin) {
        return origin != null && (origins.contains(origin) || origins.contains("*"));
    }
}
