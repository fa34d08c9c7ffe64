package dev.seckill.loadtest.load.generator;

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
            assertThat(parser.feed(reply.substring(cut))).isEqualTo(new ReplyParser.Parsed("SOLD_OUT", false));
        }
    }

    @Test
    void aReplyWithNoProperCodeIsKnownByItsStatus() {
        assertThat(parser.feed("HTTP/1.1 502 Bad Gateway\r\nContent-Length: 14\r\n\r\n{\"code\":\"<b>\"}"))
                .isEqualTo(new ReplyParser.Parsed("HTTP_502", false));
    }

    @Test
    void whatIsNotHttpIsRefused() {
        assertThatThrownBy(() -> parser.feed("-ERR unknown command\r\n\r\n")).hasMessageContaining("not HTTP");
    }
}
