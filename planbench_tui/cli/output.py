"""The one owner of standard output and standard error."""

import json
import sys
from collections.abc import Iterable, Mapping

from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.text import printable


class Output:
    """Prints results as text or, under `--json`, as one object a line."""

    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.error_fields: Mapping[str, object] = {}
        """Join every error's JSON, so that a script finds the command's own fields there too."""

    def result(self, fields: Mapping[str, object], text: str = "") -> None:
        if self.as_json:
            self.json_lines([fields])
        elif text:
            self.say(text)

    def json_lines(self, results: Iterable[Mapping[str, object]]) -> None:
        """One object a line, in a single write: thousands of writes are slow where output is not buffered."""
        sys.stdout.write("".join([json.dumps(fields) + "\n" for fields in results]))

    def say(self, text: str) -> None:
        """Text for people, left out under `--json`."""
        if not self.as_json:
            print(printable(text))

    def note(self, text: str) -> None:
        """Progress or a warning, on standard error."""
        sys.stdout.flush()
        print(printable(text), file=sys.stderr)

    def error(self, error: PlanbenchError, **fields: object) -> None:
        if self.as_json:
            self.result({**error.to_json(), **self.error_fields, **fields})
        else:
            self.note(f"error: {error.describe()}")
