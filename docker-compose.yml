# Airflow on several workers. First run docker/make-secrets, then see docs/how-to/engineer.md.
name: caribcheck

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  cap_drop: [ALL]
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

x-health: &health
  interval: 1m
  timeout: 30s
  retries: 3
  start_period: 3m
  start_interval: 5s

x-settings: &settings
  AIRFLOW__CORE__EXECUTOR: CeleryExecutor
  AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
  AIRFLOW__CORE__FERNET_KEY: ${FERNET_KEY:?run docker/make-secrets}
  AIRFLOW__CORE__HOSTNAME_CALLABLE: socket.gethostname
  # At most the CPU worker's concurrency, so that a task stays queued only if its queue has no consumer.
  AIRFLOW__CORE__PARALLELISM: &slots "16"
  AIRFLOW__CELERY__WORKER_CONCURRENCY: *slots
  AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD:?run docker/make-secrets}@redis:6379/0
  # Longer than any task may run, or Redis would deliver it twice.
  AIRFLOW__CELERY_BROKER_TRANSPORT_OPTIONS__VISIBILITY_TIMEOUT: "86400"
  AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg://airflow:${POSTGRES_PASSWORD:?run docker/make-secrets}@postgres:5432/airflow
  AIRFLOW__API__BASE_URL: http://127.0.0.1:8080
  AIRFLOW__API__SECRET_KEY: ${API_SECRET_KEY:?run docker/make-secrets}
  AIRFLOW__API_AUTH__JWT_SECRET: ${JWT_SECRET:?run docker/make-secrets}
  AIRFLOW__LOGGING__DAG_PROCESSOR_LOG_TARGET: stdout
  # A task with no heartbeat for this long is retried. A task that stays queued is requeued once, then fails.
  AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT: ${WORKER_LOST_SECONDS:-180}
  AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT: ${WORKER_LOST_SECONDS:-180}
  AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT_CHECK_INTERVAL: "5"
  AIRFLOW__SCHEDULER__NUM_STUCK_IN_QUEUED_RETRIES: "1"
  # After a reboot Docker ignores `depends_on`. A task then waits minutes for the API server, instead of seconds.
  AIRFLOW__WORKERS__EXECUTION_API_RETRIES: "10"

x-s3-key: &s3-key
  AWS_ACCESS_KEY_ID: ${S3_ACCESS_KEY:?run docker/make-secrets}
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?run docker/make-secrets}

x-worker-settings: &worker-settings
  <<: [*settings, *s3-key]
  AWS_ENDPOINT_URL: http://s3:8333
  AWS_DEFAULT_REGION: us-east-1
  AWS_EC2_METADATA_DISABLED: "true"
  # The S3 server's public URL. Each release records it.
  S3_READER_URL: ${S3_READER_URL:-http://127.0.0.1:8333}
  # Passed through from the host if set.
  CARIBCHECK_GOOGLE_API_KEY:
  HF_TOKEN:

x-airflow: &airflow
  <<: *service
  # `init` builds it. It is never pulled, because a registry image of that name would be untrusted.
  image: caribcheck:local
  pull_policy: never
  init: true
  env_file: caribcheck/airflow/airflow.env
  environment: *settings
  depends_on:
    init: {condition: service_completed_successfully}

services:
  postgres:
    <<: *service
    image: postgres:17.11-bookworm
    user: postgres
    environment:
      POSTGRES_USER: airflow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run docker/make-secrets}
      POSTGRES_INITDB_ARGS: --auth-host=scram-sha-256
    command: [postgres, -h, 0.0.0.0, -p, "5432"]
    # This port and Redis's are for the tunnel of a GPU worker on another machine.
    ports: ["127.0.0.1:15432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    stop_grace_period: 1m
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, -h, 127.0.0.1, -p, "5432", -U, airflow]

  redis:
    <<: *service
    image: redis:7.4.8-bookworm
    user: redis
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run docker/make-secrets}
    # Standard input keeps the password out of the process list. Persistence is off: Airflow requeues lost tasks.
    command:
      - sh
      - -c
      - |
        exec redis-server - <<END
        bind 0.0.0.0
        port 6379
        save ""
        requirepass $$REDISCLI_AUTH
        END
    ports: ["127.0.0.1:16379:6379"]
    healthcheck:
      <<: *health
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -x PONG"]

  s3:
    <<: *service
    image: chrislusf/seaweedfs:4.18
    user: seaweed
    environment: *s3-key
    entrypoint: [weed]
    command:
      - -logtostderr=true
      - server
      - -dir=/data
      # SeaweedFS's other servers are unauthenticated, so only S3 listens outside the container.
      - -ip=127.0.0.1
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port=8333
      - -s3.port.iceberg=0
      - -s3.iam=false
      - -s3.config=/etc/seaweedfs/s3.json
      - -master.telemetry=false
      # Volumes are created on demand, up to 2 TB.
      - -master.volumeSizeLimitMB=1024
      - -volume.max=2000
      - -volume.minFreeSpace=200MiB
      - -volume.preStopSeconds=0
    configs:
      - {source: s3-readers, target: /etc/seaweedfs/s3.json}
    ports: ["127.0.0.1:8333:8333"]
    volumes: ["s3:/data"]
    stop_grace_period: 1m
    healthcheck:
      <<: *health
      test: [CMD, curl, -fsS, "http://127.0.0.1:8333/healthz"]

  init:
    <<: *airflow
    build: .
    restart: "no"
    environment: *worker-settings
    command: [sh, -c, 'airflow db migrate && caribcheck cluster prepare "$$S3_READER_URL"']
    volumes: ["workspace:/workspace", "home:/home/caribcheck"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
      s3: {condition: service_healthy}

  api-server:
    <<: *airflow
    environment:
      <<: *settings
      ADMIN_PASSWORD: ${ADMIN_PASSWORD:?run docker/make-secrets}
      AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE: /opt/airflow/passwords.json
    # Without that file, Airflow would generate a password and log it.
    command:
      - sh
      - -c
      - |
        umask 077
        python -c 'import json, os; print(json.dumps({"admin": os.environ["ADMIN_PASSWORD"]}))' >/opt/airflow/passwords.json
        exec airflow api-server --host 0.0.0.0 --port 8080
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["workspace:/workspace:ro", "logs:/opt/airflow/logs"]
    healthcheck:
      <<: *health
      # The workers' execution API, which takes seconds to initialize on its first request.
      test: [CMD, curl, -fsS, "http://127.0.0.1:8080/execution/health/ping"]

  scheduler:
    <<: *airflow
    command: [airflow, scheduler, --skip-serve-logs]
    # The first tasks are due immediately, and would time out in a queue with no consumer.
    depends_on:
      worker: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, airflow, jobs, check, --job-type, SchedulerJob, --local]

  dag-processor:
    <<: *airflow
    command: [airflow, dag-processor]
    # It also logs each parse to a file, on the volume that `retention` cleans.
    volumes: ["workspace:/workspace:ro", "logs:/opt/airflow/logs"]
    healthcheck:
      <<: *health
      test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]

  retention:
    <<: *airflow
    command: [python, -m, caribcheck.airflow.retention]
    volumes: ["logs:/opt/airflow/logs"]
    healthcheck:
      <<: *health
      test: [CMD, airflow, db, check]

  worker:
    <<: *airflow
    hostname: worker
    environment: *worker-settings
    # The API server reads its logs from the volume.
    command: [airflow, celery, worker, --queues, default, --celery-hostname, cpu@%h, --skip-serve-logs]
    volumes: ["workspace:/workspace", "home:/home/caribcheck", "logs:/opt/airflow/logs"]
    shm_size: 1gb
    depends_on:
      api-server: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD-SHELL, 'CELERY_BROKER_URL=$$AIRFLOW__CELERY__BROKER_URL celery inspect ping -t 5 -d "cpu@$$(uname -n)"']

  # It shares no volume with the others: the pool and the model are transferred through the private remote.
  gpu-worker:
    <<: *airflow
    profiles: [gpu]
    hostname: gpu-worker
    environment: *worker-settings
    entrypoint: [sh, -c, 'caribcheck cluster prepare "$$S3_READER_URL" && exec "$$@"', --]
    command: [airflow, celery, worker, --queues, gpu, --celery-hostname, gpu@%h, --concurrency, "1"]
    volumes: ["gpu-workspace:/workspace", "gpu-home:/home/caribcheck", "gpu-logs:/opt/airflow/logs"]
    shm_size: 1gb
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: 1, capabilities: [gpu]}
    depends_on:
      api-server: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD-SHELL, 'CELERY_BROKER_URL=$$AIRFLOW__CELERY__BROKER_URL celery inspect ping -t 5 -d "gpu@$$(uname -n)"']

configs:
  # The only anonymous permission.
  s3-readers:
    content: '{"identities": [{"name": "anonymous", "actions": ["Read:caribcheck-public"]}]}'

volumes:
  postgres:
  s3:
  workspace:
  home:
  logs:
  gpu-workspace:
  gpu-home:
  gpu-logs:
