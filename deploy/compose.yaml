# Rowfall behind Caddy, watched by Prometheus and Grafana. In this folder, set DOMAIN,
# GRAFANA_PASSWORD and perhaps ROWFALL_ADMIN_TOKEN in a file .env, then: docker compose up -d
name: rowfall

services:
  rowfall:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      ROWFALL_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to this machine's public name}
      ROWFALL_TRUSTED_PROXIES: 10.231.1.0/24,fd72:6f77:1::/64
      ROWFALL_METRICS_NETWORKS: 10.231.2.0/24
      ROWFALL_ADMIN_TOKEN: ${ROWFALL_ADMIN_TOKEN:-}
    volumes: [rowfall:/data]
    networks: [edge, monitoring]
    read_only: true
    tmpfs: ["/tmp:mode=1777"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: rowfall:8080
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./caddy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    networks: [edge]
    ulimits:
      nofile: 65536

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    networks: [monitoring]

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set GRAFANA_PASSWORD for Grafana's user admin}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/rowfall.json
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/rowfall.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/rowfall.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/rowfall.json:ro
      - grafana:/var/lib/grafana
    networks: [monitoring]

# Fixed, so that Rowfall can tell Caddy from Prometheus by address.
networks:
  edge:
    # Without IPv6 here, Docker relays those visitors, and they all have its address.
    # It needs Docker 27 or later.
    enable_ipv6: true
    ipam:
      config: [{subnet: 10.231.1.0/24}, {subnet: "fd72:6f77:1::/64"}]
  monitoring:
    ipam:
      config: [{subnet: 10.231.2.0/24}]

volumes:
  rowfall:
  caddy:
  prometheus:
  grafana:
