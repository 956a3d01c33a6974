"""Theme files, and the styles that they give to the roles of text."""

from pathlib import Path

from rich.color import Color, ColorParseError
from rich.style import Style
from textual.color import Color as CssColor

from planbench_tui.base.errors import InputError
from planbench_tui.base.paths import bundled_root, config_dir
from planbench_tui.base.stored import check_version
from planbench_tui.base.text import did_you_mean
from planbench_tui.base.yamlfile import read_yaml_mapping

VERSION = 1
_INKS = ("dim", "border", "accent", "good", "bad", "warn", "keyword", "object")
_COLOURS = ("background", "foreground", *_INKS, "cursor", "link", "bar")
_KEYS = ("version", "bold", *_COLOURS)
_DEFAULT = Color.default()


class Palette:
    """Turns a role, or several such as `bad bold`, into a style. A colour left out is the terminal's own."""

    def __init__(self, colours: dict[str, Color] | None = None, bold: bool = False) -> None:
        self._tints = colours is not None
        self.colours = colours = dict.fromkeys(_COLOURS, _DEFAULT) | (colours or {})
        self._base = Style(color=colours["foreground"], bgcolor=colours["background"], bold=bold or None)
        inks = {name: Style(color=colours[name]) for name in _INKS}
        strong = Style(bold=True)
        self._roles = inks | {
            "dim": Style(dim=True) if colours["dim"].is_default else inks["dim"],
            "bold": strong,
            "italic": Style(italic=True),
            "reverse": Style(reverse=True),
            "heading": inks["accent"] + strong,
            "changed": inks["good"] + strong,
            "missing": inks["warn"] + strong,
            "match": inks["warn"] + Style(bold=True, underline=True, dim=False),
            "found": inks["warn"] + Style(bold=True, underline=True, dim=False, reverse=True),
            "bar": Style(bgcolor=colours["bar"]),
            "cursor": self._behind("cursor", Style(color=_DEFAULT, reverse=True, dim=False)),
            "link": self._behind("link", strong),
        }
        self._styles: dict[str, Style] = {}

    def css_variables(self) -> dict[str, str]:
        """The same colours, as `$accent` and so on in the styles of Textual's widgets."""
        css = {name: _css_colour(colour) for name, colour in self.colours.items()}
        # An option list cannot show reverse video, which is how a pane shows a cursor that has no colour.
        return css | {"cursor-style": "bold underline" if self.colours["cursor"].is_default else "bold"}

    def _behind(self, name: str, fallback: Style) -> Style:
        return fallback if self.colours[name].is_default else Style(bgcolor=self.colours[name])

    def style(self, roles: str) -> Style:
        if roles not in self._styles:
            self._styles[roles] = Style.chain(self._base, *map(self._role, roles.split()))
        return self._styles[roles]

    def _role(self, role: str) -> Style:
        """`#rrggbb` is a thing's own colour, as a block has."""
        if not (self._tints and role.startswith("#")):
            return self._roles.get(role, Style())
        red, green, blue = Color.parse(role).get_truecolor()
        return Style(color="#000000" if 3 * red + 6 * green + blue > 1250 else "#ffffff", bgcolor=role)


PLAIN = Palette()
"""With no colours."""


def _css_colour(colour: Color) -> str:
    return "ansi_default" if colour.is_default else CssColor.from_rich_color(colour).hex


def theme_folders() -> list[Path]:
    """The user's themes outrank bundled ones of the same name."""
    return [bundled_root() / "themes", config_dir() / "themes"]


def theme_files() -> dict[str, Path]:
    return {path.stem.lower(): path for folder in theme_folders() for path in sorted(folder.glob("[!.]*.y*ml"))}


def load_theme(name: str) -> Palette:
    files = theme_files()
    if name.lower() not in files:
        raise InputError(f"there is no theme '{name}'", f"The themes are: {', '.join(files)}.")
    source = read_yaml_mapping(files[name.lower()])
    check_version(source.data.get("version"), VERSION, source.locate("version"))
    colours = {}
    for key, value in source.data.items():
        if key not in _KEYS:
            remedy = f"{did_you_mean(key, _KEYS)}The keys are: {', '.join(_KEYS)}."
            raise InputError(f"unknown key '{key}'", remedy, source.locate(key))
        if key in _COLOURS and value is not None:
            try:
                colours[key] = Color.parse(str(value))
            except ColorParseError:
                remedy = 'Write "#rrggbb", with the quotes, or a name such as bright_blue.'
                raise InputError(f"'{key}' is not given a colour", remedy, source.locate(key)) from None
    return Palette(colours, source.data.get("bold") is True)
