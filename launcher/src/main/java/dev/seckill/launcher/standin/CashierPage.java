package dev.seckill.launcher.standin;

import java.util.Locale;
import java.util.Map;

/** The page on which a buyer pays a stand-in. It is in both languages at once, because it has so few words. */
final class CashierPage {

    private static final Map<String, String> NAMES =
            Map.of("stripe", "Stripe", "alipay", "Alipay 支付宝", "wechat", "WeChat Pay 微信支付");

    private CashierPage() {}

    static Answer answer(Call call, StandIn standIn, Trade trade) {
        if (call.method().equals("POST") && trade.isPayable()) {
            standIn.pay(trade);
            String returnUrl =
                    call.query().getOrDefault("redirect_url", trade.terms().returnUrl());
            return Answer.redirect(returnUrl.isEmpty() ? call.path() : returnUrl);
        }
        // Opening the page is what scanning the code is at Alipay.
        if (trade.status() == Trade.Status.UNSEEN) {
            standIn.shared.book().save(trade.with(Trade.Status.OPEN));
        }
        String action = trade.isPayable()
                ? "<form method=\"post\"><button>Pay <span lang=\"zh\">支付</span></button></form>"
                : trade.isPaid()
                        ? "<p>Paid. You can close this page.<br><span lang=\"zh\">已支付，可以关闭此页。</span></p>"
                        : "<p>This payment is closed.<br><span lang=\"zh\">此交易已关闭。</span></p>";
        String page = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Stand-in cashier</title>
            <style>
              body { font: 1.1rem/1.5 system-ui, sans-serif; max-width: 24rem; margin: 3rem auto; padding: 0 1rem; overflow-wrap: anywhere }
              h1 { font-size: 1.4rem }
              button { font: inherit; width: 100%%; padding: .75rem; border: 0; border-radius: .4rem; color: #fff; background: #14532d }
            </style>
            <main>
              <h1>%s</h1>
              <p>A stand-in. No money moves.<br><span lang="zh">模拟收银台，不会真实扣款。</span></p>
              <p>%s</p>
              <h2>%s %s</h2>
              %s
            </main>
            </html>
            """.formatted(
                        NAMES.get(standIn.name()),
                        escape(trade.terms().subject()),
                        standIn.priceOf(trade),
                        escape(trade.terms().currency().toUpperCase(Locale.ROOT)),
                        action);
        return Answer.of(200, "text/html", page);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
