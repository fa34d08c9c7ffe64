{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- if not $policy.ingressFrom }}
  {{- fail "networkPolicy.ingressFrom must name your ingress controller's pods, unless networkPolicy.enabled is false" }}
{{- end }}
{{- range $name, $callers := dict "gateway" list "seckill" (list "gateway") "order" (list "gateway" "seckill") }}
{{- $this := list $ $name }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "seckill.metadata" $this | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "seckill.selector" $this | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  ingress:
    - ports: [{port: {{ include "seckill.port" $this }}}]
      from:
        {{- range $callers }}
        - podSelector:
            matchLabels: {{- include "seckill.selector" (list $ .) | nindent 14 }}
        {{- else }}
        {{- toYaml $policy.ingressFrom | nindent 8 }}
        {{- end }}
    {{- with $policy.metricsFrom }}
    - ports: [{port: {{ add (include "seckill.port" $this) 1000 }}}]
      from: {{ toJson . }}
    {{- end }}
  {{- with $policy.egress }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - to:
        - podSelector:
            matchLabels: {{- include "seckill.selector" (list $ "") | nindent 14 }}
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
{{- end }}
