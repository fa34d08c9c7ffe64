package dev.seckill.gateway.address;

import inet.ipaddr.ipv6.IPv6Address;
import io.netty.util.NetUtil;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An IP address as two numbers, cheap to compare and to hash. IPv4 is held in its IPv6-mapped form. */
public record IpAddress(long high, long low) {
    static final int BITS = 128;
    private static final long IPV4_MAPPED = 0xffffL << 32;

    public static IpAddress of(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return bytes.length == 4
                ? new IpAddress(0, IPV4_MAPPED | Integer.toUnsignedLong(buffer.getInt()))
                : new IpAddress(buffer.getLong(), buffer.getLong());
    }

    /** Parses an address literal without any DNS lookup. A port, which some proxies append, is dropped. */
    static @Nullable IpAddress parse(String text) {
        int colon = text.lastIndexOf(':');
        boolean hasPort = colon > 0 && (text.charAt(colon - 1) == ']' || text.indexOf(':') == colon);
        byte[] bytes = NetUtil.createByteArrayFromIpAddressString(hasPort ? text.substring(0, colon) : text);
        return bytes == null ? null : of(bytes);
    }

    /**
     * Returns the rate-limit key: the IPv4 address, or the IPv6 /64 prefix, since one subscriber usually has a whole
     * /64.
     */
    public long subscriber() {
        return isIpv4() ? low : high;
    }

    IpAddress prefix(int bits) {
        return new IpAddress(high & mask(bits), low & mask(bits - Long.SIZE));
    }

    /** Returns the address in the canonical form that the blacklist uses. */
    @Override
    public String toString() {
        return isIpv4() ? NetUtil.intToIpAddress((int) low) : new IPv6Address(high, low).toCanonicalString();
    }

    private boolean isIpv4() {
        return high == 0 && low >>> 32 == 0xffff;
    }

    private static long mask(int bits) {
        return bits <= 0 ? 0 : -1L << Math.max(0, Long.SIZE - bits);
    }
}
