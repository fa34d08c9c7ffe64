package dev.seckill.common.settings;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** Where the instances of a service are. {@code dns+http://name:port} stands for every address that the name has. */
public final class ServiceUrls {
    private static final String BY_DNS = "dns+http";
    private static final Set<String> SCHEMES = Set.of("http", "https", BY_DNS);

    private final List<URI> urls;
    private final Resolver resolver;
    private final Map<URI, List<URI>> lastFound = new ConcurrentHashMap<>();

    interface Resolver {
        InetAddress[] addressesOf(String name) throws UnknownHostException;
    }

    ServiceUrls(String setting, List<URI> urls, Resolver resolver) {
        checkArgument(!urls.isEmpty(), "%s must list at least one URL", setting);
        urls.forEach(url -> checkArgument(
                url.getHost() != null
                        && SCHEMES.contains(String.valueOf(url.getScheme()))
                        && (url.getPort() > 0 || !isByDns(url)),
                "%s has %s, which is not like http://host:port or dns+http://name:port",
                setting,
                url));
        this.urls = urls;
        this.resolver = resolver;
    }

    public static ServiceUrls of(String setting, Environment environment) {
        return new ServiceUrls(
                setting,
                Binder.get(environment)
                        .bind(setting, Bindable.listOf(URI.class))
                        .orElse(List.of()),
                InetAddress::getAllByName);
    }

    /** It may wait for DNS, and is empty while no name has ever had an address. */
    public List<URI> lookUp() {
        return urls.stream()
                .flatMap(url -> isByDns(url) ? behind(url).stream() : Stream.of(url))
                .toList();
    }

    private List<URI> behind(URI url) {
        try {
            lastFound.put(
                    url,
                    Stream.of(resolver.addressesOf(url.getHost()))
                            .map(address ->
                                    URI.create("http://" + InetAddresses.toUriString(address) + ":" + url.getPort()))
                            // Name servers shuffle their answers.
                            .sorted()
                            .toList());
        } catch (UnknownHostException e) {
            // A name server that is down must not take working instances with it.
        }
        return lastFound.getOrDefault(url, List.of());
    }

    private static boolean isByDns(URI url) {
        return BY_DNS.equals(url.getScheme());
    }
}
