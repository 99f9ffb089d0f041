# On SQLite:      docker compose up -d
# On PostgreSQL:  docker compose --profile postgres up -d
#                 with POSTGRES_PASSWORD and DATABASE_URL=postgresql://factotum:<password>@postgres/factotum in .env
services:
  bot:
    build: .
    env_file: .env
    volumes:
      - data:/app/data
    restart: unless-stopped
    stop_grace_period: 20s
    logging:
      driver: local # rotates

  postgres:
    image: postgres:15
    profiles: [postgres]
    environment:
      POSTGRES_USER: factotum
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

volumes:
  data:
  postgres:
