apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: { app.kubernetes.io/component: gateway }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/name: gateway, app.kubernetes.io/component: gateway }
      annotations: { prometheus.io/port: '9090' }
    spec:
      containers:
        - name: railhead
          args: [serve, gateway]
          ports: [{ name: metrics, containerPort: 9090 }]
          envFrom:
            - configMapRef: { name: settings }
            - secretRef: { name: railhead-gateway, optional: true }
          env:
            - name: RAILHEAD_TOKEN_SECRET
              valueFrom: { secretKeyRef: { name: railhead, key: TOKEN_SECRET } }
            - { name: RAILHEAD_METRICS_PORT, value: '9090' }
          resources:
            requests: { cpu: 500m, memory: 384Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: { app.kubernetes.io/name: gateway }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gateway
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: gateway }
  maxReplicas: 8
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: gateway }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
