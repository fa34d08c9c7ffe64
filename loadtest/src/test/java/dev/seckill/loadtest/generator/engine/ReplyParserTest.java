package dev.seckill.loadtest.generator.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyParserTest {
    private final ReplyParser parser = new ReplyParser();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 409 Conflict\r\nContent-Length: 19\r\n\r\n{\"code\":\"SOLD_OUT\"}",
                "HTTP/1.1 409 \r\ntransfer-encoding: chunked\r\n\r\nc\r\n{\"code\":\"SOL\r\n7\r\nD_OUT\"}\r\n0\r\n\r\n"
            })
    void aReplyEndsAtItsLastByteHoweverItIsSplit(String reply) {
        for (int cut = 1; cut < reply.length(); cut++) {
            assertThat(parser.feed(reply.substring(0, cut))).isNull();
            assertThat(parser.feed(reply.substring(cut)))
                    .isEqualTo(new Response(409, "SOLD_OUT", "{\"code\":\"SOLD_OUT\"}", false));
        }
    }

    @Test
    void aReplyWithNoProperCodeIsKnownByItsStatus() {
        assertThat(parser.feed("HTTP/1.1 502 Bad Gateway\r\nContent-Length: 14\r\n\r\n{\"code\":\"<b>\"}"))
                .isEqualTo(new Response(502, "HTTP_502", "{\"code\":\"<b>\"}", false));
    }

    @Test
    void whatIsNotHttpIsRefused() {
        assertThatThrownBy(() -> parser.feed("-ERR unknown command\r\n\r\n")).hasMessageContaining("not HTTP");
    }
}
