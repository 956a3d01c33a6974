"""HTML pages that need no script and no other file. Their templates extend base/self_contained.html.jinja."""

from planbench_tui.base.text import printable


def _without_controls(value: object) -> object:
    """Applied to all that a template prints. A macro's output is markup already, and must not be escaped again."""
    return value if hasattr(value, "__html__") else printable(str(value))


def render_page(template: str, **values: object) -> str:
    """`template` is a path within the package. Every value is escaped."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("planbench_tui", "."),
        autoescape=True,
        finalize=_without_controls,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return templates.get_template(template).render(values)
