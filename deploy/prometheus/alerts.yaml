# Every instance of a service reports the same figures about the stores, so those rules take the maximum, not the sum.
groups:
  - name: seckill
    rules:
      - alert: SeckillStockLow
        expr: max by (sale) (seckill_stock_left_units{lane="real"} / seckill_stock_units{lane="real"}) < 0.05
        labels: {severity: info}
        annotations:
          summary: Sale {{ $labels.sale }} has less than 5% of its stock left.

      - alert: SeckillBacklogGrowing
        expr: |
          max by (queue) (seckill_backlog_messages{lane="real", queue!="deadLetters"}) > 100
          and max by (queue) (deriv(seckill_backlog_messages{lane="real"}[1m])) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: The queue {{ $labels.queue }} keeps growing.

      - alert: SeckillDeadLetters
        expr: max(seckill_backlog_messages{lane="real", queue="deadLetters"}) > 0
        labels: {severity: warning}
        annotations:
          summary: Messages have been set aside.

      - alert: SeckillEventsRefused
        expr: max(seckill_backlog_messages{lane="real", queue="failedEvents"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The shop's URL keeps refusing events.

      - alert: SeckillDrift
        expr: sum(increase(seckill_drift_total{lane="real"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Redis differed from the ledger.

      # The share counts only forwarded requests, because the many refused ones would hide any rate of errors.
      - alert: SeckillErrorRate
        expr: |
          sum by (route) (rate(seckill_reply_seconds_count{lane="real", status="5xx"}[1m]))
          / sum by (route) (rate(seckill_reply_seconds_count{lane="real"}[1m])) > 0.01
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of the {{ $labels.route }} requests fail.

      - alert: SeckillSlowReplies
        expr: |
          histogram_quantile(0.99,
            sum by (route, le) (rate(seckill_reply_seconds_bucket{lane="real", route!~"operator|waiting"}[1m]))) > 0.5
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of the {{ $labels.route }} requests take more than 500 ms.

      - alert: SeckillRedisMemory
        expr: max by (node) (seckill_redis_memory_used_bytes / seckill_redis_memory_limit_bytes) > 0.8
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A Redis primary has used over 80% of its memory.

      - alert: SeckillPartDown
        expr: max by (part) (seckill_part_up{lane="real"}) == 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: The part {{ $labels.part }} does not answer.

      - alert: SeckillProviderFailing
        expr: >
          sum by (provider) (rate(seckill_provider_calls_total{outcome="UNAVAILABLE"}[2m]))
            > sum by (provider) (rate(seckill_provider_calls_total{outcome="OK"}[2m]))
          or sum by (provider) (rate(seckill_provider_notices_total{lane="real", outcome="FORGED"}[2m]))
            > sum by (provider) (rate(seckill_provider_notices_total{lane="real", outcome="OK"}[2m]))
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Payments through {{ $labels.provider }} are failing.

      - alert: SeckillCaptchaFailing
        expr: >
          sum(rate(seckill_challenge_solutions_total{lane="real", outcome="UNAVAILABLE"}[1m]))
            > sum(rate(seckill_challenge_solutions_total{lane="real", challenge="CAPTCHA"}[1m])) / 2
        labels: {severity: critical}
        annotations:
          summary: The captcha's provider gives no verdicts, so buyers get no passes.

      - alert: SeckillMoneyWaiting
        expr: max by (database) (seckill_refunds_failed{lane="real"} + seckill_payments_unmatched{lane="real"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A failed refund or an unmatched payment waits for an operator.
