package dev.seckill.common.order;

/** What the gateway and the order service exchange about payment providers. */
public final class CheckoutApi {

    /** Answers with the {@link ClientReply} that lists the providers. */
    public static final String PROVIDERS_PATH = "/internal/payment-providers";

    /** Holds the buyer's network address, which WeChat Pay asks for. The gateway drops any that a client sends. */
    public static final String CLIENT_ADDRESS_HEADER = "X-Seckill-Client-Address";

    private CheckoutApi() {}
}
