package dev.seckill.launcher.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A stand-in's reply. */
@SuppressWarnings("ArrayRecordComponent") // Answers are never compared.
record Answer(int status, Map<String, String> headers, byte[] body) {

    static Answer of(int status, String type, String body) {
        return new Answer(status, Map.of("Content-Type", type + "; charset=utf-8"), body.getBytes(UTF_8));
    }

    static Answer json(int status, Object value) {
        return of(status, "application/json", JsonMapper.shared().writeValueAsString(value));
    }

    static Answer redirect(String url) {
        return new Answer(303, Map.of("Location", url), new byte[0]);
    }

    Answer with(Map<String, String> moreHeaders) {
        Map<String, String> all = new HashMap<>(headers);
        all.putAll(moreHeaders);
        return new Answer(status, all, body);
    }
}
