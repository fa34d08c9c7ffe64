{{- range $name, $service := .Values.services }}
{{- $this := list $ $name }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "seckill.metadata" $this | nindent 2 }}
spec:
  {{- /* An upgrade must not take back the pods that KEDA has added for a sale. */}}
  {{- if not (and $.Values.scaleAhead.prometheusUrl (gt (int $service.peakReplicas) (int $service.replicas))) }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{- include "seckill.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- include "seckill.selector" $this | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      # Spring would read the variables that name each Service, such as SECKILL_ORDER_PORT, as settings.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      imagePullSecrets: {{ toJson $.Values.image.pullSecrets }}
      nodeSelector: {{ toJson $.Values.nodeSelector }}
      tolerations: {{ toJson $.Values.tolerations }}
      topologySpreadConstraints:
        {{- range list "topology.kubernetes.io/zone" "kubernetes.io/hostname" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "seckill.selector" $this | nindent 14 }}
        {{- end }}
      containers:
        - name: {{ $name }}
          image: "{{ $.Values.image.repository }}:{{ $.Values.image.tag }}"
          args: [jars/{{ $name }}-service.jar]
          env: {{- include "seckill.environment" $this | trim | nindent 12 }}
          ports:
            - {name: http, containerPort: {{ include "seckill.port" $this }}}
            - {name: metrics, containerPort: {{ add (include "seckill.port" $this) 1000 }}}
          resources: {{ toJson $service.resources }}
          startupProbe:
            httpGet: {path: /livez, port: http}
            periodSeconds: 2
            failureThreshold: 300
          # Both probes are patient, because a pod that is only busy must stay in a sale's rush.
          livenessProbe:
            httpGet: {path: /livez, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          # The ingress and the name servers need a moment to learn that the pod is leaving.
          lifecycle:
            preStop:
              sleep: {seconds: 10}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          # Netty and the compression libraries load their native code from /tmp.
          volumeMounts: {{ toJson (prepend $.Values.volumeMounts (dict "name" "tmp" "mountPath" "/tmp")) }}
      volumes: {{ toJson (prepend $.Values.volumes (dict "name" "tmp" "emptyDir" (dict "sizeLimit" "512Mi"))) }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "seckill.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "seckill.selector" $this | nindent 6 }}
---
apiVersion: v1
kind: Service
metadata: {{- include "seckill.metadata" $this | nindent 2 }}
spec:
  {{- if ne $name "gateway" }}
  clusterIP: None
  {{- end }}
  selector: {{- include "seckill.selector" $this | nindent 4 }}
  ports:
    - {name: http, port: {{ include "seckill.port" $this }}, targetPort: http}
    - {name: metrics, port: {{ add (include "seckill.port" $this) 1000 }}, targetPort: metrics}
{{- end }}
