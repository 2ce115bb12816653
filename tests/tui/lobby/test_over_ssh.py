"""The lobby's screens, through the real OpenSSH client."""

import os
import re

from tests.tui.user import inarow


def in_lobby(host, name):
    terminal = host.visit(name)
    terminal.press("o")
    terminal.wait(f"You are {name}")
    return terminal


def play(players, moves):
    for number, move in enumerate(moves):
        mover = players[number % 2]
        mover.wait("Your move")
        mover.press(move)
        mover.wait(lambda text: "Your move" not in text)


def offer(terminal, key):
    """Rated tic-tac-toe on a long clock, with the challenger to start."""
    terminal.press(key)
    for choice in "Tic-tac-toe", "15+10", "X (starts)":
        terminal.wait("Either side")
        terminal.wait(choice)
        terminal.click(*terminal.find(choice))
    terminal.press("enter")
    terminal.wait("d withdraw" if key == "n" else "Private game")


def test_two_visitors_play_a_whole_game_while_a_third_watches(serve):
    host = serve()
    ada, bo, cy = (in_lobby(host, name) for name in ("ada", "[b]bo", "cy"))
    offer(ada, "n")
    bo.wait("rated 1500?")
    bo.click(*bo.find("rated 1500?"))
    cy.wait("ada v [b]bo")
    cy.click(*cy.find("ada v [b]bo"))
    ada.wait("1 watching")
    ada.press("i")
    ada.wait("No help")
    play([ada, bo], "14253")
    ada.wait("You win")
    for terminal in (bo, cy):
        terminal.wait("ada wins")
    bo.press("space")
    bo.wait("Waiting for ada")
    ada.wait("wants a rematch")
    ada.press("space")
    bo.wait("Your move")
    cy.wait("[b]bo to move")
    play([bo, ada], "5")
    ada.wait("Your move")
    ada.press("d")
    bo.wait("ada offers a draw")
    bo.press("n", "r")
    bo.wait("Resign this game?")
    bo.press("y")
    ada.wait("[b]bo resigned.")
    ada.press("v")
    ada.wait("Review")
    environment = {**os.environ, "INAROW_HOME": str(host.data.parent)}
    assert inarow("keys", "ban", "CY", env=environment)[1].startswith("Banned cy")
    cy.wait("Your key is banned")
    host.ssh("another", key="cy").wait("Your key is banned")


def test_a_private_game_outlasts_a_dropped_line_and_a_restart(serve):
    host = serve("--claim-after", 2)
    ada, bo = in_lobby(host, "ada"), in_lobby(host, "bo")
    offer(ada, "p")
    ada.wait(f"ssh -t -p {host.port} 127.0.0.1 join ")
    bo.press("J")
    bo.wait("Type the code")
    bo.press(*re.search(r"join (\w+)", ada.text)[1].lower(), "enter")
    play([ada, bo], "1")
    bo.hang_up()
    ada.wait("bo is away")
    ada.wait("Claim the win in")

    def come_back(name):
        terminal = host.visit(name)
        terminal.wait("Your game is waiting")
        terminal.press("o")
        terminal.wait("private")
        return terminal

    bo = come_back("bo")
    play([bo, ada], "42")
    host.stop()
    host.start()
    ada, bo = come_back("ada"), come_back("bo")
    play([bo, ada], "53")
    bo.wait("ada wins")
    bo.press("space")
    bo.wait("Waiting for ada")
    ada.wait("wants a rematch")
    ada.press("space")
    bo.wait("Your move")
    bo.press("escape")
    bo.wait("Your game is waiting")
    ada.wait("W claims the win")
    ada.press("W")
    ada.wait("bo left the game.")
    bo.wait("You lost against ada")
