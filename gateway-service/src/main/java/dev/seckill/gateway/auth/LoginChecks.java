package dev.seckill.gateway.auth;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Refuses the settings with which a stranger's token would pass as a buyer's, or a buyer's as an operator's. */
final class LoginChecks {

    private static final Logger log = LoggerFactory.getLogger(LoginChecks.class);

    /** Firebase, Google, Entra ID and Apple each sign the tokens of all their customers with the same keys. */
    private static final List<String> DOMAINS_WITH_SHARED_KEYS = List.of(
            "googleapis.com",
            "google.com",
            "microsoftonline.com",
            "microsoftonline.us",
            "microsoftonline.cn",
            "login.microsoft.com",
            "login.windows.net",
            "sts.windows.net",
            "login.chinacloudapi.cn",
            "sts.chinacloudapi.cn",
            "ciamlogin.com",
            "apple.com");

    private static final Pattern HOST = Pattern.compile("https?://(?:[^/@]*@)?([^:/?]+?)\\.?(?:[:/?].*)?");

    /** A client asks for what goes in these claims, whereas only the login's administrator gives out a role. */
    private static final Set<String> REQUESTED_CLAIMS = Set.of("scope", "scp");

    private LoginChecks() {}

    static void require(LoginProperties logins) {
        requireOwnTokens("seckill.buyers", logins.buyers());
        requireOwnTokens("seckill.operators", logins.operators());
        requireDistinct(logins.buyers(), logins.operators());
    }

    private static void requireOwnTokens(String prefix, Login login) {
        if (login.jwksUrl() == null || (login.issuer() != null && login.audience() != null)) {
            return;
        }
        checkArgument(
                Stream.of(login.jwksUrl(), login.issuer()).noneMatch(url -> url != null && sharesKeys(url)),
                "%s.issuer and %s.audience must both be set, because this login signs other customers' tokens with the same keys",
                prefix,
                prefix);
        log.warn(
                "Set both {}.issuer and {}.audience. Until then, any token that the keys of its JWKS have signed may pass, even one for another application.",
                prefix,
                prefix);
    }

    private static void requireDistinct(Login buyers, Login operators) {
        checkArgument(
                buyers.jwksUrl() == null
                        || !buyers.jwksUrl().equals(operators.jwksUrl())
                        || differ(buyers.issuer(), operators.issuer())
                        || differ(buyers.audience(), operators.audience())
                        || Collections.disjoint(operators.scopesClaims(), REQUESTED_CLAIMS),
                "seckill.buyers.jwks-url and seckill.operators.jwks-url must differ, or the shop's login could make operators."
                        + " To share one, give the two different audiences, or set seckill.operators.scopes-claims to claims that hold roles");
    }

    private static boolean sharesKeys(String url) {
        Matcher host = HOST.matcher(url.toLowerCase(Locale.ROOT));
        return host.matches()
                && DOMAINS_WITH_SHARED_KEYS.stream().anyMatch(domain -> ("." + host.group(1)).endsWith("." + domain));
    }

    private static boolean differ(@Nullable String one, @Nullable String other) {
        return one != null && other != null && !one.equals(other);
    }
}
