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
    import numpy as np

    if not (players := len(points)):
        return []
    taken = np.array(points, float)
    games, strength = taken + taken.T, np.zeros(players)
    for _ in range(100):
        expected = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        weights = games * expected * (1 - expected)
        slope = (taken - games * expected).sum(axis=1) - strength / PRIOR**2
        covariance = np.linalg.inv(np.diag(weights.sum(axis=1) + PRIOR**-2) - weights)
        step = covariance @ slope
        longest = np.abs(step).max()
        if longest < 1e-7:
            break
        strength += step / max(1, longest)  # A long step can overshoot to where the curve is flat.
    # No game says where the mean lies, so its share of each variance is the prior's, exactly.
    variances = np.maximum(0, covariance.diagonal() - PRIOR**2 / players)
    margins = Z95 * ELO * np.sqrt(variances)
    return list(zip((ELO * strength).tolist(), margins.tolist(), strict=True))
