groups:
  - name: floatchat
    rules:
      - alert: FloatChatDown
        expr: absent(floatchat_ready == 1)
        for: 2m
        labels: { severity: critical }
        annotations: { summary: No replica is ready. Check the processes and the database. }
      - alert: FloatChatPartDown
        expr: max by (part) (floatchat_part_state{state="DOWN"}) == 1
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.part }} is failing." }
      - alert: FloatChatRunsFail
        expr: sum(rate(floatchat_runs_total{status=~"INTERNAL_ERROR|SERVER_UNAVAILABLE"}[10m])) / sum(rate(floatchat_runs_total[10m])) > 0.02
        for: 5m
        labels: { severity: critical }
        annotations: { summary: Over 2% of runs fail. The log has each cause. }
      - alert: FloatChatSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(floatchat_run_seconds_bucket[10m]))) > 5
        for: 15m
        labels: { severity: warning }
        annotations: { summary: One run in twenty takes over 5 seconds. }
      - alert: FloatChatOverloaded
        expr: sum(rate(floatchat_refusals_total{reason="overload"}[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations: { summary: Work is being turned away because too much is under way. }
      - alert: FloatChatIngestFails
        expr: sum(increase(floatchat_ingest_batches_total{outcome!~"OK|CANCELLED"}[30m])) > 0
        labels: { severity: warning }
        annotations: { summary: Files could not be stored. Check the database and its disk. }
