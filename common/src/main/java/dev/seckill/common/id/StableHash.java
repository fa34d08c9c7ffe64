package dev.seckill.common.id;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.zip.CRC32;

/** The CRC-32 of a string's UTF-8 bytes. Stored data is placed by this hash, so it must never change. */
public final class StableHash {
    private StableHash() {}

    public static int of(String text, int places) {
        var crc = new CRC32();
        crc.update(text.getBytes(UTF_8));
        return (int) (crc.getValue() % places);
    }
}
