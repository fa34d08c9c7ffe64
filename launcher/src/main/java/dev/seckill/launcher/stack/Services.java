package dev.seckill.launcher.stack;

import static dev.seckill.launcher.service.ServiceKind.ORDER;
import static dev.seckill.launcher.service.ServiceKind.SECKILL;

import dev.seckill.launcher.mysql.MysqlGroup;
import dev.seckill.launcher.mysql.MysqlServer;
import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.redis.Sentinel;
import dev.seckill.launcher.service.Service;
import dev.seckill.launcher.service.ServiceKind;
import dev.seckill.launcher.tools.JvmProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The service instances that a stack's options call for, wired to each other and to the stores. */
record Services(StackFolder folder, StackOptions options, Stores stores, Secrets secrets, JvmProfile jvmProfile) {

    List<Daemon> all() {
        List<Daemon> all = new ArrayList<>();
        for (ServiceKind kind : ServiceKind.values()) {
            for (int number = 1; number <= options.instances(); number++) {
                all.add(new Daemon(folder.workspace(kind.instanceName(number)), service(kind, number)));
            }
        }
        return all;
    }

    StandIns standIns() {
        return new StandIns(folder, options, secrets);
    }

    List<String> urls(ServiceKind kind) {
        return IntStream.rangeClosed(1, options.instances())
                .mapToObj(number -> Loopback.httpUrl(port(kind, number)))
                .toList();
    }

    private Service service(ServiceKind kind, int number) {
        int port = port(kind, number);
        int metricsPort = new Ports(options.port()).metrics(kind, number);
        Map<String, String> common = Map.of(
                "server.address",
                Loopback.HOST,
                "server.port",
                Integer.toString(port),
                "seckill.metrics.port",
                Integer.toString(metricsPort),
                // The generated keys are strong. This only allows a developer to put simple ones in the folder.
                "seckill.allow-weak-secrets",
                "true");

        Map<String, String> environment =
                new HashMap<>(kind == ORDER ? standIns().variablesOfOrderService() : Map.of());
        environment.putAll(secrets.variables());
        return new Service(kind, port, metricsPort, jvmProfile, options.instances(), common, environment)
                .overriddenBy(redisSettings())
                .overriddenBy(ownSettings(kind))
                .overriddenBy(options.settings());
    }

    private Map<String, String> redisSettings() {
        return switch (options.redis()) {
            case SINGLE ->
                Map.of(
                        "spring.data.redis.host",
                        Loopback.HOST,
                        "spring.data.redis.port",
                        Integer.toString(stores.redis().getFirst().port()));
            case CLUSTER -> Map.of("spring.data.redis.cluster.nodes", String.join(",", stores.redisAddresses()));
            case SENTINEL ->
                Map.of(
                        "spring.data.redis.sentinel.master",
                        Sentinel.PRIMARY_NAME,
                        "spring.data.redis.sentinel.nodes",
                        String.join(",", stores.sentinelAddresses()),
                        "seckill.wait-for-replicas",
                        "1");
        };
    }

    private Map<String, String> ownSettings(ServiceKind kind) {
        return switch (kind) {
            case GATEWAY ->
                Map.of(
                        "seckill.seckill-urls",
                        String.join(",", urls(SECKILL)),
                        "seckill.order-urls",
                        String.join(",", urls(ORDER)),
                        "seckill.trusted-proxies",
                        "127.0.0.0/8,::1",
                        "seckill.storefront.demo",
                        "true");
            case SECKILL ->
                Map.of(
                        "seckill.order-urls", String.join(",", urls(ORDER)),
                        "spring.kafka.bootstrap-servers", stores.kafkaBootstrap(),
                        "spring.datasource.url", catalogueUrl(),
                        "spring.datasource.username", mysqlUser());
            case ORDER -> orderSettings();
        };
    }

    private Map<String, String> orderSettings() {
        Map<String, String> settings = new HashMap<>(Map.of(
                "spring.kafka.bootstrap-servers", stores.kafkaBootstrap(),
                "spring.datasource.username", mysqlUser()));
        if (options.ha()) {
            // The URL has commas in it, so the list is given by index.
            settings.put("seckill.order-databases[0]", catalogueUrl());
            settings.put("seckill.order-databases[1]", catalogueUrl());
            settings.put(
                    "seckill.topic-replicas", Integer.toString(stores.brokers().size()));
        } else {
            settings.put("seckill.order-databases", String.join(",", stores.orderDatabases()));
        }
        return settings;
    }

    private String catalogueUrl() {
        return options.ha() ? MysqlGroup.jdbcUrlOfPrimary(stores.groupMembers()) : stores.catalogueServer();
    }

    private String mysqlUser() {
        return options.ha() ? MysqlGroup.SERVICE_USER : MysqlServer.USER;
    }

    private int port(ServiceKind kind, int number) {
        return new Ports(options.port()).service(kind, number);
    }
}
