# Two replicas, open to this machine alone: MANILLE_TOKEN=... docker compose up
x-replica: &replica
  build: .
  read_only: true
  tmpfs: /tmp  # for uploads
  restart: unless-stopped
  stop_grace_period: 15s  # more than --grace-seconds
  environment:
    MANILLE_TOKEN: ${MANILLE_TOKEN:?choose a token}
    MANILLE_INSECURE: "true"  # no TLS: give a certificate before opening the ports further

services:
  one:
    <<: *replica
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8081:8080"]
  two:
    <<: *replica
    ports: ["127.0.0.1:50052:50051", "127.0.0.1:8082:8080"]
