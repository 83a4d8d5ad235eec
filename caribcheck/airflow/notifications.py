"""Sends task failure notifications through each Airflow notifier that has a connection."""

import html

from airflow.sdk import Connection, Context
from airflow.sdk.exceptions import AirflowNotFoundException, AirflowTaskTimeout

# The providers are imported lazily, because they would slow every DAG parse. `notify` is used directly because calling
# a notifier renders its text as a Jinja template, and an error message may contain crawled text.


def send_apprise_alert(context: Context) -> None:
    if connection := _get_connection("apprise_default"):
        from airflow.providers.apprise.notifications.apprise import AppriseNotifier
        from apprise import NotifyType

        title, body = _format_notification(context)
        notifier = AppriseNotifier(
            title=title, body=body, notify_type=NotifyType.FAILURE, apprise_conn_id=connection.conn_id
        )
        notifier.notify(context)


def send_email_alert(context: Context) -> None:
    if (connection := _get_connection("smtp_default")) and (recipients := connection.extra_dejson.get("to")):
        from airflow.providers.smtp.notifications.smtp import SmtpNotifier

        title, body = _format_notification(context)
        html_body = f"<pre>{html.escape(body)}</pre>"
        notifier = SmtpNotifier(to=recipients, subject=title, html_content=html_body, smtp_conn_id=connection.conn_id)
        notifier.notify(context)


def _get_connection(connection_id: str) -> Connection | None:
    try:
        return Connection.get(connection_id)
    except AirflowNotFoundException:
        return None


def _format_notification(context: Context) -> tuple[str, str]:
    task_instance, error = context["ti"], context.get("exception")
    map_index = getattr(task_instance, "rendered_map_index", None)
    title = f"{task_instance.dag_id}: {task_instance.task_id}{f' [{map_index}]' if map_index else ''} failed"
    if isinstance(error, AirflowTaskTimeout):
        error = f"The task exceeded its timeout of {context['task'].execution_timeout}"
    # There is no exception if the scheduler detected that the task died.
    lines = [title, str(error or "The task was killed, or its worker was lost"), getattr(task_instance, "log_url", "")]
    return title, "\n".join(lines)
