apiVersion: apps/v1
kind: Deployment
metadata:
  name: ticket
spec:
  template:
    spec:
      containers:
        - name: railhead
          env:
            - name: REDIS_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: REDIS_PASSWORD } }
            - name: RAILHEAD_REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@redis:6379
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: user
spec:
  template:
    spec:
      containers:
        - name: railhead
          env:
            - name: RAILHEAD_DEMO_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: DEMO_PASSWORD } }
