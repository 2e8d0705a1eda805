"""Only the test's own loopback server is ever dialled. Other addresses meet the pure policy."""

import asyncio
import gzip
import socket

import pytest
from aiohttp import web
from aiohttp.abc import AbstractResolver
from aiohttp.test_utils import TestServer

from data.errors import LarderError, LimitError
from data.web import PageLimits, fetch_page, is_public

PUBLIC = "93.184.216.34 2606:4700::1111 ::ffff:93.184.216.34 64:ff9b::5db8:d822"
NOT_PUBLIC = """
    127.0.0.1 127.9.9.9 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200
    168.63.129.16 192.0.0.192 198.18.0.1 224.0.0.1 255.255.255.255 2130706433 0x7f.1 0177.0.0.1
    127.1 :: ::1 fe80::1%eth0 fd00:ec2::254 fec0::1 ff0e::1 ::ffff:127.0.0.1 ::ffff:a9fe:a9fe
    ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::5db8:d822 2002:7f00:1:: 2001::1 example.org
"""


class ToLoopback(AbstractResolver):
    async def resolve(self, host, port=0, family=socket.AF_INET):
        if host == "missing.test":
            raise socket.gaierror("no such name")
        address = {"host": "127.0.0.1", "port": port, "family": socket.AF_INET}
        return [address | {"hostname": host, "proto": 0, "flags": 0}]

    async def close(self):
        pass


@pytest.fixture
async def site():
    visits = []

    async def serve(request):
        visits.append(request.path)
        match request.path.strip("/").split("/"):
            case ["hops", left] if left != "0":
                raise web.HTTPFound(f"/hops/{int(left) - 1}")
            case ["away"]:
                raise web.HTTPFound(request.query["to"])
            case ["gone"]:
                raise web.HTTPNotFound
            case ["bomb"]:
                body = gzip.compress(bytes(6_000_000))
                return web.Response(body=body, headers={"Content-Encoding": "gzip"})
            case ["drip"]:
                response = web.StreamResponse()
                await response.prepare(request)
                while True:
                    await response.write(b".")
                    await asyncio.sleep(0.01)
            case ["charset", label, encoding]:
                headers = {"Content-Type": f"text/html; charset={label}"}
                return web.Response(body="½ crème".encode(encoding), headers=headers)
        return web.Response(text="Leek soup")

    app = web.Application()
    app.router.add_get("/{path:.*}", serve)
    async with TestServer(app, host="127.0.0.1") as server:
        server.visits = visits
        server.address = f"http://recipes.test:{server.port}"
        yield server


def fetch(url, allows=lambda address: address == "127.0.0.1", **limits):
    return fetch_page(url, PageLimits(**limits), resolver=ToLoopback(), allows=allows)


def test_policy_passes_public_addresses_only():
    assert list(filter(is_public, f"{PUBLIC} {NOT_PUBLIC}".split())) == PUBLIC.split()


async def test_follows_redirects_up_to_the_limit(site):
    page = await fetch(f"{site.address}/hops/5")
    assert (page.url, page.text) == (f"{site.address}/hops/0", "Leek soup")
    with pytest.raises(LimitError, match="more than 5 times"):
        await fetch(f"{site.address}/hops/6")


@pytest.mark.parametrize(
    "host", ["recipes.test", "127.0.0.1", "127.1", "2130706433", "0x7f.0.0.1", "[::ffff:7f00:1]"]
)
async def test_loopback_is_refused_however_it_is_spelt(site, host):
    with pytest.raises(LarderError, match=r"private address|not a link"):
        await fetch_page(f"http://{host}:{site.port}/", resolver=ToLoopback())
    assert site.visits == []


@pytest.mark.parametrize("host", ["rebound.test", "127.0.0.1"])
async def test_the_connection_after_a_redirect_is_checked_afresh(site, host):
    verdicts = iter([True, False])
    with pytest.raises(LarderError, match="private address"):
        await fetch(f"{site.address}/away?to=http://{host}:{site.port}/", lambda _: next(verdicts))
    assert site.visits == ["/away"]


async def test_a_proxy_in_the_environment_is_not_used(site, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{site.port}")
    with pytest.raises(LarderError, match="cannot find that site"):
        await fetch("http://missing.test/")
    assert site.visits == []


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("file:///recipe.html", "only open links"),
        ("http://[broken", "not a link"),
        ("{site}/away?to=file:///recipe.html", "not a web page"),
        ("{site}/gone", "error 404"),
        ("{site}/bomb", "limit of 5 MB"),
    ],
)
async def test_says_what_went_wrong(site, url, message):
    with pytest.raises(LarderError, match=message):
        await fetch(url.format(site=site.address))


async def test_a_dripping_page_runs_out_of_time(site):
    with pytest.raises(LimitError, match=r"0\.1 seconds"):
        await fetch(f"{site.address}/drip", seconds=0.1)


@pytest.mark.parametrize("charset", ["iso-8859-1/cp1252", "utf-8/utf-8", "punycode/utf-8"])
async def test_decodes_as_a_browser_would(site, charset):
    assert (await fetch(f"{site.address}/charset/{charset}")).text == "½ crème"
