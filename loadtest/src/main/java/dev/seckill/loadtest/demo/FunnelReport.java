package dev.seckill.loadtest.demo;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** Prints how many claims reached and were refused by each layer, as the gateways counted them. */
record FunnelReport(JsonNode counts) {

    private static final int BAR_WIDTH = 20;
    private static final String ROW = "%-12s %9s  %-" + BAR_WIDTH + "s %9s  %s";

    private static final List<Layer> LAYERS = List.of(
            new Layer("1 Activity", List.of("NOT_STARTED", "PAUSED", "ENDED")),
            new Layer("2 Address", List.of("IP_LIMITED")),
            new Layer(
                    "3 Buyer",
                    List.of(
                            "SOLD_OUT",
                            "ALREADY_PURCHASED",
                            "UNAUTHENTICATED",
                            "FORBIDDEN",
                            "NO_KEY",
                            "ENTRY_REQUIRED",
                            "CHALLENGE_REQUIRED",
                            "NO_LINE")),
            new Layer("4 Blacklist", List.of("BLACKLISTED")),
            new Layer("5 Rate", List.of("RATE_LIMITED", "UNAVAILABLE")),
            new Layer("  Stock", List.of("REFUSED", "INVALID", "FAILED")));

    private record Layer(String title, List<String> refusals) {}

    void print(DemoPrinter printer) {
        printer.heading("The funnel, as the gateway counted it");
        printer.columnTitles(ROW, "Layer", "Reached", "", "Refused", "Why");
        long reached = counts.required("requests").asLong();
        for (Layer layer : LAYERS) {
            long refused = layer.refusals().stream().mapToLong(this::count).sum();
            printer.line(ROW, layer.title(), number(reached), bar(reached), number(refused), reasons(layer));
            reached -= refused;
        }
        printer.line(ROW, "  Accepted", number(count("ACCEPTED")), bar(count("ACCEPTED")), "", "");
    }

    private String reasons(Layer layer) {
        List<String> seen =
                layer.refusals().stream().filter(outcome -> count(outcome) > 0).toList();
        return seen.stream()
                .map(outcome -> inWords(outcome) + (seen.size() > 1 ? " " + number(count(outcome)) : ""))
                .collect(joining(", "));
    }

    private static String inWords(String outcome) {
        return switch (outcome) {
            case "IP_LIMITED" -> "too fast from one address";
            case "ALREADY_PURCHASED" -> "repeat";
            case "RATE_LIMITED" -> "over the sale's rate";
            case "REFUSED" -> "sold out or a repeat, by Redis";
            default -> outcome.toLowerCase(Locale.ROOT).replace('_', ' ');
        };
    }

    private long count(String outcome) {
        return counts.required("outcomes").path(outcome).asLong(0);
    }

    private String bar(long requests) {
        int blocks = (int) Math.round((double) BAR_WIDTH
                * requests
                / Math.max(1, counts.required("requests").asLong()));
        return blocks == 0 ? "▏" : "█".repeat(blocks);
    }

    private static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }
}
