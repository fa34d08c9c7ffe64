package dev.seckill.selling.line;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.web.CalledBy;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LeaveLineController {
    private final LeaveLineService leaving;

    LeaveLineController(LeaveLineService leaving) {
        this.leaving = leaving;
    }

    @DeleteMapping("/api/v1/sales/{id}/entry")
    @CalledBy(Caller.Kind.BUYER)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void leave(Caller buyer, @PathVariable String id) {
        leaving.leave(buyer, id);
    }
}
