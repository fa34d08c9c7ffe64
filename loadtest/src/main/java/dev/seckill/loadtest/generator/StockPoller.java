package dev.seckill.loadtest.generator;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.seckill.loadtest.generator.report.Report;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** Polls a sale's remaining units twice a second, on a thread that is separate from the generator's. */
final class StockPoller implements AutoCloseable {
    private static final long INTERVAL_MILLIS = 500;

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final List<Report.Stock> readings = new CopyOnWriteArrayList<>();
    private final long startNanos = System.nanoTime();

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until it is closed.
    StockPoller(RemoteSale sale) {
        Runnable read = () -> sale.remaining()
                .ifPresent(units -> readings.add(new Report.Stock((System.nanoTime() - startNanos) / 1e9, units)));
        thread.scheduleWithFixedDelay(read, 0, INTERVAL_MILLIS, MILLISECONDS);
    }

    List<Report.Stock> readings() {
        return List.copyOf(readings);
    }

    String latest() {
        return readings.isEmpty() ? "?" : "%,d".formatted(readings.getLast().remaining());
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
