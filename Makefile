# The first supported interpreter that runs. A version manager's shim can be on PATH without its interpreter.
PYTHON ?= $(or $(shell for python in python3.11 python3.12 python3.13 python3; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11) or sys.version_info >= (3, 14))' 2>/dev/null \
	&& echo $$python && break; done),$(error Python 3.11, 3.12 or 3.13 is required: install one, or set PYTHON to its path))
BIN := .venv/bin

.PHONY: run test test-fast bench lint install docs constraints

run: install
	$(BIN)/caribcheck -C sample-workspace init --sample
	$(BIN)/caribcheck -C sample-workspace run

# Three workers on two cores, because the server tests are often idle.
test: install
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

test-fast: install
	$(BIN)/pytest -m "not slow" --numprocesses auto --dist loadfile

bench: install
	$(BIN)/python -m benchmarks.stock

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: install
	$(BIN)/python -m caribcheck.reports.source_list > docs/source-table.md

install: .venv/installed

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt caribcheck/__init__.py | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt pip
ifeq ($(TORCH),cpu)
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip install --python $(BIN)/python --torch-backend cpu --constraint constraints.txt torch
else
	@echo "torch and its CUDA libraries are a 3 GB download. Without an NVIDIA GPU, add TORCH=cpu to skip CUDA."
endif
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@

# Pins what pyproject.toml adds, for every supported Python and with CUDA. `make constraints UPGRADE=1` renews all pins.
constraints: | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	echo pip | $(BIN)/uv pip compile pyproject.toml - --extra dev --universal --python-version 3.11.2 --fork-strategy fewest \
		$(if $(UPGRADE),--upgrade) --quiet --no-annotate --no-header --output-file constraints.txt
	sed -i 's/ ;.*//' constraints.txt
