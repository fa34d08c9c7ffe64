server.port: 8082

spring:
  application.name: order-service
  config.import: classpath:every-service.yaml, classpath:behind-the-gateway.yaml
