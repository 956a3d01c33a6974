"""Bounds on input, far above real use, so that an absurd file is refused quickly. See docs/limits.md."""

MEGABYTE = 1 << 20

TEXT_BYTES = 16 * MEGABYTE
YAML_BYTES = 2 * MEGABYTE
JSON_BYTES = 512 * MEGABYTE
NESTING = 100
FAULTS = 200
YAML_NODES = 200_000
ANSWER_CHARACTERS = 8 * MEGABYTE
