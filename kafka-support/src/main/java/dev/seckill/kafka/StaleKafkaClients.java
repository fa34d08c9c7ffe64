package dev.seckill.kafka;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * Replaces each Kafka client that still takes a broker for a leader after the cluster has dropped it.
 *
 * <p>A broker that is cut off from its peers goes on telling clients that it leads. A client prefers to ask a broker to which it is
 * already connected, so it may never hear otherwise. A new client asks any broker.
 */
final class StaleKafkaClients {
    private static final Logger log = LoggerFactory.getLogger(StaleKafkaClients.class);

    private final Supplier<Set<Integer>> liveBrokers;
    private final Map<String, Report> reports = new ConcurrentHashMap<>();

    /** For each client, the leaders of its last report that some check has found missing. */
    private final Map<String, Set<Integer>> suspected = new HashMap<>();

    private record Report(Supplier<Set<Integer>> leaders, Runnable replace) {}

    /** The supplier must ask through a new client each time. Its answer is outdated too whenever it reaches the broker that is cut off. */
    StaleKafkaClients(Supplier<Set<Integer>> liveBrokers) {
        this.liveBrokers = liveBrokers;
    }

    /** Has the next check look at a client, given the ids of the brokers that it takes for leaders. */
    void report(String client, Supplier<Set<Integer>> leaders, Runnable replace) {
        reports.put(client, new Report(leaders, replace));
    }

    @Scheduled(fixedDelayString = "2s")
    synchronized void replaceStale() {
        Supplier<Set<Integer>> live = Suppliers.memoize(liveBrokers::get);
        Map.copyOf(reports).forEach((client, report) -> {
            reports.remove(client, report);
            Set<Integer> leaders = report.leaders().get();
            if (!leaders.isEmpty()) {
                check(client, leaders, Sets.difference(leaders, live.get()), report.replace());
            }
        });
    }

    /** A client leaves a dead broker by itself, so it is replaced only when it names the same one a second time. */
    private void check(String client, Set<Integer> leaders, Set<Integer> missing, Runnable replace) {
        Set<Integer> earlier = Sets.intersection(suspected.getOrDefault(client, Set.of()), leaders);
        if (Collections.disjoint(earlier, missing)) {
            suspected.put(client, Set.copyOf(Sets.union(earlier, missing)));
        } else {
            log.warn("Replacing {}, whose leaders include brokers that Kafka has dropped: {}", client, missing);
            suspected.remove(client);
            replace.run();
        }
    }
}
