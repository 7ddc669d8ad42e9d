"""Which address other devices are given."""

import socket
import subprocess

import psutil
import pytest
import segno

from parlour.hosts.server.commands import lan
from tests.support.servers import Player, ServerProcess, ok

NEW_ROOM = {"kind": "race", "game": "fields", "name": "Ada"}
ROUTES = {
    "linux": """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\tMTU
eth1\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0
""",
    "darwin": """Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            10.0.0.1           UGScg               wlan0
default            link#17            UCSIg                eth1      !
192.168.56         link#9             UC                   eth1      !
""",
    "win32": """Aktywne trasy:
Miejsce docelowe w sieci   Maska sieci      Brama          Interfejs Metryka
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.7     35
     192.168.56.0    255.255.255.0         On-link      192.168.56.1    281
Trasy trwałe:
          0.0.0.0          0.0.0.0     192.168.56.9  Domyślne
""",
}


def machine(folder, *arguments, container=False, **environment):
    """A system's own list of interfaces may hold nothing but loopback, so this one is made up."""
    (folder / "sitecustomize.py").write_text(
        "from parlour.hosts.server.commands import lan\n"
        "lan.own_addresses = lambda: ['192.0.2.5', '192.0.2.6']\n"
        f"lan.in_container = lambda: {container}"
    )
    environment = {"PYTHONPATH": str(folder), "PYTHONUTF8": "1", **environment}
    return ServerProcess(
        "--data", folder, *arguments, environment=environment, stderr=subprocess.PIPE
    )


def last_words(server):
    with Player(server.url) as player:
        # It has said all before it answers.
        player.me()
    server.process.terminate()
    with server.process.stderr as errors:
        return server.process.stdout.read(), errors.read()


def room_page(server, **headers):
    with Player(server.url, headers=headers) as host:
        return host.get(f"/rooms/{ok(host.post('/api/rooms', json=NEW_ROOM), 201)['code']}").text


def test_the_lan_gets_an_address_and_a_code_for_it(data):
    with machine(data, "--lan") as server:
        assert server.url == f"http://127.0.0.1:{server.port}"
        address = f"http://192.0.2.5:{server.port}"
        with Player(server.url, headers={"Host": address[7:], "Origin": address}) as phone:
            code = ok(phone.post("/api/rooms", json=NEW_ROOM), 201)["code"]
        with Player(server.url, cookies=phone.cookies) as host:
            assert address in host.get(f"/rooms/{code}").text
        invitation, *drawn, others, keeping = last_words(server)[0].splitlines()
    assert address in invitation
    assert others.endswith(f"--public-url: http://192.0.2.6:{server.port}")
    assert "reserve 192.0.2.5 for this computer in your router" in keeping
    dark = [[int(mark in half) for mark in line] for line in drawn for half in (" ▄", " ▀")]
    modules = [list(row) for row in segno.make_qr(address).matrix_iter(border=2)]
    assert dark[: len(modules)] == modules


def test_a_console_without_blocks_gets_the_address_alone(data):
    with machine(data, "--lan", PYTHONIOENCODING="cp1252") as server:
        said, _ = last_words(server)
    assert said.startswith(f"On other devices, open http://192.0.2.5:{server.port}\nIf they")


def test_on_every_address_links_lead_to_one_that_phones_reach(data):
    with machine(data, "--host", "0.0.0.0") as server:
        assert f"http://192.0.2.5:{server.port}/rooms/" in room_page(server)
        assert "http://teacher.local/rooms/" in room_page(server, Host="teacher.local")
        assert last_words(server)[1] == ""


def test_a_container_does_not_offer_its_own_address(data):
    with machine(data, "--host", "0.0.0.0", container=True) as server:
        assert "192.0.2.5" not in room_page(server)
        assert "--public-url" in last_words(server)[1]


def test_the_likeliest_address_comes_first():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth1", "169.254.3.4"),
        ("eth0", "10.1.2.3"),
        ("Wi-Fi", "192.168.1.20"),
        ("vEthernet (WSL)", "192.168.80.1"),
    ]
    assert lan.best_first(interfaces) == [
        *("192.168.1.20", "10.1.2.3", "169.254.3.4"),
        *("192.168.80.1", "172.17.0.1"),
    ]


@pytest.mark.parametrize("system", ROUTES)
def test_the_default_route_beats_a_virtual_adapter_with_a_plain_name(system):
    interfaces = [("eth1", "192.168.56.1"), ("wlan0", "10.0.0.7")]
    assert lan.best_first(interfaces, lan.default_routes(ROUTES[system]))[0] == "10.0.0.7"


def test_a_tunnel_that_takes_the_default_route_is_not_offered():
    assert lan.best_first([("wg0", "10.8.0.2"), ("en0", "10.0.0.7")], {"wg0"})[0] == "10.0.0.7"


def test_the_addresses_found_are_this_machines_own():
    addresses = [each for listed in psutil.net_if_addrs().values() for each in listed]
    own = {each.address for each in addresses if each.family == socket.AF_INET}
    assert set(lan.own_addresses()) <= own - {"127.0.0.1"}
