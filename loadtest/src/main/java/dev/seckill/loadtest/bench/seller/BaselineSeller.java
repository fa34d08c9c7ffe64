package dev.seckill.loadtest.bench.seller;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.baseline.Answer;
import dev.seckill.loadtest.baseline.BaselineServer;
import dev.seckill.loadtest.baseline.shop.Shop;
import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.store.MysqlConnection;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** One technique of the baseline shop. */
public record BaselineSeller(Technique technique, BaselineServer shop, LocalStack stack, MysqlConnection mysql)
        implements Seller {
    @Override
    public String name() {
        return technique.title();
    }

    @Override
    public Endpoint endpoint() {
        return shop.endpoint();
    }

    @Override
    public Processes processes() {
        return Processes.of(stack, "redis", "mysql").and("shop", shop.pid());
    }

    @Override
    public String open(int stock) {
        String saleId = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        call("PUT", "/sales/%s/%s/%d".formatted(saleId, technique, stock));
        return saleId;
    }

    @Override
    public long unitsStored(String saleId) {
        return mysql.number("SELECT COUNT(*) FROM %s WHERE sale_id = '%s'".formatted(Shop.ORDERS_TABLE, saleId));
    }

    @Override
    public String ordersTable(String saleId) {
        return Shop.ORDERS_TABLE;
    }

    @Override
    public void close(String saleId) {
        call("DELETE", "/sales/" + saleId);
    }

    private void call(String method, String path) {
        try (SeckillClient client = SeckillClient.withoutKeys(endpoint().url(), Lane.REAL)) {
            client.send(Request.raw(method, path)).expect(Answer.ACCEPTED.status());
        }
    }
}
