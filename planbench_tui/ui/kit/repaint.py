"""Sends a repaint in few bytes, since users are on SSH.

Textual sends a changed line from the left edge of its widget, and both colours anew for each run of text. This sends
only the cells that changed, and only the part of the style that differs from the run before.
"""

from functools import lru_cache

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from textual._compositor import ChopsUpdate, Compositor

_RESET = "\x1b[0m"


@lru_cache(maxsize=256)
def _codes(style: Style, system: ColorSystem) -> tuple[str, str, str]:
    """The parameters that select its attributes, its colour and its background."""
    switches = {"1": style.bold, "2": style.dim, "3": style.italic, "4": style.underline, "7": style.reverse}
    ink = style.color.downgrade(system).get_ansi_codes() if style.color else ("39",)
    paper = style.bgcolor.downgrade(system).get_ansi_codes(foreground=False) if style.bgcolor else ("49",)
    return ";".join(code for code, on in switches.items() if on), ";".join(ink), ";".join(paper)


@lru_cache(maxsize=1024)
def _transition(before: Style | None, after: Style, system: ColorSystem) -> str:
    new = _codes(after, system)
    old = ("", "39", "49") if before is None else _codes(before, system)
    codes = [ours for ours, theirs in zip(new, old, strict=True) if ours and ours != theirs]
    if old[0] and old[0] != new[0]:
        codes.insert(0, "22;23;24;27")
    return f"\x1b[{';'.join(codes)}m" if codes else ""


class _SparingUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        system = COLOR_SYSTEMS.get(console.color_system or "", ColorSystem.TRUECOLOR)
        sent, current = [_RESET], None
        for y, start, stop in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or x >= stop or end <= start:
                    continue
                sent.append(f"\x1b[{y + 1};{max(x, start) + 1}H")
                for text, style, _ in strip.crop(max(0, start - x), min(end, stop) - x):
                    style = style or Style.null()
                    sent += _transition(current, style, system), text
                    current = style
        return "".join([*sent, _RESET])


class SparingCompositor(Compositor):
    def render_partial_update(self) -> ChopsUpdate | None:
        update = super().render_partial_update()
        return _SparingUpdate(update.chops, update.spans, update.chop_ends) if update else None
