apiVersion: v2
name: seckill
description: Seckill's three services, on your own Redis, Kafka and MySQL.
type: application
version: 0.1.0
appVersion: 0.1.0
# The pods wait before they stop with a sleep action, which earlier releases lack.
kubeVersion: ">=1.30.0-0"
