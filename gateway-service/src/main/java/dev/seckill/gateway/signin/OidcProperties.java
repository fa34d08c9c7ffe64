package dev.seckill.gateway.signin;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The clients with which the storefront and the console sign in through OpenID Connect. */
@ConfigurationProperties("seckill.oidc")
public record OidcProperties(
        @DefaultValue OidcClientProperties buyers,
        @DefaultValue OidcClientProperties operators) {}
