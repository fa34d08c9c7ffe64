package dev.seckill.selling.redis;

import dev.seckill.common.redis.LuaScriptLoader;
import java.util.List;
import org.springframework.data.redis.core.script.RedisScript;

/** The scripts from {@code scripts/lua} that this service runs. Each file states its keys, arguments and replies. */
public final class LuaScripts {
    public static final RedisScript<String> ADJUST = script("adjust", String.class);
    public static final RedisScript<Boolean> ALLOWANCE_LOADED = script("allowance_loaded", Boolean.class);
    public static final RedisScript<Boolean> BLACKLIST_APPLY = script("blacklist_apply", Boolean.class);
    public static final RedisScript<List<String>> CLAIM = listScript("claim");
    public static final RedisScript<List<String>> CLAIM_IN_CAMPAIGN = listScript("claim_in_campaign");
    public static final RedisScript<Boolean> CREATE = script("create", Boolean.class);
    public static final RedisScript<List<String>> ENTER = listScript("enter");
    public static final RedisScript<Boolean> ERASE = script("erase", Boolean.class);
    public static final RedisScript<Boolean> FEED_DELETE = script("feed_delete", Boolean.class);
    public static final RedisScript<Boolean> FEED_PUBLISH = script("feed_publish", Boolean.class);
    public static final RedisScript<String> FEED_TICKET = script("feed_ticket", String.class);
    public static final RedisScript<Boolean> FENCE = script("fence", Boolean.class);
    public static final RedisScript<Long> GIVE = script("give", Long.class);
    public static final RedisScript<Boolean> HAS_STARTED = script("has_started", Boolean.class);
    public static final RedisScript<String> LEAVE = script("leave", String.class);
    public static final RedisScript<Boolean> LINE = script("line", Boolean.class);
    public static final RedisScript<Boolean> LOAD_HOLDS = script("load_holds", Boolean.class);
    public static final RedisScript<Boolean> LOAD_STOCK = script("load_stock", Boolean.class);
    public static final RedisScript<Long> OUTBOX_DONE = script("outbox_done", Long.class);
    public static final RedisScript<List<Object>> OUTBOX_TAKE = listScript("outbox_take");
    public static final RedisScript<Long> RECEIVE = script("receive", Long.class);
    public static final RedisScript<String> RELEASE = script("release", String.class);
    public static final RedisScript<Boolean> REOPEN = script("reopen", Boolean.class);
    public static final RedisScript<Boolean> TERMS = script("terms", Boolean.class);
    public static final RedisScript<Boolean> TOUCH_HOLD = script("touch_hold", Boolean.class);
    public static final RedisScript<Boolean> TOUCH_OUTBOX = script("touch_outbox", Boolean.class);

    private LuaScripts() {}

    private static <T> RedisScript<T> script(String name, Class<T> reply) {
        return RedisScript.of(LuaScriptLoader.of(name), reply);
    }

    @SuppressWarnings("unchecked") // Java has no class literal for a list with an element type.
    private static <T> RedisScript<List<T>> listScript(String name) {
        return script(name, (Class<List<T>>) (Class<?>) List.class);
    }
}
