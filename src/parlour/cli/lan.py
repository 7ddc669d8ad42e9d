"""Finds this machine's address on its own network. It only asks the system, and sends nothing."""

import io
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

# Containers, virtual machines and tunnels: a phone in the same room cannot reach these.
VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "cni", "bridge"),
    *("vmnet", "vmware", "vbox", "virtualbox"),
    *("tun", "utun", "tap", "wg", "tailscale", "zt"),
)


def own_addresses() -> list[str]:
    import psutil

    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return best_first(
        (name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    )


def best_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """From names and addresses, the addresses that other devices are likeliest to reach."""
    ranked = [
        (name.lower().startswith(VIRTUAL), ip.is_link_local, not ip.is_private, -ip.packed[0], text)
        for name, text in interfaces
        if not (ip := IPv4Address(text)).is_loopback
    ]
    return [each[-1] for each in sorted(ranked)]


def qr_code(url: str) -> str:
    """In half blocks, to be printed white on black."""
    import segno

    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True, border=2)
    return drawn.getvalue().rstrip("\n")
