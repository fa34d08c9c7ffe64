package dev.seckill.selling.catalogue;

import jakarta.validation.constraints.NotBlank;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/** The MySQL server of the catalogue. Its URL names no schema, because each lane has its own. */
@Validated
@ConfigurationProperties("spring.datasource")
record CatalogueProperties(
        @NotBlank String url,
        @NotBlank String username,
        @DefaultValue("") String password) {
    @Override
    public String toString() {
        return "the catalogue's server";
    }
}
