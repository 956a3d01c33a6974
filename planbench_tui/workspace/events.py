"""The events that a config declares for replanning."""

from functools import lru_cache

from planbench_tui.domains.custom_events import EventRule, parse_events
from planbench_tui.workspace.config import Config


@lru_cache(maxsize=16)
def custom_events(config: Config) -> tuple[EventRule, ...]:
    return parse_events(config.source, config.domain)
