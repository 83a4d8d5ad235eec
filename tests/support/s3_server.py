"""A real S3 server (SeaweedFS) on loopback, with one bucket that allows anonymous reads and one that needs the key."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from botocore.session import Session

# Without these, a client with no key would request one from the cloud instance metadata service.
NO_CREDENTIALS_ENV = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": f"{os.devnull}/none",
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
}
SERVERS = ("s3", "master", "volume", "filer")


def find_free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def build_port_options(ports):
    """Each SeaweedFS server uses two ports. The first of `ports` is the S3 port."""
    names = [f"-{server}.port{suffix}" for server in SERVERS for suffix in ("", ".grpc")]
    return [f"{name}={port}" for name, port in zip(names, ports, strict=True)]


def remove_sockets(ports):
    """SeaweedFS leaves its Unix sockets in /tmp, regardless of TMPDIR."""
    for port in ports:
        for file in Path("/tmp").glob(f"seaweedfs-*-{port}.sock"):
            file.unlink(missing_ok=True)


class S3Server:
    """A context manager. `stop_server` and `start_server` keep the data and the ports; a restart takes 20 seconds."""

    PUBLIC, PRIVATE = "caribcheck-public", "caribcheck-private"

    def __init__(self, directory):
        if not shutil.which("weed"):
            pytest.skip("SeaweedFS's `weed` is not on the PATH")
        self.directory, self._ports = directory, find_free_ports(2 * len(SERVERS))
        self.endpoint = f"http://127.0.0.1:{self._ports[0]}"
        key, secret = secrets.token_hex(8), secrets.token_hex(16)
        self.env = NO_CREDENTIALS_ENV | {"AWS_ACCESS_KEY_ID": key, "AWS_SECRET_ACCESS_KEY": secret}
        client_config = Config(retries={"total_max_attempts": 1})
        self.client = Session().create_client(
            "s3",
            "us-east-1",
            endpoint_url=self.endpoint,
            aws_access_key_id=key,
            aws_secret_access_key=secret,
            config=client_config,
        )
        directory.mkdir(parents=True, exist_ok=True)
        anonymous_identity = {"name": "anonymous", "actions": [f"Read:{self.PUBLIC}"]}
        (directory / "s3.json").write_text(json.dumps({"identities": [anonymous_identity]}))

    def __enter__(self):
        self.start_server()
        return self

    def __exit__(self, *_):
        self.stop_server()

    def start_server(self):
        options = "-dir=. -ip=127.0.0.1 -master.telemetry=false -master.volumeSizeLimitMB=64 -volume.max=100"
        options += " -volume.minFreeSpace=0 -s3 -s3.config=s3.json -s3.port.iceberg=0"
        command = ["weed", "server", *options.split(), *build_port_options(self._ports)]
        with (self.directory / "weed.log").open("ab") as log:
            self._process = subprocess.Popen(
                command, cwd=self.directory, env=os.environ | self.env, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 180
        while not self._is_writable():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.stop_server()
                pytest.fail((self.directory / "weed.log").read_text()[-3000:])
            time.sleep(0.3)

    def stop_server(self):
        self._process.kill()
        self._process.wait()
        remove_sockets(self._ports)

    def list_keys(self, bucket):
        pages = self.client.get_paginator("list_objects_v2").paginate(Bucket=bucket)
        return {item["Key"] for page in pages for item in page.get("Contents", [])}

    def _is_writable(self):
        try:
            existing_buckets = {bucket["Name"] for bucket in self.client.list_buckets()["Buckets"]}
            for bucket in {self.PUBLIC, self.PRIVATE} - existing_buckets:
                self.client.create_bucket(Bucket=bucket)
            # The first write to a bucket creates its volumes, which can exceed DVC's timeout on a busy machine.
            for bucket in (self.PUBLIC, self.PRIVATE):
                self.client.put_object(Bucket=bucket, Key="ready", Body=b"ready")
                self.client.delete_object(Bucket=bucket, Key="ready")
        except (BotoCoreError, ClientError):
            return False
        return True
