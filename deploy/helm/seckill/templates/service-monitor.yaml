{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ .Release.Name | quote }}
  labels: {{ toJson .Values.serviceMonitor.labels }}
spec:
  # The alerts expect the jobs gateway, seckill and order.
  jobLabel: app.kubernetes.io/component
  selector:
    matchLabels: {{- include "seckill.selector" (list . "") | nindent 6 }}
  endpoints:
    - {port: metrics, path: /metrics, interval: 15s}
{{- end }}
