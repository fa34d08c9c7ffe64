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

    /** The setting's name is used only in error messages. */
    public ServiceUrls(String setting, List<URI> urls) {
        this(setting, urls, InetAddress::getAllByName);
    }

    /** Returns the current instances, and may block on DNS. The list is empty until some name has resolved. */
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
                            // The addresses are sorted because name servers shuffle their answers.
                            .sorted()
                            .toList());
        } catch (UnknownHostException e) {
            // The last known addresses stay in use, so that a DNS outage does not remove working instances.
        }
        return lastFound.getOrDefault(url, List.of());
    }

    private static boolean isByDns(URI url) {
        return BY_DNS.equals(url.getScheme());
    }
}
