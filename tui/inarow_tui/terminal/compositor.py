"""Textual's compositor, made to ask for the lines of only those widgets that a repaint shows."""

from collections.abc import Iterable

from textual._compositor import Compositor
from textual.geometry import Region
from textual.strip import Strip


class SparingCompositor(Compositor):
    """The stock one draws every neighbour of a change, and all that lies hidden behind it."""

    def _get_renders(
        self, crop: Region | None = None
    ) -> Iterable[tuple[Region, Region, list[Strip]]]:
        crop = crop or self.size.region
        unfilled = set(crop.column_range)
        for widget, (region, clip) in list(self.visible_widgets.items()):  # From front to back.
            shown = region.intersection(clip)
            part = shown.intersection(crop)
            if not part.area or unfilled.isdisjoint(part.column_range):
                continue
            strips = widget.render_lines(shown.translate(-region.offset))
            yield region, clip, strips
            if part.height == crop.height and len(strips) >= shown.height:
                unfilled.difference_update(part.column_range)
