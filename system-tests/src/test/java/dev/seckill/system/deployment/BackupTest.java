package dev.seckill.system.deployment;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Traffic.answered;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Shell;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BackupTest extends OnTheComposeFile {
    private static final List<String> SERVERS = List.of("mysql-2", "mysql");

    @Test
    void aBackupOnNewServersWithAnEmptyRedisHasEveryOrderAndTheRightStock() throws IOException {
        believeAddresses();
        Buyer payer = inside.buyer("买家 😀'\\");
        Buyer banned = inside.buyer("banned-before-the-backup");
        Collection<Sale> sales = aSaleInEachDatabase();
        Map<Sale, Payment> payments = new HashMap<>();
        for (Sale sale : sales) {
            payments.put(sale, Payment.of(sale.order(payer, 2), 2 * NewSale.PRICE));
            answered(() -> inside.payments().report(payments.get(sale))).expect(200);
            Buyer fickle = sale.newBuyer();
            fickle.cancel(sale.order(fickle)).expect(200);
            inside.operator().adjustStock(sale.id(), 1, "one more").expect(200);
            sale.awaitBooks(3, 1, 2);
        }
        inside.operator().banBuyer(banned.id()).expect(201);
        Map<Sale, List<JsonNode>> orders = sales.stream().collect(toMap(sale -> sale, this::ordersOf));

        List<String> backups = SERVERS.stream()
                .map(server -> deployment.mysqlScript("backup", server).output())
                .toList();
        deployment.kill(Deployment.SERVICES);
        deployment.destroy(List.of("mysql", "mysql-2", "redis"));
        deployment.start(Deployment.STORES);
        for (int server = 0; server < SERVERS.size(); server++) {
            Shell.Result restore =
                    deployment.mysqlScript("restore", SERVERS.get(server)).run(backups.get(server));
            assertThat(restore.status()).as("%s", restore).isZero();
        }
        deployment.start(Deployment.SERVICES);
        awaitHealth();

        for (Sale sale : sales) {
            sale.known().awaitBooks(3, 1, 2);
            assertThat(ordersOf(sale)).hasSize(3).isEqualTo(orders.get(sale));
            assertThat(sale.claim(payer).orderId()).isEqualTo(payments.get(sale).orderId());
            assertThat(answered(() -> inside.payments().report(payments.get(sale)))
                            .text("outcome"))
                    .isEqualTo("DUPLICATE");
            assertProblem(sale.claim(banned), 403, "BLACKLISTED");
            assertThat(sale.buyTheRest()).isEqualTo(3);
            sale.awaitBooks(0, 4, 2);
        }
    }

    @Test
    void aBackupThatWasCutShortChangesNothing() {
        Sale sale = Sale.open(inside, NewSale.withStock(1));
        String backup = deployment.mysqlScript("backup", "mysql").output();

        Shell.Result restore =
                deployment.mysqlScript("restore", "mysql").run(backup.substring(0, backup.indexOf("CREATE TABLE")));

        assertThat(restore.status()).isOne();
        assertThat(restore.err()).contains("not a whole backup");
        inside.operator().sale(sale.id()).expect(200);
    }

    /** Each has 5 units, of which one is in an unpaid order. */
    private Collection<Sale> aSaleInEachDatabase() {
        Map<Integer, Sale> byDatabase = new HashMap<>();
        for (int product = 0; byDatabase.size() < SERVERS.size(); product++) {
            assertThat(product).isLessThan(20);
            Sale sale =
                    Sale.open(inside, NewSale.withStock(5).maxQuantity(2).with("productId", "backed-up-" + product));
            byDatabase.putIfAbsent(Sale.databaseOf(sale.order(sale.newBuyer())), sale);
        }
        return byDatabase.values();
    }

    private List<JsonNode> ordersOf(Sale sale) {
        return inside.operator().orders(sale.id());
    }
}
