package dev.seckill.common.sale;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who may buy early, how often a buyer may come back, and what they must solve. An absent value is stored as no field at all, as in {@link Shipping}.
 *
 * @param earlyAccess null in place of an empty list
 * @param maxRebuys how many times a buyer may claim again after their order was freed, or null for any number
 * @param challenge null in place of {@code NONE}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Access(
        @Nullable List<EarlyAccess> earlyAccess,
        @Nullable Integer maxRebuys,
        @Nullable Challenge challenge) {

    public Challenge requiredChallenge() {
        return challenge == null ? Challenge.NONE : challenge;
    }

    public List<EarlyAccess> earlyStarts() {
        return earlyAccess == null ? List.of() : earlyAccess;
    }

    /** Returns the earliest start that any of these scopes gives. */
    public Optional<EarlyAccess> earliestFor(Set<String> scopes) {
        return earlyStarts().stream()
                .filter(early -> scopes.contains(early.scope()))
                .min(Comparator.comparing(EarlyAccess::startsAt));
    }

    Access movedBy(Duration shift) {
        return earlyAccess == null
                ? this
                : new Access(
                        earlyAccess.stream()
                                .map(early -> new EarlyAccess(
                                        early.scope(), early.startsAt().plus(shift)))
                                .toList(),
                        maxRebuys,
                        challenge);
    }
}
