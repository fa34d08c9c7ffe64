server.port: 8080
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
      route-filter-cache-enabled: true
      httpclient:
        connect-timeout: 500
        # Long enough for an operator's rebuild. Claims have a client of their own, and buyers' reads a shorter limit.
        response-timeout: 30s
        pool:
          type: fixed
          max-connections: 256
          acquire-timeout: 1000
          max-idle-time: 60s

logging.level:
  # An instance that is down would be logged twice a second.
  org.springframework.cloud.loadbalancer: error
  reactor.netty.http.client: error
  org.springframework.cloud.gateway.route: warn
  org.hibernate.validator: error
  com.alibaba.csp.sentinel: error
