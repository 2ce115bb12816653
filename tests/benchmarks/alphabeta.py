"""Nodes a second on Connect Four: `alphabeta` beside easyAI's Negamax on its own game.

A node is one move made on a board, and the clock is CPU time.
"""

import time

from easyAI import Negamax
from easyAI.games.ConnectFour import ConnectFour

from inarow import Match, load_agent, load_game

POSITIONS = ("", "4453", "44443352", "444333555267")
TARGET = 10


class CountedConnectFour(ConnectFour):
    nodes = 0

    def make_move(self, column):
        CountedConnectFour.nodes += 1
        super().make_move(column)


def peer(position):
    board = CountedConnectFour(players=[None, None])
    for digit in position:
        board.play_move(int(digit) - 1)
    CountedConnectFour.nodes = 0
    Negamax(5)(board)
    return CountedConnectFour.nodes


def ours(position):
    game = load_game("connect4")
    return load_agent("alphabeta:depth=8", game, 1).think(Match(game, position).state).nodes


def rate(search):
    began = time.process_time()
    nodes = sum(map(search, POSITIONS))
    return nodes / (time.process_time() - began)


if __name__ == "__main__":
    theirs, own = rate(peer), rate(ours)
    print(f"easyAI Negamax  {theirs:10,.0f} nodes/s")
    print(f"alphabeta       {own:10,.0f} nodes/s")
    print(f"ratio           {own / theirs:10.1f}x (target {TARGET}x)")
