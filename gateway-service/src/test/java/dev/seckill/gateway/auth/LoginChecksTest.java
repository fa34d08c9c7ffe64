package dev.seckill.gateway.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** These checks only read the settings, so no URL here is called. */
class LoginChecksTest {

    private static final String REALM = "https://login.example.com/certs";

    @ParameterizedTest
    @CsvSource({
        "https://www.googleapis.com/service_accounts/v1/jwk/securetoken@system.gserviceaccount.com, , ",
        "https://login.microsoftonline.com/common/discovery/v2.0/keys, https://issuer.example.com, ",
        "https://LOGIN.MicrosoftOnline.com.:443/tenant/discovery/v2.0/keys, , shop",
        "https://keys.example.com/copy, https://securetoken.google.com/shop, "
    })
    void keysThatOtherCustomersShareNeedBothAnIssuerAndAnAudience(String jwksUrl, String issuer, String audience) {
        Login open = login(jwksUrl, issuer, audience, "scope");

        assertThatThrownBy(() -> check(open, Login.PLAIN))
                .hasMessageStartingWith("seckill.buyers.issuer and seckill.buyers.audience must both");
        assertThatThrownBy(() -> check(Login.PLAIN, open)).hasMessageStartingWith("seckill.operators.issuer");
        assertThatNoException()
                .isThrownBy(() -> check(login(jwksUrl, "https://issuer.example.com", "shop", "scope"), Login.PLAIN));
    }

    @Test
    void otherKeysWithoutBothGetAWarning() {
        var log = new ListAppender<ILoggingEvent>();
        log.start();
        var logger = (Logger) LoggerFactory.getLogger(LoginChecks.class);
        logger.setLevel(Level.WARN);
        logger.addAppender(log);

        check(
                login("https://notgoogle.com/keys", "https://issuer.example.com", null, "scope"),
                login(REALM, "staff", "console", "scope"));

        logger.detachAppender(log);
        assertThat(log.list)
                .map(ILoggingEvent::getFormattedMessage)
                .singleElement(STRING)
                .startsWith("Set both seckill.buyers.issuer");
    }

    @ParameterizedTest
    @CsvSource({"shop, console, scope", "shop, shop, realm_access.roles", ", , roles"})
    void buyersAndOperatorsShareARealmIfAnAudienceOrARoleTellsThemApart(
            String buyers, String operators, String rights) {
        assertThatNoException()
                .isThrownBy(
                        () -> check(login(REALM, "realm", buyers, "scope"), login(REALM, "realm", operators, rights)));
    }

    @ParameterizedTest
    @CsvSource({"shop, shop, scope", ", console, scope", "shop, shop, roles scp"})
    void aScopeThatAnyBuyerMayAskForTellsNobodyApart(String buyers, String operators, String rights) {
        assertThatThrownBy(
                        () -> check(login(REALM, "realm", buyers, "scope"), login(REALM, "realm", operators, rights)))
                .hasMessageContaining("could make operators");
    }

    private static Login login(String jwksUrl, String issuer, String audience, String rights) {
        return new Login(jwksUrl, issuer, audience, "sub", List.of(rights.split(" ")));
    }

    private static void check(Login buyers, Login operators) {
        LoginChecks.require(new LoginProperties(buyers, operators, Duration.ofMinutes(1)));
    }
}
