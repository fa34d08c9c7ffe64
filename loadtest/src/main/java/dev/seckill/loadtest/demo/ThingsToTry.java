package dev.seckill.loadtest.demo;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import java.time.ZoneId;

/** Opens a small sale and a sample campaign on a stack that is kept, and prints how to buy from them. */
record ThingsToTry(LocalStack stack, String dirOption) {

    private static final int UNITS = 3;

    void print(DemoPrinter printer) {
        String saleId;
        String campaignId;
        try (SeckillClient client = SeckillClient.of(stack)) {
            saleId = client.operator().open(NewSale.withStock(UNITS).with("title", "Phone to try"));
            campaignId = SampleCampaign.open(client, localZone()).id();
        }
        printer.heading("Your turn");
        printer.line(
                "A sample campaign is at %s/#/campaigns/%s, and under Campaigns in the console.",
                stack.url(), campaignId);
        printer.blank();
        printer.line("Sale %s has %d phones, and is open for an hour.", saleId, UNITS);
        printer.blank();
        printer.line("Buy one in the storefront, at %s/#/sales/%s, or with curl:", stack.url(), saleId);
        printer.blank();
        printer.line("API=%s%s", stack.url(), Request.API);
        printer.line("BUYER=\"Authorization: Bearer $(./seckill token --buyer ada%s)\"", dirOption);
        printer.line("ADMIN=\"Authorization: Bearer $(./seckill token --admin%s)\"", dirOption);
        printer.line("curl $API/sales/%s", saleId);
        printer.line("curl -X POST -H \"$BUYER\" $API/sales/%s/claims", saleId);
        printer.line("curl -H \"$BUYER\" \"$API/orders?saleId=%s\"", saleId);
        printer.line("curl -H \"$ADMIN\" $API/admin/sales/%s/books", saleId);
        printer.line("./seckill audit %s%s", saleId, dirOption);
        printer.blank();
        printer.line("The stack stays up until ./seckill down%s", dirOption);
    }

    /** A campaign's zone must have a name, which a machine that is set to a bare offset lacks. */
    private static ZoneId localZone() {
        return ZoneId.of(
                ZoneId.getAvailableZoneIds().contains(ZoneId.systemDefault().getId())
                        ? ZoneId.systemDefault().getId()
                        : "UTC");
    }
}
