package dev.seckill.loadtest.bench.seller;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.baseline.Answer;
import dev.seckill.loadtest.baseline.BaselineServer;
import dev.seckill.loadtest.baseline.shop.Shop;
import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.bench.probe.Mysql;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.load.generator.Endpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** One technique of the baseline shop. */
public record BaselineSeller(Technique technique, BaselineServer shop, LocalStack stack, Mysql mysql)
        implements Seller {
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(30);

    @Override
    public String name() {
        return technique.title();
    }

    @Override
    public Endpoint endpoint() {
        return shop.endpoint();
    }

    @Override
    public Processes processes() {
        return Processes.of(stack, "redis", "mysql").and("shop", shop.pid());
    }

    @Override
    public String open(int stock) {
        String saleId = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        call("PUT", "/sales/%s/%s/%d".formatted(saleId, technique, stock));
        return saleId;
    }

    @Override
    public long unitsStored(String saleId) {
        return mysql.number("SELECT COUNT(*) FROM %s WHERE sale_id = '%s'".formatted(Shop.ORDERS_TABLE, saleId));
    }

    @Override
    public void close(String saleId) {
        call("DELETE", "/sales/" + saleId);
    }

    private void call(String method, String path) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(endpoint() + path))
                .timeout(CALL_TIMEOUT)
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            int status =
                    http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
            if (status != Answer.ACCEPTED.status()) {
                throw new LauncherException(
                        "The baseline shop answered %s %s with a %d.".formatted(method, path, status));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw LauncherException.interrupted(e);
        }
    }
}
