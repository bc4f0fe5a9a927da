apiVersion: apps/v1
kind: Deployment
metadata:
  name: ticket
  labels: { app.kubernetes.io/component: service }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: ticket }
  template:
    metadata:
      labels: { app.kubernetes.io/name: ticket, app.kubernetes.io/component: service }
      annotations: { prometheus.io/port: '8080' }
    spec:
      containers:
        - name: railhead
          args: [serve, ticket]
          envFrom:
            - configMapRef: { name: settings }
            - secretRef: { name: railhead-ticket, optional: true }
          env:
            - name: TICKET_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: TICKET_DATABASE_PASSWORD } }
            - name: RAILHEAD_TICKET_DATABASE_URL
              value: postgres://railhead_ticket:$(TICKET_DATABASE_PASSWORD)@$(POSTGRES_LOCATION)
          resources:
            requests: { cpu: 1, memory: 640Mi }
            limits: { memory: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: ticket
spec:
  selector: { app.kubernetes.io/name: ticket }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: ticket
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: ticket }
  maxReplicas: 6
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ticket
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: ticket }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
