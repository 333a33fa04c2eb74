# The scrape job can have any name. Replicas are grouped by job and namespace.
groups:
  - name: tilewalk
    rules:
      - alert: TilewalkDown
        expr: absent(tilewalk_build_info)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica answers.

      - alert: TilewalkFailingCalls
        expr: |
          sum by (job, namespace) (rate(tilewalk_calls_total{status=~"INTERNAL|UNKNOWN"}[5m]))
            / sum by (job, namespace) (rate(tilewalk_calls_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls fail inside the server. See its log."

      - alert: TilewalkOverloaded
        expr: |
          sum by (job, namespace) (rate(tilewalk_refusals_total{reason!~"token|origin|host"}[5m]))
            / sum by (job, namespace) (rate(tilewalk_calls_total[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls are refused. Add replicas."

      # Only Solve: the other streams last as long as their callers ask them to.
      - alert: TilewalkSlow
        expr: |
          histogram_quantile(0.9,
            sum by (job, namespace, le) (rate(tilewalk_call_seconds_bucket{method="Solve"}[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One Solve call in ten takes more than a second.

      - alert: TilewalkFileBroken
        expr: max by (job, namespace) (tilewalk_file_errors) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A board or dictionary does not load. /v1/boards and /v1/dictionaries say why.

      # Tokens or certificates that keep failing are counted again every minute.
      - alert: TilewalkReloadFailing
        expr: sum by (job, namespace) (increase(tilewalk_reload_failures_total[3m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Reloads keep failing, as when a token file or a certificate is missing or bad. See the log.

      - alert: TilewalkDictionariesDiffer
        expr: count by (job, namespace, name) (count by (job, namespace, name, version) (tilewalk_dictionary_info)) > 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Replicas serve {{ $value }} versions of {{ $labels.name }}, so their answers differ."
