package dev.seckill.gateway.snapshot;

import dev.seckill.common.feed.ArchiveIndex;
import dev.seckill.common.feed.ArchivedSale;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks sales up in the packed index of the archive, with no object for each of them. */
final class SaleArchive {

    static final SaleArchive EMPTY = new SaleArchive(ArchiveIndex.EMPTY);

    private final ArchiveIndex index;

    /** The hash code of each id in the high half and its place in the low half, sorted. */
    private final long[] byId;

    private final List<ListedSale> latestOfCampaigns = new ArrayList<>();
    private final Map<String, ListedSale> firstOfCampaigns = new HashMap<>();

    SaleArchive(ArchiveIndex index) {
        this.index = index;
        this.byId = new long[index.size()];
        for (int place = 0; place < byId.length; place++) {
            ArchivedSale sale = index.at(place);
            byId[place] = keyOf(sale.id()) | place;
            if (sale.campaignId() != null
                    && isListed(sale)
                    && firstOfCampaigns.put(sale.campaignId(), ListedSale.of(sale)) == null) {
                latestOfCampaigns.add(ListedSale.of(sale));
            }
        }
        Arrays.sort(byId);
    }

    long revision() {
        return index.revision();
    }

    @Nullable
    ArchivedSale find(String saleId) {
        long key = keyOf(saleId);
        int found = Arrays.binarySearch(byId, key);
        for (int at = found < 0 ? -found - 1 : found;
                at < byId.length && byId[at] >> Integer.SIZE == key >> Integer.SIZE;
                at++) {
            ArchivedSale sale = index.at((int) byId[at]);
            if (sale.id().equals(saleId)) {
                return sale;
            }
        }
        return null;
    }

    /** Returns the listed sales that follow the given one in that direction, or all of them. */
    Stream<ListedSale> beyond(@Nullable ListedSale from, boolean earliestFirst) {
        return ListedSale.beyond(new Places(), ListedSale::of, from, earliestFirst)
                .filter(SaleArchive::isListed)
                .map(ListedSale::of);
    }

    /** Returns each campaign's latest sale, in list order. */
    List<ListedSale> latestOfCampaigns() {
        return latestOfCampaigns;
    }

    @Nullable
    ListedSale firstOf(String campaignId) {
        return firstOfCampaigns.get(campaignId);
    }

    static boolean isListed(ArchivedSale sale) {
        return sale.visibility() == ArchivedSale.Visibility.LISTED;
    }

    private static long keyOf(String saleId) {
        return (long) saleId.hashCode() << Integer.SIZE;
    }

    private final class Places extends AbstractList<ArchivedSale> implements RandomAccess {

        @Override
        public ArchivedSale get(int place) {
            return index.at(place);
        }

        @Override
        public int size() {
            return index.size();
        }
    }
}
