groups:
  - name: rowfall
    rules:
      - alert: RowfallDown
        expr: up{job="rowfall"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
          description: If it is running, check that --metrics-networks holds this Prometheus.

      - alert: RowfallMissing
        expr: absent(up{job="rowfall"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Prometheus knows of no Rowfall server."
          description: The scrape job must be named rowfall.

      - alert: RowfallDatabaseDown
        expr: rowfall_store_up == 0 or rowfall_cluster_nodes == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot use its database."
          description: Matches go on, but a restart now loses their results. Mend the database or its disk first.

      - alert: RowfallResultsLost
        expr: increase(rowfall_results_dropped_total[15m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is losing results."
          description: Too many are waiting for the database.

      - alert: RowfallRatingsBehind
        expr: increase(rowfall_outcome_read_errors_total[2m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot update ratings, leaderboards or brackets."
          description: The matches are stored, and will be counted. The log has the error.

      - alert: RowfallTournamentHeldUp
        expr: increase(rowfall_tournament_errors_total[1m]) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot run a tournament's rooms."
          description: Its entrants are waiting. The log has the error.

      - alert: RowfallWebhookDropping
        expr: increase(rowfall_webhook_dropped_total[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has given up events of the webhook."
          description: Its receiver has been failing for hours. The log has the error.

      - alert: RowfallSavesSlow
        expr: histogram_quantile(0.99, rate(rowfall_save_duration_seconds_bucket[5m])) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} takes over a second to save."
          description: A crash would set rounds back further. Look at the database and its disk.

      - alert: RowfallTicksLate
        expr: histogram_quantile(0.99, rate(rowfall_tick_lag_seconds_bucket[5m])) > 0.033
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} runs over two ticks late."
          description: It is short of CPU. Add cores or nodes, or lower --max-connections or --max-bots.

      - alert: RowfallTurningAway
        expr: sum without (reason) (rate(rowfall_disconnects_total{reason="limited"}[5m])) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps refusing sockets at a limit."
          description: It is full, one address is flooding it, or its proxy is not in --trusted-proxies.

      - alert: RowfallRoomPanicked
        expr: increase(rowfall_room_panics_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "An internal error closed a room on {{ $labels.instance }}."
          description: This is a bug. Please report it with the stack from the log.

      - alert: RowfallRestarting
        expr: changes(process_start_time_seconds{job="rowfall"}[15m]) > 2
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps restarting."
          description: Read the end of its log, and check its memory limit.

      - alert: RowfallShortOfFiles
        expr: process_open_fds{job="rowfall"} / process_max_fds > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has used most of its file descriptors."
          description: Each connection takes one. Raise the limit on open files.

      - alert: RowfallBackupStale
        expr: time() - rowfall_backup_last_success_timestamp_seconds > 1.5 * (rowfall_backup_interval_seconds > 0)
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} knows of no recent backup."
          description: Read the log of the oldest node, and check the space in its --backup-dir.

      - alert: RowfallCertificateExpiring
        expr: rowfall_certificate_expiry_timestamp_seconds - time() < 7 * 86400
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has no certificate that lasts another week."
          description: Read its log, and check that --domain leads to it on ports 443 and 80.
