apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: redis
spec:
  serviceName: redis
  selector:
    matchLabels: { app.kubernetes.io/name: redis }
  template:
    metadata:
      labels: { app.kubernetes.io/name: redis }
    spec:
      securityContext: { runAsUser: 999, runAsGroup: 999, fsGroup: 999 }
      containers:
        - name: server
          image: redis:8
          # Tokens and locks are rebuilt from PostgreSQL, so nothing is saved.
          command: [redis-server, --save, '', --requirepass, $(REDIS_PASSWORD)]
          env:
            - name: REDIS_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: REDIS_PASSWORD } }
          readinessProbe:
            tcpSocket: { port: 6379 }
          resources:
            requests: { cpu: 100m, memory: 32Mi }
            limits: { memory: 256Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: redis
spec:
  selector: { app.kubernetes.io/name: redis }
  ports: [{ port: 6379 }]
