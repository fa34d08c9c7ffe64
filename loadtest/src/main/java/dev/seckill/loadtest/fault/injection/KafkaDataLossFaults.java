package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.stack.LocalStack;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Faults in which Kafka loses all its data while it holds events that the shop has not received. */
public final class KafkaDataLossFaults {
    private static final int EVENTS_UNDELIVERED = 20;

    private static final String UNDELIVERED = """
            SELECT COALESCE(SUM(events), 0) FROM undelivered_batches JOIN event_batches USING (sale_id, number)
            WHERE sale_id = ? AND number > ?""";

    private static final String NEWEST_BATCH = "SELECT COALESCE(MAX(number), 0) FROM event_batches WHERE sale_id = ?";

    private KafkaDataLossFaults() {}

    /** The named services are killed together with Kafka, so that they cannot deliver what they have already read. */
    public static Fault wipeAndKill(String... services) {
        String[] victims =
                Stream.concat(Stream.of("kafka"), Stream.of(services)).toArray(String[]::new);
        return context -> {
            LocalStack stack = context.stack();
            context.receiver().hold();
            // The shop may have taken the earlier batches already, although the ledger does not say so yet.
            long earlier = number(context, NEWEST_BATCH, context.sale().id());
            LongSupplier undelivered =
                    () -> number(context, UNDELIVERED, context.sale().id(), earlier);
            FaultContext.waitUntil(
                    "events were waiting for the shop", () -> undelivered.getAsLong() >= EVENTS_UNDELIVERED);
            stack.kill(victims);
            long waiting = undelivered.getAsLong();
            Folders.deleteIfExists(stack.dataFolder("kafka"));
            stack.start(victims);
            context.receiver().answerAfter(Duration.ZERO);
            FaultContext.require(waiting > 0, "the shop had received every event");
            return InjectedFault.overNow(
                    "Kafka's folder was deleted with %d events that the shop had not taken", waiting);
        };
    }

    private static long number(FaultContext context, String query, Object... parameters) {
        return context.databases()
                .inShardOf(
                        context.sale(),
                        mysql -> mysql.sql(query)
                                .params(parameters)
                                .query(Long.class)
                                .single());
    }
}
