package dev.seckill.system.upgrade;

import static dev.seckill.system.support.Traffic.answered;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.json.JsonMapper;

/** A request without its token or signature, which would expire in a fixture. A part that it lacks is null. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record StoredRequest(
        Lane lane,
        Caller caller,
        String buyerId,
        String address,
        String method,
        String route,
        String key,
        String body) {
    enum Caller {
        ANYONE,
        BUYER,
        OPERATOR,
        PAYMENT_PROVIDER
    }

    /** Routes under {@code /admin} are called by an operator, and the others with no token. */
    static StoredRequest get(String route) {
        return of("GET", route, null);
    }

    static StoredRequest post(String route, Map<String, ?> body) {
        return of("POST", route, JsonMapper.shared().writeValueAsString(new TreeMap<>(body)));
    }

    static StoredRequest notice(Map<String, ?> body) {
        StoredRequest post = post("/payments/webhook", body);
        return new StoredRequest(
                Lane.REAL, Caller.PAYMENT_PROVIDER, null, null, post.method, post.route, null, post.body);
    }

    StoredRequest by(String buyer) {
        return new StoredRequest(lane, Caller.BUYER, buyer, address, method, route, key, body);
    }

    StoredRequest from(String buyersAddress) {
        return new StoredRequest(lane, caller, buyerId, buyersAddress, method, route, key, body);
    }

    StoredRequest withKey(String idempotencyKey) {
        return new StoredRequest(lane, caller, buyerId, address, method, route, idempotencyKey, body);
    }

    StoredRequest in(Lane other) {
        return new StoredRequest(other, caller, buyerId, address, method, route, key, body);
    }

    Reply send(SeckillClient real) {
        SeckillClient client = lane == Lane.REAL ? real : real.shadow();
        Request plain = Request.raw(method, Request.API + route).body(body);
        Request request = key == null ? plain : plain.idempotencyKey(key);
        return answered(() -> switch (caller) {
            case ANYONE -> client.send(request);
            case BUYER ->
                (address == null ? client.buyer(buyerId) : client.buyer(buyerId).from(address)).send(request);
            case OPERATOR -> client.operator().send(request);
            case PAYMENT_PROVIDER -> client.send(client.payments().signed(body, Instant.now()));
        });
    }

    private static StoredRequest of(String method, String route, String body) {
        Caller caller = route.startsWith("/admin/") ? Caller.OPERATOR : Caller.ANYONE;
        return new StoredRequest(Lane.REAL, caller, null, null, method, route, null, body);
    }
}
