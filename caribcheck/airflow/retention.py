"""Deletes Airflow's old rows and logs daily. Runs as a service, because tasks cannot access Airflow's database."""

import subprocess
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

RETENTION_PERIOD = timedelta(days=90)
# Dependent rows are deleted too. Asset events are kept: they record which versions have been trained on.
_TABLES = "dag_run,task_instance,dag_version,log,job,callback,import_error,revoked_token,celery_taskmeta"
_SECONDS_PER_DAY = 86_400


def delete_old_history(cutoff: datetime) -> None:
    """Deletes logs and database rows older than `cutoff`. Airflow's settings come from the environment."""
    airflow_command = [sys.executable, "-m", "airflow"]
    # Airflow runs as a subprocess, so that this process uses little memory while it sleeps.
    config_command = [*airflow_command, "config", "get-value", "logging", "base_log_folder"]
    log_dir = subprocess.run(config_command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()[-1]
    remove_logs(Path(log_dir), cutoff)
    options = ["--yes", "--skip-archive", "--tables", _TABLES, "--clean-before-timestamp", cutoff.isoformat()]
    subprocess.run([*airflow_command, "db", "clean", *options], check=True)


def remove_logs(log_dir: Path, cutoff: datetime) -> None:
    """Reads modification times before deleting, and keeps new directories, which a starting task may need."""
    paths = [path for path in log_dir.rglob("*") if not path.is_symlink()]
    for path in sorted((path for path in paths if path.stat().st_mtime < cutoff.timestamp()), reverse=True):
        if path.is_dir():
            with suppress(OSError):  # The directory is not empty.
                path.rmdir()
        elif path.suffix == ".log":
            path.unlink()


if __name__ == "__main__":
    # Waits an hour first, so as not to compete with the services that are starting.
    time.sleep(_SECONDS_PER_DAY / 24)
    while True:
        try:
            delete_old_history(datetime.now(UTC) - RETENTION_PERIOD)
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"The cleanup failed, and will be retried in 24 hours: {error}", file=sys.stderr)
        time.sleep(_SECONDS_PER_DAY)
