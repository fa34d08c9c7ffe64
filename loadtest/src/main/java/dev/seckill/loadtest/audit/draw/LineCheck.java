package dev.seckill.loadtest.audit.draw;

import dev.seckill.launcher.LauncherException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Checks the CSV export of a draw's line against the order that follows from the draw's seed. */
public final class LineCheck {
    private static final int FAULTS_SHOWN = 20;
    private static final List<String> COLUMNS = List.of("place", "buyerId", "inDraw", "quantity", "status");
    private static final List<String> STATUSES = List.of("WON", "WAITING", "LEFT", "PASSED_OVER");

    private final Seed seed;
    private final List<String> faults = new ArrayList<>();
    private final Map<String, Long> statuses = new TreeMap<>();
    private final Map<String, Long> erased = new TreeMap<>();
    private long places;
    private long inDraw;
    private String lastLot = "";
    private int leastWanted = Integer.MAX_VALUE;
    private long placeOfLeast;

    /** The totals of the line, and the first few faults that were found in it. */
    public record Findings(
            long inDraw, long behindIt, Map<String, Long> statuses, Map<String, Long> erased, List<String> faults) {}

    private LineCheck(Seed seed) {
        this.seed = seed;
    }

    public static Findings of(Reader export, Seed seed) throws IOException {
        var text = new BufferedReader(export);
        text.mark(1);
        if (text.read() != '\uFEFF') {
            text.reset();
        }
        var check = new LineCheck(seed);
        try (CSVParser rows = CSVFormat.RFC4180
                .builder()
                .setHeader()
                .setAllowMissingColumnNames(true)
                .setIgnoreEmptyLines(true)
                .get()
                .parse(text)) {
            if (!rows.getHeaderNames().containsAll(COLUMNS)) {
                throw new LauncherException(
                        "The file needs the columns " + COLUMNS + ". Use line.csv as it was exported.");
            }
            rows.forEach(check::take);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return new Findings(check.inDraw, check.places - check.inDraw, check.statuses, check.erased, check.faults);
    }

    private void take(CSVRecord row) {
        places++;
        if (!row.isConsistent()
                || !row.get("quantity").matches("[0-9]{1,3}")
                || !row.get("inDraw").matches("true|false")
                || !STATUSES.contains(row.get("status"))) {
            throw new LauncherException(
                    "Row %d is not as an export writes it. Do not save the file from a spreadsheet.".formatted(places));
        }
        require(row.get("place").equals(Long.toString(places)), "has another number, so a row is missing or has moved");
        if (row.get("inDraw").equals("true")) {
            // The export puts an apostrophe before an id that a spreadsheet could read as a number or a formula.
            String erasedLot = row.isMapped("erasedLot") ? row.get("erasedLot").replaceFirst("^'", "") : "";
            String lot = erasedLot.isEmpty() ? seed.lotOf(row.get("buyerId").replaceFirst("^'", "")) : erasedLot;
            if (!erasedLot.isEmpty()) {
                require(
                        erasedLot.matches("[0-9a-f]{64}") && row.get("buyerId").startsWith("erased-"),
                        "gives its own lot, and is not an erased buyer's");
                erased.merge(row.get("status"), 1L, Long::sum);
            }
            require(++inDraw == places, "was in the draw, but stands behind a later entry");
            require(lot.compareTo(lastLot) > 0, "does not follow the place before it by the seed");
            lastLot = lot;
        }
        int quantity = Integer.parseInt(row.get("quantity"));
        String status = row.get("status");
        statuses.merge(status, 1L, Long::sum);
        require(
                !status.equals("WON") || quantity < leastWanted,
                "has won, while place " + placeOfLeast + " waits and wants no more");
        if (status.equals("WAITING") && quantity < leastWanted) {
            leastWanted = quantity;
            placeOfLeast = places;
        }
    }

    private void require(boolean holds, String complaint) {
        if (!holds && faults.size() < FAULTS_SHOWN) {
            faults.add("Place " + places + " " + complaint + ".");
        }
    }
}
