package dev.seckill.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.SignedJWT;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CommandLineTest {

    @TempDir
    Path dir;

    private LocalStack stack;

    @BeforeEach
    void createStack() {
        stack = LocalStack.create(dir, StackOptions.onFreePorts());
    }

    @AfterEach
    void down() {
        stack.down();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --buyer @ann                    | SECKILL_JWT_SECRET           | @ann           |
            --buyer ann --scope a --scope b | SECKILL_JWT_SECRET           | ann            | a b
            --buyer ann --shadow            | SECKILL_PRESSURE_TEST_SECRET | ann            |
            --admin                         | SECKILL_ADMIN_SECRET         | local-operator | seckill:admin
            --admin --shadow                | SECKILL_PRESSURE_TEST_SECRET | local-operator | seckill:admin
            --admin --scope seckill:redeem  | SECKILL_ADMIN_SECRET         | local-operator | seckill:redeem
            --read-only                     | SECKILL_ADMIN_SECRET         | local-operator | seckill:read
            """)
    void tokenIsSignedWithItsCallersKey(String flags, String key, String subject, String scope) throws Exception {
        SignedJWT token = SignedJWT.parse(seckill("token " + flags).out());

        assertThat(token.verify(new MACVerifier(stack.secrets().variables().get(key))))
                .isTrue();
        assertThat(token.getJWTClaimsSet().getSubject()).isEqualTo(subject);
        assertThat(token.getJWTClaimsSet().getClaim("scope")).isEqualTo(scope);
        assertThat(token.getJWTClaimsSet().getExpirationTime()).isInTheFuture();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            token                     | Give either --buyer
            token --buyer ann --admin | Give either --buyer
            up --port 65500           | --port must be from 1024 to 65486
            up --instances 0          | --instances must be from 1 to 5
            up --redis memcached      | --redis
            up --ha --redis cluster   | Leave out --redis
            up --set colour           | KEY=VALUE
            start redis-2             | No process is named redis-2. This stack has gateway-1,
            logs kafka                | kafka has no log
            """)
    void mistakeGetsOneLineThatNamesIt(String command, String cause) {
        Result result = seckill(command);

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.err()).contains(cause).hasLineCount(1);
    }

    @Test
    @Tag("integration")
    void statusAndLogsFollowAProcessFromStartToStop() {
        seckill("start redis-1");
        JsonNode running = redisStatus();
        assertThat(running.get("state").asString()).isEqualTo("running");
        assertThat(running.get("port").asInt()).isEqualTo(stack.port("redis-1"));
        assertThat(seckill("logs redis-1").out()).contains("pid=" + running.get("pid"));

        seckill("stop redis-1");
        assertThat(redisStatus().get("state").asString()).isEqualTo("stopped");
        assertThat(redisStatus().get("pid").isNull()).isTrue();
    }

    @Test
    void upChangesOnlyTheOptionsItIsGiven() throws IOException {
        // Because the port is taken, each attempt fails just after it has saved its options.
        try (ServerSocket squatter = new ServerSocket(stack.port("gateway-1"), 1, InetAddress.getLoopbackAddress())) {
            seckill("up --instances 2 --set a=1 --set b=2");
            assertThat(seckill("up --unset a --set c=3=4").err()).contains("Port " + squatter.getLocalPort());
        }

        assertThat(LocalStack.open(dir).options())
                .isEqualTo(stack.options().withInstances(2).withSettings(Map.of("b", "2", "c", "3=4")));
    }

    private JsonNode redisStatus() {
        return JsonMapper.shared()
                .readTree(seckill("status --json").out())
                .get("processes")
                .get(stack.names().indexOf("redis-1"));
    }

    private Result seckill(String command) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = SeckillCommand.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.concat(Stream.of(command.split(" ")), Stream.of("--dir", dir.toString()))
                        .toArray(String[]::new));
        return new Result(exitCode, out.toString().strip(), err.toString().strip());
    }

    private record Result(int exitCode, String out, String err) {}
}
