server.port: 8081
seckill.metrics.port: 9081
spring:
  application.name: seckill-service
  config.import: classpath:every-service.yaml, classpath:behind-the-gateway.yaml
  sql.init.mode: never
mybatis-plus:
  global-config.banner: false
  configuration:
    arg-name-based-constructor-auto-mapping: true
    local-cache-scope: statement
