package dev.seckill.launcher.stack;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A stack's keys, kept as {@code NAME=value} lines. */
public final class Secrets {

    private static final String JWT = "SECKILL_JWT_SECRET";
    private static final String ADMIN = "SECKILL_ADMIN_SECRET";
    private static final String PRESSURE_TEST = "SECKILL_PRESSURE_TEST_SECRET";
    private static final String INTERNAL = "SECKILL_INTERNAL_SECRET";
    private static final String WEBHOOK = "SECKILL_WEBHOOK_SECRET";

    private static final String EVENTS = "SECKILL_EVENTS_SECRET";
    private static final int KEY_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Map<String, String> variables;
    private final UnaryOperator<String> complaintIfMissing;

    public Secrets(Path file) {
        this(new LinkedHashMap<>(), name -> "%s has no %s. Run ./seckill up to add one.".formatted(file, name));
        TextFiles.read(file)
                .orElse("")
                .lines()
                .filter(line -> line.matches("\\w+=.*"))
                .map(line -> line.split("=", 2))
                .forEach(nameAndValue -> variables.put(nameAndValue[0], nameAndValue[1]));
    }

    private Secrets(Map<String, String> variables, UnaryOperator<String> complaintIfMissing) {
        this.variables = variables;
        this.complaintIfMissing = complaintIfMissing;
    }

    public static Secrets in(Map<String, String> environment) {
        return new Secrets(environment, name -> name + " is not set.");
    }

    /** Adds a random value for each key that the file lacks, and keeps its existing lines. */
    static void generateMissing(Path file) throws IOException {
        Map<String, String> fresh = new LinkedHashMap<>();
        List.of(JWT, ADMIN, PRESSURE_TEST, INTERNAL)
                .forEach(name -> fresh.put(name, HexFormat.of().formatHex(randomKey())));
        List.of(WEBHOOK, EVENTS)
                .forEach(name -> fresh.put(name, "whsec_" + Base64.getEncoder().encodeToString(randomKey())));
        fresh.keySet().removeAll(new Secrets(file).variables.keySet());

        StringBuilder text = new StringBuilder();
        TextFiles.read(file)
                .orElse("")
                .lines()
                .forEach(line -> text.append(line).append('\n'));
        fresh.forEach(
                (name, value) -> text.append(name).append('=').append(value).append('\n'));
        TextFiles.writePrivately(file, text.toString());
    }

    public String jwt() {
        return get(JWT);
    }

    public String admin() {
        return get(ADMIN);
    }

    public String pressureTest() {
        return get(PRESSURE_TEST);
    }

    public String internal() {
        return get(INTERNAL);
    }

    public String webhook() {
        return get(WEBHOOK);
    }

    public String events() {
        return get(EVENTS);
    }

    /** Returns the keys by the names of the environment variables that the services read. */
    public Map<String, String> variables() {
        return Collections.unmodifiableMap(variables);
    }

    private String get(String name) {
        String value = variables.get(name);
        if (value == null) {
            throw new LauncherException(complaintIfMissing.apply(name));
        }
        return value;
    }

    private static byte[] randomKey() {
        byte[] key = new byte[KEY_BYTES];
        RANDOM.nextBytes(key);
        return key;
    }
}
