package dev.seckill.launcher.stack;

import dev.seckill.launcher.kafka.KafkaBroker;
import dev.seckill.launcher.mysql.MysqlServer;
import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.redis.ClusterNode;
import dev.seckill.launcher.redis.RedisCluster;
import dev.seckill.launcher.redis.RedisServer;
import dev.seckill.launcher.tools.Purpose;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The Redis, MySQL and Kafka processes that a stack's options call for. */
record Stores(StackFolder folder, StackOptions options, Purpose purpose) {

    List<Daemon> all() {
        List<Daemon> all = new ArrayList<>(redis());
        all.add(daemon("mysql", mysql(1)));
        if (options.mysqlServers() == 2) {
            all.add(daemon("mysql-2", mysql(2)));
        }
        all.add(daemon("kafka", new KafkaBroker(ports().kafka(), ports().kafkaController(), purpose)));
        return all;
    }

    List<Daemon> redis() {
        List<? extends Program> nodes =
                options.redis() == RedisLayout.CLUSTER ? clusterNodes() : List.of(new RedisServer(ports().redis(1)));
        return IntStream.range(0, nodes.size())
                .mapToObj(i -> daemon("redis-" + (i + 1), nodes.get(i)))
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

    private Daemon daemon(String name, Program program) {
        return new Daemon(folder.workspace(name), program);
    }
}
