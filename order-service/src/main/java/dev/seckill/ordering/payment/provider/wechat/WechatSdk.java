package dev.seckill.ordering.payment.provider.wechat;

import static com.google.common.base.Preconditions.checkArgument;

import com.wechat.pay.java.core.RSAPublicKeyConfig;
import com.wechat.pay.java.core.auth.WechatPay2Validator;
import com.wechat.pay.java.core.certificate.InMemoryCertificateProvider;
import com.wechat.pay.java.core.cipher.RSAVerifier;
import com.wechat.pay.java.core.cipher.Verifier;
import com.wechat.pay.java.core.http.DefaultHttpClientBuilder;
import com.wechat.pay.java.core.http.HttpClient;
import com.wechat.pay.java.core.http.HttpRequest;
import com.wechat.pay.java.core.http.HttpResponse;
import com.wechat.pay.java.core.notification.NotificationParser;
import com.wechat.pay.java.core.util.PemUtil;
import com.wechat.pay.java.service.payments.app.AppServiceExtension;
import com.wechat.pay.java.service.payments.h5.H5Service;
import com.wechat.pay.java.service.payments.jsapi.JsapiServiceExtension;
import com.wechat.pay.java.service.payments.nativepay.NativePayService;
import com.wechat.pay.java.service.refund.RefundService;
import dev.seckill.ordering.payment.provider.RsaKeys;
import java.io.InputStream;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;

/** The services of WeChat Pay's SDK, set up with the shop's keys. Any of the four for payments can query and close all payments. */
record WechatSdk(
        NativePayService nativePay,
        H5Service h5,
        JsapiServiceExtension jsapi,
        AppServiceExtension app,
        RefundService refunds,
        NotificationParser notifications) {

    static WechatSdk of(WechatProperties settings, Duration timeout) {
        checkArgument(
                Stream.of(settings.appId(), settings.merchantId(), settings.serialNumber(), settings.publicKeyId())
                        .noneMatch(String::isBlank),
                "seckill.payments.wechat needs app-id, merchant-id, serial-number and public-key-id");
        checkArgument(settings.apiV3Key().length() == 32, "seckill.payments.wechat.api-v3-key must have 32 characters");
        PublicKey publicKey = RsaKeys.publicKey("seckill.payments.wechat.public-key", settings.publicKey());
        RSAPublicKeyConfig config = new RSAPublicKeyConfig.Builder()
                .merchantId(settings.merchantId())
                .merchantSerialNumber(settings.serialNumber())
                .privateKey(RsaKeys.privateKey("seckill.payments.wechat.private-key", settings.privateKey()))
                .apiV3Key(settings.apiV3Key())
                .publicKeyId(settings.publicKeyId())
                .publicKey(publicKey)
                .build();
        Verifier verifier = settings.platformCertificates().isEmpty()
                ? config.createVerifier()
                : new RSAVerifier(
                        publicKey,
                        settings.publicKeyId(),
                        new InMemoryCertificateProvider(settings.platformCertificates().stream()
                                .map(PemUtil::loadX509FromString)
                                .toList()));
        int millis = (int) timeout.toMillis();
        HttpClient http = new AtUrl(
                settings.apiUrl(),
                new DefaultHttpClientBuilder()
                        .credential(config.createCredential())
                        .validator(new WechatPay2Validator(verifier))
                        .connectTimeoutMs(millis)
                        .readTimeoutMs(millis)
                        .writeTimeoutMs(millis)
                        .build());
        return new WechatSdk(
                new NativePayService.Builder().httpClient(http).build(),
                new H5Service.Builder().httpClient(http).build(),
                new JsapiServiceExtension.Builder()
                        .config(config)
                        .httpClient(http)
                        .build(),
                new AppServiceExtension.Builder()
                        .config(config)
                        .httpClient(http)
                        .build(),
                new RefundService.Builder().httpClient(http).build(),
                new NotificationParser(
                        Map.of(config.getSignType(), verifier),
                        Map.of(config.getCipherType(), config.createAeadCipher())));
    }

    /** Sends the SDK's requests to the URL in the settings. The SDK itself knows only two fixed hosts. */
    private record AtUrl(String apiUrl, HttpClient signing) implements HttpClient {
        @Override
        public <T> HttpResponse<T> execute(HttpRequest request, Class<T> type) {
            return signing.execute(
                    new HttpRequest.Builder()
                            .httpMethod(request.getHttpMethod())
                            .url(apiUrl + request.getUrl().getFile())
                            .headers(request.getHeaders())
                            .body(request.getBody())
                            .build(),
                    type);
        }

        @Override
        public InputStream download(String url) {
            return signing.download(url);
        }
    }
}
