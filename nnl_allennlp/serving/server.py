"""Runs the service under waitress."""

from __future__ import annotations

import ipaddress
import logging
import socket
from typing import TYPE_CHECKING

from waitress.server import BaseWSGIServer, create_server

from nnl_allennlp.errors import InputError
from nnl_allennlp.serving.app import make_app
from nnl_allennlp.serving.limits import Limits

if TYPE_CHECKING:
    from nnl_allennlp import Reasoner

_SPARE_THREADS = 4  # beside the queue's, to refuse requests and to show the form
_SPARE_BYTES = (
    4  # times the limit: waitress reads so much for our message, and drops what is larger
)


def claim_port(host: str, port: int) -> socket.socket:
    """A bound socket that takes no connection yet, so a port in use is refused before the wait."""
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        bound = socket.socket(family, kind)
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind(address)
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"cannot listen on {host}, port {port} ({cause}); choose another --host or --port"
        ) from None
    return bound


def address_of(bound: socket.socket) -> str:
    host, port = bound.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def make_server(reasoner: Reasoner, bound: socket.socket, limits: Limits) -> BaseWSGIServer:
    """A server that is listening. Its `run` answers until it is interrupted."""
    host = bound.getsockname()[0]
    names = (host, "localhost") if ipaddress.ip_address(host).is_loopback else ()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # the application has the queue
    return create_server(
        make_app(reasoner, limits, names),
        sockets=[bound],
        threads=limits.queue + _SPARE_THREADS,
        connection_limit=4 * (limits.queue + _SPARE_THREADS),
        max_request_body_size=_SPARE_BYTES * limits.body_bytes,
        asyncore_use_poll=True,  # `select` fails past 1,024 open files
        ident="nnl",
    )
