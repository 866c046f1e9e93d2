global:
  scrape_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: floatchat
    dns_sd_configs:
      - { names: [floatchat], type: A, port: 9464 }
