server.tomcat:
  # The gateway keeps its connections; closing one after 100 requests would only cost time.
  max-keep-alive-requests: -1
  keep-alive-timeout: 120s
  connection-timeout: 10s
  accept-count: 1024

spring:
  threads.virtual.enabled: true
  main.keep-alive: true
  mvc:
    servlet.load-on-startup: 1
    formcontent.filter.enabled: false
    publish-request-handled-events: false
  servlet.multipart.enabled: false
  web.resources.add-mappings: false
  sql.init.mode: never
  kafka:
    properties:
      # How soon a topic that did not exist at the start is found.
      metadata.max.age.ms: 3000
      reconnect.backoff.max.ms: 500
      enable.metrics.push: false
    admin.properties:
      request.timeout.ms: 3000
      default.api.timeout.ms: 3000
    listener:
      # Each listener takes a poll's records as one batch, and acknowledges it only after it has stored the result.
      type: batch
      ack-mode: manual
      # A consumer resumes after a failure, and commits what other threads have acknowledged, only between polls.
      poll-timeout: 500ms
      auth-exception-retry-interval: 5s
      # An idle consumer may be reading from a broker that is cut off. StaleKafkaClients finds out.
      idle-event-interval: 1s
      # KafkaListenerStarter starts them.
      auto-startup: false
    producer:
      acks: all
      value-serializer: org.apache.kafka.common.serialization.ByteArraySerializer
      batch-size: 128KB
      properties:
        enable.idempotence: true
        linger.ms: 10
        max.block.ms: 1000
        request.timeout.ms: 2500
        delivery.timeout.ms: 3000
    consumer:
      auto-offset-reset: earliest
      enable-auto-commit: false
      value-deserializer: org.apache.kafka.common.serialization.ByteArrayDeserializer
      max-poll-records: 1000
      properties:
        group.protocol: classic
        # A killed consumer holds its partitions for this long. Brokers allow no less by default.
        session.timeout.ms: 6000
        heartbeat.interval.ms: 1000
        default.api.timeout.ms: 5000
        # A broker whose machine has died closes no connection, so only this timeout moves a consumer to the new leader.
        request.timeout.ms: 4000
        allow.auto.create.topics: false

mybatis-plus:
  global-config:
    banner: false
    # The services make their own ids. Those of MyBatis-Plus can collide between instances.
    db-config.id-type: input
  configuration:
    arg-name-based-constructor-auto-mapping: true
    local-cache-scope: statement

logging.level:
  # It would log a stack trace for each transaction that an outage keeps from rolling back.
  org.springframework.transaction.support.TransactionTemplate: "off"
  org.springframework.kafka.listener: warn
  org.springframework.web.servlet.PageNotFound: error
  org.springframework.web.servlet.mvc.method.annotation.ExceptionHandlerExceptionResolver: error
