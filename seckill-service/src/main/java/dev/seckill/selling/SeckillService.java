package dev.seckill.selling;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** The seckill service owns the catalogue, and is the only writer of stock in Redis. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class SeckillService {
    public static void main(String[] args) {
        SpringApplication.run(SeckillService.class, args);
    }
}
