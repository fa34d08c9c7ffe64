{{- /* An ingress cannot refuse a path, so the public one lists what it allows. */}}
{{- $public := dict "/" "Exact" "/storefront.json" "Exact" }}
{{- range list "/assets" "/login" "/api/v1/time" "/api/v1/sales" "/api/v1/campaigns" "/api/v1/orders" "/api/v1/payments" }}
  {{- $_ := set $public . "Prefix" }}
{{- end }}
{{- with .Values.ingress.operators }}
  {{- if and .host (or (not .className) (eq .className $.Values.ingress.public.className)) }}
    {{- fail "ingress.operators.className must name another class than the public ingress, or anyone could reach the operators' routes by their host name" }}
  {{- end }}
{{- end }}
{{- range $name, $ingress := .Values.ingress }}
{{- if $ingress.host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {{- include "seckill.metadata" (list $ $name) | nindent 2 }}
  annotations: {{ toJson $ingress.annotations }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with $ingress.tlsSecret }}
  tls:
    - {hosts: [{{ quote $ingress.host }}], secretName: {{ quote . }}}
  {{- end }}
  rules:
    - host: {{ quote $ingress.host }}
      http:
        paths:
          {{- range $path, $type := ternary $public (dict "/" "Prefix") (eq $name "public") }}
          - path: {{ $path }}
            pathType: {{ $type }}
            backend:
              service: {name: {{ include "seckill.name" (list $ "gateway") }}, port: {name: http}}
          {{- end }}
{{- end }}
{{- end }}
