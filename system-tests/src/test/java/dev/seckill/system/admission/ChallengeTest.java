package dev.seckill.system.admission;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.promptly;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.ChallengeSolver;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.FakeCaptcha;
import dev.seckill.system.support.Sale;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ChallengeTest extends AbstractSingleInstanceTest {

    @AfterEach
    void mendTheProvider() {
        CAPTCHA.behave(FakeCaptcha.Behaviour.HONEST);
    }

    @ParameterizedTest
    @CsvSource({"FIRST_COME, claims", "DRAW, entry"})
    void onlyTheBuyerWhoSolvedThePuzzleGetsIn(String mode, String route) {
        Sale sale = open(
                (mode.equals("DRAW") ? NewSale.drawOf(2) : NewSale.withStock(2)).with("challenge", "PROOF_OF_WORK"));
        Buyer solver = newBuyer();
        Buyer friend = newBuyer();
        Request claim = Request.post("/sales/" + sale.id() + "/" + route);
        String solution = ChallengeSolver.solve(challenge(solver, sale).json());
        String pass = solver.send(ChallengeSolver.offer(sale.id(), solution))
                .expect(200)
                .text("pass");

        assertProblem(friend.send(ChallengeSolver.offer(sale.id(), solution)), 403, "CHALLENGE_REQUIRED");
        assertProblem(friend.send(claim.header(ChallengeSolver.HEADER, pass)), 403, "CHALLENGE_REQUIRED");
        assertProblem(solver.send(claim), 403, "CHALLENGE_REQUIRED");
        solver.send(claim.header(ChallengeSolver.HEADER, pass)).expect(202);
        promptly().untilAsserted(() -> assertThat(sale.funnel()).containsEntry("CHALLENGE_REQUIRED", 2L));
    }

    @Test
    void aPassServesItsWaveAndNoOtherSale() {
        Campaign campaign = Campaign.create(operator, Map.of());
        NewSale terms = NewSale.withStock(1).with("challenge", "PROOF_OF_WORK");
        String first = campaign.open(terms, "shoe", "41");
        String sameWave = campaign.open(terms, "shoe", "42");
        String otherWave = campaign.open(terms.startsAt(Instant.now().minusSeconds(3600)), "shoe", "43");
        campaign.awaitShown(3);
        Buyer buyer = newBuyer();
        String pass = ChallengeSolver.passOf(buyer, first);

        claim(buyer, sameWave, pass).expect(202);
        assertProblem(claim(buyer, otherWave, pass), 403, "CHALLENGE_REQUIRED");
        assertProblem(claim(buyer, open(terms).id(), pass), 403, "CHALLENGE_REQUIRED");
    }

    @Test
    void aCaptchasSolutionServesOneBuyerAndClaimsNeverAskTheProvider() {
        Sale sale = saleWithCaptcha();
        Buyer buyer = newBuyer();
        Request offer = ChallengeSolver.offer(sale.id(), FakeCaptcha.solvedOn("127.0.0.1"));
        assertThat(challenge(buyer, sale).text("siteKey")).isEqualTo(FakeCaptcha.SITE_KEY);

        String pass = buyer.send(offer).expect(200).text("pass");
        for (Request bad : List.of(
                offer,
                ChallengeSolver.offer(sale.id(), "a&secret=b"),
                ChallengeSolver.offer(sale.id(), FakeCaptcha.solvedOn("farm.example.com")))) {
            assertProblem(newBuyer().send(bad), 403, "CHALLENGE_REQUIRED");
        }
        int asked = CAPTCHA.verifications();

        claim(buyer, sale.id(), pass).expect(202);
        assertThat(CAPTCHA.verifications()).isEqualTo(asked);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HONEST")
    void whileTheProviderFailsNobodyNewGetsInUntilTheOperatorSwitchesToProofOfWork(FakeCaptcha.Behaviour failure) {
        Sale sale = saleWithCaptcha();
        Buyer early = newBuyer();
        Buyer late = newBuyer();
        String pass = early.send(ChallengeSolver.offer(sale.id(), FakeCaptcha.solvedOn("127.0.0.1")))
                .text("pass");
        CAPTCHA.behave(failure);

        assertProblem(
                late.send(ChallengeSolver.offer(sale.id(), FakeCaptcha.solvedOn("127.0.0.1"))), 503, "UNAVAILABLE");
        sale.edit(Map.of("challenge", "PROOF_OF_WORK")).expect(200);
        promptly().until(() -> client.sale(sale.id()).text("challenge").equals("PROOF_OF_WORK"));

        claim(late, sale.id(), ChallengeSolver.passOf(late, sale.id())).expect(202);
        claim(early, sale.id(), pass).expect(202);
    }

    @Test
    void aRehearsalNeverReachesTheProviderAndItsPassBuysNothingReal() {
        Sale sale = saleWithCaptcha();
        operator.send(Request.post(sale.route("/rehearsal"))).expect(201);
        Buyer tester = sale.through(client.shadow()).newBuyer();
        int asked = CAPTCHA.verifications();

        String pass = ChallengeSolver.passOf(tester, sale.id());

        claim(tester, sale.id(), pass).expect(202);
        assertProblem(claim(client.buyer(tester.id()), sale.id(), pass), 403, "CHALLENGE_REQUIRED");
        assertThat(CAPTCHA.verifications()).isEqualTo(asked);
    }

    @Test
    void aRequestThatMakesNoSenseSaysWhy() {
        Sale plain = saleOf(1);
        Sale guarded = open(NewSale.withStock(1).with("challenge", "PROOF_OF_WORK"));
        Buyer buyer = newBuyer();

        assertThat(challenge(buyer, plain).text("type")).isEqualTo("NONE");
        assertProblem(buyer.send(ChallengeSolver.offer(plain.id(), "x")), 409, "WRONG_STATE");
        assertProblem(buyer.send(Request.get("/sales/s0000000/challenge")), 404, "SALE_NOT_FOUND");
        assertProblem(buyer.send(Request.get("/sales/" + guarded.id() + "/pass")), 405, "METHOD_NOT_ALLOWED");
        assertThat(buyer.send(ChallengeSolver.offer(guarded.id(), ""))
                        .expect(400)
                        .text("field"))
                .isEqualTo("solution");
        assertThat(guarded.edit(Map.of("challenge", "QUIZ")).expect(400).text("field"))
                .isEqualTo("challenge");
    }

    private Sale saleWithCaptcha() {
        return open(NewSale.withStock(5).with("challenge", "CAPTCHA"));
    }

    private static Reply challenge(Buyer buyer, Sale sale) {
        return buyer.send(Request.get("/sales/" + sale.id() + "/challenge")).expect(200);
    }

    private static Reply claim(Buyer buyer, String saleId, String pass) {
        return buyer.fromNewAddress()
                .send(Request.post("/sales/" + saleId + "/claims").header(ChallengeSolver.HEADER, pass));
    }
}
