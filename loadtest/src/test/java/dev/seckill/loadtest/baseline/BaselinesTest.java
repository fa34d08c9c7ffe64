package dev.seckill.loadtest.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.baseline.gateway.RedisLayers;
import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.bench.seller.BaselineSeller;
import dev.seckill.loadtest.bench.seller.LoadDriver;
import dev.seckill.loadtest.bench.seller.SellOut;
import dev.seckill.loadtest.bench.seller.Seller;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.generator.engine.ClaimWorkload;
import dev.seckill.loadtest.generator.engine.ClosedLoopArrivals;
import dev.seckill.loadtest.generator.engine.LoadGenerator;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.PreparedRequests;
import dev.seckill.loadtest.generator.engine.RequestWriter;
import dev.seckill.loadtest.generator.engine.TokenSigner;
import dev.seckill.loadtest.store.MysqlConnection;
import io.lettuce.core.RedisClient;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("integration")
class BaselinesTest {
    private static final int STOCK = 40;
    private static final Duration AMPLE = Duration.ofSeconds(60);

    @TempDir
    static Path folder;

    private static LocalStack stack;
    private static BaselineServer shop;
    private static MysqlConnection mysql;
    private static LoadDriver buyers;

    @BeforeAll
    static void startTheShop() {
        stack = LocalStack.create(folder, StackOptions.onFreePorts()).downOnExit();
        stack.start("redis-1", "mysql");
        shop = BaselineServer.shop(stack, folder);
        mysql = new MysqlConnection(stack.catalogueServer());
        buyers = LoadDriver.of(stack, 16);
    }

    @AfterAll
    static void stopTheShop() {
        mysql.close();
        shop.close();
        stack.down();
        stack.keepOnExit();
    }

    @Test
    void readThenWriteIsCaughtOverselling() {
        assertThat(SellOut.run(seller(Technique.READ_THEN_WRITE), buyers, STOCK).oversold())
                .isPositive();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "READ_THEN_WRITE")
    void aSoundTechniqueSellsExactlyItsStock(Technique technique) {
        SellOut sellOut = SellOut.run(seller(technique), buyers, STOCK);

        assertThat(sellOut.stored()).isEqualTo(STOCK);
        assertThat(sellOut.oversold()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aBuyerWhoComesBackGetsNoSecondUnitAndCostsNobodyTheirs(Technique technique) {
        String saleId = seller(technique).open(2);
        LoadDriver oneAtATime = LoadDriver.of(stack, 1);

        Measurements keen =
                oneAtATime.flood(new ClaimWorkload(shop.endpoint(), Lane.REAL, saleId, buyers.signIn(1)), 3, AMPLE);
        Measurements others = oneAtATime.claimOnceEach(shop.endpoint(), saleId, buyers.signIn(2), AMPLE);

        assertThat(keen.counts()).isEqualTo(Map.of("ACCEPTED", 1L, "ALREADY_PURCHASED", 2L));
        assertThat(others.counts()).isEqualTo(Map.of("ACCEPTED", 1L, "SOLD_OUT", 1L));
    }

    @Test
    void aPaymentIsRecordedOnceWithItsEventAndOnlyIfItIsSignedAndRight() throws EmptyWebhookSecretException {
        Seller seller = seller(Technique.DECR);
        String saleId = SellOut.run(seller, buyers, 1).saleId();
        String orderId = seller.unpaidOrders(saleId).getFirst();
        RequestWriter writer = new RequestWriter(shop.endpoint(), Lane.REAL);
        Webhook key = new Webhook(stack.secrets().webhook());
        String notice = writer.paymentNotice(key, orderId, NewSale.PRICE, NewSale.CURRENCY);
        List<String> notices = List.of(
                writer.paymentNotice(new Webhook(stack.secrets().events()), orderId, NewSale.PRICE, NewSale.CURRENCY),
                writer.paymentNotice(key, orderId, 1, NewSale.CURRENCY),
                notice,
                notice);

        Measurements measured = LoadDriver.of(stack, 1)
                .flood(
                        new PreparedRequests(shop.endpoint(), notices, reply -> reply.status() == 200),
                        notices.size(),
                        AMPLE);

        assertThat(measured.counts()).isEqualTo(Map.of("UNAUTHENTICATED", 1L, "WRONG_STATE", 2L, "ACCEPTED", 1L));
        assertThat(seller.ordersPaid(saleId)).isOne();
        assertThat(mysql.column(
                        "SELECT amount FROM seckill_baseline.payments WHERE order_id = '%s'".formatted(orderId)))
                .containsExactly("19900");
        assertThat(mysql.column(
                        "SELECT body FROM seckill_baseline.event_outbox WHERE sale_id = '%s'".formatted(saleId)))
                .singleElement()
                .asString()
                .contains(orderId);
    }

    @Test
    void thePerLayerGatewayForwardsOnlyWhatItsLayersLetThrough() {
        String saleId = seller(Technique.DECR).open(STOCK);
        Instant end = Instant.now().plus(Duration.ofHours(1));
        LoadDriver forgers = new LoadDriver(new TokenSigner("some other key, of thirty-two bytes", Map.of()), 1);
        try (RedisClient redis = RedisClient.create(BaselineServer.redisUrl(stack));
                BaselineServer gateway = BaselineServer.perLayerGateway(stack, folder)) {
            Function<LoadDriver, Set<String>> outcomes = callers -> new LoadGenerator(1, AMPLE)
                    .send(
                            new ClaimWorkload(gateway.endpoint(), Lane.REAL, saleId, callers.signIn(3)),
                            new ClosedLoopArrivals(3, AMPLE))
                    .counts()
                    .keySet();
            assertThat(outcomes.apply(buyers)).containsExactly("SALE_NOT_FOUND");

            RedisLayers.announce(redis.connect().sync(), saleId, end, false);
            assertThat(outcomes.apply(buyers)).containsExactly("ACCEPTED");
            assertThat(outcomes.apply(forgers)).containsExactly("UNAUTHENTICATED");

            RedisLayers.announce(redis.connect().sync(), saleId, end, true);
            assertThat(outcomes.apply(buyers)).containsExactly("SOLD_OUT");
        }
        assertThat(seller(Technique.DECR).unitsStored(saleId)).isEqualTo(3);
    }

    private static Seller seller(Technique technique) {
        return new BaselineSeller(technique, shop, stack, mysql);
    }
}
