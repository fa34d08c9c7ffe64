package dev.seckill.common.feed;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;

/**
 * Every archived sale, latest start first and then by id. It is packed, so that tens of thousands take a gateway no time to load.
 *
 * @param packed for each sale: its id, its campaign's id or spaces, its start, its version, and the initial of its visibility
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record ArchiveIndex(long revision, byte[] packed) implements FeedEntry {

    public static final String NAME = "archive:";
    public static final ArchiveIndex EMPTY = new ArchiveIndex(0, new byte[0]);

    private static final int ID_BYTES = 8;
    private static final int SALE_BYTES = 2 * ID_BYTES + 2 * Long.BYTES + 1;
    private static final String NO_CAMPAIGN = " ".repeat(ID_BYTES);

    public static ArchiveIndex of(long revision, List<ArchivedSale> sales) {
        ByteBuffer packed = ByteBuffer.allocate(sales.size() * SALE_BYTES);
        sales.stream()
                .sorted(Comparator.comparingLong(ArchivedSale::startMillis)
                        .reversed()
                        .thenComparing(ArchivedSale::id))
                .forEach(sale -> packed.put(
                                (sale.id() + requireNonNullElse(sale.campaignId(), NO_CAMPAIGN)).getBytes(US_ASCII))
                        .putLong(sale.startMillis())
                        .putLong(sale.version())
                        .put((byte) sale.visibility().name().charAt(0)));
        return new ArchiveIndex(revision, packed.array());
    }

    @Override
    public String name() {
        return NAME;
    }

    public int size() {
        return packed.length / SALE_BYTES;
    }

    public ArchivedSale at(int place) {
        int start = place * SALE_BYTES;
        ByteBuffer numbers = ByteBuffer.wrap(packed);
        String campaignId =
                packed[start + ID_BYTES] == ' ' ? null : new String(packed, start + ID_BYTES, ID_BYTES, US_ASCII);
        ArchivedSale.Visibility visibility = switch (packed[start + SALE_BYTES - 1]) {
            case 'L' -> ArchivedSale.Visibility.LISTED;
            case 'D' -> ArchivedSale.Visibility.DRAFT;
            default -> ArchivedSale.Visibility.PURGED;
        };
        return new ArchivedSale(
                new String(packed, start, ID_BYTES, US_ASCII),
                numbers.getLong(start + 2 * ID_BYTES + Long.BYTES),
                numbers.getLong(start + 2 * ID_BYTES),
                campaignId,
                visibility);
    }
}
