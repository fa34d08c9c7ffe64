package dev.seckill.gateway.address;

import inet.ipaddr.ipv6.IPv6Address;
import io.netty.util.NetUtil;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An IP address as two numbers, cheap to compare and to hash. IPv4 is held in its IPv6-mapped form. */
public record Address(long high, long low) {
    static final int BITS = 128;
    private static final long IPV4_MAPPED = 0xffffL << 32;

    public static Address of(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return bytes.length == 4
                ? new Address(0, IPV4_MAPPED | Integer.toUnsignedLong(buffer.getInt()))
                : new Address(buffer.getLong(), buffer.getLong());
    }

    /** Never looks a name up. Some proxies add the port, which is dropped. */
    static @Nullable Address parse(String text) {
        int colon = text.lastIndexOf(':');
        boolean hasPort = colon > 0 && (text.charAt(colon - 1) == ']' || text.indexOf(':') == colon);
        byte[] bytes = NetUtil.createByteArrayFromIpAddressString(hasPort ? text.substring(0, colon) : text);
        return bytes == null ? null : of(bytes);
    }

    /** What is limited as one: an IPv4 address, or an IPv6 /64, all of which one subscriber usually has. */
    public long subscriber() {
        return isIpv4() ? low : high;
    }

    Address prefix(int bits) {
        return new Address(high & mask(bits), low & mask(bits - Long.SIZE));
    }

    /** In the blacklist's spelling. */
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
