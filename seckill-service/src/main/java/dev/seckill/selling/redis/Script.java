package dev.seckill.selling.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.redis.LuaSource;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.codec.Base16;
import java.util.Locale;

/** The Lua scripts that this service runs. Each file states its keys, arguments and replies. */
public enum Script {
    ADJUST(ScriptOutputType.VALUE),
    BLACKLIST_APPLY(ScriptOutputType.BOOLEAN),
    CLAIM(ScriptOutputType.MULTI),
    ENTER(ScriptOutputType.MULTI),
    FEED_PUBLISH(ScriptOutputType.BOOLEAN),
    FEED_TICKET(ScriptOutputType.VALUE),
    FENCE(ScriptOutputType.BOOLEAN),
    GIVE(ScriptOutputType.INTEGER),
    HAS_STARTED(ScriptOutputType.BOOLEAN),
    LEAVE(ScriptOutputType.VALUE),
    LINE(ScriptOutputType.BOOLEAN),
    LOAD_HOLDS(ScriptOutputType.BOOLEAN),
    LOAD_STOCK(ScriptOutputType.BOOLEAN),
    OUTBOX_DONE(ScriptOutputType.INTEGER),
    OUTBOX_TAKE(ScriptOutputType.MULTI),
    RECEIVE(ScriptOutputType.INTEGER),
    RELEASE(ScriptOutputType.VALUE),
    REOPEN(ScriptOutputType.BOOLEAN),
    TERMS(ScriptOutputType.BOOLEAN),
    TOUCH_HOLD(ScriptOutputType.BOOLEAN);

    final ScriptOutputType output;
    final String source = LuaSource.of(name().toLowerCase(Locale.ROOT));
    final String digest = Base16.digest(source.getBytes(UTF_8));

    Script(ScriptOutputType output) {
        this.output = output;
    }
}
