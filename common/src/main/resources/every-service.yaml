spring:
  main.banner-mode: "off"
  lifecycle.timeout-per-shutdown-phase: 10s
  # These do work for each request, command or log line even when their metrics are switched off.
  autoconfigure.exclude:
    - org.springframework.boot.data.redis.autoconfigure.observation.LettuceObservationAutoConfiguration
    - org.springframework.boot.kafka.autoconfigure.metrics.KafkaMetricsAutoConfiguration
    - org.springframework.boot.micrometer.metrics.autoconfigure.jvm.JvmMetricsAutoConfiguration
    - org.springframework.boot.micrometer.metrics.autoconfigure.logging.logback.LogbackMetricsAutoConfiguration
    - org.springframework.boot.micrometer.metrics.autoconfigure.system.SystemMetricsAutoConfiguration
    - org.springframework.boot.micrometer.tracing.autoconfigure.prometheus.PrometheusExemplarsAutoConfiguration
    - org.springframework.boot.opentelemetry.autoconfigure.logging.OpenTelemetryLoggingAutoConfiguration
    - org.springframework.boot.webflux.autoconfigure.WebFluxObservationAutoConfiguration
    - org.springframework.boot.webmvc.autoconfigure.WebMvcObservationAutoConfiguration
  data.redis:
    # Short enough that a claim gets its 503 within a second when Redis hangs.
    timeout: 800ms
    connect-timeout: 500ms
    repositories.enabled: false
    lettuce.cluster.refresh:
      period: 1s
      adaptive: true

management:
  server:
    port: ${seckill.metrics.port}
    address: ${seckill.metrics.address:127.0.0.1}
    ssl.enabled: false
  endpoints.web:
    base-path: /
    exposure.include: health, prometheus
    path-mapping.prometheus: metrics
  # This serves /livez and /readyz on the main port. Neither looks at a store: a service whose store is down still
  # answers what it can, and says why it cannot do the rest.
  endpoint.health.probes:
    enabled: true
    add-additional-paths: true
  endpoint.health.group.readiness:
    include: readinessState, migrations
    additional-path: server:/readyz
  health.defaults.enabled: false
  # Observing each request and each Redis command would cost more than refusing a claim does.
  observations.enable.all: false
  tracing.sampling.probability: 0.01
  metrics:
    enable:
      all: false
      seckill: true
    distribution.slo.seckill: 5ms, 10ms, 25ms, 50ms, 100ms, 250ms, 500ms, 1s, 2500ms, 5s, 15s, 60s, 300s

# Boot's own pattern would pad every line that has no trace with 50 spaces.
logging.pattern.correlation: "%replace([%X{traceId}] ){'^\\[] $', ''}"

logging.level:
  # These log every attempt to reconnect. An outage is logged once, by the work that it holds up.
  io.lettuce.core: error
  org.apache.kafka: error
  org.redisson: "off"
  com.zaxxer.hikari: error
  org.flywaydb: warn
  org.springframework.kafka.support.LoggingProducerListener: "off"
