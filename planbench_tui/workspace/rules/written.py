"""Writing a derived preamble into its config, so that it can be reworded."""

import contextlib
import textwrap

from planbench_tui.base.errors import InputError
from planbench_tui.base.files import write_text
from planbench_tui.base.yamlfile import parse_yaml
from planbench_tui.workspace.config import Config


def write_out_preamble(config: Config, has_costs: bool) -> None:
    """Appends it, so that the user's comments stay. t2's goes with it, or that prompt would lose the costs."""
    keys = [key for key in ("domain_intro", "domain_intro_cost") if not (config.text(key) or "").strip()]
    preambles = {key: config.preamble(key, has_costs=has_costs) for key in keys}
    blocks = [f"\n{key}: |\n{textwrap.indent(text, '  ')}" for key, text in preambles.items()]
    text = config.source.text.removesuffix("\n") + "\n" + "".join(blocks)
    with contextlib.suppress(InputError):
        if preambles.items() <= parse_yaml(text, config.source.file).data.items():
            write_text(config.path, text)
            return
    remedy = "Write its keys at the left margin, one to a line."
    raise InputError("a preamble cannot be added at the end of this config", remedy, config.source.locate())
