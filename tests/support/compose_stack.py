"""Runs the services of docker-compose.yml as processes on loopback, with that file's commands, settings and checks.

Only hosts, ports and paths are remapped. A container is a directory, and its volumes are symlinks to directories.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support.airflow_api import wait_until
from tests.support.harness import REPO_ROOT, run_command
from tests.support.s3_server import NO_CREDENTIALS_ENV, SERVERS, build_port_options, find_free_ports, remove_sockets

_PORTS = {"postgres": 5432, "redis": 6379, "s3": 8333, "api-server": 8080}
_PATHS = r"(?<![\w/])(/workspace|/home/caribcheck|/opt/airflow|/etc/seaweedfs|/data|/var/lib/postgresql)\b"
_DEBIAN_POSTGRES = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")))[-1:]
PATH = os.pathsep.join([os.environ["PATH"], *_DEBIAN_POSTGRES])


def require_programs(*programs):
    if missing_programs := [program for program in programs if not shutil.which(program, path=PATH)]:
        pytest.skip(f"{', '.join(missing_programs)} must be on the PATH: .ci/run installs them")


def generate_secrets(directory):
    shutil.copytree(REPO_ROOT / "docker", directory / "docker")
    run_command(directory / "docker/make-secrets")
    return directory / ".env"


def read_secrets(file):
    return dict(re.findall(r"^(\w+)=(.*)", file.read_text(), re.MULTILINE))


def run_compose_config(secrets_file, *overrides, **options):
    """Runs `docker compose config` with the GPU profile."""
    has_plugin = shutil.which("docker") and not subprocess.run(["docker", "compose"], capture_output=True).returncode
    if not has_plugin:
        require_programs("docker-compose")
    file_options = [argument for file in ("docker-compose.yml", *overrides) for argument in ("--file", file)]
    command = ["docker", "compose"] if has_plugin else ["docker-compose"]
    arguments = ["--env-file", secrets_file, "--profile", "gpu", "config", "--format", "json"]
    return run_command(*command, *file_options, *arguments, cwd=REPO_ROOT, **options)


class ComposeStack:
    def __init__(self, directory, **variables):
        require_programs("weed", "redis-server", "redis-cli", "initdb", "curl")
        self.directory, self._running = directory, {}
        secrets_file = generate_secrets(directory)
        self.secrets = read_secrets(secrets_file)
        # Uses the remote GPU worker override, whose only extra argument disables its log server.
        config = run_compose_config(secrets_file, "docker/remote-gpu.yml", env=variables).stdout
        self._config = json.loads(config.replace("$$", "$"))
        ports = find_free_ports(len(_PORTS) - 1 + 2 * len(SERVERS))
        self._weed_ports = ports[len(_PORTS) - 1 :]
        self.ports = dict(zip(["postgres", "redis", "api-server", "s3"], ports, strict=False))
        # PostgreSQL does not run as root, and other users cannot access pytest's temporary directories.
        self._postgres_user = "nobody" if os.geteuid() == 0 else None
        self._postgres = Path(tempfile.mkdtemp(prefix="caribcheck-postgres-"))
        if self._postgres_user:
            shutil.chown(self._postgres, self._postgres_user)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop_services()
        shutil.rmtree(self._postgres)

    def get_url(self, service):
        return f"http://127.0.0.1:{self.ports[service]}"

    def get_volume_path(self, name):
        return self.directory / "volumes" / name

    def start_services(self, *names):
        """Starts the services, and waits until each passes its health check, or exits if it has none."""
        for name in names:
            service = self._config["services"][name]
            assert all(dependency in self._running for dependency in service.get("depends_on", ())), name
            command = [*(service.get("entrypoint") or ()), *service["command"]]
            if name == "postgres":
                self._create_database()
            with (self.directory / f"{name}.log").open("ab") as log:
                command = self._remap_all(name, command) + (
                    build_port_options(self._weed_ports) if name == "s3" else []
                )
                self._running[name] = psutil.Popen(command, stdout=log, stderr=log, **self._get_process_options(name))
        for name in names:
            if "healthcheck" in self._config["services"][name]:
                wait_until(lambda name=name: self._assert_running(name) and self.is_healthy(name))
            else:
                assert self._running[name].wait(900) == 0, self.read_log(name)

    def is_healthy(self, name):
        kind, *command = self._config["services"][name]["healthcheck"]["test"]
        return self.run_command(name, *(["sh", "-c"] if kind == "CMD-SHELL" else []), *command).returncode == 0

    def run_command(self, name, *command, **options):
        """Equivalent to `docker compose exec` and `docker compose run`."""
        return subprocess.run(
            self._remap_all(name, command), capture_output=True, **self._get_process_options(name), **options
        )

    def list_processes(self, *names):
        root_processes = [self._running[name] for name in names or self._running if self._running[name].poll() is None]
        return [
            process
            for root_process in root_processes
            for process in (root_process, *root_process.children(recursive=True))
        ]

    def kill_service(self, name):
        """Simulates a container crash by sending SIGKILL to all of the service's processes."""
        processes = self.list_processes(name)
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._running.pop(name).wait()

    def stop_service(self, name):
        self._running[name].terminate()
        self._running.pop(name).wait(120)

    def stop_services(self):
        for name in reversed(list(self._running)):
            # PostgreSQL frees its shared memory only on a graceful shutdown.
            self.stop_service(name) if name == "postgres" else self.kill_service(name)
        remove_sockets(self._weed_ports)

    def remove_volumes(self):
        for directory in (self.directory / "volumes", self.directory / "containers", self._postgres / "data"):
            shutil.rmtree(directory)

    def read_log(self, name):
        return (self.directory / f"{name}.log").read_text(errors="replace")

    def _assert_running(self, name):
        assert self._running[name].poll() is None, self.read_log(name)[-5000:]
        return True

    def _remap_all(self, name, texts):
        def remap_text(text):
            text = text.replace("0.0.0.0", "127.0.0.1")
            for host, port in _PORTS.items():
                text = text.replace(f"{host}:{port}", f"127.0.0.1:{port}")
                text = re.sub(rf"(?<!\w){port}(?!\w)", str(self.ports[host]), text)
            text = re.sub(_PATHS, lambda path: f"{self.directory}/containers/{name}{path[0]}", text)
            return text.replace("/usr/src/caribcheck", str(REPO_ROOT))

        return [remap_text(text) for text in texts]

    def _get_process_options(self, name):
        """Returns the user, working directory and environment of the service's processes."""
        service, root = self._config["services"][name], self.directory / "containers" / name
        service_env = {key: value for key, value in service["environment"].items() if value is not None}
        host_env = {key: value for key, value in os.environ.items() if not key.startswith(("AIRFLOW", "AWS_", "XDG_"))}
        host_env |= NO_CREDENTIALS_ENV | {"PATH": PATH}
        if name == "postgres":
            service_env |= {"PGHOST": self._postgres, "PGPORT": self.ports[name], "PGDATA": self._postgres / "data"}
            environment = host_env | {key: str(value) for key, value in service_env.items()} | {"LC_ALL": "C.UTF-8"}
            return {"cwd": self._postgres, "user": self._postgres_user, "env": environment}
        if not root.exists():
            self._create_container(service, root)
        if service["image"].startswith("caribcheck"):
            image_env = re.search(
                r"^ENV (.*?[^\\])$", (REPO_ROOT / "Dockerfile").read_text(), re.DOTALL | re.MULTILINE
            )[1]
            service_env = dict(re.findall(r"(\w+)=(\S+)", image_env)) | service_env
            # A shared cache replaces the model hub, which would send each worker the same files.
            host_env.setdefault("HF_HOME", str(Path.home() / ".cache/huggingface"))
        environment = host_env | dict(zip(service_env, self._remap_all(name, service_env.values()), strict=True))
        return {"cwd": root / "workspace", "env": environment}

    def _create_container(self, service, root):
        for mount in service.get("volumes", ()):
            self.get_volume_path(mount["source"]).mkdir(parents=True, exist_ok=True)
            (link := root / mount["target"][1:]).parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(self.get_volume_path(mount["source"]))
        for config in service.get("configs", ()):
            (file := root / config["target"][1:]).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(self._config["configs"][config["source"]]["content"])
        for directory in ("workspace", "opt/airflow", "home/caribcheck"):
            (root / directory).mkdir(parents=True, exist_ok=True)

    def _create_database(self):
        """Replicates the image's entry point on an empty volume."""
        script = """
            test -d "$PGDATA" && exit
            printenv POSTGRES_PASSWORD >password
            initdb --no-sync --username "$POSTGRES_USER" --pwfile password $POSTGRES_INITDB_ARGS
            echo "unix_socket_directories = '$PGHOST'" >>"$PGDATA/postgresql.conf"
            echo "CREATE DATABASE $POSTGRES_USER" | postgres --single postgres
        """
        result = self.run_command("postgres", "sh", "-ec", script)
        assert result.returncode == 0, result.stderr
