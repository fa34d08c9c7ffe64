package dev.seckill.gateway.signin;

import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * One client of a login. Its issuer is the one that the tokens are checked against.
 *
 * @param clientSecret empty for a public client
 * @param parameters are added to the authorization request, such as Auth0's {@code audience}
 * @param useIdToken is for a login whose access tokens are not JWTs
 */
public record OidcClientProperties(
        @DefaultValue("") String clientId,
        @DefaultValue("") String clientSecret,
        @DefaultValue({"openid", "profile"}) List<String> scopes,
        @DefaultValue Map<String, String> parameters,
        @DefaultValue("false") boolean useIdToken) {

    public boolean isOn() {
        return !clientId.isEmpty();
    }

    @Override
    public String toString() {
        return "client " + clientId;
    }
}
