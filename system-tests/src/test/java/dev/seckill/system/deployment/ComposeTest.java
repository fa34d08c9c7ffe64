package dev.seckill.system.deployment;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComposeTest extends OnTheComposeFile {
    @Test
    void aSaleSellsOutThroughNginx() {
        Sale sale = Sale.open(inside, NewSale.withStock(8));
        List<Buyer> buyers = IntStream.range(0, 12)
                .mapToObj(number -> outside.buyer("buyer-" + number))
                .toList();

        List<Reply> replies = atOnce(buyers, buyer -> patiently(() -> buyer.claim(sale.id())));

        List<String> orderIds =
                replies.stream().map(Reply::orderId).filter(id -> !id.isEmpty()).toList();
        assertThat(orderIds).hasSize(8).doesNotHaveDuplicates();
        assertThat(replies).filteredOn(reply -> reply.code().equals("SOLD_OUT")).hasSize(4);
        sale.awaitBooks(0, 8, 0);
        for (String orderId : orderIds) {
            Payment payment = Payment.of(orderId, NewSale.PRICE);
            patiently(() -> outside.payments().report(payment)).expect(200);
        }
        sale.awaitBooks(0, 0, 8);
        assertThat(sale.orderIds()).containsExactlyInAnyOrderElementsOf(orderIds);
        sale.through(outside).awaitState("SOLD_OUT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gateway", "seckill", "order", "redis", "kafka", "mysql", "mysql-2"})
    void aHealthCheckPassesOnlyWhereSomethingRuns(String container) {
        assertThat(deployment.images.healthCheck(container).run("").status()).isZero();

        var elsewhere = new Images(new Addresses(), deployment.certificate);
        assertThat(elsewhere.healthCheck(container).run("").status()).isNotZero();
    }

    @Test
    void theCheckOfADeploymentBuysItsUnit() {
        Shell buyOne = Shell.in(
                        Release.home(), "deploy/buy-one", deployment.url("nginx:8080"), deployment.url("nginx:8081"))
                .with(Map.of(
                        "OPERATOR_TOKEN",
                        inside.operator().token(),
                        "BUYER_TOKEN",
                        outside.buyer("ann").token()));

        assertThat(buyOne.output()).endsWith("is PAID.");
    }

    @Test
    void upSaysThatItNeedsBuildxBeforeItBuilds(@TempDir Path programs) throws IOException {
        Path docker = Files.writeString(programs.resolve("docker"), "#!/bin/sh\n[ \"$*\" = 'compose version' ]\n");
        assertThat(docker.toFile().setExecutable(true)).isTrue();

        Shell.Result up = Release.seckill("compose", "up")
                .with(Map.of("PATH", programs + ":" + System.getenv("PATH")))
                .run("");

        assertThat(up.status()).isNotZero();
        assertThat(up.err()).contains("buildx plugin");
    }

    @Test
    void theStoresWantTheirPasswords() {
        Map<String, String> wrong = Map.of("REDISCLI_AUTH", "wrong", "MYSQL_PASSWORD", "wrong");

        assertThat(deployment.images.healthCheck("redis").with(wrong).run("").toString())
                .contains("NOAUTH");
        assertThat(deployment.images.healthCheck("mysql").with(wrong).run("").err())
                .contains("Access denied");
    }

    @Test
    void theTokenThatTheGatewaysContainerPrintsIsAnOperators() {
        String token = Shell.in(
                        Release.home(),
                        Images.JAVA,
                        "-cp",
                        "jars/launcher.jar",
                        "dev.seckill.launcher.Main",
                        "token",
                        "--env",
                        "--admin")
                .with(Container.named("gateway").environment())
                .output();

        assertThat(new Operator(inside, token).health().text("status")).isEqualTo("UP");
    }

    @Test
    void nothingSignsInOrPaysForFree() {
        SeckillClient gateway = inside.at(deployment.url("gateway:8080"));

        assertProblem(
                gateway.send(Request.raw("POST", "/demo/token").json(Map.of("buyerId", "ann"))), 404, "NOT_FOUND");
    }
}
