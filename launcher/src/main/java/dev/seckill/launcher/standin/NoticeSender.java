package dev.seckill.launcher.standin;

import dev.seckill.launcher.process.Loopback;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Sends notices, and repeats each until it is acknowledged. The waits are seconds, where a real provider's are minutes and hours. */
final class NoticeSender {

    private static final int TRIES = 8;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** The notice is signed anew for each try, since a signature is good only for minutes. */
    void send(Supplier<Notice> notice, Predicate<HttpResponse<String>> isAcknowledged) {
        Thread.startVirtualThread(() -> {
            try {
                for (int tries = 0; tries < TRIES && !deliver(notice.get(), isAcknowledged); tries++) {
                    Thread.sleep(Duration.ofSeconds(1L << tries));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private boolean deliver(Notice notice, Predicate<HttpResponse<String>> isAcknowledged) throws InterruptedException {
        URI url = URI.create(notice.url());
        if (!Set.of(Loopback.HOST, "localhost").contains(url.getHost())) {
            System.err.println("A stand-in sends notices only to this machine, and so not to " + url);
            return true;
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .timeout(Duration.ofSeconds(5))
                .POST(HttpRequest.BodyPublishers.ofString(notice.body()));
        notice.headers().forEach(request::header);
        try {
            return isAcknowledged.test(http.send(request.build(), HttpResponse.BodyHandlers.ofString()));
        } catch (IOException e) {
            return false;
        }
    }
}
