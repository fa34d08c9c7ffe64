package dev.seckill.launcher.stack;

import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.kafka.KafkaBroker;
import dev.seckill.launcher.mysql.GroupMember;
import dev.seckill.launcher.mysql.MysqlGroup;
import dev.seckill.launcher.mysql.MysqlServer;
import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.ManagedProcess;
import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.redis.ClusterNode;
import dev.seckill.launcher.redis.RedisCluster;
import dev.seckill.launcher.redis.RedisServer;
import dev.seckill.launcher.redis.ReplicatedNode;
import dev.seckill.launcher.redis.Sentinel;
import dev.seckill.launcher.tools.JvmProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The Redis, MySQL and Kafka processes that a stack's options call for. */
record Stores(StackFolder folder, StackOptions options, JvmProfile jvmProfile) {
    private static final int REPLICATED_NODES = 3;
    private static final int SENTINELS = 3;
    private static final Optional<StoreHost> HOST =
            ServiceLoader.load(StoreHost.class).findFirst();

    List<ManagedProcess> all() {
        List<ManagedProcess> all = new ArrayList<>(redis());
        all.addAll(sentinels());
        all.addAll(mysql());
        brokers().forEach(broker -> all.add(managed(options.ha() ? "kafka-" + broker.number() : "kafka", broker)));
        return all;
    }

    List<ManagedProcess> mysql() {
        if (options.ha()) {
            return groupMembers().stream()
                    .map(member -> managed("mysql-" + member.number(), member))
                    .toList();
        }
        return IntStream.rangeClosed(1, options.mysqlServers())
                .mapToObj(number -> managed(number == 1 ? "mysql" : "mysql-" + number, mysql(number)))
                .toList();
    }

    /** The group has no members unless the stack has {@code --ha}. */
    MysqlGroup mysqlGroup() {
        return new MysqlGroup(mysql().stream()
                .filter(process -> process.program() instanceof GroupMember && process.state() == ProcessState.RUNNING)
                .map(process -> (GroupMember) process.program())
                .toList());
    }

    List<ManagedProcess> redis() {
        List<? extends Program> nodes = switch (options.redis()) {
            case SINGLE -> List.of(new RedisServer(ports().redis(1)));
            case CLUSTER -> clusterNodes();
            case SENTINEL ->
                IntStream.rangeClosed(1, REPLICATED_NODES)
                        .mapToObj(node ->
                                new ReplicatedNode(ports().redis(node), ports().redis(1), folder.redisMembership()))
                        .toList();
        };
        return IntStream.range(0, nodes.size())
                .mapToObj(i -> managed("redis-" + (i + 1), nodes.get(i)))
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

    List<String> sentinelAddresses() {
        return sentinels().stream().map(node -> Loopback.address(node.port())).toList();
    }

    String kafkaBootstrap() {
        return brokers().stream().map(broker -> Loopback.address(broker.port())).collect(joining(","));
    }

    String catalogueServer() {
        return writable(1).jdbcUrl();
    }

    List<String> orderDatabases() {
        return List.of(writable(1).jdbcUrl(), writable(options.mysqlServers()).jdbcUrl());
    }

    List<GroupMember> groupMembers() {
        List<Integer> groupPorts = portsOfNodes(ports()::groupCommunication, MysqlGroup.MEMBERS);
        return IntStream.rangeClosed(1, MysqlGroup.MEMBERS)
                .mapToObj(number -> new GroupMember(number, ports().groupMember(number), groupPorts))
                .toList();
    }

    List<KafkaBroker> brokers() {
        if (!options.ha()) {
            return List.of(new KafkaBroker(1, ports().kafka(), List.of(ports().kafkaController()), jvmProfile));
        }
        List<Integer> controllers = portsOfNodes(ports()::replicatedKafkaController, REPLICATED_NODES);
        return IntStream.rangeClosed(1, REPLICATED_NODES)
                .mapToObj(number -> new KafkaBroker(number, ports().replicatedKafka(number), controllers, jvmProfile))
                .toList();
    }

    private MysqlServer writable(int server) {
        if (!options.ha()) {
            return mysql(server);
        }
        return mysqlGroup()
                .primary()
                .map(GroupMember::server)
                .orElseThrow(() -> new LauncherException("No MySQL server is the primary. Is the stack up?"));
    }

    private static List<Integer> portsOfNodes(IntFunction<Integer> portOfNode, int nodes) {
        return IntStream.rangeClosed(1, nodes).mapToObj(portOfNode).toList();
    }

    private List<ManagedProcess> sentinels() {
        return IntStream.rangeClosed(1, options.redis() == RedisLayout.SENTINEL ? SENTINELS : 0)
                .mapToObj(number -> managed(
                        "sentinel-" + number,
                        new Sentinel(ports().sentinel(number), ports().redis(1), folder.redisMembership())))
                .toList();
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

    private ManagedProcess managed(String name, Program program) {
        Workspace workspace = folder.workspace(name);
        // Kafka can record its class cache only when it runs as a local process.
        return HOST.filter(host -> jvmProfile != JvmProfile.RECORDING)
                .flatMap(host -> host.host(workspace, program))
                .orElseGet(() -> new Daemon(workspace, program));
    }
}
