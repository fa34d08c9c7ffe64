server.port: 8081
seckill.metrics.port: 9081

spring:
  application.name: seckill-service
  config.import: classpath:every-service.yaml, classpath:behind-the-gateway.yaml
