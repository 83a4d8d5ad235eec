"""Workspace status for `caribcheck status` and the Airflow status page. Read-only and lock-free."""
