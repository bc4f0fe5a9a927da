# Prometheus alert rules. docs/monitoring.md says what to do about each.
groups:
  - name: railhead
    rules:
      - alert: RailheadRequestsFailing
        expr: >-
          sum(rate(railhead_request_seconds_count{status=~"5.."}[5m]))
          / sum(rate(railhead_request_seconds_count[5m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $value | humanizePercentage }} of requests are failing'

      - alert: RailheadBookingsSlow
        expr: >-
          histogram_quantile(0.99,
          sum by (le) (rate(railhead_request_seconds_bucket{route="POST /api/v1/orders"}[5m]))) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'One booking in a hundred takes {{ $value | humanizeDuration }} or longer'

      - alert: RailheadQueueWaitLong
        expr: >-
          histogram_quantile(0.9, sum by (le) (rate(railhead_queue_wait_seconds_bucket[5m]))) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'Requests wait {{ $value | humanizeDuration }} for the ticket writer'

      - alert: RailheadWritesConflicting
        expr: >-
          sum(rate(railhead_write_conflicts_total[5m])) / sum(rate(railhead_batch_size_count[5m])) > 0.2
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Ticket replicas are deciding {{ $value | humanizePercentage }} of batches again'

      - alert: RailheadOutboxStuck
        expr: max by (service) (railhead_outbox_age_seconds) > 60
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'An event of the {{ $labels.service }} service is {{ $value | humanizeDuration }} late'

      - alert: RailheadConsumerBehind
        expr: max by (service, topic) (railhead_consumer_lag_records) > 5000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'The {{ $labels.service }} service is {{ $value }} records behind on {{ $labels.topic }}'

      - alert: RailheadDeadLetters
        expr: max by (service) (railhead_dead_letters) > 0
        labels: { severity: critical }
        annotations:
          summary: 'The {{ $labels.service }} service has set {{ $value }} events aside'

      # An open breaker lets a trial call through every second or two, so a scrape can miss it.
      - alert: RailheadBreakerOpen
        expr: max by (target, url) (avg_over_time(railhead_breaker_open[5m])) > 0.3
        labels: { severity: critical }
        annotations:
          summary: 'The {{ $labels.target }} service is not answering at {{ $labels.url }}'

      - alert: RailheadProviderBreakerOpen
        expr: max by (provider) (avg_over_time(railhead_provider_breaker_open[5m])) > 0.3
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.provider }} is not answering'

      - alert: RailheadNotScraped
        expr: absent(railhead_dead_letters)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No service is reporting, or none can reach its database'
