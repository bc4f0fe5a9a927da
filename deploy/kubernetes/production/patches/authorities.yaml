apiVersion: apps/v1
kind: Deployment
metadata:
  name: each
spec:
  template:
    spec:
      containers:
        - name: railhead
          env: [{ name: NODE_EXTRA_CA_CERTS, value: /authorities/authorities.pem }]
          volumeMounts: [{ name: authorities, mountPath: /authorities, readOnly: true }]
      volumes: [{ name: authorities, configMap: { name: authorities } }]
