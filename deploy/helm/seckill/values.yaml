# docs/kubernetes.md goes through these. example.yaml beside the chart has the ones that every shop must set.

# Build it from deploy/Dockerfile, and push it to your own registry.
image:
  repository: ""
  tag: ""
  pullSecrets: []

# The name of a Secret that you have made. The chart never holds a secret's value.
secret: ""

redis:
  host: ""
  port: 6379
kafka:
  bootstrapServers: ""
mysql:
  username: seckill
  catalogueUrl: ""
  # One for each order database. The list may only grow at its end.
  orderUrls: []

# The addresses of your ingress controller's pods, whose X-Forwarded-For is believed.
trustedProxies: []

# More variables for every service, as docs/settings.md names them.
settings: {}

# For a trust store, say. They are added to every service.
volumes: []
volumeMounts: []

# Each service also takes settings of its own, and secretSettings: the keys of the Secret that it gets as variables.
services:
  gateway:
    replicas: 2
    peakReplicas: 6
    resources: {requests: {cpu: "2", memory: 1Gi}, limits: {memory: 1Gi}}
    settings: {}
    secretSettings: []
  seckill:
    replicas: 2
    peakReplicas: 2
    resources: {requests: {cpu: "1", memory: 1Gi}, limits: {memory: 1Gi}}
    settings: {}
    secretSettings: []
  order:
    replicas: 2
    peakReplicas: 2
    resources: {requests: {cpu: "1", memory: 1Gi}, limits: {memory: 1Gi}}
    settings: {}
    secretSettings: []

nodeSelector: {}
tolerations: []

# An ingress exists once it has a host. Give the operators' one a class that only your own network reaches.
ingress:
  public: {host: "", className: "", tlsSecret: "", annotations: {}}
  operators: {host: "", className: "", tlsSecret: "", annotations: {}}

networkPolicy:
  enabled: true
  # Who may reach the gateways, and who may scrape the metrics. Both are lists of NetworkPolicy peers.
  ingressFrom: []
  metricsFrom: []
  # With any rule here, the services reach only DNS, each other and what the rules allow.
  egress: []

serviceMonitor:
  enabled: false
  labels: {}

# KEDA scales each service to its peakReplicas before any published sale opens, once this has your Prometheus's URL.
scaleAhead:
  prometheusUrl: ""
  leadSeconds: 900
  holdSeconds: 1800
