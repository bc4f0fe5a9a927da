# Real sales, on managed PostgreSQL, Redis and Kafka. Replace each example.com here, in
# settings.env and in ingress.yaml. See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: railhead

resources:
  - ../base
  - ingress.yaml
  - network-policies.yaml

images:
  - { name: railhead, newName: registry.example.com/railhead, newTag: 0.1.0 }

configMapGenerator:
  - name: settings
    behavior: merge
    envs: [settings.env]
  - name: authorities
    files: [authorities.pem]

patches:
  - path: patches/authorities.yaml
    target: { kind: Deployment|Job }
  - path: patches/kafka-login.yaml
    target: { kind: Deployment, labelSelector: app.kubernetes.io/component=service }
  - path: patches/redis.yaml
