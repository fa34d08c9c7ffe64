package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.store.MysqlConnection;
import io.netty.util.NetUtil;
import java.time.Duration;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** Fills the blacklist by SQL, half with buyers and half with addresses. The services load the new revisions. */
final class BlacklistSeeder {
    private static final int ROWS_PER_STATEMENT = 10_000;
    private static final Duration IN_FORCE_WITHIN = Duration.ofMinutes(3);

    private final SeckillSeller seckill;
    private int size;

    BlacklistSeeder(SeckillSeller seckill) {
        this.seckill = seckill;
    }

    /** Returns when the gateway refuses the newest of the addresses. */
    void growTo(int wanted) {
        while (size < wanted) {
            int next = Math.min(size + ROWS_PER_STATEMENT, wanted);
            insert(size, next);
            size = next;
        }
        String saleId = seckill.open(10_000);
        String newest = address((size - 1) / 2);
        BooleanSupplier refused = () -> seckill.client()
                .buyer(UUID.randomUUID().toString())
                .from(newest)
                .claim(saleId)
                .code()
                .equals("BLACKLISTED");
        Await.require(IN_FORCE_WITHIN, "a blacklist of %,d entries was in force".formatted(size), refused);
        seckill.close(saleId);
    }

    private void insert(int from, int to) {
        MysqlConnection mysql = seckill.mysql();
        mysql.execute("START TRANSACTION");
        long revision = mysql.number(
                "SELECT revision FROM %s.blacklist_revision FOR UPDATE".formatted(SeckillSeller.CATALOGUE));
        StringJoiner rows = new StringJoiner(",");
        for (int entry = from; entry < to; entry++) {
            String ban = entry % 2 == 0 ? "'IP','" + address(entry / 2) + "'" : "'BUYER','banned-" + entry + "'";
            rows.add("(" + ban + ",UTC_TIMESTAMP(3),FALSE," + ++revision + ")");
        }
        mysql.execute("INSERT INTO %s.blacklist (type, value, created_at, lifted, revision) VALUES %s"
                .formatted(SeckillSeller.CATALOGUE, rows));
        mysql.execute("UPDATE %s.blacklist_revision SET revision = %d".formatted(SeckillSeller.CATALOGUE, revision));
        mysql.execute("COMMIT");
    }

    /** Returns an address in 172.16.0.0/12, which no simulated buyer uses. */
    private static String address(int number) {
        return NetUtil.intToIpAddress((172 << 24) + (16 << 16) + number);
    }
}
