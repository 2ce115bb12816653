"""The page in real headless Chromium, against the real OpenSSH client."""

import re

import pytest

from tests.server.web.browser import CHROMIUM, DESKTOP, PHONE, Device, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

NAME = "<img src=x>&amp;"
_GAPS = """([x, y, width, height]) => {
  const canvas = document.querySelector(".xterm-text-layer");
  const [w, h] = [canvas.width / terminal.cols, canvas.height / terminal.rows];
  const { data } = canvas.getContext("2d").getImageData(x * w, y * h, width * w, height * h);
  return data.filter((value) => value < 250).length;
}"""


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


def private_link(ada):
    """Rated tic-tac-toe on a long clock, with the challenger to start."""
    ada.press("o", "p")
    for choice in "Tic-tac-toe", "15+10", "X (starts)":
        ada.wait("Either side")
        ada.wait(choice)
        ada.click(*ada.find(choice))
    ada.press("enter")
    ada.wait("/join/")
    return re.search(r"http\S+", ada.text)[0]


def cells(device):
    """The column and row of each cell, from the numbers in two corners of the board."""
    (left, top), (right, bottom) = device.find("  1  "), device.find("  9  ")
    columns, rows = (left, (left + right) // 2, right), (top, (top + bottom) // 2, bottom)
    return {str(n + 1): (columns[n % 3] + 2, rows[n // 3]) for n in range(9)}


@pytest.mark.parametrize("kind", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_browser_plays_a_rated_game_from_a_link_and_keeps_it(serve, browser, kind):
    host = serve("--web", 0)
    ada, bo = host.visit("ada"), Device(browser, kind)
    bo.page.goto(private_link(ada))
    bo.give_name(NAME)
    columns, rows = bo.size
    assert (40 <= columns < 50 if bo.is_phone else columns > 120) and rows >= 24
    places = cells(bo)
    for hers, his in ("5", "1"), ("9", "3"), ("8", "2"):
        ada.wait("Your move")
        if hers == "8" and bo.is_phone:  # It is locked for so long that the first app ends.
            bo.context.set_offline(True)
            bo.page.evaluate("socket.close(4000)")
            ada.wait("is away")
            assert bo.page.get_by_role("status").is_visible()
        ada.press(hers)
        ada.wait(lambda text: "Your move" not in text)
        if hers == "9":
            bo.page.reload()
        bo.context.set_offline(False)
        bo.wait("Your move")
        bo.touch(*places[his])
        bo.wait(lambda text: "Your move" not in text)
    bo.wait("You win")
    ada.wait("rated")
    assert bo.page.title() == "inarow" and not bo.page.locator("img").count()

    assert host.stop() == 0
    host.start()
    bo.wait(lambda text: "Quick game" in text and "You are" in text)
    bo.touch(*bo.find_in_bar("back"))
    bo.tap("Past games")
    bo.wait(lambda text: "ada" in text and "Past games" in text and "New match" not in text)
    assert {request.url.split("/")[2] for request in bo.requests} == {host.url.split("/")[2]}
    assert bo.page.evaluate("document.cookie") == "" and not bo.errors


def test_the_page_links_copies_pastes_fits_and_draws_blocks_whole(serve, browser):
    host = serve("--web", 0)
    desk, phone = Device(browser, DESKTOP), Device(browser, PHONE)
    desk.context.grant_permissions(["clipboard-read", "clipboard-write"])
    desk.page.goto(host.url)
    desk.wait("Your name")
    desk.page.evaluate("navigator.clipboard.writeText('Zoë')")
    desk.press("Control+v")
    desk.wait("Zoë")
    desk.press("Enter")
    desk.tap("Lobby")
    desk.tap("a account")
    desk.tap("Add a device")
    assert desk.page.evaluate(_GAPS, [0, 0, 33, 1]) > 0
    column, row = desk.find("█" * 33)
    desk.wait(lambda _: desk.page.evaluate(_GAPS, [column, row, 33, 1]) == 0, timeout=5)
    assert desk.page.evaluate(_GAPS, [column, row, 2, 15]) == 0
    desk.press("c")
    desk.wait("Copied")
    link = desk.page.evaluate("navigator.clipboard.readText()")
    assert link in desk.text
    desk.page.set_viewport_size({"width": 700, "height": 420})
    desk.wait(lambda text: 80 <= desk.size[0] < 100 and desk.size[1] >= 24 and text.shows(link))

    phone.page.goto(link)
    phone.page.get_by_role("button", name="Use this code").tap()
    phone.wait("Zoë")
    assert phone.page.url == f"{host.url}/"
    phone.press("Control+q")
    phone.page.get_by_role("button", name="Connect again").tap()
    phone.wait("New match")
