# Nothing passes but DNS and what the policies below, and the overlay's, allow.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    # To any address, since many clusters run their resolver on the node.
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: callers
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/part-of: railhead }
  policyTypes: [Egress]
  egress:
    - to: [{ podSelector: { matchLabels: { app.kubernetes.io/component: service } } }]
      ports: [{ port: 8080 }]
    # Traces, over OTLP.
    - to: [{ namespaceSelector: { matchLabels: { railhead/monitoring: 'true' } } }]
      ports: [{ port: 4318 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: services
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/component: service }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: { matchLabels: { app.kubernetes.io/part-of: railhead } }
        # Without the internal key, this port gives only health and metrics.
        - namespaceSelector: { matchLabels: { railhead/monitoring: 'true' } }
      ports: [{ port: 8080 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: gateway }
  policyTypes: [Ingress]
  ingress:
    - from: [{ namespaceSelector: { matchLabels: { railhead/ingress: 'true' } } }]
      ports: [{ port: 8080 }]
    - from: [{ namespaceSelector: { matchLabels: { railhead/monitoring: 'true' } } }]
      ports: [{ port: 9090 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: payment-providers
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: pay }
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: '2000::/3' }
      ports: [{ port: 443 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: email
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: user }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 25 }, { port: 465 }, { port: 587 }]
