package dev.seckill.gateway.auth;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.util.JSONObjectUtils;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import java.text.ParseException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The claims of each provider's tokens, under the settings that the manual gives for it. */
class ProviderTokensTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            Keycloak realm role  | scope,realm_access.roles        | "aud":["shop","account"],"scope":"openid","realm_access":{"roles":["vip"]} | openid vip
            Keycloak client role | resource_access.shop.web.roles  | "aud":"shop","resource_access":{"shop":{},"shop.web":{"roles":["vip"]}}    | vip
            Auth0                | permissions,https://a.com/roles | "aud":["shop"],"permissions":["vip"],"https://a.com/roles":["gold"]        | vip gold
            Entra ID             | scp,roles                       | "aud":"shop","scp":"buy read","roles":["vip"]                              | buy read vip
            Cognito              | cognito:groups                  | "client_id":"shop","scope":"openid","cognito:groups":["vip"]               | vip
            Firebase             | tier                            | "aud":"shop","tier":"vip","firebase":{"sign_in_provider":"password"}       | vip
            Claims of other types | scope,realm_access.roles,tier  | "aud":"shop","scope":"vip","realm_access":"roles","tier":7                 | vip
            """)
    void rightsComeFromTheListedClaimsAlone(String provider, String paths, String claims, String rights)
            throws ParseException {
        assertThat(read(paths, claims))
                .as(provider)
                .isEqualTo(new TokenResult.Accepted(new Identity("ann", Set.of(rights.split(" ")), 60_000)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"aud\":\"other\",\"client_id\":\"shop\"", "\"client_id\":\"other\"", "\"azp\":\"shop\""})
    void aTokenForAnotherApplicationIsRejected(String claims) throws ParseException {
        assertThat(read("scope", claims)).isEqualTo(TokenError.WRONG_AUDIENCE.rejection());
    }

    @Test
    void aRoleThatMerelyMentionsAScopeDoesNotReachTheServices() {
        var operator = new Identity("ann", Set.of("not seckill:admin", Caller.READ_SCOPE), 60_000);

        assertThat(operator.as(Caller.Kind.OPERATOR, Lane.REAL).scopes()).containsExactly(Caller.READ_SCOPE);
    }

    private static TokenResult read(String paths, String claims) throws ParseException {
        return new Login(null, null, "shop", "sub", List.of(paths.split(",")))
                .read(JSONObjectUtils.parse("{\"sub\":\"ann\",\"exp\":60," + claims + "}"), 0);
    }
}
