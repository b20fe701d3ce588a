# promtool test rules alerts_test.yml
# In each case the instance named ill must alert, and the one named well must not.
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="rowfall", instance="ill"}', values: 1 1 0x10}
      - {series: 'up{job="rowfall", instance="well"}', values: 1 1 1 1 1 0 1x10}
    alert_rule_test:
      - alertname: RowfallDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill does not answer.
              description: If it is running, check that --metrics-networks holds this Prometheus.

  - interval: 1m
    input_series:
      - {series: 'up{job="rowfall", instance="well"}', values: 1x10 stale}
    alert_rule_test:
      - {alertname: RowfallMissing, eval_time: 10m, exp_alerts: []}
      - alertname: RowfallMissing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, job: rowfall}
            exp_annotations:
              summary: Prometheus knows of no Rowfall server.
              description: The scrape job must be named rowfall.

  - interval: 1m
    input_series:
      - {series: 'rowfall_store_up{job="rowfall", instance="ill"}', values: 1 0x10}
      - {series: 'rowfall_cluster_nodes{job="rowfall", instance="ill"}', values: 3 0x10}
      - {series: 'rowfall_store_up{job="rowfall", instance="ill-and-idle"}', values: 1x10}
      - {series: 'rowfall_cluster_nodes{job="rowfall", instance="ill-and-idle"}', values: 3 0x10}
      - {series: 'rowfall_store_up{job="rowfall", instance="ill-and-alone"}', values: 1 0x10}
      - {series: 'rowfall_cluster_nodes{job="rowfall", instance="ill-and-alone"}', values: 1x10}
      - {series: 'rowfall_store_up{job="rowfall", instance="well"}', values: 1x10}
      - {series: 'rowfall_cluster_nodes{job="rowfall", instance="well"}', values: 3x10}
    alert_rule_test:
      - alertname: RowfallDatabaseDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill cannot use its database.
              description: Matches go on, but a restart now loses their results. Mend the database or its disk first.
          - exp_labels: {severity: critical, job: rowfall, instance: ill-and-idle}
            exp_annotations:
              summary: ill-and-idle cannot use its database.
              description: Matches go on, but a restart now loses their results. Mend the database or its disk first.
          - exp_labels: {severity: critical, job: rowfall, instance: ill-and-alone}
            exp_annotations:
              summary: ill-and-alone cannot use its database.
              description: Matches go on, but a restart now loses their results. Mend the database or its disk first.

  - interval: 1m
    input_series:
      - {series: 'rowfall_results_dropped_total{job="rowfall", instance="ill"}', values: 0 0 0 3x10}
      - {series: 'rowfall_results_dropped_total{job="rowfall", instance="well"}', values: 3x15}
    alert_rule_test:
      - alertname: RowfallResultsLost
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill is losing results.
              description: Too many are waiting for the database.

  - interval: 15s
    input_series:
      - {series: 'rowfall_tournament_errors_total{job="rowfall", instance="ill"}', values: 0+15x20}
      - {series: 'rowfall_tournament_errors_total{job="rowfall", instance="well"}', values: 0x13 5x6}
      - {series: 'rowfall_webhook_dropped_total{job="rowfall", instance="ill"}', values: 0 1x19}
      - {series: 'rowfall_webhook_dropped_total{job="rowfall", instance="well"}', values: 3x20}
    alert_rule_test:
      - alertname: RowfallTournamentHeldUp
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: warning, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill cannot run a tournament's rooms.
              description: Its entrants are waiting. The log has the error.
      - alertname: RowfallWebhookDropping
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: warning, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill has given up events of the webhook.
              description: Its receiver has been failing for hours. The log has the error.

  - interval: 1m
    input_series:
      - {series: 'rowfall_outcome_read_errors_total{job="rowfall", instance="ill"}', values: 0+30x15}
      - {series: 'rowfall_outcome_read_errors_total{job="rowfall", instance="well"}', values: 0 30 60x13}
    alert_rule_test:
      - alertname: RowfallRatingsBehind
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill cannot update ratings, leaderboards or brackets.
              description: The matches are stored, and will be counted. The log has the error.

  - interval: 1m
    input_series:
      - {series: 'rowfall_save_duration_seconds_bucket{job="rowfall", instance="ill", le="1"}', values: 0+90x20}
      - {series: 'rowfall_save_duration_seconds_bucket{job="rowfall", instance="ill", le="3"}', values: 0+100x20}
      - {series: 'rowfall_save_duration_seconds_bucket{job="rowfall", instance="ill", le="+Inf"}', values: 0+100x20}
      - {series: 'rowfall_save_duration_seconds_bucket{job="rowfall", instance="well", le="1"}', values: 0+999x20}
      - {series: 'rowfall_save_duration_seconds_bucket{job="rowfall", instance="well", le="3"}', values: 0+1000x20}
      - {series: 'rowfall_save_duration_seconds_bucket{job="rowfall", instance="well", le="+Inf"}', values: 0+1000x20}
    alert_rule_test:
      - alertname: RowfallSavesSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill takes over a second to save.
              description: A crash would set rounds back further. Look at the database and its disk.

  - interval: 1m
    input_series:
      - {series: 'rowfall_tick_lag_seconds_bucket{job="rowfall", instance="ill", le="0.033"}', values: 0+90x20}
      - {series: 'rowfall_tick_lag_seconds_bucket{job="rowfall", instance="ill", le="0.066"}', values: 0+100x20}
      - {series: 'rowfall_tick_lag_seconds_bucket{job="rowfall", instance="ill", le="+Inf"}', values: 0+100x20}
      - {series: 'rowfall_tick_lag_seconds_bucket{job="rowfall", instance="well", le="0.033"}', values: 0+999x20}
      - {series: 'rowfall_tick_lag_seconds_bucket{job="rowfall", instance="well", le="0.066"}', values: 0+1000x20}
      - {series: 'rowfall_tick_lag_seconds_bucket{job="rowfall", instance="well", le="+Inf"}', values: 0+1000x20}
    alert_rule_test:
      - alertname: RowfallTicksLate
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill runs over two ticks late.
              description: It is short of CPU. Add cores or nodes, or lower --max-connections or --max-bots.

  - interval: 1m
    input_series:
      - {series: 'rowfall_disconnects_total{job="rowfall", instance="ill", reason="limited"}', values: 0+60x20}
      - {series: 'rowfall_disconnects_total{job="rowfall", instance="well", reason="limited"}', values: 0+6x20}
      - {series: 'rowfall_disconnects_total{job="rowfall", instance="well", reason="left"}', values: 0+600x20}
    alert_rule_test:
      - alertname: RowfallTurningAway
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill keeps refusing sockets at a limit.
              description: It is full, one address is flooding it, or its proxy is not in --trusted-proxies.

  - interval: 1m
    input_series:
      - {series: 'rowfall_room_panics_total{job="rowfall", instance="ill"}', values: 0 0 0 1x10}
      - {series: 'rowfall_room_panics_total{job="rowfall", instance="well"}', values: 1x15}
    alert_rule_test:
      - alertname: RowfallRoomPanicked
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, job: rowfall, instance: ill}
            exp_annotations:
              summary: An internal error closed a room on ill.
              description: This is a bug. Please report it with the stack from the log.

  - interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="rowfall", instance="ill"}', values: 1 2 3 4x10}
      - {series: 'process_start_time_seconds{job="rowfall", instance="well"}', values: 1 1 2x10}
    alert_rule_test:
      - alertname: RowfallRestarting
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill keeps restarting.
              description: Read the end of its log, and check its memory limit.

  - interval: 1m
    input_series:
      - {series: 'process_open_fds{job="rowfall", instance="ill"}', values: 900x10}
      - {series: 'process_max_fds{job="rowfall", instance="ill"}', values: 1024x10}
      - {series: 'process_open_fds{job="rowfall", instance="well"}', values: 700x10}
      - {series: 'process_max_fds{job="rowfall", instance="well"}', values: 1024x10}
    alert_rule_test:
      - alertname: RowfallShortOfFiles
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill has used most of its file descriptors.
              description: Each connection takes one. Raise the limit on open files.

  - interval: 1m
    input_series:
      - {series: 'rowfall_backup_last_success_timestamp_seconds{job="rowfall", instance="ill"}', values: 60x130}
      - {series: 'rowfall_backup_interval_seconds{job="rowfall", instance="ill"}', values: 3600x130}
      - {series: 'rowfall_backup_last_success_timestamp_seconds{job="rowfall", instance="well"}', values: 60x60 3600x70}
      - {series: 'rowfall_backup_interval_seconds{job="rowfall", instance="well"}', values: 3600x130}
      - {series: 'rowfall_backup_last_success_timestamp_seconds{job="rowfall", instance="without"}', values: 0x130}
      - {series: 'rowfall_backup_interval_seconds{job="rowfall", instance="without"}', values: 0x130}
    alert_rule_test:
      - alertname: RowfallBackupStale
        eval_time: 110m
      - alertname: RowfallBackupStale
        eval_time: 125m
        exp_alerts:
          - exp_labels: {severity: warning, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill knows of no recent backup.
              description: Read the log of the oldest node, and check the space in its --backup-dir.

  - interval: 1m
    input_series:
      - {series: 'rowfall_certificate_expiry_timestamp_seconds{job="rowfall", instance="ill"}', values: 500000x40}
      - {series: 'rowfall_certificate_expiry_timestamp_seconds{job="rowfall", instance="well"}', values: 0x5 7000000x35}
      - {series: 'rowfall_certificate_expiry_timestamp_seconds{job="rowfall", instance="without"}', values: +Inf+0x40}
    alert_rule_test:
      - alertname: RowfallCertificateExpiring
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, job: rowfall, instance: ill}
            exp_annotations:
              summary: ill has no certificate that lasts another week.
              description: Read its log, and check that --domain leads to it on ports 443 and 80.
