# Only the GPU worker, on another machine, with the services forwarded to loopback by SSH: see docs/how-to/engineer.md.
services:
  gpu-worker:
    build: .
    depends_on: !reset {}
    network_mode: host
    extra_hosts: ["postgres:127.0.0.1", "redis:127.0.0.1", "s3:127.0.0.1", "api-server:127.0.0.1"]
    # Its log server would listen on all of the machine's addresses.
    command: [airflow, celery, worker, --queues, gpu, --celery-hostname, gpu@%h, --concurrency, "1", --skip-serve-logs]
