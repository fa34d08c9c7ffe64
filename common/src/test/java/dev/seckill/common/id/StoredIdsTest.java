package dev.seckill.common.id;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.redis.BucketKeys;
import java.time.Instant;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stored data is found by these values. One that changes strands every existing order or hold. */
class StoredIdsTest {
    private static final SaleRef SALE = new SaleRef(Lane.REAL, "s0000001", new Shard(37, 15), 8);
    private static final Instant NEW_YEAR = Instant.parse("2030-01-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource({"123456789, 262", "ann, 347", "买家😀, 654"})
    void theHashIsCrc32OfTheUtf8Bytes(String text, int place) {
        assertThat(StableHash.of(text, 1000)).isEqualTo(place);
    }

    @Test
    void aBuyersHoldIsUnderAFixedKey() {
        assertThat(BucketKeys.home(SALE, "ann").holds()).isEqualTo("seckill:real:{t447}:sale:s0000001:3:holds");
    }

    @Test
    void productsSpreadOverEveryTableOfEveryDatabase() {
        Set<Shard> shards = IntStream.range(0, 1000)
                .mapToObj(number -> Shard.forProduct("product-" + number, 2))
                .collect(toSet());

        assertThat(shards).hasSize(2 * Shard.TABLES);
    }

    @Test
    void anOrderIdIsTimeShardSaleAndRandomIn32LettersAndDigits() {
        assertThat(OrderId.next(SALE, NEW_YEAR).value()).matches("0o5uatc00" + "11f" + "s0000001" + "[0-9a-zA-Z]{12}");
    }

    @Test
    void anOrderIdAloneLeadsToItsRow() {
        var id = new OrderId("0o5uatc0011fs0000001AbCdEf012345");

        assertThat(id.claimedAt()).isEqualTo(NEW_YEAR);
        assertThat(id.shard()).isEqualTo(SALE.shard());
        assertThat(id.saleId()).isEqualTo(SALE.id());
    }

    @Test
    void orderIdsOfOneMillisecondDiffer() {
        assertThat(Stream.generate(() -> OrderId.next(SALE, NEW_YEAR)).limit(10_000))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "0o5uatc0011fs0000001AbCdEf01234",
                "0o5uatc0011fs0000001AbCdEf0123456",
                "0o5uatc0011gs0000001AbCdEf012345",
                "0o5uatc0011fs0000001AbCdEf01234'"
            })
    void otherTextIsNoOrderId(String text) {
        assertThat(OrderId.parse(text)).isEmpty();
    }
}
