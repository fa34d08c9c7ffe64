rule_files: [alerts.yaml, services.yaml]
evaluation_interval: 15s

tests:
  - name: stock is low under 5%, and not at it
    interval: 15s
    input_series:
      - series: seckill_stock_units{lane="real", sale="s1"}
        values: 1000x8
      - series: seckill_stock_left_units{lane="real", sale="s1"}
        values: 50x4 49x3
    alert_rule_test:
      - {eval_time: 1m, alertname: SeckillStockLow, exp_alerts: []}
      - eval_time: 2m
        alertname: SeckillStockLow
        exp_alerts:
          - exp_labels: {severity: info, sale: s1}
            exp_annotations: {summary: Sale s1 has less than 5% of its stock left.}

  - name: a backlog that grows counts, and one that drains or is a rehearsal's does not
    interval: 15s
    input_series:
      - series: seckill_backlog_messages{lane="real", queue="claims"}
        values: 0+200x20
      - series: seckill_backlog_messages{lane="real", queue="outbox"}
        values: 9000-200x20
      - series: seckill_backlog_messages{lane="shadow", queue="events"}
        values: 0+200x20
    alert_rule_test:
      - {eval_time: 1m, alertname: SeckillBacklogGrowing, exp_alerts: []}
      - eval_time: 4m
        alertname: SeckillBacklogGrowing
        exp_alerts:
          - exp_labels: {severity: warning, queue: claims}
            exp_annotations: {summary: The queue claims keeps growing.}

  - name: one dead letter is enough
    interval: 15s
    input_series:
      - series: seckill_backlog_messages{lane="real", queue="deadLetters"}
        values: 0x4 1x3
    alert_rule_test:
      - {eval_time: 1m, alertname: SeckillDeadLetters, exp_alerts: []}
      - eval_time: 2m
        alertname: SeckillDeadLetters
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Messages have been set aside.}

  - name: a refused event counts after five minutes, and a short outage or a rehearsal's does not
    interval: 15s
    input_series:
      - series: seckill_backlog_messages{lane="real", queue="failedEvents"}
        values: 3x15 0x15 1x27 0x4
      - series: seckill_backlog_messages{lane="shadow", queue="failedEvents"}
        values: 1x64
      - series: seckill_backlog_messages{lane="real", queue="webhooks"}
        values: 5x64
    alert_rule_test:
      - {eval_time: 3m, alertname: SeckillEventsRefused, exp_alerts: []}
      - {eval_time: 7m, alertname: SeckillEventsRefused, exp_alerts: []}
      - {eval_time: 12m45s, alertname: SeckillEventsRefused, exp_alerts: []}
      - eval_time: 13m
        alertname: SeckillEventsRefused
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The shop's URL keeps refusing events.}
      - {eval_time: 15m, alertname: SeckillEventsRefused, exp_alerts: []}

  - name: drift is reported for ten minutes
    interval: 15s
    input_series:
      - series: seckill_drift_total{lane="real"}
        values: 0x4 1x60
    alert_rule_test:
      - {eval_time: 1m, alertname: SeckillDrift, exp_alerts: []}
      - eval_time: 2m
        alertname: SeckillDrift
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Redis differed from the ledger.}
      - {eval_time: 14m, alertname: SeckillDrift, exp_alerts: []}

  - name: errors count and refusals do not
    interval: 15s
    input_series:
      - series: seckill_reply_seconds_count{lane="real", route="claims", status="2xx"}
        values: 0+10x12
      - series: seckill_reply_seconds_count{lane="real", route="claims", status="4xx"}
        values: 0+990x12
      - series: seckill_reply_seconds_count{lane="real", route="claims", status="5xx"}
        values: 0+5x12
      - series: seckill_reply_seconds_count{lane="real", route="payments", status="2xx"}
        values: 0+98x12
      - series: seckill_reply_seconds_count{lane="real", route="payments", status="5xx"}
        values: 0+2x12
    alert_rule_test:
      - eval_time: 3m
        alertname: SeckillErrorRate
        exp_alerts:
          - exp_labels: {severity: critical, route: payments}
            exp_annotations: {summary: Over 1% of the payments requests fail.}

  - name: slow claims count, and an operator's exports do not
    interval: 15s
    input_series:
      - series: seckill_reply_seconds_bucket{lane="real", route="claims", le="0.5"}
        values: 0+90x16
      - series: seckill_reply_seconds_bucket{lane="real", route="claims", le="1.0"}
        values: 0+100x16
      - series: seckill_reply_seconds_bucket{lane="real", route="claims", le="+Inf"}
        values: 0+100x16
      - series: seckill_reply_seconds_bucket{lane="real", route="buyer", le="0.5"}
        values: 0+100x16
      - series: seckill_reply_seconds_bucket{lane="real", route="buyer", le="1.0"}
        values: 0+100x16
      - series: seckill_reply_seconds_bucket{lane="real", route="buyer", le="+Inf"}
        values: 0+100x16
      - series: seckill_reply_seconds_bucket{lane="real", route="operator", le="0.5"}
        values: 0+0x16
      - series: seckill_reply_seconds_bucket{lane="real", route="operator", le="1.0"}
        values: 0+100x16
      - series: seckill_reply_seconds_bucket{lane="real", route="operator", le="+Inf"}
        values: 0+100x16
    alert_rule_test:
      - eval_time: 4m
        alertname: SeckillSlowReplies
        exp_alerts:
          - exp_labels: {severity: warning, route: claims}
            exp_annotations: {summary: Over 1% of the claims requests take more than 500 ms.}

  - name: Redis fills up
    interval: 15s
    input_series:
      - series: seckill_redis_memory_limit_bytes{node="redis:6379"}
        values: 100x16
      - series: seckill_redis_memory_used_bytes{node="redis:6379"}
        values: 80x8 81x7
    alert_rule_test:
      - {eval_time: 2m, alertname: SeckillRedisMemory, exp_alerts: []}
      - eval_time: 4m
        alertname: SeckillRedisMemory
        exp_alerts:
          - exp_labels: {severity: critical, node: "redis:6379"}
            exp_annotations: {summary: A Redis primary has used over 80% of its memory.}

  - name: a part is down when no instance reaches it
    interval: 15s
    input_series:
      - series: seckill_part_up{lane="real", part="kafka", instance="a"}
        values: 0x12
      - series: seckill_part_up{lane="real", part="kafka", instance="b"}
        values: 1x4 0x7
    alert_rule_test:
      - {eval_time: 1m, alertname: SeckillPartDown, exp_alerts: []}
      - eval_time: 3m
        alertname: SeckillPartDown
        exp_alerts:
          - exp_labels: {severity: critical, part: kafka}
            exp_annotations: {summary: The part kafka does not answer.}

  - name: a provider fails when most of its calls or notices do
    interval: 15s
    input_series:
      - series: seckill_provider_calls_total{provider="stripe", outcome="UNAVAILABLE"}
        values: 0+5x20
      - series: seckill_provider_calls_total{provider="stripe", outcome="OK"}
        values: 0+1x20
      - series: seckill_provider_notices_total{lane="real", provider="wechat", outcome="FORGED"}
        values: 0+1x20
      - series: seckill_provider_notices_total{lane="real", provider="wechat", outcome="OK"}
        values: 0+9x20
    alert_rule_test:
      - {eval_time: 1m, alertname: SeckillProviderFailing, exp_alerts: []}
      - eval_time: 4m
        alertname: SeckillProviderFailing
        exp_alerts:
          - exp_labels: {severity: critical, provider: stripe}
            exp_annotations: {summary: Payments through stripe are failing.}

  - name: a captcha fails when most solutions get no verdict
    interval: 15s
    input_series:
      - series: seckill_challenge_solutions_total{lane="real", challenge="CAPTCHA", outcome="UNAVAILABLE"}
        values: 0+1x8 8+9x8
      - series: seckill_challenge_solutions_total{lane="real", challenge="CAPTCHA", outcome="PASSED"}
        values: 0+4x17
    alert_rule_test:
      - {eval_time: 2m, alertname: SeckillCaptchaFailing, exp_alerts: []}
      - eval_time: 4m
        alertname: SeckillCaptchaFailing
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "The captcha's provider gives no verdicts, so buyers get no passes."}

  - name: money waits for five minutes
    interval: 15s
    input_series:
      - series: seckill_refunds_failed{lane="real", database="0"}
        values: 0x28
      - series: seckill_payments_unmatched{lane="real", database="0"}
        values: 1x28
    alert_rule_test:
      - {eval_time: 4m, alertname: SeckillMoneyWaiting, exp_alerts: []}
      - eval_time: 6m
        alertname: SeckillMoneyWaiting
        exp_alerts:
          - exp_labels: {severity: warning, database: "0"}
            exp_annotations: {summary: A failed refund or an unmatched payment waits for an operator.}

  - name: a service is down when it has no instance that answers, or none at all
    interval: 15s
    input_series:
      - series: up{job="gateway", instance="a"}
        values: 0x8
      - series: up{job="gateway", instance="b"}
        values: 1x8
      - series: up{job="seckill", instance="a"}
        values: 0x8
    alert_rule_test:
      - eval_time: 1m
        alertname: SeckillServiceDown
        exp_alerts:
          - exp_labels: {severity: critical, job: seckill}
            exp_annotations: {summary: No seckill service answers.}
          - exp_labels: {severity: critical, job: order}
            exp_annotations: {summary: No order service answers.}
