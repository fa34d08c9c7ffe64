package dev.seckill.launcher.standin;

import dev.seckill.launcher.files.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** All the stand-ins' trades. Each change is appended to a file, so that a stack's payments can still be refunded after a restart. */
final class TradeBook {

    private final Path file;
    private final Map<String, Trade> byId = new LinkedHashMap<>();
    private final Map<String, String> idsByProviderId = new HashMap<>();

    TradeBook(Path file) {
        this.file = file;
        // A last line that a kill has cut short was never answered for, so it is left out.
        TextFiles.read(file)
                .orElse("")
                .lines()
                .filter(line -> line.endsWith(";"))
                .forEach(line ->
                        index(JsonMapper.shared().readValue(line.substring(0, line.length() - 1), Trade.class)));
    }

    Trade save(Trade trade) {
        try {
            Files.writeString(
                    file,
                    "\n" + JsonMapper.shared().writeValueAsString(trade) + ";",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        index(trade);
        return trade;
    }

    /** Finds a trade by its own number or payment id, or by the id or key of one of its refunds. */
    Optional<Trade> find(String anyId) {
        return Optional.ofNullable(byId.get(idsByProviderId.getOrDefault(anyId, anyId)));
    }

    Stream<Trade> of(String provider) {
        return byId.values().stream().filter(trade -> trade.terms().provider().equals(provider));
    }

    private void index(Trade trade) {
        byId.put(trade.id(), trade);
        idsByProviderId.put(trade.paymentId(), trade.id());
        for (Trade.Refund refund : trade.refunds()) {
            idsByProviderId.put(refund.id(), trade.id());
            idsByProviderId.put(refund.key(), trade.id());
        }
    }
}
