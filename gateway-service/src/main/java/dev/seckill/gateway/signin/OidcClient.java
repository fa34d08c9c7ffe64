package dev.seckill.gateway.signin;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.LogoutRequest;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The authorization code flow with PKCE against one login. Its methods block, and throw the problem to answer. */
final class OidcClient {

    private static final Logger log = LoggerFactory.getLogger(OidcClient.class);
    private static final int TIMEOUT_MILLIS = 4000;

    private final Issuer issuer;
    private final ClientID clientId;
    private final OidcClientProperties client;
    private final AtomicBoolean failing = new AtomicBoolean();
    private volatile @Nullable OIDCProviderMetadata discovered;

    /** Where to send the browser, and what its tab must keep until it returns. */
    record Started(URI url, String state, String verifier) {}

    /** The token is the one that the page sends to the API. A login may give no refresh token, and have no page for signing out. */
    record Granted(
            String token,
            @Nullable String refreshToken,
            @Nullable URI signOutUrl) {}

    OidcClient(String issuer, OidcClientProperties client) {
        this.issuer = new Issuer(issuer);
        this.clientId = new ClientID(client.clientId());
        this.client = client;
    }

    Started start(URI page) {
        var state = new State();
        var verifier = new CodeVerifier();
        var scope = Scope.parse(client.scopes());
        scope.add("openid");
        var request = new AuthenticationRequest.Builder(ResponseType.CODE, scope, clientId, page)
                .endpointURI(metadata().getAuthorizationEndpointURI())
                .state(state)
                .codeChallenge(verifier, CodeChallengeMethod.S256);
        client.parameters().forEach(request::customParameter);
        return new Started(request.build().toURI(), state.getValue(), verifier.getValue());
    }

    Granted finish(URI page, String code, String verifier) {
        return exchange(
                page, new AuthorizationCodeGrant(new AuthorizationCode(code), page, new CodeVerifier(verifier)));
    }

    Granted renew(URI page, String refreshToken) {
        return exchange(page, new RefreshTokenGrant(new RefreshToken(refreshToken)));
    }

    private Granted exchange(URI page, AuthorizationGrant grant) {
        OIDCProviderMetadata login = metadata();
        TokenRequest.Builder request = client.clientSecret().isEmpty()
                ? new TokenRequest.Builder(login.getTokenEndpointURI(), clientId, grant)
                : new TokenRequest.Builder(
                        login.getTokenEndpointURI(),
                        new ClientSecretBasic(clientId, new Secret(client.clientSecret())),
                        grant);
        OIDCTokens tokens = send(request.build().toHTTPRequest());
        String token = client.useIdToken()
                ? tokens.getIDTokenString()
                : tokens.getAccessToken().getValue();
        if (token == null) {
            throw unavailable("it gave no ID token");
        }
        failing.set(false);
        URI signOut = login.getEndSessionEndpointURI();
        return new Granted(
                token,
                tokens.getRefreshToken() == null
                        ? null
                        : tokens.getRefreshToken().getValue(),
                signOut == null
                        ? null
                        : new LogoutRequest(signOut, tokens.getIDToken(), null, clientId, page, null, null).toURI());
    }

    private OIDCTokens send(HTTPRequest request) {
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        try {
            TokenResponse response = OIDCTokenResponseParser.parse(request.send());
            if (response instanceof OIDCTokenResponse granted) {
                return granted.getOIDCTokens();
            }
            ErrorObject error = response.toErrorResponse().getErrorObject();
            // Only this error is about the user. After any other, they stay signed in and the page tries again.
            throw OAuth2Error.INVALID_GRANT.equals(error)
                    ? Problem.of(ErrorCode.UNAUTHENTICATED, "The login has ended this sign-in. Sign in again.")
                            .toException()
                    : unavailable("it answered " + error.getHTTPStatusCode() + " " + error.getCode());
        } catch (IOException | GeneralException e) {
            throw unavailable(e.getClass().getSimpleName());
        }
    }

    private OIDCProviderMetadata metadata() {
        OIDCProviderMetadata known = discovered;
        if (known == null) {
            try {
                known = OIDCProviderMetadata.resolve(issuer, TIMEOUT_MILLIS, TIMEOUT_MILLIS);
            } catch (IOException | GeneralException e) {
                throw unavailable(e.toString());
            }
            discovered = known;
        }
        return known;
    }

    private ProblemException unavailable(String cause) {
        if (!failing.getAndSet(true)) {
            log.warn("The login {} cannot be used: {}", issuer, cause);
        }
        return Problem.of(ErrorCode.UNAVAILABLE, "The login did not answer as it should. Try again.")
                .toException();
    }
}
