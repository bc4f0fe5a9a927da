apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - namespace.yaml
  - migrate.yaml
  - gateway.yaml
  - ticket.yaml
  - order.yaml
  - pay.yaml
  - user.yaml
  - network-policies.yaml

patches:
  - path: patches/serving.yaml
    target: { kind: Deployment }
  - path: patches/restricted.yaml
    target: { kind: Deployment|Job }
  - path: patches/autoscaling.yaml
    target: { kind: HorizontalPodAutoscaler }

configMapGenerator:
  - name: settings
    literals:
      - RAILHEAD_HOST=0.0.0.0
      - RAILHEAD_TICKET_URL=http://ticket:8080
      - RAILHEAD_ORDER_URL=http://order:8080
      - RAILHEAD_PAY_URL=http://pay:8080
      - RAILHEAD_USER_URL=http://user:8080
