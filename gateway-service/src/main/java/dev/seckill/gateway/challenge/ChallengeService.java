package dev.seckill.gateway.challenge;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.sale.Challenge;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Gives out a sale's challenge, and a pass for its solution. */
@Component
class ChallengeService {

    private static final Problem WRONG = Problem.of(
            ErrorCode.CHALLENGE_REQUIRED,
            "The solution is wrong, has expired or is another buyer's. Get a new challenge.");

    private final ProofOfWork proofOfWork;
    private final CaptchaProperties captcha;
    private final CaptchaVerifier verifier;
    private final PassCodec passes;
    private final Clock clock;
    private final Meter.MeterProvider<Counter> solutions;

    record Pass(String pass, Instant expiresAt) {}

    private record Widget(Challenge type, @Nullable CaptchaProvider provider, String siteKey, String scriptUrl) {}

    ChallengeService(
            ProofOfWork proofOfWork,
            CaptchaProperties captcha,
            CaptchaVerifier verifier,
            PassCodec passes,
            Clock clock,
            MeterRegistry meters) {
        this.proofOfWork = proofOfWork;
        this.captcha = captcha;
        this.verifier = verifier;
        this.passes = passes;
        this.clock = clock;
        this.solutions = Counter.builder("seckill.challenge.solutions")
                .description("Solutions that buyers sent for a pass.")
                .withRegistry(meters);
        // An alert on a rate needs the series to exist before the first failure.
        Stream.of("PASSED", "WRONG", "UNAVAILABLE")
                .forEach(outcome -> solutions.withTags(
                        "lane", Lane.REAL.label(), "challenge", Challenge.CAPTCHA.name(), "outcome", outcome));
    }

    Object challenge(SaleSnapshot sale, String buyerId) {
        return switch (sale.terms().access().requiredChallenge()) {
            case NONE -> Map.of("type", Challenge.NONE);
            case PROOF_OF_WORK -> proofOfWork.puzzle(sale.ref(), buyerId);
            case CAPTCHA -> {
                requireProvider(sale);
                yield new Widget(Challenge.CAPTCHA, captcha.provider(), captcha.siteKey(), captcha.scriptUrl());
            }
        };
    }

    CompletableFuture<Pass> pass(SaleSnapshot sale, String buyerId, String solution) {
        Challenge challenge = sale.terms().access().requiredChallenge();
        CompletableFuture<Optional<Instant>> goodUntil = switch (challenge) {
            case NONE -> throw Problem.wrongState("The sale has no challenge.");
            case PROOF_OF_WORK -> completedFuture(proofOfWork.verify(sale.ref(), buyerId, solution));
            case CAPTCHA -> verifyCaptcha(sale, solution);
        };
        return goodUntil
                .whenComplete((expiry, failure) -> solutions
                        .withTags(
                                "lane",
                                sale.ref().lane().label(),
                                "challenge",
                                challenge.name(),
                                "outcome",
                                failure != null ? "UNAVAILABLE" : expiry.isPresent() ? "PASSED" : "WRONG")
                        .increment())
                .thenApply(expiry -> expiry.orElseThrow(WRONG::toException))
                .thenApply(expiry -> new Pass(passes.sign(sale, buyerId, expiry), expiry));
    }

    /** A load test must not reach the provider, so the shadow lane takes any solution. */
    private CompletableFuture<Optional<Instant>> verifyCaptcha(SaleSnapshot sale, String solution) {
        requireProvider(sale);
        return (sale.ref().lane() == Lane.SHADOW ? completedFuture(true) : verifier.verify(solution))
                .thenApply(isGood -> isGood
                        ? Optional.of(clock.instant().plus(PassCodec.LIFETIME).truncatedTo(ChronoUnit.SECONDS))
                        : Optional.empty());
    }

    private void requireProvider(SaleSnapshot sale) {
        if (captcha.provider() == null && sale.ref().lane() == Lane.REAL) {
            throw Problem.of(
                            ErrorCode.UNAVAILABLE,
                            "The sale asks for a captcha, and the gateway has no seckill.captcha.provider.")
                    .toException();
        }
    }
}
