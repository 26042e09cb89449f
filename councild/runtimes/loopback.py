"""This module tells a server on this machine from one elsewhere, and checks that it listens."""

import ipaddress
import socket
from urllib.parse import urlsplit

from councild.model.base import Problem

HOSTS = ("localhost", "127.0.0.1", "::1")
SECONDS = 2


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        is_named = host.rpartition(".")[2] == "localhost" or host in ("0.0.0.0", "::")
        return is_named or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def describe(url: str) -> str:
    """Only a server on this machine is contacted."""
    try:
        parts = urlsplit(url)
        place = f"{parts.hostname}:{parts.port}" if parts.port else str(parts.hostname)
        if not is_loopback(url):
            return f"{place}, not contacted"
        port = parts.port or (443 if parts.scheme == "https" else 80)
        socket.create_connection((parts.hostname, port), SECONDS).close()
    except ValueError as error:
        raise Problem(f"Its URL cannot be read: {error}. Correct the URL.") from error
    except OSError as error:
        raise Problem(
            f"Nothing answers at {place}. Start that server, or correct the URL."
        ) from error
    return f"{place} is listening"
