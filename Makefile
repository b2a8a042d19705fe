# `make run` opens the chat (PAPERS=path adds papers first); `make test` runs the tests.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PACKAGES := rag ui ingest prompts eval

.PHONY: run test lint gate install docs stress

run: install
ifdef PAPERS
	-$(BIN)/citewell add "$(PAPERS)"
endif
	$(BIN)/citewell serve --open $(SERVE)

test: install
	$(BIN)/pytest -q

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p .typing/citewell
	for package in $(PACKAGES); do ln -sfn ../../$$package .typing/citewell/$$package; done
	$(BIN)/mypy
	PYTHONPATH=.typing $(BIN)/lint-imports --no-cache

# The shipped evaluation set as a quality gate. The floors sit a little under the measured figures.
gate: install
	$(BIN)/citewell eval --writer quotes --output build/gate \
		--require failures=0 --require quotes_exact=1 --require metadata_exact=1 \
		--require nDCG@10=0.85 --require right_paper_cited=0.82 --require facts_stated=0.85 \
		--require refused_no_match=0.85 --require refused_not_stated=0.7 \
		--require wrong_refusals=0.1 --require followup_first_paper=0.75 \
		--require survey_F1=0.7 --require checker_balanced_accuracy=0.82

stress: install
	$(BIN)/python tests/stress.py

docs: install
	$(BIN)/python tests/command_reference.py > docs/commands.md

install: $(VENV)/installed

$(VENV)/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Citewell needs Python 3.11 or newer: set PYTHON=")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --constraint constraints.txt --editable ".[dev]"
	touch $@
