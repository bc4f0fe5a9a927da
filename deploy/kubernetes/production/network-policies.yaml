# The usual ports of managed servers, at any address. Change a port if yours differs, and narrow a
# rule with `to: [{ ipBlock: { cidr: … } }]` if the server's range is fixed.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: postgres
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/name, operator: In, values: [migrate, ticket, order, pay, user] }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 5432 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kafka
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/component: service }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 9092, endPort: 9096 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: ticket }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 6379 }, { port: 6380 }]
