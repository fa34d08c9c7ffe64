package dev.seckill.launcher.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.launcher.files.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.databind.json.JsonMapper;

/**
 * The keys that the stand-ins share with the order service. Each stack makes its own, so no key is in any release.
 *
 * @param secret Stripe's two secrets and WeChat Pay's APIv3 key are made of it
 * @param merchant the shop's RSA key pair, at both Alipay and WeChat Pay
 * @param provider the stand-ins' own RSA key pair
 */
public record StandInKeys(String secret, Pair merchant, Pair provider) {

    static final String ALIPAY_APP_ID = "2021000000000001";
    static final String ALIPAY_SELLER_ID = "2088000000000001";
    static final String WECHAT_APP_ID = "wx0000000000000001";
    static final String WECHAT_MERCHANT_ID = "1900000001";
    static final String WECHAT_PUBLIC_KEY_ID = "PUB_KEY_ID_0000000001";

    private static final String ALGORITHM = "SHA256withRSA";

    /** Both keys are in base64. */
    public record Pair(String privateKey, String publicKey) {

        static Pair generate() {
            return Crypto.run(() -> {
                KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
                generator.initialize(2048);
                KeyPair pair = generator.generateKeyPair();
                return new Pair(
                        Base64.getEncoder().encodeToString(pair.getPrivate().getEncoded()),
                        Base64.getEncoder().encodeToString(pair.getPublic().getEncoded()));
            });
        }

        String sign(String text) {
            return Crypto.run(() -> {
                Signature signature = Signature.getInstance(ALGORITHM);
                signature.initSign(KeyFactory.getInstance("RSA")
                        .generatePrivate(
                                new PKCS8EncodedKeySpec(Base64.getDecoder().decode(privateKey))));
                signature.update(text.getBytes(UTF_8));
                return Base64.getEncoder().encodeToString(signature.sign());
            });
        }

        boolean hasSigned(String text, String signed) {
            try {
                Signature signature = Signature.getInstance(ALGORITHM);
                signature.initVerify(KeyFactory.getInstance("RSA")
                        .generatePublic(
                                new X509EncodedKeySpec(Base64.getDecoder().decode(publicKey))));
                signature.update(text.getBytes(UTF_8));
                return signature.verify(Base64.getDecoder().decode(signed));
            } catch (GeneralSecurityException | IllegalArgumentException e) {
                return false;
            }
        }
    }

    public static StandInKeys generate() {
        return new StandInKeys(UUID.randomUUID().toString().replace("-", ""), Pair.generate(), Pair.generate());
    }

    public static void generateIfMissing(Path file) throws IOException {
        if (Files.notExists(file)) {
            TextFiles.writePrivately(file, JsonMapper.shared().writeValueAsString(generate()));
        }
    }

    public static Optional<StandInKeys> read(Path file) {
        return TextFiles.read(file).map(json -> JsonMapper.shared().readValue(json, StandInKeys.class));
    }

    /** Returns the order service's settings under {@code seckill.payments.PROVIDER}, apart from {@code api-url}. */
    public Map<String, Map<String, String>> settingsByProvider() {
        return Map.of(
                "stripe", Map.of("secret-key", stripeKey(), "webhook-secret", stripeWebhookSecret()),
                "alipay",
                        Map.of(
                                "app-id",
                                ALIPAY_APP_ID,
                                "seller-id",
                                ALIPAY_SELLER_ID,
                                "private-key",
                                merchant.privateKey(),
                                "public-key",
                                provider.publicKey()),
                "wechat",
                        Map.of(
                                "app-id",
                                WECHAT_APP_ID,
                                "merchant-id",
                                WECHAT_MERCHANT_ID,
                                "serial-number",
                                "01",
                                "private-key",
                                merchant.privateKey(),
                                "api-v3-key",
                                secret,
                                "public-key-id",
                                WECHAT_PUBLIC_KEY_ID,
                                "public-key",
                                provider.publicKey()));
    }

    String stripeKey() {
        return "sk_test_" + secret;
    }

    String stripeWebhookSecret() {
        return "whsec_" + secret;
    }
}
