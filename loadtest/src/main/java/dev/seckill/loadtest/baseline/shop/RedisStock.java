package dev.seckill.loadtest.baseline.shop;

import dev.seckill.loadtest.baseline.Answer;
import java.sql.SQLException;

/** A sale's units in one Redis key. */
interface RedisStock {
    void add(String key, int units);

    Answer take(String key) throws SQLException, InterruptedException;
}
