from inarow_tui.lab import plots


def test_a_small_risk_is_never_shown_as_none():
    assert [plots.percent(share) for share in (0, 1e-6, 0.99999)] == ["0.00%", "<0.01%", "99.99%"]
