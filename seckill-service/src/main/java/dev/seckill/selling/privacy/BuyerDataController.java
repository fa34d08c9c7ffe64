package dev.seckill.selling.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.BuyerInSale;
import dev.seckill.common.ledger.BuyerLedgerApi;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.blacklist.BanEraser;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The operators' API for a buyer's personal data. The gateway has rewritten the id in the path to hex. */
@RestController
@RequestMapping("/api/v1/admin/buyers/{hexId}")
@CalledBy(Caller.Kind.OPERATOR)
class BuyerDataController {

    private static final List<String> KINDS =
            List.of("orders", "entries", "paymentAttempts", "payments", "refunds", "events", "auditEntries", "bans");

    private final BuyerLocator locator;
    private final BuyerLedgerApi ledger;
    private final BanEraser bans;
    private final ErasureService erasures;

    BuyerDataController(BuyerLocator locator, BuyerLedgerApi ledger, BanEraser bans, ErasureService erasures) {
        this.locator = locator;
        this.ledger = ledger;
        this.bans = bans;
        this.erasures = erasures;
    }

    @GetMapping("/data")
    Map<String, Object> data(Lane lane, @PathVariable String hexId) {
        String buyerId = decode(hexId);
        Map<String, Object> data = new LinkedHashMap<>(Map.of("buyerId", buyerId));
        data.putAll(dataIn(lane, buyerId));
        if (lane == Lane.REAL) {
            data.put("shadow", dataIn(Lane.SHADOW, buyerId));
        }
        return data;
    }

    @PostMapping("/erase")
    ErasureService.Erased erase(Caller operator, @PathVariable String hexId, JsonBody body) {
        body.refuseOtherFields();
        return erasures.erase(operator, decode(hexId));
    }

    private Map<String, Collection<Object>> dataIn(Lane lane, String buyerId) {
        // An event that leaves the outbox meanwhile is read twice, and the set keeps one.
        SetMultimap<String, Object> records = LinkedHashMultimap.create();
        for (BuyerInSale part : locator.find(lane, buyerId)) {
            ledger.records(part).forEach(records::putAll);
            for (Long cursor = part.orders().isEmpty() ? null : 0L; cursor != null; ) {
                BuyerLedgerApi.Events page = ledger.events(part, cursor);
                records.putAll("events", page.found());
                cursor = page.next();
            }
        }
        bans.find(lane, buyerId).ifPresent(ban -> records.put("bans", ban));
        return Maps.toMap(KINDS, records::get);
    }

    private static String decode(String hexId) {
        if (!hexId.matches("(?:[0-9a-f]{2})++")) {
            throw Problem.of(ErrorCode.NOT_FOUND, "There is no such route.").toException();
        }
        return new String(HexFormat.of().parseHex(hexId), UTF_8);
    }
}
