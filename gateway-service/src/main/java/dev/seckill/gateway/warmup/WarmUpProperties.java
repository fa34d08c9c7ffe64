package dev.seckill.gateway.warmup;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param lead how long before a scheduled start a cold gateway begins to warm up. Zero turns the warm-up off. */
@ConfigurationProperties("seckill.warm-up")
record WarmUpProperties(@DefaultValue("60s") Duration lead) {}
