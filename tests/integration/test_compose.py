"""Static checks of the containers. Docker Compose itself parses docker-compose.yml."""

import base64
import json
import re
import tomllib

import pytest

from tests.support.compose_stack import generate_secrets, read_secrets, run_compose_config
from tests.support.harness import REPO_ROOT, WorkspaceHarness, run_command
from tests.support.s3_server import S3Server


@pytest.fixture(scope="module")
def secrets(tmp_path_factory):
    return generate_secrets(tmp_path_factory.mktemp("checkout"))


@pytest.fixture(scope="module")
def services(secrets):
    return json.loads(run_compose_config(secrets).stdout)["services"]


def test_secrets_are_random_private_and_never_overwritten(secrets, tmp_path):
    first_secrets, second_secrets = read_secrets(secrets), read_secrets(generate_secrets(tmp_path))
    assert (
        len({*first_secrets.values(), *second_secrets.values()}) == 2 * len(first_secrets)
        and min(map(len, first_secrets.values())) >= 20
    )
    assert len(base64.urlsafe_b64decode(first_secrets["FERNET_KEY"])) == 32
    assert secrets.stat().st_mode & 0o777 == 0o600
    assert "exists already" in run_command(secrets.parent / "docker/make-secrets", ok=False).stderr
    assert read_secrets(secrets) == first_secrets
    assert "/.env" in (REPO_ROOT / ".gitignore").read_text().split()


def test_secrets_have_no_default_and_appear_in_no_command(secrets, services):
    commands = json.dumps(
        [[service.get(key) for key in ("entrypoint", "command", "healthcheck")] for service in services.values()]
    )
    for name, value in read_secrets(secrets).items():
        stderr = run_compose_config(secrets, env={name: ""}, ok=False).stderr
        assert name in stderr and "docker/make-secrets" in stderr
        assert value not in commands


def test_every_service_is_pinned_health_checked_and_unprivileged(services):
    dockerfile = (REPO_ROOT / "Dockerfile").read_text()
    assert re.search(r"^FROM python:\d+\.\d+\.\d+-", dockerfile, re.MULTILINE)
    for name, service in services.items():
        is_local_image = service.get("pull_policy") == "never"
        assert is_local_image or re.search(r":\d+\.\d+", service["image"]), name
        user = re.findall(r"^USER (\w+)", dockerfile, re.MULTILINE)[-1] if is_local_image else service["user"]
        assert user not in ("0", "root"), name
        assert all(port["host_ip"] == "127.0.0.1" for port in service.get("ports", ())), name
        assert service["logging"]["options"].keys() == {"max-size", "max-file"}, name
        assert name == "init" or (service["healthcheck"]["test"] and service["restart"] == "unless-stopped"), name
        if is_local_image:
            created_directories = re.search(r"install -d -o caribcheck -g caribcheck (.*)", dockerfile)[1].split()
            assert all(volume["target"] in created_directories for volume in service.get("volumes", ())), name


def test_the_gpu_worker_is_optional_and_shares_no_volume(secrets, services):
    assert {name: service["profiles"] for name, service in services.items() if "profiles" in service} == {
        "gpu-worker": ["gpu"]
    }
    mounts = [(name, volume["source"]) for name, service in services.items() for volume in service.get("volumes", ())]
    gpu_volumes = {volume for name, volume in mounts if name == "gpu-worker"}
    assert gpu_volumes and {name for name, volume in mounts if volume in gpu_volumes} == {"gpu-worker"}

    remote_worker = json.loads(run_compose_config(secrets, "docker/remote-gpu.yml").stdout)["services"]["gpu-worker"]
    assert remote_worker["command"] == [*services["gpu-worker"]["command"], "--skip-serve-logs"]
    assert "depends_on" not in remote_worker


def test_task_and_parser_logs_share_the_retention_volume(services):
    for name in ("worker", "dag-processor", "retention"):
        assert ("logs", "/opt/airflow/logs") in [
            (volume["source"], volume["target"]) for volume in services[name]["volumes"]
        ]


def test_redis_delivers_no_task_twice_and_none_waits_for_a_slot(services):
    from caribcheck.airflow.tasks import MAX_TASK_TIMEOUT

    settings = {name.rpartition("__")[2]: value for name, value in services["worker"]["environment"].items()}
    assert int(settings["VISIBILITY_TIMEOUT"]) > MAX_TASK_TIMEOUT.total_seconds()
    assert int(settings["PARALLELISM"]) <= int(settings["WORKER_CONCURRENCY"])
    assert services["scheduler"]["depends_on"]["worker"]["condition"] == "service_healthy"


def test_docker_context_contains_only_the_package_inputs():
    rules = [line for line in (REPO_ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    wheel_config = tomllib.loads((REPO_ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"][
        "wheel"
    ]
    # Docker copies a symlink, not its target.
    link_targets = [path.resolve().name for path in (REPO_ROOT / "caribcheck").iterdir() if path.is_symlink()]
    project_files = ["pyproject.toml", "constraints.txt", "README.md", "LICENSE"]
    expected_paths = {*wheel_config["packages"], *wheel_config["force-include"], *link_targets, *project_files}
    assert rules[0] == "*" and {rule[1:] for rule in rules if rule.startswith("!")} == expected_paths


@pytest.mark.slow
def test_cluster_prepare_sets_buckets_but_keeps_custom_remotes(tmp_path):
    harness = WorkspaceHarness(tmp_path / "workspace")
    prepare_command = ("cluster", "prepare", "https://corpus.example/")
    assert "AWS_ENDPOINT_URL must be set" in harness.expect_error(*prepare_command, env={"AWS_ENDPOINT_URL": ""})
    with S3Server(tmp_path / "s3") as s3:
        env = s3.env | {"AWS_ENDPOINT_URL": s3.endpoint}
        assert "cannot create buckets" in harness.expect_error(
            *prepare_command, env=env | {"AWS_SECRET_ACCESS_KEY": "wrong"}
        )
        harness.run_cli("remotes", "--private", tmp_path / "private")
        # A clone lacks .dvc/config.local, which has the public remote's write URL.
        for _ in ("the workspace", "its clone"):
            (harness.root / ".dvc/config.local").unlink(missing_ok=True)
            harness.run_cli(*prepare_command, env=env)
            (remotes,) = harness.run_json("remotes")
            assert (remotes["public"], remotes["private"]) == (f"s3://{S3Server.PUBLIC}", str(tmp_path / "private"))
    assert f"url = https://corpus.example/{S3Server.PUBLIC}" in harness.run_git("show", "HEAD:.dvc/config")
