"""A CodinGame Ultimate bot that keeps its own board, and never looks at the legal moves."""

import sys

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
grids = [[0] * 9 for _ in range(9)]


def is_open(grid):
    return 0 in grid and not any(grid[a] == grid[b] == grid[c] != 0 for a, b, c in LINES)


while line := sys.stdin.readline():
    row, col = map(int, line.split())
    for _ in range(int(sys.stdin.readline())):
        sys.stdin.readline()
    target = 4
    if row >= 0:
        target = row % 3 * 3 + col % 3
        grids[row // 3 * 3 + col // 3][target] = 2
    index = next(i for i in (target, *range(9)) if is_open(grids[i]))
    cell = grids[index].index(0)
    grids[index][cell] = 1
    print("playing in grid", index, file=sys.stderr)
    print(index // 3 * 3 + cell // 3, index % 3 * 3 + cell % 3, "good luck")
