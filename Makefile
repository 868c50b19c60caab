# Needs Python 3.11 or later, make and git. Everything else is fetched into .tools and .venv.
PYTHON ?= python3
UV := .tools/bin/uv
UV_RELEASE := uv==0.14.0
BIN := .venv/bin
# Options for the command, as in: make ARGS="--port 8080"
ARGS ?=

.PHONY: dev run test lint format bench install

dev: install
	$(BIN)/pokersite up --demo $(ARGS)

run: install
	$(BIN)/pokersite up $(ARGS)

test: lint
	@# More processes than a small machine has cores, because many tests wait for a live site.
	$(BIN)/pytest --numprocesses=3 --dist=loadfile $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	POKERSITE_DATA=.tools/data $(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: install
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: install
	$(BIN)/python -m benchmarks $(ARGS)

install: $(UV)
	$(UV) sync --quiet --python "$$($(PYTHON) -c 'import sys; print(sys.executable)')"

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Pokersite needs Python 3.11 or later: make PYTHON=...")'
	@# Debian's Python may have pip or venv or neither, so an installed uv and each of those is tried.
	mkdir -p .tools/bin
	if command -v uv; then ln -sf "$$(command -v uv)" $(UV); \
	else $(PYTHON) -m pip install --quiet --upgrade --target .tools $(UV_RELEASE) \
		|| { $(PYTHON) -m venv .tools && .tools/bin/pip install --quiet $(UV_RELEASE); }; fi
