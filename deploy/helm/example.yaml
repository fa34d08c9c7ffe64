# helm install shop deploy/helm/seckill --namespace seckill --values example.yaml
image: {repository: registry.example.com/shop/seckill, tag: 0.1.0}
secret: seckill

redis: {host: redis.internal}
kafka: {bootstrapServers: "kafka.internal:9092"}
mysql:
  catalogueUrl: jdbc:mysql://mysql.internal:3306/?sslMode=REQUIRED
  orderUrls:
    - jdbc:mysql://mysql.internal:3306/?sslMode=REQUIRED
    - jdbc:mysql://mysql-2.internal:3306/?sslMode=REQUIRED
settings:
  SPRING_KAFKA_SECURITY_PROTOCOL: SASL_PLAINTEXT
  SPRING_KAFKA_PROPERTIES_SASL_MECHANISM: PLAIN

trustedProxies: [10.244.0.0/16]
ingress:
  public: {host: sale.example.com, className: public, tlsSecret: sale-tls}
  operators: {host: sale.ops.example.com, className: internal, tlsSecret: ops-tls}

networkPolicy:
  ingressFrom:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress}}
  metricsFrom:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}

serviceMonitor: {enabled: true}
scaleAhead: {prometheusUrl: "http://prometheus-operated.monitoring:9090"}
