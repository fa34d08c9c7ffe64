package dev.seckill.loadtest.demo;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;

/** Opens a small sale on a stack that is kept, and prints the commands to buy from it. */
record ThingsToTry(LocalStack stack, String dirOption) {

    private static final int UNITS = 3;

    void print(DemoPrinter printer) {
        String saleId;
        try (SeckillClient client = SeckillClient.of(stack)) {
            saleId = client.operator().open(NewSale.withStock(UNITS).with("title", "Phone to try"));
        }
        printer.heading("Your turn");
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
}
