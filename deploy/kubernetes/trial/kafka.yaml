apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: kafka
spec:
  serviceName: kafka
  selector:
    matchLabels: { app.kubernetes.io/name: kafka }
  template:
    metadata:
      labels: { app.kubernetes.io/name: kafka }
    spec:
      securityContext: { runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000 }
      containers:
        - name: server
          image: apache/kafka:4.4.0
          # The image's own start script writes into its root file system.
          command:
            - sh
            - -ec
            - |
              /opt/kafka/bin/kafka-storage.sh format --ignore-formatted \
                --cluster-id cmFpbGhlYWQtdHJpYWwtMQ --config /settings/kafka.properties
              exec /opt/kafka/bin/kafka-server-start.sh /settings/kafka.properties
          env:
            - { name: KAFKA_HEAP_OPTS, value: -Xms256m -Xmx512m }
            - { name: LOG_DIR, value: /tmp }
          readinessProbe:
            tcpSocket: { port: 9092 }
          resources:
            requests: { cpu: 100m, memory: 512Mi }
            limits: { memory: 1Gi }
          volumeMounts:
            - { name: data, mountPath: /var/lib/kafka/data }
            - { name: settings, mountPath: /settings }
      volumes:
        - { name: settings, configMap: { name: kafka } }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 5Gi } }
---
apiVersion: v1
kind: Service
metadata:
  name: kafka
spec:
  selector: { app.kubernetes.io/name: kafka }
  ports: [{ port: 9092 }]
