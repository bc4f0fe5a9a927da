# The demo, with one each of PostgreSQL, Redis and Kafka in the cluster. See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: railhead-trial

resources:
  - ../base
  - ../database
  - postgres.yaml
  - redis.yaml
  - kafka.yaml
  - network-policies.yaml

# Any tag but "latest" lets a node use an image that was loaded into it.
images:
  - { name: railhead, newTag: 0.1.0 }

configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - RAILHEAD_DEMO=true
      - RAILHEAD_PUBLIC_URL=http://127.0.0.1:8080
      - RAILHEAD_KAFKA_BROKERS=kafka:9092
      - POSTGRES_LOCATION=postgres:5432/railhead
  - name: kafka
    files: [kafka.properties]

patches:
  - path: patches/secrets.yaml
  - path: patches/restricted.yaml
    target: { kind: StatefulSet }
  # Small enough for one node with two cores.
  - target: { kind: HorizontalPodAutoscaler }
    patch: |
      - { op: replace, path: /spec/minReplicas, value: 1 }
      - { op: replace, path: /spec/maxReplicas, value: 2 }
  - target: { kind: Deployment }
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/resources/requests
        value: { cpu: 100m, memory: 256Mi }
