{{- $scaling := .Values.scaleAhead }}
{{- range $name, $service := .Values.services }}
{{- if and $scaling.prometheusUrl (gt (int $service.peakReplicas) (int $service.replicas)) }}
{{- $this := list $ $name }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "seckill.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef: {name: {{ include "seckill.name" $this }}}
  minReplicaCount: {{ $service.replicas }}
  maxReplicaCount: {{ $service.peakReplicas }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        # The query falls to 0 at the start, and this keeps the pods through the rush.
        scaleDown: {stabilizationWindowSeconds: {{ $scaling.holdSeconds }}}
  triggers:
    - type: prometheus
      metadata:
        serverAddress: {{ quote $scaling.prometheusUrl }}
        threshold: "1"
        query: >-
          {{ $service.peakReplicas }} * (min(seckill_next_start_seconds{namespace="{{ $.Release.Namespace }}", lane="real"}) <= bool {{ $scaling.leadSeconds }})
{{- end }}
{{- end }}
