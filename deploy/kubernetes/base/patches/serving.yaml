apiVersion: apps/v1
kind: Deployment
metadata:
  name: each
spec:
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  template:
    metadata:
      labels: { app.kubernetes.io/part-of: railhead }
      annotations: { prometheus.io/scrape: 'true' }
    spec:
      # The pause below, 5 s of notice, up to 20 s for the requests in hand, and time to leave Kafka.
      terminationGracePeriodSeconds: 45
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/part-of: railhead }
          matchLabelKeys: [pod-template-hash]
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/part-of: railhead }
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: railhead
          image: railhead
          ports: [{ name: http, containerPort: 8080 }]
          env:
            - name: RAILHEAD_INTERNAL_KEY
              valueFrom: { secretKeyRef: { name: railhead, key: INTERNAL_KEY } }
          startupProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: { path: /health/ready, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          # Patient, because restarting a replica that is merely busy makes a rush worse.
          livenessProbe:
            httpGet: { path: /health/live, port: http }
            timeoutSeconds: 10
            failureThreshold: 6
          lifecycle:
            # Time for every node, and the ingress controller, to stop sending new connections here.
            preStop:
              sleep: { seconds: 10 }
