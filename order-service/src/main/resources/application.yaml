server.port: 8082
seckill.metrics.port: 9082

spring:
  application.name: order-service
  config.import: classpath:every-service.yaml, classpath:behind-the-gateway.yaml

# It would log a stack trace for each commit that a failover interrupts.
logging.level.dev.seckill.ordering.shard.LedgerTransactionManager: "off"
