# Parlour with PostgreSQL, Redis and nginx. docs/operators/deployment.md says what to put in .env beside this.
services:
  parlour:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: ["serve", "--server", "uvicorn", "--workers", "${WORKERS:-2}"]
    env_file: .env
    environment:
      PARLOUR_PUBLIC_URL: ${PARLOUR_PUBLIC_URL:?Set it in .env}
      PARLOUR_TRUSTED_PROXIES: 172.28.90.3
      DATABASE_URL: postgres://parlour:${POSTGRES_PASSWORD:?Set it in .env}@postgres/parlour
      REDIS_URL: redis://redis:6379/0
    volumes:
      - data:/data
    networks:
      storage: {}
      front:
        ipv4_address: 172.28.90.2
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started
    init: true
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: parlour
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [storage]
    healthcheck:
      # Over TCP, because the server that first sets the database up answers on the local socket.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "parlour"]
      interval: 5s
      retries: 20
    restart: unless-stopped

  redis:
    image: redis:7
    # It carries only hints, so nothing is saved.
    command: ["redis-server", "--save", ""]
    networks: [storage]
    restart: unless-stopped

  proxy:
    image: nginx:stable
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./nginx/parlour.conf:/etc/nginx/conf.d/default.conf:ro
      - ./nginx/upstream.compose.conf:/etc/nginx/conf.d/upstream.conf:ro
      - ${CERTIFICATES:-/etc/ssl/parlour}:/etc/ssl/parlour:ro
    networks:
      front:
        ipv4_address: 172.28.90.3
    restart: unless-stopped

networks:
  storage:
    internal: true
  front:
    # Without IPv6 here, Docker would relay those visitors, and all would have the gateway's address.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.28.90.0/29
        - subnet: fd5b:7c1e:90a4::/64

volumes:
  data: {}
  postgres: {}
