package dev.seckill.ordering.intake;

import static org.awaitility.Awaitility.await;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.ordering.OrderService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.FileSystemUtils;

/** The order service on a real MySQL, started once for all tests. Claims are handed to it, so it needs no Kafka. */
final class OrderServiceExtension implements BeforeAllCallback {
    private static final ExtensionContext.Namespace SHARED =
            ExtensionContext.Namespace.create(OrderServiceExtension.class);

    private Running running;

    private record Running(Path folder, LocalStack stack, ConfigurableApplicationContext service)
            implements AutoCloseable {
        @Override
        public void close() throws IOException {
            service.close();
            stack.down();
            stack.keepOnExit();
            FileSystemUtils.deleteRecursively(folder);
        }
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        running = context.getRoot().getStore(SHARED).computeIfAbsent(Running.class, key -> start(), Running.class);
    }

    <T> T part(Class<T> type) {
        return running.service().getBean(type);
    }

    /** A new sale in epoch 1. */
    SaleFixture saleOf(int stock) {
        var sale = new SaleFixture(this, new SaleRef(Lane.REAL, SaleIds.next(), new Shard(1, 11), 8));
        sale.put(1, stock, true);
        sale.enterNewEpoch();
        return sale;
    }

    private static Running start() {
        Path folder = newFolder();
        LocalStack stack = LocalStack.create(folder, StackOptions.onFreePorts()).downOnExit();
        stack.start("mysql");
        String[] arguments = Stream.of(
                        stack.serviceSettings("order-1"),
                        stack.secrets().variables(),
                        Map.of("spring.main.web-application-type", "none", "logging.level.root", "error"))
                .flatMap(settings -> settings.entrySet().stream())
                .map(setting -> "--" + setting.getKey() + "=" + setting.getValue())
                .toArray(String[]::new);
        ConfigurableApplicationContext service = SpringApplication.run(OrderService.class, arguments);
        LedgerApi ledger = service.getBean(LedgerApi.class);
        await().atMost(Duration.ofMinutes(2)).until(() -> !ledger.databasesUp().contains(false));
        return new Running(folder, stack, service);
    }

    private static Path newFolder() {
        try {
            return Files.createTempDirectory("seckill-ledger");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
