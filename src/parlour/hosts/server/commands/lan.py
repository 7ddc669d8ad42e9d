"""Finds this machine's address on its own network. It only asks the system, and sends nothing."""

import io
import re
import socket
import subprocess
import sys
from collections.abc import Collection, Iterable
from ipaddress import IPv4Address
from pathlib import Path

# A phone in the same room cannot reach these, though a tunnel often has the default route.
TUNNELS = ("tun", "utun", "tap", "wg", "tailscale", "zt")
VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "cni", "bridge"),
    *("vmnet", "vmware", "vbox", "virtualbox"),
)
DEFAULT_ROUTES = (
    # Linux: the interface, then a destination of zeros.
    r"^(\S+)\t0{8}\t",
    # macOS: gateway, flags, interface. The flag I marks a route for that interface's own traffic.
    r"^default +\S+ +[^I\s]+ +(\S+)",
    # Windows: mask, gateway, the interface's address, metric.
    r"^ *0\.0\.0\.0 +0\.0\.0\.0 +\S+ +([\d.]+) +\d+",
)


def own_addresses() -> list[str]:
    import psutil

    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    interfaces = [
        (name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    ]
    return best_first(interfaces, default_routes(_routing_table()))


def in_container() -> bool:
    """Docker and Podman each leave a mark."""
    return any(Path(mark).exists() for mark in ("/.dockerenv", "/run/.containerenv"))


def best_first(interfaces: Iterable[tuple[str, str]], routed: Collection[str] = ()) -> list[str]:
    """From names and addresses, the addresses that other devices are likeliest to reach."""

    def doubts(interface: tuple[str, str]) -> tuple[int, ...]:
        name, ip = interface[0].lower(), IPv4Address(interface[1])
        return (
            name.startswith(TUNNELS),
            not any(each in routed for each in interface),
            name.startswith(VIRTUAL),
            ip.is_link_local,
            not ip.is_private,
            # Homes use 192.168, where containers and offices use 172 and 10.
            -ip.packed[0],
        )

    return [ip for _, ip in sorted(interfaces, key=doubts) if not IPv4Address(ip).is_loopback]


def default_routes(table: str) -> set[str]:
    """The names or addresses of the interfaces that lead to the rest of the world."""
    return {found for line in DEFAULT_ROUTES for found in re.findall(line, table, re.MULTILINE)}


def _routing_table() -> str:
    try:
        if sys.platform == "linux":
            table = Path("/proc/net/route").read_bytes()
        else:
            table = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return table.decode(errors="replace")


def qr_code(url: str) -> str:
    """In half blocks, to be printed white on black."""
    import segno

    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True, border=2)
    return drawn.getvalue().rstrip("\n")
