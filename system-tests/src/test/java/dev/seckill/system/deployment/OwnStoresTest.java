package dev.seckill.system.deployment;

import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.StackClassOrderer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Comes last, because it leaves the stores taking only TLS. */
@Order(StackClassOrderer.LAST)
class OwnStoresTest extends OnTheComposeFile {
    @Test
    void theExampleSettingsReachEveryStoreWithAPasswordOverTls() {
        List<String> withoutTls = List.of("redis", "kafka");
        deployment.kill(Deployment.SERVICES);
        deployment.kill(withoutTls);

        deployment.start(withoutTls, service -> Map.of(), true);
        deployment.start(Deployment.SERVICES, service -> exampleSettings(), true);
        believeAddresses();
        awaitHealth();

        Sale sale = Sale.open(inside, NewSale.withStock(2));
        Buyer buyer = sale.newBuyer();
        String orderId = sale.order(buyer);
        answered(() -> buyer.cancel(orderId)).expect(200);
        answered(() -> inside.operator().rebuild(sale.id())).expect(200);
        sale.awaitBooks(2, 0, 0);
        assertThat(sale.buyTheRest()).isEqualTo(2);
        sale.awaitBooks(0, 2, 0);
        assertThat(deployment.images.healthCheck("redis").run("").status())
                .as("a call with no TLS")
                .isNotZero();
    }

    /** With the passwords filled in, and the services' own secrets beside them. */
    private Map<String, String> exampleSettings() {
        Map<String, String> secrets = Release.secrets().variables();
        Map<String, String> settings = new HashMap<>(secrets);
        String example = Pattern.compile("<(\\w+)>")
                .matcher(Release.read("deploy/systemd/settings.env.example"))
                .replaceAll(blank -> secrets.get(blank.group(1)))
                .replace("file:/etc/seckill/", "file:" + deployment.certificate.folder() + "/");
        Pattern.compile("(?m)^(\\w+)='?(.*?)'?$")
                .matcher(example)
                .results()
                .forEach(line -> settings.put(line.group(1), line.group(2)));
        return settings;
    }
}
