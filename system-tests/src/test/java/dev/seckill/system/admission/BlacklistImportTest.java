package dev.seckill.system.admission;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.promptly;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the shadow lane, because the samples ban a network that other tests buy from. */
class BlacklistImportTest extends AbstractSingleInstanceTest {
    private static final String HEADER = "type,value,reason,expiresAt\n";
    private static final List<String> SAMPLED = List.of(
            "BUYER u-1001 黄牛",
            "BUYER 007 script, repeated",
            "IP 198.51.100.7 flood",
            "IP 203.0.113.0/24 proxy farm",
            "IP 2001:db8:5::/48 proxy farm");

    private Operator tester;

    @BeforeEach
    @AfterAll
    void liftEveryBan() {
        tester = client.shadow().operator();
        tester.blacklist()
                .forEach(ban -> tester.liftBan(ban.path("id").asString()).expect(204));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "clean.csv",
                "excel-chinese.csv",
                "excel-unicode-text.txt",
                "excel-utf8.csv",
                "semicolons.csv",
                "typed.csv"
            })
    void aFileIsReadAsPeopleSaveItAndASecondTimeAddsNothing(String name) throws Exception {
        assertThat(upload(sample(name)).expect(200).number("added")).isEqualTo(5);
        assertThat(upload(sample(name)).expect(200).number("added")).isZero();

        assertThat(entries()).containsExactlyInAnyOrderElementsOf(SAMPLED);
    }

    @ParameterizedTest
    @CsvSource({"bad-rounded-id.csv, rounded", "bad-address.csv, IP address"})
    void aFileWithABadLineIsRefusedWhole(String name, String cause) throws Exception {
        Reply refusal = upload(sample(name)).expect(400);

        assertThat(refusal.text("detail")).contains("line 7", cause);
        assertThat(entries()).isEmpty();
    }

    @Test
    void everyBadLineIsListedByItsPlaceInTheFile() throws Exception {
        Reply refusal = upload(
                HEADER + "BUYER,ann,\"two\nlines\",\nUSER,bob,,\n\nBUYER,,,\nBUYER,cat,,tomorrow\nBUYER,\"open\n");

        assertThat(refusal.expect(400).json().path("lines"))
                .extracting(bad -> bad.path("line").asInt())
                .containsExactly(4, 6, 7, 8);
        assertThat(entries()).isEmpty();
    }

    @Test
    void importedBansHoldUntilTheyExpireOrAreLifted() throws Exception {
        Sale sale = Sale.open(client.shadow(), NewSale.withStock(1_000));
        upload(HEADER + "BUYER,for-ever,,\nBUYER,for-now,," + Instant.now().plusSeconds(4) + "\n")
                .expect(200);
        assertThat(upload(HEADER + "BUYER,for-ever,," + Instant.now().plusSeconds(1))
                        .number("unchanged"))
                .isEqualTo(1);
        Function<String, Reply> claim = buyer -> sale.claim(client.shadow().buyer(buyer), 2);

        // A quantity that the sale refuses, so that a claim which gets through takes nothing.
        promptly().until(() -> claim.apply("for-now").code().equals("BLACKLISTED"));
        promptly().until(() -> claim.apply("for-now").code().equals("INVALID_REQUEST"));
        assertProblem(claim.apply("for-ever"), 403, "BLACKLISTED");

        liftEveryBan();
        promptly().until(() -> claim.apply("for-ever").code().equals("INVALID_REQUEST"));
    }

    @Test
    void aBansEndKeepsItsMilliseconds() throws Exception {
        String end = "2099-06-18T12:00:00.789Z";

        upload(HEADER + "BUYER,imported,," + end).expect(200);
        tester.send(Request.post("/admin/blacklist").json(Map.of("type", "BUYER", "value", "typed", "expiresAt", end)))
                .expect(201);

        assertThat(tester.blacklist())
                .extracting(ban -> ban.path("expiresAt").asString())
                .containsExactly(end, end);
    }

    @Test
    void anImportIsAnsweredOnlyWhenItsLastBanHasBeenPublished() throws Exception {
        int moreThanOnePublishedPage = 2_500;
        Instant end = Instant.now().plusSeconds(60);

        upload(IntStream.rangeClosed(1, moreThanOnePublishedPage)
                        .mapToObj(n -> "BUYER,imported-%d,,%s\n".formatted(n, end))
                        .collect(joining("", HEADER, "")))
                .expect(200);

        try (var mysql = DriverManager.getConnection(stack.catalogueServer(), "root", "");
                var sql = mysql.createStatement()) {
            boolean published =
                    redis.commands().hexists("seckill:shadow:blacklist", "BUYER:imported-" + moreThanOnePublishedPage);
            // Lifting each of these through the API would take longer than the rest of this class.
            sql.executeUpdate(
                    "UPDATE seckill_catalogue_shadow.blacklist SET lifted = TRUE WHERE value LIKE 'imported-%'");
            assertThat(published).isTrue();
        }
    }

    @Test
    void aFileOfTooManyRowsIsRefusedWithTheLimit() throws Exception {
        Reply refusal = upload(HEADER + "BUYER,a\n".repeat(1_000_001));

        assertThat(refusal.expect(413).text("detail")).contains("1000000 rows");
        assertThat(entries()).isEmpty();
    }

    @Test
    void onlyRangesInForceCountTowardsTheirLimit() throws Exception {
        // Planted below the first revision, so that no gateway of the shared stack copies them.
        String expiredRanges = IntStream.rangeClosed(1, 100_000)
                .mapToObj(n -> "('IP', '2001:db8:%x:%x::/64', '2020-01-02', '2020-01-01', FALSE, %d)"
                        .formatted(n >> 16, n & 0xffff, -n))
                .collect(joining(","));
        String table = "seckill_catalogue_shadow.blacklist";
        try (var mysql = DriverManager.getConnection(stack.catalogueServer(), "root", "");
                var sql = mysql.createStatement()) {
            sql.executeUpdate("INSERT INTO " + table
                    + " (type, value, expires_at, created_at, lifted, revision) VALUES " + expiredRanges);
            try {
                upload(HEADER + "IP,192.0.2.0/25,fits,").expect(200);

                sql.executeUpdate("UPDATE " + table + " SET expires_at = NULL WHERE revision < -1");
                upload(HEADER + "BUYER,ann,at the limit,").expect(200);
                Reply refusal = upload(HEADER + "IP,192.0.2.128/25,one too many,");
                assertThat(refusal.expect(400).text("detail")).contains("100000 CIDR ranges");
            } finally {
                sql.executeUpdate("DELETE FROM " + table + " WHERE revision < 0");
            }
        }
        assertThat(entries()).containsExactlyInAnyOrder("IP 192.0.2.0/25 fits", "BUYER ann at the limit");
    }

    private List<String> entries() {
        return tester.blacklist().stream()
                .map(ban -> Stream.of("type", "value", "reason")
                        .map(field -> ban.path(field).asString(""))
                        .collect(joining(" ")))
                .toList();
    }

    private static byte[] sample(String name) throws IOException {
        return Files.readAllBytes(Path.of("src/test/resources/blacklist-samples", name));
    }

    private Reply upload(String file) throws Exception {
        return upload(file.getBytes(UTF_8));
    }

    private Reply upload(byte[] file) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(stack.url() + "/api/v1/admin/blacklist/import"))
                .header("Authorization", "Bearer " + tester.token())
                .header("X-Pressure-Test", "true")
                .timeout(Duration.ofMinutes(1))
                .POST(HttpRequest.BodyPublishers.ofByteArray(file))
                .build();
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            HttpResponse<String> reply = http.send(request, HttpResponse.BodyHandlers.ofString());
            return new Reply(reply.statusCode(), List.of(), reply.body());
        }
    }
}
