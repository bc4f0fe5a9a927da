# A service refuses to start on tables older than itself, so a rollout waits for this Job while the
# old pods go on selling. A Job cannot be changed: delete it before applying again.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  # Some twenty minutes of attempts, for a database that is still starting.
  backoffLimit: 8
  template:
    metadata:
      labels: { app.kubernetes.io/name: migrate }
    spec:
      restartPolicy: Never
      containers:
        - name: railhead
          image: railhead
          args: [migrate]
          envFrom:
            - configMapRef: { name: settings }
          env:
            - name: TICKET_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: TICKET_DATABASE_PASSWORD } }
            - name: RAILHEAD_TICKET_DATABASE_URL
              value: postgres://railhead_ticket:$(TICKET_DATABASE_PASSWORD)@$(POSTGRES_LOCATION)
            - name: ORDER_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: ORDER_DATABASE_PASSWORD } }
            - name: RAILHEAD_ORDER_DATABASE_URL
              value: postgres://railhead_order:$(ORDER_DATABASE_PASSWORD)@$(POSTGRES_LOCATION)
            - name: PAY_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: PAY_DATABASE_PASSWORD } }
            - name: RAILHEAD_PAY_DATABASE_URL
              value: postgres://railhead_pay:$(PAY_DATABASE_PASSWORD)@$(POSTGRES_LOCATION)
            - name: USER_DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: railhead, key: USER_DATABASE_PASSWORD } }
            - name: RAILHEAD_USER_DATABASE_URL
              value: postgres://railhead_user:$(USER_DATABASE_PASSWORD)@$(POSTGRES_LOCATION)
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
