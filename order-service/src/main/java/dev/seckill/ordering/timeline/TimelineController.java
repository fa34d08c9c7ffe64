package dev.seckill.ordering.timeline;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.order.OrderChangeService;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@CalledBy(Caller.Kind.OPERATOR)
class TimelineController {

    private final TimelineService timelines;

    TimelineController(TimelineService timelines) {
        this.timelines = timelines;
    }

    @GetMapping("/api/v1/admin/orders/{id}/timeline")
    TimelineService.Timeline timeline(Lane lane, @PathVariable String id) {
        return timelines.of(lane, OrderId.parse(id).orElseThrow(OrderChangeService::notFound));
    }
}
