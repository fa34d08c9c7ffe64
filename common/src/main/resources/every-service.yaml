spring:
  main.banner-mode: "off"
  lifecycle.timeout-per-shutdown-phase: 10s
  data.redis:
    # Short enough that a claim gets its 503 within a second when Redis hangs.
    timeout: 800ms
    connect-timeout: 500ms
    repositories.enabled: false
    lettuce.cluster.refresh:
      period: 1s
      adaptive: true

logging.level:
  # These log every attempt to reconnect. An outage is logged once, by the work that it holds up.
  io.lettuce.core: error
  org.apache.kafka: error
  org.redisson: "off"
  com.zaxxer.hikari: error
  org.flywaydb: warn
  org.springframework.kafka.support.LoggingProducerListener: "off"
