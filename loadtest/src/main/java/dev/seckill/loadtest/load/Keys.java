package dev.seckill.loadtest.load;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Lane;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The keys that sign a lane's tokens. */
record Keys(String buyers, String operators) {
    /** Each comes from the environment, or else from the stack in the folder. */
    static Keys find(Lane lane, Map<String, String> environment, Path dir) {
        UnaryOperator<String> lookUp = name -> Optional.ofNullable(environment.get(name))
                .or(() -> LocalStack.existsIn(dir)
                        ? Optional.ofNullable(
                                LocalStack.open(dir).secrets().variables().get(name))
                        : Optional.empty())
                .filter(key -> !key.isEmpty())
                .orElseThrow(() ->
                        new LauncherException("Set %s, or name a stack's folder with --dir. There is no such key in %s."
                                .formatted(name, dir)));
        return switch (lane) {
            case REAL -> new Keys(lookUp.apply("SECKILL_JWT_SECRET"), lookUp.apply("SECKILL_ADMIN_SECRET"));
            case SHADOW -> {
                String key = lookUp.apply("SECKILL_PRESSURE_TEST_SECRET");
                yield new Keys(key, key);
            }
        };
    }

    @Override
    public String toString() {
        return "keys";
    }
}
