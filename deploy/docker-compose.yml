# Seckill on one host. `./seckill compose up` writes the secrets to .env and starts this. See docs/deploying.md.
name: seckill

x-container: &container
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-checks: &checks
  interval: 5s
  timeout: 5s
  retries: 3
  start_period: 3m

x-many-files: &many-files
  nofile: 65536

x-service: &service
  <<: *container
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file:
    - {path: settings.env, required: false}
  networks: [default, stores]
  read_only: true
  # Netty and the compression libraries load their native code from /tmp, so it must allow execution.
  tmpfs: ["/tmp:exec,mode=1777"]
  stop_grace_period: 30s

x-every-service: &every-service
  SECKILL_INTERNAL_SECRET: ${SECKILL_INTERNAL_SECRET:?run ./seckill compose up}
  SECKILL_METRICS_ADDRESS: 0.0.0.0
  SPRING_DATA_REDIS_HOST: redis
  SPRING_DATA_REDIS_PASSWORD: ${REDIS_PASSWORD:?run ./seckill compose up}

x-behind-the-gateway: &behind-the-gateway
  <<: *every-service
  SPRING_DATASOURCE_USERNAME: seckill
  SPRING_DATASOURCE_PASSWORD: ${MYSQL_PASSWORD:?run ./seckill compose up}
  SPRING_KAFKA_BOOTSTRAPSERVERS: kafka:9092
  SPRING_KAFKA_SECURITY_PROTOCOL: SASL_PLAINTEXT
  SPRING_KAFKA_PROPERTIES_SASL_MECHANISM: PLAIN
  SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG: >-
    org.apache.kafka.common.security.plain.PlainLoginModule required
    username="seckill" password="${KAFKA_PASSWORD:?run ./seckill compose up}";

x-after-the-stores: &after-the-stores
  redis: {condition: service_healthy}
  kafka: {condition: service_healthy}
  mysql: {condition: service_healthy}
  mysql-2: {condition: service_healthy}

x-mysql: &mysql
  <<: *container
  image: mysql:8.4.7
  user: mysql
  command:
    - mysqld
    - --innodb-buffer-pool-size=512M
    - --innodb-flush-log-at-trx-commit=1
    - --max-connections=500
    - --binlog-expire-logs-seconds=604800
    - --skip-name-resolve
  environment:
    MYSQL_ROOT_HOST: localhost
    MYSQL_ROOT_PASSWORD: ${MYSQL_ROOT_PASSWORD:?run ./seckill compose up}
    MYSQL_USER: seckill
    MYSQL_PASSWORD: ${MYSQL_PASSWORD:?run ./seckill compose up}
  networks: [stores]
  mem_limit: 1536m
  stop_grace_period: 1m
  healthcheck:
    <<: *checks
    # The check uses TCP, because the temporary server that creates the first tables listens only on a socket.
    test: [CMD, /seckill/client, mysql, --execute=SELECT 1]

services:
  nginx:
    <<: *container
    image: nginx:1.30.6-alpine
    user: nginx
    entrypoint: [nginx, -e, stderr, -c, /seckill/nginx.conf]
    ports:
      - ${SECKILL_HTTP:-8080}:8080
      - ${SECKILL_HTTPS:-8443}:8443
      - ${SECKILL_OPERATORS:-127.0.0.1:8081}:8081
    volumes: ["./nginx:/seckill:ro"]
    read_only: true
    tmpfs: ["/tmp:mode=1777"]
    ulimits: *many-files
    # nginx starts a worker for each core of the host, and each worker reserves memory for its connections.
    mem_limit: 1536m
    depends_on:
      gateway: {condition: service_healthy}
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8081/readyz"]

  gateway:
    <<: *service
    command: [jars/gateway-service.jar]
    environment:
      <<: *every-service
      SECKILL_JWT_SECRET: ${SECKILL_JWT_SECRET:?run ./seckill compose up}
      SECKILL_JWT_SECRET_PREVIOUS: ${SECKILL_JWT_SECRET_PREVIOUS:-}
      SECKILL_ADMIN_SECRET: ${SECKILL_ADMIN_SECRET:?run ./seckill compose up}
      SECKILL_ADMIN_SECRET_PREVIOUS: ${SECKILL_ADMIN_SECRET_PREVIOUS:-}
      SECKILL_PRESSURE_TEST_SECRET: ${SECKILL_PRESSURE_TEST_SECRET:?run ./seckill compose up}
      SECKILL_SECKILLURLS: dns+http://seckill:8081
      SECKILL_ORDERURLS: dns+http://order:8082
      # These ranges cover any network that Docker may choose. Trusting them is safe because clients come only through
      # nginx, which replaces their X-Forwarded-For.
      SECKILL_TRUSTEDPROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,100.64.0.0/10,fc00::/7
    ulimits: *many-files
    mem_limit: 1024m
    depends_on:
      seckill: {condition: service_healthy}
      order: {condition: service_healthy}
    healthcheck:
      <<: *checks
      test: [CMD, deploy/ready, "8080"]

  seckill:
    <<: *service
    command: [jars/seckill-service.jar]
    environment:
      <<: *behind-the-gateway
      SECKILL_ORDERURLS: dns+http://order:8082
      SPRING_DATASOURCE_URL: jdbc:mysql://mysql:3306/?sslMode=REQUIRED
    mem_limit: 1024m
    depends_on: *after-the-stores
    healthcheck:
      <<: *checks
      test: [CMD, deploy/ready, "8081"]

  order:
    <<: *service
    command: [jars/order-service.jar]
    environment:
      <<: *behind-the-gateway
      SECKILL_PRESSURE_TEST_SECRET: ${SECKILL_PRESSURE_TEST_SECRET:?run ./seckill compose up}
      SECKILL_WEBHOOK_SECRET: ${SECKILL_WEBHOOK_SECRET:?run ./seckill compose up}
      SECKILL_WEBHOOK_SECRET_PREVIOUS: ${SECKILL_WEBHOOK_SECRET_PREVIOUS:-}
      SECKILL_EVENTS_SECRET: ${SECKILL_EVENTS_SECRET:?run ./seckill compose up}
      SECKILL_EVENTS_SECRET_PREVIOUS: ${SECKILL_EVENTS_SECRET_PREVIOUS:-}
      SECKILL_ORDERDATABASES: jdbc:mysql://mysql:3306/?sslMode=REQUIRED,jdbc:mysql://mysql-2:3306/?sslMode=REQUIRED
    mem_limit: 1024m
    depends_on: *after-the-stores
    healthcheck:
      <<: *checks
      test: [CMD, deploy/ready, "8082"]

  redis:
    <<: *container
    image: redis:8.2.6
    user: redis
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?run ./seckill compose up}
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory-policy
      - noeviction
      # This is half of the container's limit, because Redis forks when it rewrites its append-only file.
      - --maxmemory
      - 768mb
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run ./seckill compose up}
    volumes: ["redis:/data"]
    networks: [stores]
    mem_limit: 1536m
    healthcheck:
      <<: *checks
      test: [CMD, redis-cli, -e, PING]

  kafka:
    <<: *container
    image: apache/kafka:4.1.1
    user: appuser
    environment:
      CLUSTER_ID: c2Vja2lsbC1jb21wb3NlMQ
      KAFKA_HEAP_OPTS: -Xmx512m
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: CLIENTS://0.0.0.0:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: CLIENTS://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: CLIENTS:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: CLIENTS
      KAFKA_SASL_ENABLED_MECHANISMS: PLAIN
      KAFKA_SASL_MECHANISM_INTER_BROKER_PROTOCOL: PLAIN
      KAFKA_LISTENER_NAME_CLIENTS_PLAIN_SASL_JAAS_CONFIG: >-
        org.apache.kafka.common.security.plain.PlainLoginModule required
        username="seckill" password="${KAFKA_PASSWORD:?run ./seckill compose up}" user_seckill="${KAFKA_PASSWORD}";
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # There is no replica, so an acknowledged claim is safe only once it is on disk.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: "1"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "4"
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
    volumes: ["kafka:/var/lib/kafka/data"]
    networks: [stores]
    ulimits: *many-files
    mem_limit: 1280m
    stop_grace_period: 1m
    healthcheck:
      <<: *checks
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9092"]

  # This server holds the catalogue and order database 0.
  mysql:
    <<: *mysql
    volumes:
      - mysql:/var/lib/mysql
      - ./mysql:/seckill:ro
      - ./mysql/grants.sql:/docker-entrypoint-initdb.d/grants.sql:ro

  # This server holds order database 1.
  mysql-2:
    <<: *mysql
    volumes:
      - mysql-2:/var/lib/mysql
      - ./mysql:/seckill:ro
      - ./mysql/grants.sql:/docker-entrypoint-initdb.d/grants.sql:ro

  prometheus:
    <<: *container
    profiles: [monitoring]
    image: prom/prometheus:v3.5.1
    user: nobody
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    mem_limit: 512m
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *container
    profiles: [monitoring]
    image: grafana/grafana:12.3.2
    user: grafana
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run ./seckill compose up}
      GF_SERVER_ROOT_URL: http://localhost:8081/grafana/
      GF_SERVER_SERVE_FROM_SUB_PATH: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/seckill.json:/seckill/seckill.json:ro
      - grafana:/var/lib/grafana
    mem_limit: 512m
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/grafana/api/health"]

networks:
  stores:
    internal: true

volumes:
  redis:
  kafka:
  mysql:
  mysql-2:
  prometheus:
  grafana:
