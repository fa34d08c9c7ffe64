package dev.seckill.common.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisFailoverHandlerTest {
    private EmbeddedChannel connection;

    @BeforeEach
    void connect() {
        connection = new EmbeddedChannel();
        connection.freezeTime();
        connection.pipeline().addLast(new RedisFailoverHandler());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-READONLY You can't write against a read only replica.\r\n",
                "-NOREPLICAS Not enough good replicas to write.\r\n"
            })
    void theRefusalOfAServerThatNoLongerLeadsIsPassedOnAndClosesTheConnection(String refusal) {
        receive(refusal);

        assertThat(connection.<ByteBuf>readInbound().toString(US_ASCII)).isEqualTo(refusal);
        assertThat(connection.isOpen()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"+OK\r\n", "-OOM command not allowed\r\n", "$13\r\n-READONLY fan\r\n"})
    void anyOtherReplyLeavesItOpen(String reply) {
        connection.writeOutbound("PING");
        receive(reply);
        passSeconds(60);

        assertThat(connection.isOpen()).isTrue();
    }

    @Test
    void itIsClosedAfterMoreThanThreeSecondsWithoutAReply() {
        connection.writeOutbound("PING");

        passSeconds(3);
        assertThat(connection.isOpen()).isTrue();
        passSeconds(1);
        assertThat(connection.isOpen()).isFalse();
    }

    @Test
    void aPauseOfThisProcessDoesNotCloseIt() {
        connection.writeOutbound("PING");

        connection.advanceTimeBy(60, SECONDS);
        connection.runScheduledPendingTasks();

        assertThat(connection.isOpen()).isTrue();
    }

    private void receive(String reply) {
        connection.writeInbound(Unpooled.copiedBuffer(reply, US_ASCII));
    }

    private void passSeconds(int seconds) {
        for (int second = 0; second < seconds; second++) {
            connection.advanceTimeBy(1, SECONDS);
            connection.runScheduledPendingTasks();
        }
    }
}
