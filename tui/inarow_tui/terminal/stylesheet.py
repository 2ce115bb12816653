"""A stylesheet whose parsed rules outlast it, so that a forked app need not parse them again."""

from typing import Any

from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet

_parsed: LRUCache[object, list[RuleSet]] = LRUCache(1024)


class CachedStylesheet(Stylesheet):
    def __init__(self, variables: dict[str, str]) -> None:
        super().__init__()
        self.set_variables(variables)

    def set_variables(self, variables: dict[str, str]) -> None:
        super().set_variables(variables)
        self._theme = frozenset(variables.items())

    def _parse_rules(self, css: str, *args: Any, **options: Any) -> list[RuleSet]:
        key = self._theme, css, args, tuple(options.items())
        rules = _parsed.get(key)
        if rules is None:
            rules = _parsed[key] = super()._parse_rules(css, *args, **options)
        return rules
