package dev.seckill.ordering.checkout;

import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import dev.seckill.ordering.payment.attempt.PaymentAttempt;
import dev.seckill.ordering.payment.provider.Channel;
import dev.seckill.ordering.payment.provider.PaymentProperties;
import dev.seckill.ordering.payment.provider.PaymentProvider;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a buyer has asked to pay. */
record PaymentChoice(
        PaymentProvider provider,
        Channel channel,
        @Nullable String returnUrl,
        @Nullable String openId,
        String clientAddress) {

    static PaymentChoice read(
            JsonBody body, List<PaymentProvider> providers, PaymentProperties settings, String clientAddress) {
        PaymentProvider provider =
                named("provider", body.text("provider", 64).required(), providers, PaymentProvider::name);
        Channel channel = named(
                "channel",
                body.text("channel", 64).or(provider.channels().getFirst().name()),
                provider.channels(),
                Channel::name);
        String returnUrl = body.text("returnUrl", 1024).value();
        if (returnUrl != null && !settings.allowsReturnTo(returnUrl)) {
            throw Problem.invalid(
                            "returnUrl",
                            "must have an origin that the shop has listed in seckill.payments.return-origins")
                    .toException();
        }
        JsonBody.Field<String> openId = body.text("openId", 128);
        body.refuseOtherFields();
        return new PaymentChoice(
                provider,
                channel,
                returnUrl != null ? returnUrl : settings.storefrontOrdersUrl().orElse(null),
                channel.needsOpenId() ? openId.required() : null,
                clientAddress);
    }

    boolean isSameAs(PaymentAttempt attempt) {
        return attempt.provider().equals(provider.name())
                && attempt.channel().equals(channel.name())
                && Objects.equals(attempt.options().openId(), openId);
    }

    private static <T> T named(String field, String name, List<T> choices, Function<T, String> nameOf) {
        return choices.stream()
                .filter(choice -> nameOf.apply(choice).equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.invalid(
                                field,
                                "must be one of those that are set up: "
                                        + choices.stream().map(nameOf).toList())
                        .toException());
    }
}
