"""Drives a running Airflow through its REST API, as the UI does."""

import time

import httpx

_TIMEOUT_SECONDS = 900


def wait_until(condition):
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out after {_TIMEOUT_SECONDS} s"
        time.sleep(2)
    return result


class AirflowClient:
    def __init__(self, url, user, password):
        self.url = url
        self._client = httpx.Client(base_url=url, timeout=120, headers={"Connection": "close"}, trust_env=False)
        response = self._client.post("/auth/token", json={"username": user, "password": password})
        self._client.headers["Authorization"] = f"Bearer {response.raise_for_status().json()['access_token']}"

    def __call__(self, path, body=None, method=None):
        method = method or ("POST" if body else "GET")
        response = self._client.request(method, f"/api/v2/{path}", json=body)
        return response.raise_for_status().json()

    def list_runs(self, dag_id):
        try:
            return self(f"dags/{dag_id}/dagRuns?order_by=id")["dag_runs"]
        except httpx.HTTPStatusError as error:
            assert error.response.status_code == 404  # Not parsed yet.
            return []

    def get_tasks(self, run):
        """Returns the task instances of `run`, keyed by the name that the UI shows."""
        tasks = self(f"dags/{run['dag_id']}/dagRuns/{run['dag_run_id']}/taskInstances")["task_instances"]
        return {task["rendered_map_index"] or task["task_id"]: task for task in tasks}

    def wait_for_run(self, dag_id, run_number):
        """Waits for the run to end. Returns it with the state of each task."""
        (run,) = wait_until(
            lambda: [run for run in self.list_runs(dag_id)[run_number - 1 : run_number] if run["end_date"]]
        )
        return run, {name: task["state"] for name, task in self.get_tasks(run).items()}

    def trigger_dag(self, dag_id, **form):
        self(f"dags/{dag_id}/dagRuns", {"logical_date": None, "conf": form})
        return self.wait_for_run(dag_id, len(self.list_runs(dag_id)))

    def rerun_tasks(self, run, *task_ids):
        payload = {"dry_run": False, "only_failed": False, "dag_run_id": run["dag_run_id"], "task_ids": task_ids}
        self(f"dags/{run['dag_id']}/clearTaskInstances", payload)
        path = f"dags/{run['dag_id']}/dagRuns/{run['dag_run_id']}"
        wait_until(lambda: self(path)["state"] in ("success", "failed"))
        return {name: task["state"] for name, task in self.get_tasks(run).items()}

    def list_events(self, asset):
        events = self("assets/events?order_by=timestamp")["asset_events"]
        return [event["extra"] for event in events if event["name"] == asset]
