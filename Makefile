VENV := .venv
BIN := $(VENV)/bin
PYTHON ?= python3
UV := $(shell command -v uv 2>/dev/null)

.PHONY: run test lint bench data screenshots

run: $(VENV)/.run
	@$(BIN)/planbench-tui $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks $(ARGS)

data: $(VENV)/.run
	$(BIN)/python -m planbench_tui.workspace.bundle

screenshots: $(VENV)/.dev
	$(BIN)/python docs/screenshots.py

$(BIN)/python:
ifdef UV
	uv venv -q --python '>=3.11' $(VENV)
else
	$(PYTHON) -m venv $(VENV)
endif

# Without bytecode, the first frame takes four times as long.
INSTALL = $(if $(UV),uv pip install -q --compile-bytecode --python $(BIN)/python,$(BIN)/python -m pip install -q) -e

$(VENV)/.run: pyproject.toml | $(BIN)/python
	@echo "Installing into $(VENV). This takes a minute or two, once."
	$(INSTALL) .
	@$(BIN)/python -m compileall -q planbench_tui
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ $(VENV)/.run
