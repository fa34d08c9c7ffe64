package dev.seckill.selling;

import dev.seckill.common.web.BehindTheGateway;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;

/** Owns the catalogue, and is the only writer of stock in Redis. */
@SpringBootApplication(proxyBeanMethods = false)
@Import(BehindTheGateway.class)
public class SeckillService {
    public static void main(String[] args) {
        SpringApplication.run(SeckillService.class, args);
    }
}
