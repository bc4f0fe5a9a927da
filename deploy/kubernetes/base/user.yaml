apiVersion: apps/v1
kind: Deployment
metadata:
  name: user
  labels: { app.kubernetes.io/component: service }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: user }
  template:
    metadata:
      labels: { app.kubernetes.io/name: user, app.kubernetes.io/component: service }
      annotations: { prometheus.io/port: '8080' }
    spec:
      containers:
        - name: railhead
          args: [serve, user]
          envFrom:
            - configMapRef: { name: settings }
            - secretRef: { name: railhead-user, optional: true }
          env:
            - name: RAILHEAD_TOKEN_SECRET
              valueFrom: { secretKeyRef: { name: railhead, key: TOKEN_SECRET } }
            - name: RAILHEAD_DOCUMENT_KEY
              valueFrom: { secretKeyRef: { name: railhead, key: DOCUMENT_KEY } }
            - name: RAILHEAD_FINGERPRINT_KEY
              valueFrom: { secretKeyRef: { name: railhead, key: FINGERPRINT_KEY } }
            - name: USER_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: USER_DATABASE_PASSWORD } }
            - name: RAILHEAD_USER_DATABASE_URL
              value: postgres://railhead_user:$(USER_DATABASE_PASSWORD)@$(POSTGRES_LOCATION)
          resources:
            requests: { cpu: 500m, memory: 384Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: user
spec:
  selector: { app.kubernetes.io/name: user }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: user
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: user }
  maxReplicas: 4
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: user
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: user }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
