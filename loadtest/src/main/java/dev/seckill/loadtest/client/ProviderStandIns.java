package dev.seckill.loadtest.client;

import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.standin.Fault;
import dev.seckill.launcher.standin.Notice;
import dev.seckill.launcher.standin.Trade;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Acts as the buyer, the bank and the provider's dashboard at a local stack's stand-ins for the payment providers. */
public record ProviderStandIns(LocalStack stack, SeckillClient client) {

    public static final List<String> PROVIDERS = List.of("alipay", "stripe", "wechat");

    /** The request with which a buyer starts a payment that the provider is called for. */
    public static Request start(String orderId, String provider) {
        return Request.post("/orders/" + orderId + "/payments")
                .json(
                        provider.equals("alipay")
                                ? Map.of("provider", provider, "channel", "qr")
                                : Map.of("provider", provider));
    }

    /** Replaces the provider's faults for the payments of one sale. */
    public void setFaults(String provider, String saleId, Fault... faults) {
        control("faults?provider=%s&match=%s&faults=%s"
                        .formatted(
                                provider,
                                saleId,
                                Stream.of(faults).map(Fault::name).collect(joining(","))))
                .expect(200);
    }

    /** Opens the cashier's page without paying. */
    public void scan(String attemptId) {
        client.at(stack.standInsUrl())
                .send(Request.raw("GET", "/cashier/" + attemptId))
                .expect(200);
    }

    public Reply pay(String attemptId) {
        return control("pay?attemptId=" + attemptId);
    }

    public void refundInDashboard(String attemptId, long amount) {
        control("refund?attemptId=" + attemptId + "&amount=" + amount).expect(200);
    }

    public void settleLastRefund(String attemptId, Trade.RefundStatus status) {
        control("settle?attemptId=" + attemptId + "&status=" + status).expect(200);
    }

    public void dispute(String attemptId, String status) {
        control("dispute?attemptId=" + attemptId + "&status=" + status).expect(200);
    }

    public Trade trade(String attemptId) {
        return JsonMapper.shared()
                .readValue(control("trade?attemptId=" + attemptId).expect(200).body(), Trade.class);
    }

    public List<Trade> trades(String provider, String saleId) {
        return List.of(JsonMapper.shared()
                .readValue(
                        control("trades?provider=" + provider + "&match=" + saleId)
                                .expect(200)
                                .body(),
                        Trade[].class));
    }

    /** Returns the payment's notices so far, oldest first, as requests to the gateway. */
    public List<Request> notices(String attemptId) {
        return Stream.of(JsonMapper.shared()
                        .readValue(
                                control("notices?attemptId=" + attemptId)
                                        .expect(200)
                                        .body(),
                                Notice[].class))
                .map(notice -> new Request(
                        "POST",
                        URI.create(notice.url()).getPath(),
                        List.copyOf(notice.headers().entrySet()),
                        notice.body()))
                .toList();
    }

    /** Downloads the provider's statement of one sale, uploads it unchanged, and returns the differences in that sale. */
    public List<JsonNode> differencesFromStatement(String provider, String saleId) {
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            byte[] statement = http.send(
                            HttpRequest.newBuilder(URI.create(stack.standInsUrl() + "/control/statement?provider="
                                            + provider + "&match=" + saleId))
                                    .build(),
                            HttpResponse.BodyHandlers.ofByteArray())
                    .body();
            HttpResponse<String> reply = http.send(
                    HttpRequest.newBuilder(
                                    URI.create(stack.url() + Request.API + "/admin/statements?provider=" + provider))
                            .header(
                                    "Authorization",
                                    "Bearer " + client.operator().token())
                            .POST(HttpRequest.BodyPublishers.ofByteArray(statement))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            JsonNode report = new Reply(reply.statusCode(), List.of(), reply.body())
                    .expect(200)
                    .json();
            return Stream.of("onlyThere", "onlyHere", "onTwoOrders", "otherAmount")
                    .flatMap(kind -> report.required(kind).valueStream())
                    .filter(row -> !row.hasNonNull("orderId")
                            || row.path("orderId").asString().contains(saleId))
                    .toList();
        } catch (IOException e) {
            throw new CallFailedException("The statement could not be compared", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CallFailedException("The statement could not be compared", e);
        }
    }

    private Reply control(String action) {
        return client.at(stack.standInsUrl()).send(Request.raw("POST", "/control/" + action));
    }
}
