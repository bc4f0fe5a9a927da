apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgres
spec:
  serviceName: postgres
  selector:
    matchLabels: { app.kubernetes.io/name: postgres }
  template:
    metadata:
      labels: { app.kubernetes.io/name: postgres }
    spec:
      securityContext: { runAsUser: 999, runAsGroup: 999, fsGroup: 999 }
      containers:
        - name: server
          image: postgres:18
          env:
            - name: POSTGRES_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: POSTGRES_PASSWORD } }
            - name: TICKET_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: TICKET_DATABASE_PASSWORD } }
            - name: ORDER_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: ORDER_DATABASE_PASSWORD } }
            - name: PAY_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: PAY_DATABASE_PASSWORD } }
            - name: USER_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: USER_DATABASE_PASSWORD } }
          readinessProbe:
            # Over TCP, since the server that first fills the volume listens on its socket alone.
            exec: { command: [pg_isready, --host=127.0.0.1, --username=postgres] }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
          volumeMounts:
            - { name: data, mountPath: /var/lib/postgresql }
            - { name: socket, mountPath: /var/run/postgresql }
            - { name: shared-memory, mountPath: /dev/shm }
            - { name: setup, mountPath: /docker-entrypoint-initdb.d }
      volumes:
        - { name: socket, emptyDir: {} }
        - { name: shared-memory, emptyDir: { medium: Memory } }
        - { name: setup, configMap: { name: database-setup } }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 5Gi } }
---
apiVersion: v1
kind: Service
metadata:
  name: postgres
spec:
  selector: { app.kubernetes.io/name: postgres }
  ports: [{ port: 5432 }]
