package dev.seckill.common.address;

import inet.ipaddr.AddressStringParameters;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.Optional;

/**
 * Parses IP addresses into one canonical form, so that the service that stores a ban and the gateways that enforce it
 * agree.
 */
public final class IpAddresses {
    /** The library would otherwise take 198.51.100 or 010.1.1.1 for an address, as inet_aton does. */
    private static final IPAddressStringParameters STRICT = strict();

    private IpAddresses() {}

    /** Parses an address or CIDR range. A range loses its host bits, and an IPv4-mapped address becomes IPv4. */
    public static Optional<IPAddress> parseRange(String text) {
        IPAddress parsed = new IPAddressString(text, STRICT).getAddress();
        if (parsed == null) {
            return Optional.empty();
        }
        if (parsed.isIPv6() && parsed.toIPv6().isIPv4Mapped()) {
            parsed = parsed.toIPv4();
        }
        IPAddress block = parsed.isPrefixed() ? parsed.toPrefixBlock() : parsed;
        return Optional.of(block.isMultiple() ? block : block.withoutPrefixLength());
    }

    private static IPAddressStringParameters strict() {
        var builder = new IPAddressStringParameters.Builder()
                .allowEmpty(false)
                .allowAll(false)
                .allowSingleSegment(false)
                .allowPrefixOnly(false)
                .allowMask(false)
                .allow_inet_aton(false)
                .setRangeOptions(AddressStringParameters.RangeParameters.NO_RANGE);
        builder.getIPv4AddressParametersBuilder().allowLeadingZeros(false);
        builder.getIPv6AddressParametersBuilder().allowZone(false).allowBase85(false);
        return builder.toParams();
    }
}
