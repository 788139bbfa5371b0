# Two workers on PostgreSQL. With POSTGRES_PASSWORD (letters and digits) in deploy/.env:
#   docker compose run --rm referee init
#   docker compose up -d
name: referee

services:
  referee:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    environment:
      REFEREE_DATABASE_URL: postgresql://referee:${POSTGRES_PASSWORD:?set it in deploy/.env}@database/referee
    volumes:
      - state:/state
    depends_on:
      database:
        condition: service_healthy
    deploy:
      replicas: 2
    restart: unless-stopped
    stop_grace_period: 45s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    networks: [default, private]

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: referee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=referee]
      interval: 5s
      retries: 20
    restart: unless-stopped
    networks: [private]

networks:
  private:
    internal: true

volumes:
  state:
  database:
