package dev.seckill.system.upgrade;

import static dev.seckill.system.support.Checks.eventually;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.system.support.FakeEventReceiver;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the latest release and writes its fixture. Its name keeps it out of a run that does not ask for it. */
@Tag("integration")
class RecordFixture {
    private final FakeEventReceiver warehouse = new FakeEventReceiver();

    private Checkout released;
    private StackFolder folder;
    private LocalStack stack;
    private SeckillClient client;
    private SampleShop shop;

    @Test
    void record() throws Exception {
        Release release = Release.latest();
        released = release.build();
        for (Pin pin : Pin.values()) {
            Files.write(release.file(pin.fileName()), pin.linesOf(released));
        }
        try (var opened = new StackFolder("record-fixture")) {
            folder = opened;
            run("up", "--port=" + StackOptions.onFreePorts().port(), "--set=seckill.events.url=" + warehouse.url());
            stack = LocalStack.open(folder.path());
            try (var connected = SeckillClient.of(stack)) {
                client = connected;
                shop = new SampleShop(stack, client);
                shop.fill();
                Files.write(release.file(Metrics.FILE_NAME), Metrics.namesAndLabels(stack, client));
                leaveWorkInEveryQueue();
                recordReplies(release);
            }
            saveStores(release);
        }
    }

    /** Ends with Kafka stopped, which keeps everything where it is while the services answer. */
    private void leaveWorkInEveryQueue() throws SQLException {
        Sale queued = shop.open(SampleShop.lasting("queued", NewSale.withStock(4)));
        Sale freed = shop.open(SampleShop.lasting("freed", NewSale.withStock(2)));
        String first = shop.order(queued, "first");
        String eventInKafka = shop.order(freed, "event-in-kafka");
        String eventInMysql = shop.order(freed, "event-in-mysql");
        eventually()
                .until(() -> warehouse.deliveries().stream()
                        .anyMatch(sent -> sent.text("type").equals("sale.closed")));
        Backlog.awaitEmpty(client);
        warehouse.setBroken(true);

        try (Connection mysql = MysqlDump.connect(stack);
                Statement sql = mysql.createStatement()) {
            // The order service cannot write the sale's claims while its row is locked.
            mysql.setAutoCommit(false);
            sql.execute("SELECT id FROM seckill_orders_%d_real.ledger_sales WHERE id = '%s' FOR UPDATE"
                    .formatted(Sale.databaseOf(first), queued.id()));
            shop.claim(queued, "claim-in-kafka");
            eventually().until(() -> Backlog.of(client, "claims") == 1 && Backlog.of(client, "outbox") == 0);
            run("stop", "kafka");
            shop.claim(queued, "claim-in-redis");
            run("stop", "seckill-1");

            run("start", "kafka");
            shop.cancel(eventInKafka, "event-in-kafka");
            eventually()
                    .until(() ->
                            warehouse.deliveries().getLast().text("orderId").equals(eventInKafka));
            run("stop", "kafka");
            shop.cancel(eventInMysql, "event-in-mysql");
            stack.kill("order-1");
        }
        run("start", "order-1", "seckill-1");
        // The reconciler frees these units without their events. Until it has, the replies are not stable.
        eventually().until(() -> client.sale(freed.id()).number("remaining") == 2);
    }

    /** The repeats are sent first and listed last, so that a trace of theirs cannot change what a read shows. */
    private void recordReplies(Release release) throws IOException {
        List<Exchange> repeats = send(shop.repeats());
        List<Exchange> reads = send(shop.reads());
        assertThat(reads)
                .map(read -> read.reply().path("status").asString(""))
                .contains("QUEUED", "PENDING_PAYMENT", "PAID", "REDEEMED", "REFUNDING", "REFUNDED")
                .contains("CANCELLED", "EXPIRED", "REJECTED", "WAITING", "WON");
        JsonLines.write(
                release.file("replies.jsonl"),
                Stream.concat(reads.stream(), repeats.stream()).toList());
    }

    private List<Exchange> send(List<StoredRequest> requests) {
        return requests.stream()
                .distinct()
                .map(request -> Exchange.of(request, client))
                .toList();
    }

    private void saveStores(Release release) throws Exception {
        stack.kill("gateway-1", "seckill-1", "order-1");
        run("start", "kafka");
        MysqlDump.save(stack, release.file("mysql.sql"));
        RedisDump.save(stack, release.file("redis.jsonl"));
        KafkaDump.save(stack, release.file("kafka"));
        for (String name : List.of("stack.json", "secrets.env")) {
            Files.copy(folder.path().resolve(name), release.file(name), REPLACE_EXISTING);
        }
    }

    private void run(String... arguments) {
        folder.run(released, arguments);
    }
}
