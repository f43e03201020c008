# Short names for the CMake commands. PRESET is one of CMakePresets.json: `develop` rebuilds fastest after an edit.
PRESET ?= release
PREFIX ?= /usr/local
BUILD := build/$(PRESET)
# The comparisons with other decoders need the release build.
PYTHON_TESTS := tests/e2e $(if $(filter release,$(PRESET)),tests/peers)
WEB_TOOLS := $(CURDIR)/build/web-packages/node_modules/.bin

.PHONY: all configure-tests test install wheel deb test-packages web test-web test-blender windows test-windows lint format clean \
	web-packages dist test-dist

all: $(BUILD)/build.ninja
	cmake --build $(BUILD)

$(BUILD)/build.ninja:
	cmake --preset $(PRESET)

# Apart, since the program builds without what the tests need.
configure-tests:
	cmake --preset $(PRESET) -DUNPREFAB_TESTS=ON >/dev/null

test: configure-tests
	cmake --build $(BUILD) --target all tests
	ctest --test-dir $(BUILD) --output-on-failure -j $(shell nproc)
	UNPREFAB=$(BUILD)/unprefab build/python/bin/pytest --quiet --numprocesses auto $(PYTHON_TESTS)

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

# Both go into build/dist/.
wheel:
	rm -f build/dist/*-linux_*.whl
	build/python/bin/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir build/dist .

deb: build/deb/build.ninja
	cmake --build build/deb
	rm -f build/dist/*.deb
	cpack --config build/deb/CPackConfig.cmake

test-packages: all wheel deb
	build/python/bin/pip install --quiet --disable-pip-version-check --force-reinstall --no-deps build/dist/*-linux_*.whl
	build/python/bin/pytest --quiet --numprocesses auto tests/packages

build/deb/build.ninja build/wasm/build.ninja build/windows/build.ninja: build/%/build.ninja:
	cmake --preset $*

web: build/wasm/build.ninja web-packages
	cmake --build build/wasm
	node web/bundle.mjs page build/web-packages build/web
	cp build/wasm/web/core/core.js build/wasm/web/core/core.wasm build/web

test-web: all web
	UNPREFAB=$(BUILD)/unprefab build/python/bin/pytest --quiet tests/browser

# Blender's package has an environment of its own, since it needs Python 3.11 and an older NumPy than the tests.
build/blender/installed: tests/blender/requirements.txt
	python3.11 -m venv build/blender
	build/blender/bin/pip install --quiet --disable-pip-version-check --no-compile --requirement $<
	touch $@

test-blender: all build/blender/installed
	UNPREFAB=$(BUILD)/unprefab BLENDER_PYTHON=build/blender/bin/python build/python/bin/pytest --quiet tests/blender

windows: build/windows/build.ninja
	cmake --build build/windows

test-windows: all windows
	UNPREFAB=$(BUILD)/unprefab build/python/bin/pytest --quiet tests/windows

dist: web windows
	PATH=$(CURDIR)/build/python/bin:$$PATH build/python/bin/python scripts/dist.py

# The static program has its own copies of the libraries that read names, images, models and containers.
STATIC_TESTS := $(patsubst %,tests/e2e/test_%.py,built inputs model_formats names texture_files ui view)
test-dist: all dist
	build/python/bin/pytest --quiet tests/dist
	UNPREFAB=build/portable/unprefab build/python/bin/pytest --quiet --numprocesses auto $(STATIC_TESTS)

web-packages:
	scripts/web-packages build/web-packages

lint: configure-tests web-packages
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
