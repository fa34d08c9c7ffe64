package dev.seckill.selling.beacon;

import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Pattern;
import java.net.URI;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Where the beacon's rounds come from.
 *
 * @param urls drand's HTTP relays, which need not be trusted
 * @param publicKey in hex; only a test chain has another than quicknet's
 */
@Validated
@ConfigurationProperties("seckill.beacon")
public record BeaconProperties(
        @DefaultValue({"https://api.drand.sh", "https://drand.cloudflare.com"}) @NotEmpty
        List<URI> urls,

        @DefaultValue(QUICKNET_KEY) @Pattern(regexp = "[0-9a-fA-F]{192}")
        String publicKey) {
    static final String QUICKNET_KEY = "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c"
            + "8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb"
            + "5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a";
}
