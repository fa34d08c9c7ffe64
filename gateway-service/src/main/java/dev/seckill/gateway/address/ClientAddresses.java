package dev.seckill.gateway.address;

import com.google.common.collect.Maps;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Problem;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Finds whom a request came from, believing only what trusted proxies wrote. */
@Component
public class ClientAddresses {
    private static final AsciiString FORWARDED_FOR = AsciiString.cached("X-Forwarded-For");
    private static final AsciiString SIMULATED = AsciiString.cached("X-Pressure-Test-Address");

    private final Ranges<Boolean> trusted;

    ClientAddresses(@Value("${seckill.trusted-proxies:}") List<String> trusted) {
        this.trusted = new Ranges<>("seckill.trusted-proxies", Maps.toMap(trusted, range -> true));
    }

    public Address of(Lane lane, Address peer, HttpHeaders headers) {
        String simulated = lane == Lane.SHADOW ? headers.get(SIMULATED) : null;
        if (simulated == null) {
            return isTrusted(peer) ? beyondProxies(peer, headers.getAll(FORWARDED_FOR)) : peer;
        }
        Address named = Address.parse(simulated);
        if (named == null) {
            throw Problem.invalid(SIMULATED.toString(), "must be an IP address").raise();
        }
        return named;
    }

    /** From the right, because a client can write anything to the left of what the proxies added. */
    private Address beyondProxies(Address peer, List<String> lines) {
        Address nearest = peer;
        for (String line : lines.reversed()) {
            for (int end = line.length(); end > 0; end = line.lastIndexOf(',', end - 1)) {
                Address hop = Address.parse(
                        line.substring(line.lastIndexOf(',', end - 1) + 1, end).strip());
                if (hop == null || !isTrusted(hop)) {
                    return hop == null ? nearest : hop;
                }
                nearest = hop;
            }
        }
        return nearest;
    }

    private boolean isTrusted(Address address) {
        return trusted.find(address) != null;
    }
}
