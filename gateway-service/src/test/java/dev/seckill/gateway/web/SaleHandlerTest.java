package dev.seckill.gateway.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import dev.seckill.common.id.Lane;
import dev.seckill.gateway.snapshot.ArchivedSaleLoader;
import dev.seckill.gateway.support.ControlledClock;
import dev.seckill.gateway.support.FirstFeedRead;
import dev.seckill.gateway.support.Fixtures;
import org.junit.jupiter.api.Test;

class SaleHandlerTest {
    @Test
    void aSaleThatIsLoadedDuringARequestIsNotCalledUnknown() {
        var handler = new SaleHandler(
                Lane.REAL,
                FirstFeedRead.endingJustAfterALookup(),
                mock(ArchivedSaleLoader.class),
                null,
                new ControlledClock());

        assertThat(handler.one(Fixtures.SALE_ID, null).block().status()).isEqualTo(503);
        assertThat(handler.one(Fixtures.SALE_ID, null).block().status()).isEqualTo(200);
    }
}
