"""Tables in LaTeX, where outside text must stay text."""

import re
from collections.abc import Collection, Sequence

from planbench_tui.base.text import printable

_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}",
        "<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}", "·": r"\textperiodcentered{}",
        "–": "--", "±": r"$\pm$",
        # At the start of a row, these would be read as part of the line break before it.
        "[": "{[}", "]": "{]}", "*": "{*}",
    }
)  # fmt: skip
_SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"


def latex_text(text: str) -> str:
    """On one line. Hyphens are kept apart, or they would be set as a dash."""
    return re.sub("[^-]+|-(?=-)", _escaped, " ".join(printable(text).split()))


def _escaped(found: re.Match[str]) -> str:
    return "-{}" if found[0] == "-" else found[0].translate(_ESCAPES)


def latex_table(caption: str, columns: Sequence[str], rows: Sequence[Sequence[str]], left: Collection[int]) -> str:
    """The columns in `left` hold text, and the others figures. One that is blank throughout is left out."""
    kept = [index for index in range(len(columns)) if any(row[index] for row in rows)]

    def line(row: Sequence[str]) -> str:
        return " & ".join(latex_text(row[index]) for index in kept) + r" \\"

    sides = "".join("l" if index in left else "r" for index in kept)
    return "\n".join([
        r"\begin{table}[htbp]", r"\centering\small", rf"\caption{{{latex_text(caption)}}}\smallskip",
        _SHRINK_TO_FIT, rf"\begin{{tabular}}{{{sides}}}", r"\toprule", line(columns), r"\midrule", *map(line, rows),
        r"\bottomrule", r"\end{tabular}}", r"\end{table}",
    ])  # fmt: skip
