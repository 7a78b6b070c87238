# Every target sets up what it needs in .venv. Examples:
#   make run ARGS="will-1 --duration 1h"
#   make test ARGS="-k audit"
#   make run PYTHON=python3.12

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))

NODE := body_bridge/minecraft/node

.PHONY: run test test-live test-minecraft-versions lint lint-js docs

run: $(VENV)/installed
	@$(BIN)/folkmoot run $(ARGS)

test: $(VENV)/installed-dev
	$(BIN)/python -m pytest $(ARGS)

test-live: $(VENV)/installed-dev
	$(BIN)/python -m tests.live.run $(ARGS)
	$(BIN)/python -m tests.live.werewolf
	$(BIN)/python -m tests.live.experiment

test-minecraft-versions: $(VENV)/installed-dev
	@for version in 1.20.4 1.21.4 1.21.11 26.1; do \
		echo "Minecraft $$version"; \
		FOLKMOOT_REQUIRE_MINECRAFT=1 FOLKMOOT_TEST_MINECRAFT=$$version \
			$(BIN)/python -m pytest -q -m minecraft tests/body_bridge/conformance || exit 1; \
	done

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js:
	cd $(NODE) && npm ci --no-audit --no-fund && npm run lint
	cd folkmoot/viewer && ../../$(NODE)/node_modules/.bin/tsc && ../../$(NODE)/node_modules/.bin/biome check

# Rewrites the pages under docs/ that are generated from the code.
docs: $(VENV)/installed-dev
	$(BIN)/python -m tests.docs.pages

$(BIN)/pip:
	@$(PYTHON) -c '$(NEW_ENOUGH)' 2>/dev/null || { \
		echo "Folkmoot needs Python 3.11 or later, but $(PYTHON) is: $$($(PYTHON) --version 2>&1)." >&2; \
		echo "Install a newer one and name it, as in: make run PYTHON=python3.12" >&2; exit 2; }
	@$(PYTHON) -m venv $(VENV) || { \
		echo "Could not create $(VENV). On Debian or Ubuntu, install the python3-venv package." >&2; exit 2; }

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing Folkmoot into $(VENV) ..." >&2
	@$(PIP) --editable .
	@touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing Folkmoot and its test tools into $(VENV) ..." >&2
	@$(PIP) --editable '.[dev]'
	@touch $@ $(VENV)/installed
