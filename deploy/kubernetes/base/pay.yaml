apiVersion: apps/v1
kind: Deployment
metadata:
  name: pay
  labels: { app.kubernetes.io/component: service }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: pay }
  template:
    metadata:
      labels: { app.kubernetes.io/name: pay, app.kubernetes.io/component: service }
      annotations: { prometheus.io/port: '8080' }
    spec:
      containers:
        - name: railhead
          args: [serve, pay]
          envFrom:
            - configMapRef: { name: settings }
            - secretRef: { name: railhead-pay, optional: true }
          env:
            - name: RAILHEAD_SIGNING_KEY
              valueFrom: { secretKeyRef: { name: railhead, key: SIGNING_KEY } }
            - name: PAY_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: PAY_DATABASE_PASSWORD } }
            - name: RAILHEAD_PAY_DATABASE_URL
              value: postgres://railhead_pay:$(PAY_DATABASE_PASSWORD)@$(POSTGRES_LOCATION)
          resources:
            requests: { cpu: 250m, memory: 384Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: pay
spec:
  selector: { app.kubernetes.io/name: pay }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: pay
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: pay }
  maxReplicas: 4
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pay
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: pay }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
