# Short names for the CMake commands. PRESET is `release` or `sanitizers`.
PRESET ?= release
PREFIX ?= /usr/local
BUILD := build/$(PRESET)
# The comparisons with other decoders use the release build whatever the preset.
PYTHON_TESTS := $(if $(filter release,$(PRESET)),tests,tests/e2e)
WEB_TOOLS := $(CURDIR)/build/web-packages/node_modules/.bin

.PHONY: all test install lint format clean web-packages

all: $(BUILD)/build.ninja
	cmake --build $(BUILD)

$(BUILD)/build.ninja:
	cmake --preset $(PRESET)

test: all
	cmake --build $(BUILD) --target tests
	ctest --test-dir $(BUILD) --output-on-failure -j $(shell nproc)
	UNPREFAB=$(BUILD)/unprefab build/python/bin/pytest --quiet --numprocesses auto $(PYTHON_TESTS)

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

web-packages:
	scripts/web-packages build/web-packages

lint: $(BUILD)/build.ninja web-packages
	scripts/lint
	build/python/bin/ruff format --check
	build/python/bin/ruff check
	build/python/bin/mypy
	cd web && $(WEB_TOOLS)/biome ci --error-on-warnings && $(WEB_TOOLS)/tsc

format: web-packages
	scripts/lint --fix-format
	build/python/bin/ruff format
	cd web && $(WEB_TOOLS)/biome check --write

clean:
	rm -rf build
