# The five services with the demo network. See docs/deploying.md.
name: railhead

x-railhead: &railhead
  build:
    context: .
    dockerfile: deploy/Dockerfile
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-job: &job
  <<: *railhead
  entrypoint: [node, deploy/compose-setup.js]
  volumes:
    - installation-secrets:/secrets/installation
    - postgres-secrets:/secrets/postgres
    - redis-secrets:/secrets/redis
    - gateway-secrets:/secrets/gateway
    - ticket-secrets:/secrets/ticket
    - order-secrets:/secrets/order
    - pay-secrets:/secrets/pay
    - user-secrets:/secrets/user

x-service: &service
  <<: *railhead
  restart: unless-stopped
  stop_grace_period: 35s
  environment: &environment
    RAILHEAD_DEMO: 'true'
    RAILHEAD_HOST: 0.0.0.0
    RAILHEAD_PUBLIC_URL: ${RAILHEAD_PUBLIC_URL:-http://127.0.0.1:${RAILHEAD_PORT:-8080}}
    RAILHEAD_KAFKA_BROKERS: kafka:9092
    RAILHEAD_TICKET_URL: http://ticket:8080
    RAILHEAD_ORDER_URL: http://order:8080
    RAILHEAD_PAY_URL: http://pay:8080
    RAILHEAD_USER_URL: http://user:8080
  depends_on:
    migrate: { condition: service_completed_successfully }
    kafka: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test:
      - CMD
      - node
      - --eval
      - "fetch('http://127.0.0.1:8080/health/ready').then(({ ok }) => process.exit(ok ? 0 : 1))"
    interval: 5s
    start_period: 120s

services:
  passwords:
    <<: *job
    command: [passwords, /secrets]
    network_mode: none

  postgres:
    image: postgres:18
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_PASSWORD_FILE: /secrets/postgres/password
    volumes:
      - postgres:/var/lib/postgresql
      - postgres-secrets:/secrets/postgres:ro
    depends_on:
      passwords: { condition: service_completed_successfully }
    healthcheck:
      # Over TCP, since the server that first fills the volume listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:8
    restart: unless-stopped
    # Tokens and locks are rebuilt from PostgreSQL, so nothing is saved.
    command:
      - sh
      - -c
      - exec docker-entrypoint.sh redis-server --save '' --requirepass "$$(cat /secrets/redis/password)"
    volumes:
      - redis-secrets:/secrets/redis:ro
    depends_on:
      passwords: { condition: service_completed_successfully }
    healthcheck:
      test:
        - CMD-SHELL
        - REDISCLI_AUTH="$$(cat /secrets/redis/password)" redis-cli ping | grep -q PONG
      interval: 5s

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      # With no replica to fall back on, a message is acknowledged only once it is on disk.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, 'kafka:9092']
      interval: 15s
      timeout: 15s
      start_period: 60s

  migrate:
    <<: *job
    command: [migrate, /secrets, postgres, redis]
    depends_on:
      postgres: { condition: service_healthy }

  ticket:
    <<: *service
    entrypoint: [node, --env-file=/secrets/ticket/env, dist/apps/cli/main.js]
    command: [serve, ticket]
    volumes: ['ticket-secrets:/secrets/ticket:ro']

  order:
    <<: *service
    entrypoint: [node, --env-file=/secrets/order/env, dist/apps/cli/main.js]
    command: [serve, order]
    volumes: ['order-secrets:/secrets/order:ro']

  pay:
    <<: *service
    entrypoint: [node, --env-file=/secrets/pay/env, dist/apps/cli/main.js]
    command: [serve, pay]
    volumes: ['pay-secrets:/secrets/pay:ro']
    environment:
      <<: *environment
      # A name without a value is passed on from the shell or .env, if it is set there.
      RAILHEAD_ALIPAY_APP_ID:
      RAILHEAD_ALIPAY_SELLER_ID:
      RAILHEAD_ALIPAY_PRIVATE_KEY:
      RAILHEAD_ALIPAY_PUBLIC_KEY:
      RAILHEAD_ALIPAY_URL:
      RAILHEAD_STRIPE_SECRET_KEY:
      RAILHEAD_STRIPE_WEBHOOK_SECRET:
      RAILHEAD_STRIPE_URL:

  user:
    <<: *service
    entrypoint: [node, --env-file=/secrets/user/env, dist/apps/cli/main.js]
    command: [serve, user]
    volumes: ['user-secrets:/secrets/user:ro']
    environment:
      <<: *environment
      RAILHEAD_SMTP_URL:
      RAILHEAD_MAIL_FROM:

  gateway:
    <<: *service
    entrypoint: [node, --env-file=/secrets/gateway/env, dist/apps/cli/main.js]
    command: [serve, gateway]
    volumes: ['gateway-secrets:/secrets/gateway:ro']
    environment:
      <<: *environment
      RAILHEAD_METRICS_PORT: 9090
      RAILHEAD_TRUSTED_PROXIES:
    ports: ['127.0.0.1:${RAILHEAD_PORT:-8080}:8080']
    depends_on:
      ticket: { condition: service_healthy }
      order: { condition: service_healthy }
      pay: { condition: service_healthy }
      user: { condition: service_healthy }

volumes:
  postgres:
  kafka:
  installation-secrets:
  postgres-secrets:
  redis-secrets:
  gateway-secrets:
  ticket-secrets:
  order-secrets:
  pay-secrets:
  user-secrets:
