global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # The alerts and the dashboard select this job by name. List each node of a cluster.
  - job_name: rowfall
    static_configs:
      - targets: ["rowfall:8080"]
