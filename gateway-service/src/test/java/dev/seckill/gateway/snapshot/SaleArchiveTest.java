package dev.seckill.gateway.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import dev.seckill.common.feed.ArchiveIndex;
import dev.seckill.common.feed.ArchivedSale;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleSnapshot.OperatorState;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.gateway.metrics.ClaimFunnel;
import dev.seckill.gateway.support.Fixtures;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SaleArchiveTest {

    private final SaleCache sales = new SaleCache(mock(ClaimFunnel.class));

    @Test
    void theListIsTheSameFromEveryCursorWhicheverSalesAreArchived() {
        var random = new Random(618);
        List<SaleSnapshot> all = IntStream.range(0, 60)
                .mapToObj(number -> sale("s%07d".formatted(number), 1, OperatorState.ENDED, random.nextInt(9)))
                .toList();
        all.forEach(sales::update);
        sales.caughtUp(true);
        List<String> expected = idsAfter(null, false);

        archive(1, all.stream().filter(sale -> random.nextInt(3) > 0).toArray(SaleSnapshot[]::new));

        assertThat(sales.latestFirst().size()).isBetween(1, 40);
        assertThat(idsAfter(null, false)).hasSize(60).isEqualTo(expected);
        for (int place = 0; place < expected.size(); place++) {
            assertThat(idsAfter(expected.get(place), false)).isEqualTo(expected.subList(place + 1, 60));
            assertThat(idsAfter(expected.get(place), true))
                    .isEqualTo(expected.subList(0, place).reversed());
        }
    }

    @Test
    void aDelayedSnapshotCannotReopenAnArchivedSale() {
        archive(1, sale("s0000001", 5, OperatorState.ENDED, 0));

        sales.update(sale("s0000001", 4, OperatorState.ON, 0));

        assertThat(sales.find("s0000001")).isNull();
        assertThat(sales.findArchived("s0000001")).isNotNull();
        assertThat(sales.findArchived("s0000002")).isNull();
    }

    @ParameterizedTest
    @CsvSource({"ENDED, true, 1", "ENDED, false, 1", "PURGED, true, 0", "PURGED, false, 0"})
    void aLaterVersionReplacesTheArchivedOneInEitherOrderOfArrival(
            OperatorState later, boolean indexFirst, int listed) {
        if (!indexFirst) {
            sales.update(sale("s0000001", 6, later, 0));
        }
        archive(1, sale("s0000001", 5, OperatorState.ENDED, 0));
        sales.update(sale("s0000001", 6, later, 0));
        sales.caughtUp(true);

        assertThat(sales.findArchived("s0000001")).isNull();
        assertThat(idsAfter(null, false)).hasSize(listed);
    }

    private void archive(long revision, SaleSnapshot... archived) {
        byte[] json = Json.bytes(ArchiveIndex.of(
                revision, Stream.of(archived).map(ArchivedSale::of).toList()));
        sales.update(Json.read(json, ArchiveIndex.class));
        sales.caughtUp(true);
    }

    private List<String> idsAfter(String cursor, boolean earliestFirst) {
        return sales.listed(cursor, earliestFirst, true)
                .orElseThrow()
                .map(ListedSale::id)
                .toList();
    }

    private static SaleSnapshot sale(String id, long version, OperatorState state, int hour) {
        SaleSnapshot like =
                Fixtures.sale(Lane.REAL, version, state, Map.of("startsAt", "2030-06-18T0" + hour + ":00:00Z"));
        return new SaleSnapshot(
                new SaleRef(Lane.REAL, id, like.ref().shard(), 1), version, state, 1, like.terms(), null, null);
    }
}
