"""A visit by websocket beside one by OpenSSH, on loopback, and the page's first load.

python -m tests.benchmarks.web [--starts N] [--keys N] [--visitors N]
"""

import argparse
import asyncio
import itertools
import statistics
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager

import psutil

from tests.benchmarks.app import await_bytes, repaint_times, report
from tests.benchmarks.serve import FIRST_FRAME, arrive, leave
from tests.server.harness import HOME_SCREEN, Host
from tests.server.web.browser import CHROMIUM, PHONE, Device, chromium
from tests.server.web.client import Client

# On Home, each of these moves the cursor to another line of the menu.
STEPS = [("\x1b[B", b"New match"), ("\x1b[A", b"Today")]
_ROUNDS = 5
_TRUECOLOR = "-oSetEnv=COLORTERM=truecolor"  # As a browser has.


@contextmanager
def hosting():
    # Installed programs start from compiled files, so a checkout is allowed to as well.
    env = {"PYTHONDONTWRITEBYTECODE": ""}
    flags = "--web", 0, "--max-per-address", 200
    with tempfile.TemporaryDirectory() as folder, Host(folder, *flags, env=env) as host:
        leave(host.visit("starter"))
        yield host


async def await_output(page, marker, start=0):
    while page.output.find(marker, start) < 0:
        assert await page.read()


async def quit_app(page):
    await page.type("\x11")
    await page.end()


async def member(stack, host, name):
    client = await stack.enter_async_context(Client(host.url))
    page = await client.visit(name)
    await page.wait(HOME_SCREEN)
    await quit_app(page)
    return client


def compare(ssh, web, unit, most):
    report("SSH", f"{ssh:.1f} {unit}")
    report("websocket", f"{web:.1f} {unit}, {web / ssh:.2f}x", web <= most * ssh, f"{most}x")


async def first_frames(host, client, starts):
    print(f"Connection to first frame, median of {starts} taken in turn")
    ssh, web = [], []
    for _ in range(starts):
        began = time.perf_counter()
        terminal = arrive(host, "starter")
        ssh.append(1000 * (time.perf_counter() - began))
        leave(terminal)
        began = time.perf_counter()
        page = await client.visit()
        await await_output(page, FIRST_FRAME)
        web.append(1000 * (time.perf_counter() - began))
        await quit_app(page)
    compare(statistics.median(ssh), statistics.median(web), "ms", 2)


async def repaints(host, client, keys):
    print(f"Key to repaint, median of {keys} each in {_ROUNDS} turns")
    terminal, page = host.visit("starter", _TRUECOLOR), await client.visit()
    await page.wait(HOME_SCREEN)
    terminal.settle(0.5)
    ssh, web, turn = [], [], keys // _ROUNDS // 2 * 2
    for _ in range(_ROUNDS):
        ssh += repaint_times(terminal, STEPS, turn)
        for key, marker in itertools.islice(itertools.cycle(STEPS), turn):
            reading = asyncio.create_task(await_output(page, b"never"))
            await asyncio.sleep(0.05)
            reading.cancel()
            await asyncio.wait([reading])
            start, began = len(page.output), time.perf_counter()
            await page.type(key)
            await await_output(page, marker, start)
            web.append(1000 * (time.perf_counter() - began))
    compare(statistics.median(ssh), statistics.median(web), "ms", 1.5)


def megabytes(host):
    """Private memory alone: the clients would take a share of any library's pages."""
    time.sleep(2)
    processes = psutil.Process(host.process.pid), *host.apps()
    return sum(process.memory_full_info().uss for process in processes) / 1e6


async def memory(visitors):
    print(f"Private memory of the server and its apps, for each of {visitors} members at Home")
    names = [f"member{number}" for number in range(visitors)]
    with hosting() as host:
        for name in names:
            leave(host.visit(name))
        before = megabytes(host)
        for name in names:
            await_bytes(host.ssh(name, _TRUECOLOR), FIRST_FRAME)
        ssh = (megabytes(host) - before) / visitors
    with hosting() as host:
        async with AsyncExitStack() as stack:
            clients = [await member(stack, host, name) for name in names]
            before, pages = megabytes(host), []
            for client in clients:
                pages.append(await client.visit())
                await await_output(pages[-1], FIRST_FRAME)
            web = (megabytes(host) - before) / visitors
    report("SSH", f"{ssh:.2f} MB")
    report("websocket", f"{web:.2f} MB, {web / ssh:.3f}x", round(web / ssh, 2) <= 1, "1.00x")


def first_load(host):
    print("The first load in Chromium, up to the first screen")
    with chromium() as browser:
        phone, frames = Device(browser, PHONE), []
        phone.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda data: frames.append(data))
        )
        phone.page.goto(host.url)
        phone.wait("Your name")
        sizes = [request.sizes() for request in phone.requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    total += sum(map(len, frames))
    report("on the wire", f"{total / 1000:.0f} KB in {len(sizes)} requests", total < 1e6, "1 MB")


async def measure(options):
    with hosting() as host:
        async with AsyncExitStack() as stack:
            client = await member(stack, host, "browser")
            await first_frames(host, client, options.starts)
            await repaints(host, client, options.keys)
    await memory(options.visitors)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--starts", type=int, default=15)
    parser.add_argument("--keys", type=int, default=200)
    parser.add_argument("--visitors", type=int, default=20)
    asyncio.run(measure(parser.parse_args()))
    if CHROMIUM:
        with hosting() as host:
            first_load(host)


if __name__ == "__main__":
    main()
