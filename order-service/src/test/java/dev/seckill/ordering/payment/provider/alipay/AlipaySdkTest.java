package dev.seckill.ordering.payment.provider.alipay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alipay.api.AlipayApiException;
import com.alipay.api.DefaultAlipayClient;
import com.alipay.api.internal.util.AlipaySignature;
import com.alipay.api.request.AlipayTradePrecreateRequest;
import com.alipay.api.request.AlipayTradeQueryRequest;
import com.alipay.api.request.AlipayTradeRefundRequest;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.seckill.common.json.Json;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.launcher.standin.StandInKeys;
import dev.seckill.launcher.standin.StandInServer;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.JsonNode;

/** Checks the thin client and the stand-in against Alipay's own SDK, so that the two cannot share a mistake. */
class AlipaySdkTest {

    private static final StandInKeys KEYS = StandInKeys.generate();
    private static final Map<String, String> SETTINGS =
            KEYS.settingsByProvider().get("alipay");
    private static final String SUBJECT = "手机 \"Pro\" 100% a+b/c&d=e";

    private StandInServer standIn;
    private AlipayClient client;

    @BeforeEach
    void start(@TempDir Path dir) throws IOException {
        standIn = new StandInServer(StackOptions.onFreePorts().port(), "", KEYS, dir.resolve("trades.jsonl"));
        var settings = new AlipayProperties(
                standIn.url() + "/alipay/gateway.do",
                SETTINGS.get("app-id"),
                SETTINGS.get("seller-id"),
                SETTINGS.get("private-key"),
                SETTINGS.get("public-key"),
                50);
        client = new AlipayClient(settings, standIn.url() + "/notify", Duration.ofSeconds(9), Clock.systemUTC());
        control("faults?provider=alipay&faults=NO_NOTICES");
    }

    @AfterEach
    void stop() {
        standIn.close();
    }

    @Test
    void theClientSignsARequestExactlyAsTheSdkDoes() throws AlipayApiException {
        Map<String, String> fields = decode(client.signedQuery(
                "alipay.trade.page.pay", Map.of("subject", SUBJECT), "https://shop.example.com/#/orders"));

        String signature = fields.remove("sign");

        assertThat(signature)
                .isEqualTo(AlipaySignature.rsa256Sign(
                        AlipaySignature.getSignContent(fields), KEYS.merchant().privateKey(), "utf-8"));
    }

    @Test
    void theSdkAcceptsTheStandInsRepliesAndNotices() throws AlipayApiException {
        var sdk = new DefaultAlipayClient(
                standIn.url() + "/alipay/gateway.do",
                SETTINGS.get("app-id"),
                SETTINGS.get("private-key"),
                "json",
                "utf-8",
                SETTINGS.get("public-key"),
                "RSA2");
        var create = new AlipayTradePrecreateRequest();
        create.setBizContent(Json.write(Map.of(
                "out_trade_no",
                "trade1",
                "total_amount",
                "199.00",
                "subject",
                SUBJECT,
                "time_expire",
                AlipayClient.TIME.format(Instant.now().plusSeconds(600)))));
        var query = new AlipayTradeQueryRequest();
        query.setBizContent("{\"out_trade_no\":\"trade1\"}");
        var refund = new AlipayTradeRefundRequest();
        refund.setBizContent("{\"out_trade_no\":\"trade1\",\"out_request_no\":\"r1\",\"refund_amount\":\"9.00\"}");

        assertThat(sdk.execute(create).getQrCode()).endsWith("/cashier/trade1");
        assertThat(sdk.execute(query).getSubCode()).isEqualTo("ACQ.TRADE_NOT_EXIST");
        control("pay?attemptId=trade1");
        assertThat(sdk.execute(query).getTradeStatus()).isEqualTo("TRADE_SUCCESS");
        assertThat(List.of(
                        sdk.execute(refund).getFundChange(), sdk.execute(refund).getFundChange()))
                .containsExactly("Y", "N");

        assertThat(Json.read(control("notices?attemptId=trade1"), JsonNode.class))
                .hasSize(2)
                .allSatisfy(notice -> {
                    String form = notice.path("body").asString();
                    assertThat(AlipaySignature.rsaCheckV1(decode(form), SETTINGS.get("public-key"), "utf-8", "RSA2"))
                            .isTrue();
                    assertThat(client.verifiedNotice(form)).containsEntry("subject", SUBJECT);
                });
    }

    @Test
    void aNoticeThatAlipayHasSignedForAnotherSellerIsRefused() throws AlipayApiException {
        String content = "app_id=" + SETTINGS.get("app-id") + "&seller_id=2088999999999999";
        String signature = URLEncoder.encode(
                AlipaySignature.rsa256Sign(content, KEYS.provider().privateKey(), "utf-8"), UTF_8);

        assertThatThrownBy(() -> client.verifiedNotice(content + "&sign=" + signature))
                .hasMessageContaining("another application or seller");
    }

    @Test
    void aReplyThatAnotherKeyHasSignedIsNotBelieved() {
        var settings = new AlipayProperties(
                standIn.url() + "/alipay/gateway.do",
                SETTINGS.get("app-id"),
                "",
                SETTINGS.get("private-key"),
                KEYS.merchant().publicKey(),
                50);
        var misled = new AlipayClient(settings, "", Duration.ofSeconds(9), Clock.systemUTC());

        assertThatThrownBy(() -> misled.execute(
                        "alipay.trade.query", Map.of("out_trade_no", "none"), Set.of("ACQ.TRADE_NOT_EXIST")))
                .hasMessageContaining("without its signature");
    }

    private String control(String action) {
        return RestClient.create()
                .get()
                .uri(standIn.url() + "/control/" + action)
                .retrieve()
                .body(String.class);
    }

    private static Map<String, String> decode(String form) {
        return new HashMap<>(Maps.transformValues(
                Splitter.on('&').withKeyValueSeparator('=').split(form), value -> URLDecoder.decode(value, UTF_8)));
    }
}
