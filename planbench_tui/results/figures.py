"""Plots as SVG or PDF, drawn by matplotlib from the `figures` extra."""

import importlib.util
import io
import itertools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import write_failure
from planbench_tui.base.outputs import OutputKind
from planbench_tui.base.text import printable
from planbench_tui.results.curves import Plot
from planbench_tui.results.stats import wilson

_CREATOR = "planbench-tui figure"
_KINDS = {
    ".svg": OutputKind("a figure in SVG", rf"<\?xml .*<dc:title>{_CREATOR}<"),
    ".pdf": OutputKind("a figure in PDF", rf"%PDF-.*/Creator \({_CREATOR}\)"),
}
# Names hold dollar signs, which must not start a formula. Publishers refuse the default fonts, of Type 3.
_STYLE: Any = {"text.parse_math": False, "text.usetex": False, "pdf.fonttype": 42, "svg.fonttype": "none"}
_PANEL_INCHES = (8, 3.8)
_MARKERS = "os^Dv<>"


def figure_kind(path: Path) -> OutputKind:
    """Raises if no such figure can be drawn, so call it before any work."""
    if path.suffix.lower() not in _KINDS:
        raise InputError("a figure is an SVG or a PDF", "End its name in .svg or .pdf.", Location(str(path)))
    if importlib.util.find_spec("matplotlib") is None:
        raise InputError(
            "figures need matplotlib, which is not installed",
            "Install planbench-tui with its extra, as planbench-tui[figures], or leave out --figure.",
        )
    return _KINDS[path.suffix.lower()]


def _draw(axes: Any, title: str, plot: Plot) -> None:
    drawn = []
    for curve, marker in zip(plot.curves, itertools.cycle(_MARKERS)):
        xs, shares = [point.x for point in curve.points], [100 * point.accuracy for point in curve.points]
        # Repeats ask the same instances again, so they do not narrow the interval.
        bounds = [wilson(point.accuracy * point.instances, point.instances) for point in curve.points]
        [line] = axes.plot(xs, shares, marker=marker, linestyle="" if plot.scatter else "-")
        lows, highs = [100 * low for low, _ in bounds], [100 * high for _, high in bounds]
        axes.vlines(xs, lows, highs, color=line.get_color(), alpha=0.35)
        drawn.append(line)
    axes.set(title=printable(title), xlabel=plot.measure.capitalize(), ylabel="Accuracy (%)", ylim=(-3, 103))
    if not plot.scatter:
        axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    names = [printable(curve.name) for curve in plot.curves]
    axes.legend(drawn, names, loc="upper left", bbox_to_anchor=(1, 1), fontsize="small", frameon=False)


def write_figure(path: Path, plots: Mapping[str, Plot]) -> None:
    """A panel for each plot, under its title."""
    import matplotlib
    from matplotlib.figure import Figure

    drawing, (width, height) = io.BytesIO(), _PANEL_INCHES
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(width, height * len(plots)), layout="constrained")
        for place, (title, plot) in enumerate(plots.items(), 1):
            _draw(figure.add_subplot(len(plots), 1, place), title, plot)
        figure.savefig(drawing, format=path.suffix[1:].lower(), metadata={"Creator": _CREATOR})
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(drawing.getvalue())
    except OSError as error:
        raise write_failure(path, error) from None
