# promtool test rules alerts.test.yaml
# Each alert stays quiet through a healthy or passing state, then fires on a lasting fault.
rule_files: [alerts.yaml]

tests:
  - name: one replica down is no outage, and all are
    interval: 1m
    input_series:
      - {series: 'tilewalk_build_info{job="kubernetes-pods", instance="a"}', values: 1 stale}
      - {series: 'tilewalk_build_info{job="kubernetes-pods", instance="b"}', values: 1x10 stale}
    alert_rule_test:
      - {alertname: TilewalkDown, eval_time: 12m}
      - alertname: TilewalkDown
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: No replica answers.}

  - name: the server's faults count, and the callers' do not
    interval: 1m
    input_series:
      - {series: 'tilewalk_calls_total{job="tilewalk", status="OK"}', values: 0+50x40}
      - {series: 'tilewalk_calls_total{job="tilewalk", status="INVALID_ARGUMENT"}', values: 0+40x40}
      - {series: 'tilewalk_calls_total{job="tilewalk", status="INTERNAL"}', values: 0x20 10+10x19}
    alert_rule_test:
      - {alertname: TilewalkFailingCalls, eval_time: 20m}
      - alertname: TilewalkFailingCalls
        eval_time: 35m
        exp_alerts:
          - exp_labels: {job: tilewalk, severity: critical}
            exp_annotations: {summary: 10% of calls fail inside the server. See its log.}

  - name: a burst of refusals and wrong tokens pass, and a steady share does not
    interval: 1m
    input_series:
      - {series: 'tilewalk_calls_total{job="tilewalk"}', values: 0+100x40}
      - {series: 'tilewalk_refusals_total{job="tilewalk", reason="queue"}', values: 0x9 90x10 110+20x19}
      - {series: 'tilewalk_refusals_total{job="tilewalk", reason="token"}', values: 0+50x40}
    alert_rule_test:
      - {alertname: TilewalkOverloaded, eval_time: 13m}
      - alertname: TilewalkOverloaded
        eval_time: 40m
        exp_alerts:
          - exp_labels: {job: tilewalk, severity: warning}
            exp_annotations: {summary: 20% of calls are refused. Add replicas.}

  - name: slow solving counts, and long generating does not
    interval: 1m
    input_series:
      - {series: 'tilewalk_call_seconds_bucket{job="tilewalk", method="Solve", le="1"}', values: 0+100x20 2050+50x19}
      - {series: 'tilewalk_call_seconds_bucket{job="tilewalk", method="Solve", le="10"}', values: 0+100x40}
      - {series: 'tilewalk_call_seconds_bucket{job="tilewalk", method="Solve", le="+Inf"}', values: 0+100x40}
      - {series: 'tilewalk_call_seconds_bucket{job="tilewalk", method="GenerateBoard", le="1"}', values: 0x40}
      - {series: 'tilewalk_call_seconds_bucket{job="tilewalk", method="GenerateBoard", le="10"}', values: 0+100x40}
      - {series: 'tilewalk_call_seconds_bucket{job="tilewalk", method="GenerateBoard", le="+Inf"}', values: 0+100x40}
    alert_rule_test:
      - {alertname: TilewalkSlow, eval_time: 20m}
      - alertname: TilewalkSlow
        eval_time: 40m
        exp_alerts:
          - exp_labels: {job: tilewalk, severity: warning}
            exp_annotations: {summary: One Solve call in ten takes more than a second.}

  - name: a file that is soon mended passes, and a broken one is one alert for all replicas
    interval: 1m
    input_series:
      - {series: 'tilewalk_file_errors{job="tilewalk", instance="a"}', values: 1x2 0x6 1x10}
      - {series: 'tilewalk_file_errors{job="tilewalk", instance="b"}', values: 1x2 0x6 1x10}
    alert_rule_test:
      - {alertname: TilewalkFileBroken, eval_time: 2m}
      - {alertname: TilewalkFileBroken, eval_time: 9m}
      - alertname: TilewalkFileBroken
        eval_time: 16m
        exp_alerts:
          - exp_labels: {job: tilewalk, severity: warning}
            exp_annotations:
              summary: A board or dictionary does not load. /v1/boards and /v1/dictionaries say why.

  - name: one failed reload passes, and one that is counted every minute does not
    interval: 1m
    input_series:
      - {series: 'tilewalk_reload_failures_total{job="tilewalk", namespace="games"}', values: 0 1x10 2+1x10}
    alert_rule_test:
      - {alertname: TilewalkReloadFailing, eval_time: 3m}
      - {alertname: TilewalkReloadFailing, eval_time: 7m}
      - alertname: TilewalkReloadFailing
        eval_time: 18m
        exp_alerts:
          - exp_labels: {job: tilewalk, namespace: games, severity: critical}
            exp_annotations:
              summary: Reloads keep failing, as when a token file or a certificate is missing or bad. See the log.

  - name: replicas may differ during a reload, but not for long
    interval: 1m
    input_series:
      - {series: 'tilewalk_dictionary_info{job="tilewalk", instance="a", name="english", version="1"}', values: 1x20}
      - {series: 'tilewalk_dictionary_info{job="tilewalk", instance="b", name="english", version="1"}', values: 1x20}
      - {series: 'tilewalk_dictionary_info{job="tilewalk", instance="a", name="club", version="2"}', values: 1x20}
      - {series: 'tilewalk_dictionary_info{job="tilewalk", instance="b", name="club", version="3"}', values: 1x20}
    alert_rule_test:
      - {alertname: TilewalkDictionariesDiffer, eval_time: 5m}
      - alertname: TilewalkDictionariesDiffer
        eval_time: 16m
        exp_alerts:
          - exp_labels: {job: tilewalk, name: club, severity: warning}
            exp_annotations: {summary: "Replicas serve 2 versions of club, so their answers differ."}
