rule_files: [alerts.yml]
tests:
  # Half an hour of health, and then everything goes wrong.
  - interval: 1m
    input_series:
      - { series: floatchat_ready, values: 1+0x30 0+0x30 }
      - { series: 'floatchat_part_state{part="Redis",state="DOWN"}', values: 0+0x30 1+0x30 }
      - { series: 'floatchat_runs_total{status="ANSWERED"}', values: 0+60x61 }
      - { series: 'floatchat_runs_total{status="INTERNAL_ERROR"}', values: 0+0x30 6+6x30 }
      - { series: 'floatchat_run_seconds_bucket{le="5"}', values: 0+60x30 1830+30x30 }
      - { series: 'floatchat_run_seconds_bucket{le="10"}', values: 0+60x61 }
      - { series: 'floatchat_run_seconds_bucket{le="+Inf"}', values: 0+60x61 }
      - { series: 'floatchat_refusals_total{reason="overload"}', values: 0+0x30 60+60x30 }
      - { series: 'floatchat_ingest_batches_total{outcome="OK"}', values: 0+1x61 }
      - { series: 'floatchat_ingest_batches_total{outcome="SERVER_UNAVAILABLE"}', values: 0+0x30 1+1x30 }
    promql_expr_test:
      - { expr: count(ALERTS), eval_time: 30m, exp_samples: [] }
      - { expr: 'count(ALERTS{alertstate="firing"})', eval_time: 60m, exp_samples: [{ labels: "{}", value: 6 }] }
