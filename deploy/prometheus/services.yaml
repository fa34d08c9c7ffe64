# This rule is in its own file, because it depends on the job names in prometheus.yml.
groups:
  - name: seckill-services
    rules:
      - alert: SeckillServiceDown
        # A container that is down disappears from DNS, so its series is absent and not zero.
        expr: |
          label_replace(absent(up{job="gateway"} == 1), "job", "gateway", "", "")
          or label_replace(absent(up{job="seckill"} == 1), "job", "seckill", "", "")
          or label_replace(absent(up{job="order"} == 1), "job", "order", "", "")
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: No {{ $labels.job }} service answers.
