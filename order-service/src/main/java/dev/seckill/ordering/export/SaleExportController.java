package dev.seckill.ordering.export;

import static dev.seckill.common.request.SpreadsheetText.escape;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.Pseudonyms;
import dev.seckill.common.json.Json;
import dev.seckill.common.money.MajorUnits;
import dev.seckill.common.order.Delivery;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.QueryChoices;
import dev.seckill.common.request.TimeParser;
import dev.seckill.common.web.CalledBy;
import dev.seckill.common.web.CsvResponse;
import dev.seckill.ordering.campaign.CampaignMapper;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.EntryMapper;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderDetails;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.sale.SaleDirectory;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Exports the orders of a sale or a campaign, and a sale's line, as CSV files of any length. */
@RestController
@RequestMapping("/api/v1/admin")
@CalledBy(Caller.Kind.OPERATOR)
class SaleExportController {

    private static final Delivery NO_ADDRESS = new Delivery("", null, null, null, null, null, List.of());
    private final SaleDirectory sales;
    private final OrderDatabases databases;
    private final EntryMapper entryMapper;
    private final OrderMapper orderMapper;
    private final SaleMapper saleMapper;
    private final CampaignMapper campaignMapper;

    SaleExportController(
            SaleDirectory sales,
            OrderDatabases databases,
            EntryMapper entryMapper,
            OrderMapper orderMapper,
            SaleMapper saleMapper,
            CampaignMapper campaignMapper) {
        this.campaignMapper = campaignMapper;
        this.sales = sales;
        this.databases = databases;
        this.entryMapper = entryMapper;
        this.orderMapper = orderMapper;
        this.saleMapper = saleMapper;
    }

    @GetMapping("/sales/{id}/orders.csv")
    void orders(
            Lane lane,
            @PathVariable String id,
            @RequestParam(defaultValue = "") String status,
            HttpServletResponse response)
            throws IOException {
        Set<OrderStatus> statuses = QueryChoices.parse("status", status, OrderStatus.class);
        DatabaseId database = DatabaseId.of(sales.find(Workload.OPERATORS, lane, id));
        SaleRow sale = databases
                .read(Workload.OPERATORS, database, () -> saleMapper.find(id))
                .orElseThrow(() -> Problem.of(ErrorCode.SALE_NOT_FOUND).toException());
        writeOrders(response, id, database, List.of(sale), statuses);
    }

    @GetMapping("/campaigns/{id}/orders.csv")
    void campaignOrders(
            Lane lane,
            @PathVariable String id,
            @RequestParam(defaultValue = "") String status,
            @RequestParam Optional<String> startsAt,
            HttpServletResponse response)
            throws IOException {
        Set<OrderStatus> statuses = QueryChoices.parse("status", status, OrderStatus.class);
        Instant wave = TimeParser.parameter("startsAt", startsAt).orElse(null);
        DatabaseId database = Optional.of(id)
                .filter(CampaignRef::isWellFormed)
                .flatMap(known -> databases.search(
                        Workload.OPERATORS, lane, () -> campaignMapper.find(id).map(found -> databases.current())))
                .orElseThrow(() -> Problem.noCampaign().toException());
        List<SaleRow> ofWave = databases.read(Workload.OPERATORS, database, () -> campaignMapper.sales(id, wave));
        if (wave != null && ofWave.isEmpty()) {
            throw Problem.noWave("startsAt").toException();
        }
        writeOrders(response, id, database, ofWave, statuses);
    }

    private void writeOrders(
            HttpServletResponse response,
            String name,
            DatabaseId database,
            List<SaleRow> rows,
            Set<OrderStatus> statuses)
            throws IOException {
        var sheet = new CsvResponse(
                response,
                CsvResponse.fileName(database.lane(), "orders-" + name),
                "orderId",
                "saleId",
                "buyerId",
                "position",
                "quantity",
                "amount",
                "currency",
                "status",
                "reference",
                "cancelReason",
                "paymentMethod",
                "createdAt",
                "paidAt",
                "redeemedAt",
                "refundedAt",
                "freedAt",
                "productId",
                "title",
                "amountMajor",
                "shippingFee",
                "adjustments",
                "deliveryName",
                "deliveryPhone",
                "deliveryCountry",
                "deliveryRegion",
                "deliveryCity",
                "deliveryPostalCode",
                "deliveryLines",
                "metadata",
                "dispute",
                "variant");
        for (SaleRow row : rows) {
            addOrders(sheet, database, row, statuses);
        }
        sheet.finish();
    }

    private void addOrders(CsvResponse sheet, DatabaseId database, SaleRow row, Set<OrderStatus> statuses)
            throws IOException {
        String id = row.id();
        int table = row.shardTable();
        sheet.addAll(
                0L,
                (after, limit) -> databases.read(
                        Workload.OPERATORS, database, () -> orderMapper.ofSale(table, id, statuses, after, limit)),
                order -> requireNonNull(order.position()),
                order -> orderCells(order, row));
        if (statuses.contains(OrderStatus.REJECTED)) {
            sheet.addAll(
                    "",
                    (after, limit) -> databases.read(
                            Workload.OPERATORS, database, () -> orderMapper.rejectedOfSale(table, id, after, limit)),
                    Order::id,
                    order -> orderCells(order, row));
        }
    }

    @GetMapping("/sales/{id}/line.csv")
    void line(Lane lane, @PathVariable String id, HttpServletResponse response) throws IOException {
        DatabaseId database = DatabaseId.of(sales.find(Workload.OPERATORS, lane, id));
        if (databases
                .read(Workload.OPERATORS, database, () -> saleMapper.find(id))
                .map(SaleRow::drawsAt)
                .isPresent()) {
            throw Problem.of(ErrorCode.WRONG_STATE, "The line's order is secret until the draw has been made.")
                    .toException();
        }
        var sheet = new CsvResponse(
                response,
                CsvResponse.fileName(lane, "line-" + id),
                "place",
                "buyerId",
                "inDraw",
                "quantity",
                "status",
                "orderId",
                "enteredAt",
                "erasedLot");
        var place = new AtomicLong();
        sheet.addAll(
                "",
                (after, limit) ->
                        databases.read(Workload.OPERATORS, database, () -> entryMapper.inOrder(id, after, limit)),
                Entry::ticket,
                entry -> Arrays.asList(
                        place.incrementAndGet(),
                        escape(entry.buyerId()),
                        entry.wasInDraw(),
                        entry.quantity(),
                        entry.status(),
                        entry.status() == Entry.Status.WON ? entry.orderId() : null,
                        entry.enteredAt(),
                        entry.wasInDraw() && Pseudonyms.isErased(entry.buyerId(), entry.orderId())
                                ? escape(entry.lot())
                                : null));
        sheet.finish();
    }

    private static List<?> orderCells(Order order, SaleRow sale) {
        OrderDetails details = order.details();
        Delivery to = requireNonNullElse(details.delivery(), NO_ADDRESS);
        return Arrays.asList(
                order.id(),
                order.saleId(),
                escape(order.buyerId()),
                order.position(),
                order.quantity(),
                order.amount(),
                order.currency(),
                order.status(),
                escape(order.reference()),
                escape(order.cancelReason()),
                escape(order.paymentMethod()),
                order.createdAt(),
                order.paidAt(),
                order.redeemedAt(),
                order.refundedAt(),
                order.freedAt(),
                escape(sale.productId()),
                escape(sale.title()),
                MajorUnits.of(order.amount(), order.currency()),
                details.shippingFee(),
                order.amount() - order.subtotal() - details.shippingFee(),
                escape(to.name()),
                escape(to.phone()),
                escape(to.country()),
                escape(to.region()),
                escape(to.city()),
                escape(to.postalCode()),
                escape(String.join(", ", to.lines())),
                details.metadata().isEmpty() ? null : Json.write(details.metadata()),
                details.dispute(),
                escape(sale.variant()));
    }
}
