package dev.seckill.loadtest.fault;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Retry;
import java.util.UUID;
import java.util.function.Function;

/** An operator who controls one sale, repeats each call until it is answered, and records it in the history. */
record RecordingOperator(Operator operator, String saleId, CallHistory history) {

    void pause() {
        change(Action.PAUSE, operator::pause);
    }

    void resume() {
        change(Action.RESUME, operator::resume);
    }

    void end() {
        change(Action.END, operator::end);
    }

    /** A reduction may be refused if buyers already hold the units. */
    void adjustStock(int delta) {
        String key = UUID.randomUUID().toString();
        var intent = new Call.Intent(Action.ADJUST, saleId, "", key, delta);
        Retry.whileInDoubt(() -> history.record(intent, () -> operator.adjustStock(saleId, delta, key)));
    }

    private void change(Action action, Function<String, Reply> request) {
        var intent = new Call.Intent(action, saleId, "", "", 0);
        Call call = Retry.whileInDoubt(() -> history.record(intent, () -> request.apply(saleId)));
        if (call.status() != 200) {
            throw new LauncherException("The %s call for sale %s was answered %d %s."
                    .formatted(action, saleId, call.status(), call.answer()));
        }
    }
}
