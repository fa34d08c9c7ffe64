package dev.seckill.loadtest.audit;

import static dev.seckill.loadtest.audit.Finding.Kind.DRIFT;
import static dev.seckill.loadtest.audit.Finding.Kind.LOST_CLAIM;
import static dev.seckill.loadtest.audit.Finding.Kind.MONEY;
import static dev.seckill.loadtest.audit.Finding.Kind.NOT_CLOSED;
import static dev.seckill.loadtest.audit.Finding.Kind.SECOND_ORDER;
import static dev.seckill.loadtest.audit.Finding.Kind.WRONG_REPLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import dev.seckill.loadtest.store.Ledger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each history is of one buyer, Ada, and its calls are ten seconds apart. */
class HistoryRulesTest {

    private static final int STOCK = 5;

    private final List<Call> calls = new ArrayList<>();
    private final Map<String, Ledger.Order> orders = new HashMap<>();
    private final List<Ledger.Receipt> receipts = new ArrayList<>();

    @Test
    void aRejectedClaimIsALostOne() {
        claim(202, "QUEUED", "first");
        ledgerHas("first", "REJECTED");

        assertThat(broken()).containsExactly(LOST_CLAIM);
    }

    @Test
    void aRefusedBuyerMustHaveNoOrder() {
        claim(409, "SOLD_OUT", "");
        ledgerHas("first", "PENDING_PAYMENT");

        assertThat(broken()).containsExactly(WRONG_REPLY);
    }

    @Test
    void aBuyerWhoWasLeftInDoubtMayHaveAnOrder() {
        claim(503, "UNAVAILABLE", "");
        ledgerHas("first", "PENDING_PAYMENT");

        assertThat(broken()).isEmpty();
    }

    @Test
    void aWinnerMustNotBeToldSoldOut() {
        adaWins();
        claim(409, "SOLD_OUT", "");

        assertThat(broken()).containsExactly(SECOND_ORDER);
    }

    @Test
    void aWinnerMustNotBeGivenASecondOrder() {
        adaWins();
        claim(202, "QUEUED", "second");
        ledgerHas("second", "CANCELLED");

        assertThat(broken()).containsExactly(SECOND_ORDER);
    }

    @ParameterizedTest
    @EnumSource(names = {"PAUSE", "END"})
    void nothingMayBeGrantedOnceTheSaleIsClosed(Action closing) {
        call(closing, "", 200, "", "");
        adaWins();

        assertThat(broken()).containsExactly(NOT_CLOSED);
    }

    @Test
    void aResumedSaleMaySellAgain() {
        call(Action.PAUSE, "", 200, "", "");
        call(Action.RESUME, "", 200, "", "");
        adaWins();

        assertThat(broken()).isEmpty();
    }

    @Test
    void anOrderShownAsCancelledMustStaySo() {
        adaWins();
        call(Action.CANCEL, "first", 200, "CANCELLED", "first");

        assertThat(broken()).containsExactly(WRONG_REPLY);
    }

    @Test
    void anAnsweredPaymentMustBeRecorded() {
        call(Action.PAY, "payment", 200, "PAID", "");

        assertThat(broken()).containsExactly(MONEY);
    }

    @Test
    void aPaymentThatWasUnmatchedMayBeAppliedLater() {
        call(Action.PAY, "payment", 200, "UNMATCHED", "");
        assertThat(broken()).containsExactly(MONEY);

        receipts.add(new Ledger.Receipt("first", "payment", 1, "PAID", null));
        assertThat(broken()).isEmpty();
    }

    @Test
    void aRepeatedNoticeMustBeCalledADuplicate() {
        call(Action.PAY, "payment", 200, "PAID", "");
        call(Action.PAY, "payment", 200, "PAID", "");
        receipts.add(new Ledger.Receipt("first", "payment", 1, "PAID", null));

        assertThat(broken()).containsExactly(MONEY);
    }

    @Test
    void anAnsweredAdjustmentMustBeInTheStock() {
        call(Action.ADJUST, "key", 200, "", "");

        assertThat(broken()).containsExactly(DRIFT);
    }

    @Test
    void aServerErrorIsNeverAGoodAnswer() {
        claim(500, "", "");

        assertThat(broken()).containsExactly(WRONG_REPLY);
    }

    private void adaWins() {
        claim(202, "QUEUED", "first");
        ledgerHas("first", "PENDING_PAYMENT");
    }

    private void claim(int status, String answer, String orderId) {
        call(Action.CLAIM, "", status, answer, orderId);
    }

    private void call(Action action, String subject, int status, String answer, String orderId) {
        Instant sentAt = Instant.ofEpochSecond(10L * calls.size());
        calls.add(new Call(
                new Call.Intent(action, "sale", "ada", subject, 1),
                sentAt,
                sentAt.plusSeconds(1),
                status,
                answer,
                orderId));
    }

    private void ledgerHas(String orderId, String status) {
        orders.put(
                orderId,
                new Ledger.Order(
                        orderId,
                        "ada",
                        "",
                        1,
                        1,
                        status,
                        orders.size() + 1,
                        calls.getLast().answeredAt(),
                        null));
    }

    private List<Finding.Kind> broken() {
        Ledger ledger = new Ledger(new Ledger.Counters(STOCK, orders.size(), orders.size(), 1), orders, receipts);
        return HistoryRules.check(calls, STOCK, ledger).stream()
                .map(Finding::kind)
                .toList();
    }
}
