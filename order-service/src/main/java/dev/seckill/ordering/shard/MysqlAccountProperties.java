package dev.seckill.ordering.shard;

import jakarta.validation.constraints.NotBlank;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/** The account that opens every order database. */
@Validated
@ConfigurationProperties("spring.datasource")
record MysqlAccountProperties(
        @NotBlank String username, @DefaultValue("") String password) {
    @Override
    public String toString() {
        return username;
    }
}
