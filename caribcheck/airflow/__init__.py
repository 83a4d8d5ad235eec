"""The Airflow integration: tasks, notifications, the UI plugin and the local server."""
