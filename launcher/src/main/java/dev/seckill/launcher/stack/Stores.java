package dev.seckill.launcher.stack;

import dev.seckill.launcher.kafka.KafkaBroker;
import dev.seckill.launcher.mysql.MysqlServer;
import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Part;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.redis.ClusterNode;
import dev.seckill.launcher.redis.RedisCluster;
import dev.seckill.launcher.redis.RedisServer;
import dev.seckill.launcher.tools.Purpose;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.IntStream;

/** The Redis, MySQL and Kafka processes that a stack's options call for. */
record Stores(StackFolder folder, StackOptions options, Purpose purpose) {
    private static final Optional<StoreHost> HOST =
            ServiceLoader.load(StoreHost.class).findFirst();

    List<Part> all() {
        List<Part> all = new ArrayList<>(redis());
        all.add(part("mysql", mysql(1)));
        if (options.mysqlServers() == 2) {
            all.add(part("mysql-2", mysql(2)));
        }
        all.add(part("kafka", new KafkaBroker(ports().kafka(), ports().kafkaController(), purpose)));
        return all;
    }

    List<Part> redis() {
        List<? extends Program> nodes =
                options.redis() == RedisLayout.CLUSTER ? clusterNodes() : List.of(new RedisServer(ports().redis(1)));
        return IntStream.range(0, nodes.size())
                .mapToObj(i -> part("redis-" + (i + 1), nodes.get(i)))
                .toList();
    }

    Optional<RedisCluster> redisCluster() {
        return options.redis() == RedisLayout.CLUSTER
                ? Optional.of(new RedisCluster(clusterNodes(), folder.redisMembership()))
                : Optional.empty();
    }

    List<String> redisAddresses() {
        return redis().stream().map(node -> Loopback.address(node.port())).toList();
    }

    String kafkaBootstrap() {
        return Loopback.address(ports().kafka());
    }

    String catalogueServer() {
        return mysql(1).jdbcUrl();
    }

    List<String> orderDatabases() {
        return List.of(mysql(1).jdbcUrl(), mysql(options.mysqlServers()).jdbcUrl());
    }

    private List<ClusterNode> clusterNodes() {
        return IntStream.rangeClosed(1, RedisCluster.NODES)
                .mapToObj(
                        node -> new ClusterNode(ports().redis(node), ports().redisBus(node), folder.redisMembership()))
                .toList();
    }

    private MysqlServer mysql(int server) {
        return new MysqlServer(ports().mysql(server));
    }

    private Ports ports() {
        return new Ports(options.port());
    }

    private Part part(String name, Program program) {
        Workspace workspace = folder.workspace(name);
        // Only a broker of our own can record its classes.
        return HOST.filter(host -> purpose != Purpose.RECORDING)
                .flatMap(host -> host.host(workspace, program))
                .orElseGet(() -> new Daemon(workspace, program));
    }
}
