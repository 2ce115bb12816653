from inarow_tui.terminal.stylesheet import CachedStylesheet


def rule(ink):
    sheet = CachedStylesheet({"ink": ink})
    sheet.add_source("Label { color: $ink; }", ("test", ""))
    return sheet.rules[0]


def test_rules_are_parsed_once_for_each_theme():
    red, blue = rule("#ff0000"), rule("#0000ff")
    assert (red.styles.color.hex, blue.styles.color.hex) == ("#FF0000", "#0000FF")
    assert rule("#ff0000") is red
