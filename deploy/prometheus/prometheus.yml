# The configuration for the Compose file. Docker's DNS server returns an address for each container of a service.
global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yaml, services.yaml]

scrape_configs:
  - job_name: gateway
    dns_sd_configs: [{names: [gateway], type: A, port: 9080, refresh_interval: 5s}]
  - job_name: seckill
    dns_sd_configs: [{names: [seckill], type: A, port: 9081, refresh_interval: 5s}]
  - job_name: order
    dns_sd_configs: [{names: [order], type: A, port: 9082, refresh_interval: 5s}]
