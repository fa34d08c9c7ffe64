{{/* Each of these takes a list of the chart's root and a service's name. */}}

{{- define "seckill.name" -}}
{{ (first .).Release.Name }}-{{ last . }}
{{- end }}

{{- define "seckill.selector" -}}
app.kubernetes.io/name: seckill
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
{{- with last . }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{- define "seckill.metadata" -}}
name: {{ include "seckill.name" . }}
labels: {{- include "seckill.selector" . | nindent 2 }}
{{- end }}

{{/* The metrics port of each is 1,000 higher. */}}
{{- define "seckill.port" -}}
{{ get (dict "gateway" 8080 "seckill" 8081 "order" 8082) (last .) }}
{{- end }}

{{/* The callers balance over the pods themselves, and so look up all of a headless service's addresses. */}}
{{- define "seckill.url" -}}
dns+http://{{ include "seckill.name" . }}:{{ include "seckill.port" . }}
{{- end }}

{{- define "seckill.environment" -}}
{{- $root := first . }}
{{- $name := last . }}
{{- $values := $root.Values }}
{{- $service := get $values.services $name }}
{{- $plain := dict "SECKILL_METRICS_ADDRESS" "0.0.0.0" "SPRING_DATA_REDIS_HOST" $values.redis.host "SPRING_DATA_REDIS_PORT" (toString $values.redis.port) }}
{{- $needed := prepend $service.secretSettings "SECKILL_INTERNAL_SECRET" }}
{{- $optional := list "SPRING_DATA_REDIS_PASSWORD" }}
{{- if ne $name "order" }}
  {{- $_ := set $plain "SECKILL_ORDERURLS" (include "seckill.url" (list $root "order")) }}
{{- end }}
{{- if ne $name "seckill" }}
  {{- $needed = append $needed "SECKILL_PRESSURE_TEST_SECRET" }}
{{- end }}
{{- if eq $name "gateway" }}
  {{- $_ := set $plain "SECKILL_SECKILLURLS" (include "seckill.url" (list $root "seckill")) }}
  {{- $_ := set $plain "SECKILL_TRUSTEDPROXIES" (join "," $values.trustedProxies) }}
  {{- $optional = concat $optional (list "SECKILL_JWT_SECRET" "SECKILL_JWT_SECRET_PREVIOUS" "SECKILL_ADMIN_SECRET" "SECKILL_ADMIN_SECRET_PREVIOUS") }}
{{- else }}
  {{- $_ := set $plain "SPRING_DATASOURCE_USERNAME" $values.mysql.username }}
  {{- $_ := set $plain "SPRING_KAFKA_BOOTSTRAPSERVERS" $values.kafka.bootstrapServers }}
  {{- $needed = append $needed "SPRING_DATASOURCE_PASSWORD" }}
  {{- $optional = append $optional "SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG" }}
{{- end }}
{{- if eq $name "seckill" }}
  {{- $_ := set $plain "SPRING_DATASOURCE_URL" $values.mysql.catalogueUrl }}
{{- else if eq $name "order" }}
  {{- range $number, $url := $values.mysql.orderUrls }}
    {{- $_ := set $plain (printf "SECKILL_ORDERDATABASES_%d" $number) $url }}
  {{- end }}
  {{- $needed = append $needed "SECKILL_WEBHOOK_SECRET" }}
  {{- $optional = concat $optional (list "SECKILL_WEBHOOK_SECRET_PREVIOUS" "SECKILL_EVENTS_SECRET" "SECKILL_EVENTS_SECRET_PREVIOUS") }}
{{- end }}
{{- range $variable, $value := mergeOverwrite $plain $values.settings $service.settings }}
- name: {{ $variable }}
  value: {{ $value | quote }}
{{- end }}
{{- range $key := concat $needed $optional | uniq }}
- name: {{ $key }}
  valueFrom:
    secretKeyRef: {name: {{ $values.secret | quote }}, key: {{ $key }}, optional: {{ not (has $key $needed) }}}
{{- end }}
{{- end }}
