# Apart from the other rules, because it needs the job names of prometheus.yml.
groups:
  - name: seckill-services
    rules:
      - alert: SeckillServiceDown
        # A container that is down leaves DNS, and its series with it.
        expr: |
          label_replace(absent(up{job="gateway"} == 1), "job", "gateway", "", "")
          or label_replace(absent(up{job="seckill"} == 1), "job", "seckill", "", "")
          or label_replace(absent(up{job="order"} == 1), "job", "order", "", "")
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: No {{ $labels.job }} service answers.
