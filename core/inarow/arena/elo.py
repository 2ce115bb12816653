"""Elo ratings by the Bradley-Terry model, in which a draw is half a win."""

import math
from collections.abc import Sequence

ELO = 400 / math.log(10)
"""Elo points in one unit of log-odds."""
PRIOR = 600 / ELO
"""The spread of ratings expected before any game. It keeps a clean sweep finite."""
Z95 = 1.96


def ratings(points: Sequence[Sequence[float]]) -> list[tuple[float, float]]:
    """Each player's Elo and 95% margin about the field's mean, from what `a` took off `b`.

    Newton's method finds the most probable ratings, and the curvature there gives the margins.
    """
    players = range(len(points))
    strength = [0.0 for _ in players]
    for _ in range(100):
        slope = [-s / PRIOR**2 for s in strength]
        curvature = [[(a == b) / PRIOR**2 for b in players] for a in players]
        for a in players:
            for b in players:
                games = points[a][b] + points[b][a]
                expected = 1 / (1 + math.exp(strength[b] - strength[a]))
                weight = games * expected * (1 - expected)
                slope[a] += points[a][b] - games * expected
                curvature[a][a] += weight
                curvature[a][b] -= weight
        covariance = _inverse(curvature)
        step = [sum(c * s for c, s in zip(row, slope, strict=True)) for row in covariance]
        longest = max(map(abs, step), default=0)
        if longest < 1e-7:
            break
        # A long step can overshoot to where the curve is flat.
        strength = [s + d / max(1, longest) for s, d in zip(strength, step, strict=True)]
    # No game says where the mean lies, so its share of each variance is the prior's, exactly.
    variances = (max(0, covariance[a][a] - PRIOR**2 / len(points)) for a in players)
    return [(s * ELO, Z95 * ELO * math.sqrt(v)) for s, v in zip(strength, variances, strict=True)]


def _inverse(matrix: list[list[float]]) -> list[list[float]]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    size = len(matrix)
    rows = [row + [float(i == j) for j in range(size)] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[v - row[i] * p for v, p in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
