# Parlour on PostgreSQL: `POSTGRES_PASSWORD=... docker compose up --detach`. See docs/hosting.md.
services:
  parlour:
    build: .
    init: true
    restart: unless-stopped
    # Requests under way get 10 seconds to finish.
    stop_grace_period: 15s
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      PARLOUR_DATABASE: postgresql://parlour@database/parlour
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
      PARLOUR_WORKERS: ${PARLOUR_WORKERS:-2}
      PARLOUR_PUBLIC_URL: ${PARLOUR_PUBLIC_URL:-}
      # A proxy on the host comes in through this network's gateway.
      PARLOUR_PROXY: 172.30.0.1
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: parlour
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, which stays closed while a new database is being set up.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "parlour"]
      interval: 5s
      retries: 12

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.0.0/24
          gateway: 172.30.0.1

volumes:
  data:
  database:
