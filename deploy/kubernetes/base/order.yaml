apiVersion: apps/v1
kind: Deployment
metadata:
  name: order
  labels: { app.kubernetes.io/component: service }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: order }
  template:
    metadata:
      labels: { app.kubernetes.io/name: order, app.kubernetes.io/component: service }
      annotations: { prometheus.io/port: '8080' }
    spec:
      containers:
        - name: railhead
          args: [serve, order]
          envFrom:
            - configMapRef: { name: settings }
            - secretRef: { name: railhead-order, optional: true }
          env:
            - name: RAILHEAD_SIGNING_KEY
              valueFrom: { secretKeyRef: { name: railhead, key: SIGNING_KEY } }
            - name: ORDER_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: ORDER_DATABASE_PASSWORD } }
            - name: RAILHEAD_ORDER_DATABASE_URL
              value: postgres://railhead_order:$(ORDER_DATABASE_PASSWORD)@$(POSTGRES_LOCATION)
          resources:
            requests: { cpu: 500m, memory: 384Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: order
spec:
  selector: { app.kubernetes.io/name: order }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: order
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: order }
  maxReplicas: 6
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: order
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: order }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
