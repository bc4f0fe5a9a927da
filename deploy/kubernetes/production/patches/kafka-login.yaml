apiVersion: apps/v1
kind: Deployment
metadata:
  name: each
spec:
  template:
    spec:
      containers:
        - name: railhead
          env:
            - name: RAILHEAD_KAFKA_USERNAME
              valueFrom: { secretKeyRef: { name: railhead-servers, key: KAFKA_USERNAME } }
            - name: RAILHEAD_KAFKA_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead-servers, key: KAFKA_PASSWORD } }
