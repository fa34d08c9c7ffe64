package dev.seckill.loadtest.demo;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;

/** Opens a small sale on a stack that is kept, and prints the commands to buy from it. */
record ThingsToTry(LocalStack stack, String dirOption) {

    private static final int UNITS = 3;

    void print(Screen screen) {
        String saleId;
        try (SeckillClient client = SeckillClient.of(stack)) {
            saleId = client.operator().open(NewSale.withStock(UNITS).with("title", "Phone to try"));
        }
        screen.heading("Your turn");
        screen.line("Sale %s has %d phones, and is open for an hour.", saleId, UNITS);
        screen.blank();
        screen.line("Buy one in the storefront, at %s/#/sales/%s, or with curl:", stack.url(), saleId);
        screen.blank();
        screen.line("API=%s%s", stack.url(), Request.API);
        screen.line("BUYER=\"Authorization: Bearer $(./seckill token --buyer ada%s)\"", dirOption);
        screen.line("ADMIN=\"Authorization: Bearer $(./seckill token --admin%s)\"", dirOption);
        screen.line("curl $API/sales/%s", saleId);
        screen.line("curl -X POST -H \"$BUYER\" $API/sales/%s/claims", saleId);
        screen.line("curl -H \"$BUYER\" \"$API/orders?saleId=%s\"", saleId);
        screen.line("curl -H \"$ADMIN\" $API/admin/sales/%s/books", saleId);
        screen.line("./seckill audit %s%s", saleId, dirOption);
        screen.blank();
        screen.line("The stack stays up until ./seckill down%s", dirOption);
    }
}
