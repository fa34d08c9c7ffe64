package dev.seckill.gateway.challenge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.sale.Challenge;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import org.altcha.altcha.Altcha;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Makes and checks ALTCHA puzzles, and stores nothing. Each buyer's puzzles are signed with a key of their own, so nobody else can use a solution. */
@Component
class ProofOfWork {

    private final ChallengeProperties difficulty;
    private final HashFunction keys;
    private final Clock clock;

    record Puzzle(Challenge type, String algorithm, String challenge, long maxnumber, String salt, String signature) {}

    ProofOfWork(ChallengeProperties difficulty, Environment environment, Clock clock) {
        this.difficulty = difficulty;
        this.keys = PassCodec.hmacFor("puzzle", environment);
        this.clock = clock;
    }

    Puzzle puzzle(SaleRef sale, String buyerId) {
        var options = new Altcha.ChallengeOptions()
                .setHmacKey(keyOf(sale, buyerId))
                .setSecureRandomNumber(true)
                .setMaxNumber((long) (sale.lane() == Lane.REAL ? difficulty.maxNumber() : difficulty.shadowMaxNumber()))
                .setExpires(clock.instant().plus(PassCodec.LIFETIME).getEpochSecond());
        try {
            Altcha.Challenge made = Altcha.createChallenge(options);
            return new Puzzle(
                    Challenge.PROOF_OF_WORK, made.algorithm, made.challenge, made.maxnumber, made.salt, made.signature);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns when the solved puzzle expires, if the solution is right and in time. Its pass ends then too, so a replay gains nothing. */
    Optional<Instant> verify(SaleRef sale, String buyerId, String solution) {
        try {
            Altcha.Payload payload = Json.read(Base64.getDecoder().decode(solution), Altcha.Payload.class);
            return Altcha.verifySolution(payload, keyOf(sale, buyerId), false)
                    ? Optional.of(Instant.ofEpochSecond(Long.parseLong(
                                    Altcha.extractParams(payload.salt).get("expires"))))
                            .filter(clock.instant()::isBefore)
                    : Optional.empty();
        } catch (Exception malformed) {
            return Optional.empty();
        }
    }

    private String keyOf(SaleRef sale, String buyerId) {
        return keys.hashString(sale.lane() + " " + sale.id() + " " + buyerId, UTF_8)
                .toString();
    }
}
