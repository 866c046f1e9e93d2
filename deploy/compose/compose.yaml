# FloatChat with PostgreSQL and Redis. The profiles trino and monitoring add the rest. See docs/deploy.md.
name: floatchat

services:
  floatchat:
    build: ../..
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 40s
    ports: ["127.0.0.1:8765:8765"]
    tmpfs: [/tmp]
    volumes: ["data:/data", "lake:/lake"]
    environment:
      FLOATCHAT_DATABASE: postgres://floatchat@postgres/floatchat?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
      FLOATCHAT_REDIS: redis://redis:6379
      FLOATCHAT_TRINO: ${FLOATCHAT_TRINO:-}
      FLOATCHAT_SNAPSHOT_LOCATION: /lake
      FLOATCHAT_METRICS_LISTEN: 0.0.0.0:9464
    env_file: [{ path: floatchat.env, required: false }]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    build:
      dockerfile_inline: |
        FROM postgres:18
        RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-18-postgis-3 postgresql-18-pgvector && rm -rf /var/lib/apt/lists/*
    restart: unless-stopped
    command: [postgres, -c, shared_buffers=1GB, -c, max_wal_size=4GB]
    shm_size: 1gb
    volumes: ["postgres:/var/lib/postgresql"]
    environment:
      POSTGRES_USER: floatchat
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, floatchat]
      interval: 2s
      retries: 60

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory, 1gb, --maxmemory-policy, allkeys-lfu]

  trino:
    profiles: [trino]
    image: trinodb/trino:434
    restart: unless-stopped
    volumes: ["lake:/lake", "trino:/data/trino"]
    configs: [{ source: catalog, target: /etc/trino/catalog/floatchat.properties }]
    depends_on: [floatchat] # whose image gives the lake its owner

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    volumes: ["../monitoring:/etc/prometheus:ro", "prometheus:/prometheus"]

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["../monitoring/dashboard.json:/etc/dashboards/floatchat.json:ro", "grafana:/var/lib/grafana"]
    configs:
      - { source: datasource, target: /etc/grafana/provisioning/datasources/prometheus.yaml }
      - { source: dashboards, target: /etc/grafana/provisioning/dashboards/floatchat.yaml }

configs:
  catalog:
    content: |
      connector.name=hive
      hive.metastore=file
      hive.metastore.catalog.dir=file:///data/trino/metastore
      hive.security=allow-all
  datasource:
    content: |
      apiVersion: 1
      datasources: [{ name: Prometheus, type: prometheus, url: "http://prometheus:9090", isDefault: true }]
  dashboards:
    content: |
      apiVersion: 1
      providers: [{ name: FloatChat, type: file, options: { path: /etc/dashboards } }]

volumes:
  data:
  lake:
  postgres:
  trino:
  prometheus:
  grafana:
