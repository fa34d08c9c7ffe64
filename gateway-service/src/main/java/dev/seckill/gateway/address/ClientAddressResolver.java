package dev.seckill.gateway.address;

import com.google.common.collect.Maps;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.config.GatewayProperties;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import java.util.List;
import org.springframework.stereotype.Component;

/** Resolves a request's client address, trusting only the forwarding headers that trusted proxies wrote. */
@Component
public class ClientAddressResolver {
    private static final AsciiString FORWARDED_FOR = AsciiString.cached("X-Forwarded-For");
    private static final AsciiString SIMULATED = AsciiString.cached("X-Pressure-Test-Address");

    private final CidrMap<Boolean> trusted;

    public ClientAddressResolver(GatewayProperties properties) {
        this.trusted = new CidrMap<>("seckill.trusted-proxies", Maps.toMap(properties.trustedProxies(), range -> true));
    }

    public IpAddress resolve(Lane lane, IpAddress peer, HttpHeaders headers) {
        String simulated = lane == Lane.SHADOW ? headers.get(SIMULATED) : null;
        if (simulated == null) {
            return isTrusted(peer) ? beyondProxies(peer, headers.getAll(FORWARDED_FOR)) : peer;
        }
        IpAddress named = IpAddress.parse(simulated);
        if (named == null) {
            throw Problem.invalid(SIMULATED.toString(), "must be an IP address").toException();
        }
        return named;
    }

    /**
     * Reads the addresses from right to left, because a client can forge anything to the left of what the proxies
     * added.
     */
    private IpAddress beyondProxies(IpAddress peer, List<String> lines) {
        IpAddress nearest = peer;
        for (String line : lines.reversed()) {
            for (int end = line.length(); end > 0; end = line.lastIndexOf(',', end - 1)) {
                IpAddress hop = IpAddress.parse(
                        line.substring(line.lastIndexOf(',', end - 1) + 1, end).strip());
                if (hop == null || !isTrusted(hop)) {
                    return hop == null ? nearest : hop;
                }
                nearest = hop;
            }
        }
        return nearest;
    }

    private boolean isTrusted(IpAddress address) {
        return trusted.find(address) != null;
    }
}
