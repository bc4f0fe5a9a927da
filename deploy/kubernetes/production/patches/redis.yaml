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
            - name: RAILHEAD_REDIS_URL
              valueFrom: { secretKeyRef: { name: railhead-servers, key: REDIS_URL } }
