apiVersion: apps/v1
kind: Deployment
metadata:
  name: floatchat
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    metadata:
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9464" }
    spec:
      automountServiceAccountToken: false
      # The Service would otherwise set variables whose names start with FLOATCHAT_.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: floatchat
          image: floatchat
          envFrom:
            - configMapRef: { name: floatchat }
            - secretRef: { name: floatchat }
          ports:
            - { name: http, containerPort: 8765 }
            - { name: metrics, containerPort: 9464 }
          # A first start after an upgrade may derive every profile's values again.
          startupProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 5, failureThreshold: 1440 }
          livenessProbe: { httpGet: { path: /healthz, port: http }, timeoutSeconds: 5 }
          readinessProbe: { httpGet: { path: /readyz, port: http }, periodSeconds: 5, timeoutSeconds: 3 }
          # The ingress needs a moment to stop sending requests.
          lifecycle: { preStop: { sleep: { seconds: 5 } } }
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 3Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: data, persistentVolumeClaim: { claimName: floatchat } }
        - { name: tmp, emptyDir: {} }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: floatchat
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: floatchat }
