"""Blocks every host except loopback and the model hub. conftest.py loads it in the tests and their subprocesses."""

import ipaddress
import socket

HUB_DOMAINS = ("huggingface.co", "hf.co")
_original_getaddrinfo = socket.getaddrinfo
_hub_addresses = set()


def is_hub_host(host):
    return any(host == domain or host.endswith(f".{domain}") for domain in HUB_DOMAINS)


def is_allowed_host(host):
    try:
        return ipaddress.ip_address(host).is_loopback or host in _hub_addresses
    except ValueError:
        return host in ("localhost", socket.gethostname()) or is_hub_host(host)


def getaddrinfo(host, *args, **kwargs):
    host = host.decode() if isinstance(host, bytes) else host
    # Hosts under .test simulate public names that resolve to a private address: here, the test's own server.
    if host and host.endswith(".test"):
        return _original_getaddrinfo("127.0.0.1", *args, **kwargs)
    if host and not is_allowed_host(host):
        raise socket.gaierror(socket.EAI_NONAME, f"the test network guard blocks {host}")
    results = _original_getaddrinfo(host, *args, **kwargs)
    if host and is_hub_host(host):
        _hub_addresses.update(result[4][0] for result in results)
    return results


def _guard_connect(method):
    def connect_allowed_host(self, address):
        if self.family in (socket.AF_INET, socket.AF_INET6) and not is_allowed_host(address[0]):
            raise ConnectionRefusedError(f"the test network guard blocks {address[0]}")
        return method(self, address)

    return connect_allowed_host


socket.getaddrinfo = getaddrinfo
socket.gethostbyname = lambda host: getaddrinfo(host, None, socket.AF_INET)[0][4][0]
socket.socket.connect = _guard_connect(socket.socket.connect)
socket.socket.connect_ex = _guard_connect(socket.socket.connect_ex)
