"""Ports that stay a test's own while its server is down."""

import socket


def reserve_port():
    """Bound but not listening: callers are refused, and nobody else is given the port.

    A server shares it by `SO_REUSEPORT`.
    """
    reserved = socket.socket()
    for option in (socket.SO_REUSEADDR, socket.SO_REUSEPORT):
        reserved.setsockopt(socket.SOL_SOCKET, option, 1)
    reserved.bind(("127.0.0.1", 0))
    return reserved


def port_of(reserved):
    return reserved.getsockname()[1]
