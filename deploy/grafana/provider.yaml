apiVersion: 1
providers:
  - name: Rowfall
    type: file
    options:
      path: /etc/grafana/dashboards
