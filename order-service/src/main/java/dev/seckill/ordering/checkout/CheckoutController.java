package dev.seckill.ordering.checkout;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.order.CheckoutApi;
import dev.seckill.common.order.ClientReply;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.order.OrderChangeService;
import dev.seckill.ordering.payment.provider.Channel;
import dev.seckill.ordering.payment.provider.PaymentProperties;
import dev.seckill.ordering.payment.provider.PaymentProviders;
import dev.seckill.ordering.query.OrderView;
import dev.seckill.ordering.query.OrderViewAssembler;
import dev.seckill.ordering.query.OwnOrderService;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The steps between a claim and its payment: the address, the total and the choice of a provider. */
@RestController
class CheckoutController {

    private final OwnOrderService ownOrders;
    private final CheckoutService checkout;
    private final OrderEditService edits;
    private final OrderViewAssembler views;
    private final PaymentProviders providers;
    private final PaymentProperties settings;

    record ProviderView(String provider, List<ChannelView> channels, List<String> currencies) {}

    record ChannelView(String channel, Channel.Kind kind) {}

    CheckoutController(
            OwnOrderService ownOrders,
            CheckoutService checkout,
            OrderEditService edits,
            OrderViewAssembler views,
            PaymentProviders providers,
            PaymentProperties settings) {
        this.ownOrders = ownOrders;
        this.checkout = checkout;
        this.edits = edits;
        this.views = views;
        this.providers = providers;
        this.settings = settings;
    }

    @PostMapping(CheckoutApi.PROVIDERS_PATH)
    @CalledBy(Caller.Kind.SERVICE)
    ClientReply providers(Lane lane) {
        return ClientReply.ok(Map.of(
                "items",
                providers.all(lane).stream()
                        .map(provider -> new ProviderView(
                                provider.name(),
                                provider.channels().stream()
                                        .map(channel -> new ChannelView(channel.name(), channel.kind()))
                                        .toList(),
                                provider.currencies()))
                        .toList()));
    }

    @PostMapping("/api/v1/orders/{id}/payments")
    @CalledBy(Caller.Kind.BUYER)
    @ResponseStatus(HttpStatus.CREATED)
    AttemptView pay(
            Caller buyer,
            @PathVariable String id,
            @RequestHeader(name = CheckoutApi.CLIENT_ADDRESS_HEADER, defaultValue = "127.0.0.1") String clientAddress,
            JsonBody body) {
        PaymentChoice choice = PaymentChoice.read(body, providers.all(buyer.lane()), settings, clientAddress);
        return AttemptView.of(checkout.start(buyer, ownOrders.onceWritten(buyer, id), choice));
    }

    @PatchMapping("/api/v1/orders/{id}")
    @CalledBy(Caller.Kind.BUYER)
    OrderView setAddress(Caller buyer, @PathVariable String id, JsonBody body) {
        OrderPatch patch = OrderPatch.ofBuyer(body);
        return views.of(buyer, edits.edit(buyer, ownOrders.onceWritten(buyer, id), patch));
    }

    @PatchMapping("/api/v1/admin/orders/{id}")
    @CalledBy(Caller.Kind.OPERATOR)
    OrderView edit(Caller operator, @PathVariable String id, JsonBody body) {
        OrderPatch patch = OrderPatch.ofShop(body);
        return views.of(
                operator, edits.edit(operator, OrderId.parse(id).orElseThrow(OrderChangeService::notFound), patch));
    }
}
