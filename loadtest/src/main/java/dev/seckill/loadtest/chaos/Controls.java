package dev.seckill.loadtest.chaos;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import dev.seckill.loadtest.client.History;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Retry;
import java.util.UUID;
import java.util.function.Function;

/** An operator at one sale's switches, who repeats a call until it is answered. Every call goes into the history. */
record Controls(Operator operator, String saleId, History history) {

    void pause() {
        flip(Action.PAUSE, operator::pause);
    }

    void resume() {
        flip(Action.RESUME, operator::resume);
    }

    void end() {
        flip(Action.END, operator::end);
    }

    /** A lowering may be refused, when buyers have the units. */
    void adjustStock(int delta) {
        String key = UUID.randomUUID().toString();
        var intent = new Call.Intent(Action.ADJUST, saleId, "", key, delta);
        Retry.whileInDoubt(() -> history.record(intent, () -> operator.adjustStock(saleId, delta, key)));
    }

    private void flip(Action action, Function<String, Reply> request) {
        var intent = new Call.Intent(action, saleId, "", "", 0);
        Call call = Retry.whileInDoubt(() -> history.record(intent, () -> request.apply(saleId)));
        if (call.status() != 200) {
            throw new LauncherException("The %s call for sale %s was answered %d %s."
                    .formatted(action, saleId, call.status(), call.answer()));
        }
    }
}
