package dev.seckill.ordering.privacy;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.seckill.common.id.SaleRef;
import dev.seckill.ordering.event.OutboxMapper;
import dev.seckill.ordering.event.delivery.FailedEvent;
import dev.seckill.ordering.shard.BatchWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Removes buyers from a sale's stored events. Call its steps in the order in which they stand here, which is that in which an event moves. */
@Component
public class EventEraser {

    private static final int BATCHES_PER_PAGE = 20;

    private final BatchWriter batchWriter;
    private final PrivacyMapper privacyMapper;
    private final OutboxMapper outboxMapper;

    EventEraser(BatchWriter batchWriter, PrivacyMapper privacyMapper, OutboxMapper outboxMapper) {
        this.batchWriter = batchWriter;
        this.privacyMapper = privacyMapper;
        this.outboxMapper = outboxMapper;
    }

    /** It takes the relay's lock, because the relay copies what it has read into the log. */
    void eraseUnsent(SaleRef sale, Predicate<String> isOrder) {
        outboxMapper.lockRelay();
        batchWriter.write(
                "UPDATE event_outbox SET body = ? WHERE id = ?",
                privacyMapper.unsentEvents(sale.id()).stream()
                        .filter(event -> !erased(event.text(), sale, isOrder).equals(event.text()))
                        .toList(),
                event -> new Object[] {erased(event.text(), sale, isOrder), event.number()});
    }

    /** Erases the next page of the log, and returns the cursor after it, or nothing at the end. */
    public Optional<Long> erasePublished(SaleRef sale, Predicate<String> isOrder, long cursor) {
        List<PrivacyMapper.Stored> page = pageAfter(sale, cursor);
        for (PrivacyMapper.Stored batch : page) {
            if (!erased(batch.text(), sale, isOrder).equals(batch.text())) {
                // Another buyer of the same batch may have been erased since it was read.
                privacyMapper
                        .lockBatch(sale.id(), batch.number())
                        .ifPresent(locked -> privacyMapper.setBatch(
                                sale.id(), batch.number(), erased(locked.text(), sale, isOrder)));
            }
        }
        return cursorAfter(page);
    }

    public void eraseFailed(SaleRef sale, List<FailedEvent> events) {
        batchWriter.write("UPDATE failed_events SET body = ? WHERE id = ?", events, event ->
                new Object[] {erased(event.body(), sale, order -> true), event.id()});
    }

    List<PrivacyMapper.Stored> pageAfter(SaleRef sale, long cursor) {
        return privacyMapper.batches(sale.id(), cursor, BATCHES_PER_PAGE);
    }

    static Optional<Long> cursorAfter(List<PrivacyMapper.Stored> page) {
        return page.size() < BATCHES_PER_PAGE
                ? Optional.empty()
                : Optional.of(page.getLast().number());
    }

    private static String erased(String lines, SaleRef sale, Predicate<String> isOrder) {
        return Splitter.on('\n')
                .splitToStream(lines)
                .map(event -> PersonalFields.erasedFromEvent(event, isOrder, sale.buckets()))
                .collect(joining("\n"));
    }
}
