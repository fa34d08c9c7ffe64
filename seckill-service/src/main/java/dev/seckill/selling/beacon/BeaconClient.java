package dev.seckill.selling.beacon;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.seckill.common.feed.DrawCommitment.Beacon;
import dev.seckill.common.feed.DrawCommitment.BeaconProblem;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;
import org.springframework.web.util.UriComponentsBuilder;

/** Fetches a round of the beacon from the first relay that has it with a valid signature. */
@Component
public class BeaconClient {
    private static final Logger log = LoggerFactory.getLogger(BeaconClient.class);
    private static final String CHAIN_HASH = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    /** The draws of a wave share their round. Keeping a failure for this long also spaces the retries. */
    private static final Duration ANSWER_AGE = Duration.ofSeconds(3);

    private final List<URI> relays;
    private final Quicknet chain;
    private final Meter.MeterProvider<Counter> outcomes;
    private final RestClient http;
    private final LoadingCache<Long, Beacon> answers =
            CacheBuilder.newBuilder().expireAfterWrite(ANSWER_AGE).build(CacheLoader.from(this::askRelays));

    record Reply(@Nullable String signature) {}

    BeaconClient(BeaconProperties properties, MeterRegistry meters) {
        this.relays = properties.urls();
        this.chain = new Quicknet(properties.publicKey());
        this.outcomes = Counter.builder("seckill.beacon.requests")
                .description("Requests to the beacon's relays.")
                .withRegistry(meters);
        var requests = new JdkClientHttpRequestFactory(
                HttpClient.newBuilder().connectTimeout(TIMEOUT).build());
        requests.setReadTimeout(TIMEOUT);
        this.http = RestClient.builder().requestFactory(requests).build();
    }

    /** Returns the round with its signature, or with the reason why there is none. */
    public Beacon fetch(long round) {
        return answers.getUnchecked(round);
    }

    private Beacon askRelays(long round) {
        BeaconProblem problem = BeaconProblem.UNREACHABLE;
        for (URI relay : relays) {
            try {
                String signature = signatureFrom(relay, round);
                if (chain.hasSigned(round, signature)) {
                    count("OK");
                    return new Beacon(round, signature, null);
                }
                log.warn("The beacon's relay {} gave a wrong signature for round {}", relay.getHost(), round);
                problem = BeaconProblem.BAD_SIGNATURE;
                count(problem.name());
            } catch (RestClientException e) {
                log.warn("The beacon's relay {} did not give round {}: {}", relay.getHost(), round, e.getMessage());
                count(BeaconProblem.UNREACHABLE.name());
            }
        }
        return new Beacon(round, null, problem);
    }

    private String signatureFrom(URI relay, long round) {
        URI url = UriComponentsBuilder.fromUri(relay)
                .pathSegment(CHAIN_HASH, "public", Long.toString(round))
                .build()
                .toUri();
        Reply reply = http.get().uri(url).retrieve().body(Reply.class);
        return reply == null || reply.signature() == null
                ? ""
                : reply.signature().toLowerCase(Locale.ROOT);
    }

    private void count(String outcome) {
        outcomes.withTag("outcome", outcome).increment();
    }
}
