from inarow_tui.lab import plots


def test_a_small_risk_is_never_shown_as_none():
    assert [plots.percent(share) for share in (0, 1e-6, 0.99999)] == ["0.00%", "<0.01%", "99.99%"]


def test_a_tick_stands_over_the_column_that_shows_its_games():
    scale = plots.Scale.over([20, 10_000], 31)
    assert scale.ticks() == {0: "10", 10: "100", 20: "1k", 30: "10k"}
    assert [scale.games_at(column) for column in scale.ticks()] == [10, 100, 1000, 10_000]


def test_a_plot_has_both_axes():
    def bands_at(games):
        return [plots.Band(1.0 if games < 100 else 0.34, "red", "X")]

    assert plots.plot(bands_at, [20, 1000], 16, 5, smooth=False).plain.split("\n") == [
        "100%┤XXXXX      ",
        " 50%┤XXXXX      ",
        "    │XXXXXXXXXXX",
        "  0%└┬────┬────┬",
        "games 10 100  1k",
    ]
