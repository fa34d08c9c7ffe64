server.port: 8080
# A browser sends all of the shop's cookies with each request, and those can be far over the default of 8 KB.
server.max-http-request-header-size: 64KB
seckill.metrics.port: 9080

spring:
  application.name: gateway-service
  config.import: classpath:every-service.yaml
  web.resources.add-mappings: false
  cloud:
    refresh.enabled: false
    compatibility-verifier.enabled: false
    loadbalancer:
      cache.enabled: false
      eager-load.clients: seckill, order
      health-check:
        path.default: /readyz
        interval: 500ms
        update-results-list: false
    gateway.server.webflux:
      redis.enabled: false
      metrics.enabled: false
      observability.enabled: false
      route-filter-cache-enabled: true
      httpclient:
        connect-timeout: 500
        # Long enough for an operator's rebuild. Batches have a client of their own, and buyers' calls a shorter limit.
        response-timeout: 30s
        pool:
          # ProxyConcurrencyLimiter bounds this pool, separately for each kind of caller.
          type: elastic
          max-idle-time: 60s

logging.level:
  # An instance that is down would be logged twice a second.
  org.springframework.cloud.loadbalancer: error
  reactor.netty.http.client: error
  org.springframework.cloud.gateway.route: warn
  org.hibernate.validator: error
  com.alibaba.csp.sentinel: error
