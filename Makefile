# A thin front to CMake. Each target installs what it needs and lacks, and says so.
# `make help` lists the targets, from the comments that start with ##.

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
# It gets the packages of scripts/requirements/. The default is made on demand.
PYTHON ?= .venv/bin/python
# linux-aarch64 or windows-x64, to cross-compile a package. One in the environment is not ours.
PLATFORM =
# The folders of headers that the bridge is compiled against.
TENSORRT_HEADERS ?=
# The steps of scripts/fresh_root.sh.
FRESH ?= demo test
# Arguments for the targets' scripts; "--help" shows the choices.
AGREEMENT ?=
BENCH ?=
FUZZ ?=
ZOO ?=

export PYTHON
export TENON = $(abspath $(BUILD))/bin/tenon

need = scripts/need.sh
pytest = $(PYTHON) -m pytest -q

# $(call cmake_build,FOLDER,FLAGS[,BUILD_FLAGS])
define cmake_build
	@cmake -S . -B $(1) -G Ninja --log-level=WARNING $(2) $(CMAKE_FLAGS)
	@cmake --build $(1) --parallel $(JOBS) $(3)
endef

.NOTPARALLEL:
.PHONY: all demo install clean help \
        test test-build tsan test-neon lint abi-check package-check \
        test-all test-wheel test-ray test-bridge test-server test-arm test-windows test-csharp \
        test-fresh fuzz coverage limits zoo \
        bench bench-server bench-precision agreement \
        package package-csharp wheel bundle docs abi-baseline compat-fixtures

## Building

all: ## build/bin/tenon and the libraries
	@$(need) build
	$(call cmake_build,$(BUILD))

demo: all ## classify a photo with a trained model
	@$(need) demo
	@$(PYTHON) scripts/demo.py $(BUILD)/demo

install: all ## install under PREFIX
	cmake --install $(BUILD) --prefix $(PREFIX)

variants = asan tsan fuzz wheel coverage neon bridge linux-aarch64 windows-x64
clean: ## remove the builds
	rm -rf $(BUILD) $(addprefix $(BUILD)-,$(variants))

help: ## this list
	@awk -F ':.*## ' '/^## / { print "\n" substr($$0, 4) } \
		/^[a-z-]+:.*## / { printf "  %-17s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

## The checks of CI

sanitized = -DTENON_TESTS=ON -DTENON_SANITIZE=address,undefined
test: test-build ## every test, in a release build and under AddressSanitizer and UBSan
	@$(need) test
	$(call cmake_build,$(BUILD)-asan,$(sanitized))
	@$(PYTHON) scripts/run_tests.py --jobs $(JOBS) $(BUILD) $(BUILD)-asan

test-build: ## the release build with its unit tests, which are not run
	@$(need) build unit
	$(call cmake_build,$(BUILD),-DTENON_TESTS=ON)

# `setarch -R` turns off address randomisation, which ThreadSanitizer cannot follow on recent kernels.
threaded = streams_test monitor_test profiler_test cpu_device_test
tsan: ## the tests of threads, streams and the server, under ThreadSanitizer
	@$(need) build unit test
	$(call cmake_build,$(BUILD)-tsan,-DTENON_TESTS=ON -DTENON_SANITIZE=thread,\
		--target $(threaded) tenon_cli tenon_load tenon_stand_in)
	@for test in $(threaded); do setarch -R $(BUILD)-tsan/tests/$$test || exit; done
	@TENON=$(BUILD)-tsan/bin/tenon setarch -R $(pytest) -n $(JOBS) \
		tests/python/test_serve_*.py -k 'not bad_options and not keeps_its_recipe'

test-neon: ## the CPU's tests, cross-compiled for AArch64 and run under qemu-user
	@$(need) build neon
	@scripts/neon.sh $(BUILD)-neon $(JOBS)

lint: test-build ## format, static analysis and the include rules
	@$(need) test lint
	@scripts/lint.sh $(BUILD) $(JOBS)

abi-check: all ## the ABI against its baseline
	@$(need) abi
	@scripts/abi.sh check $(BUILD)

package-check: package ## the packages, from a throwaway project
	@$(need) test
	@$(pytest) tests/package

## Bindings and platforms

test-all: ## `make test`, `make test-neon` and the rest of this group
test-all: test test-neon test-wheel test-ray test-bridge test-server test-arm test-windows test-csharp

slow_python = bindings/python/tests/slow
test-wheel: wheel ## pip's installs from the wheel and from git, in clean environments
	@$(need) test
	@$(pytest) $(slow_python)/test_wheel.py

test-ray: all ## tenon.ray, on a cluster of two nodes on this machine
	@$(need) test ray
	@$(slow_python)/on_loopback.sh $(pytest) -rs --disable-warnings $(slow_python)/test_ray.py

test-bridge: ## the TensorRT bridge, against TENSORRT_HEADERS
	@$(need) bridge
	@scripts/bridge.sh $(BUILD)-bridge $(TENSORRT_HEADERS)

test-server: all ## the server's page in Chromium, and a sweep by NVIDIA's perf_analyzer
	@$(need) test browser
	@analyzer=$$(scripts/perf_analyzer.sh $(BUILD)/perf_analyzer) && \
		PERF_ANALYZER=$$analyzer $(pytest) -rs tests/server

# $(call cross_test,PLATFORM)
define cross_test
	@$(need) $(1) $@ test
	@scripts/cross_test.sh $(1) $(BUILD)-$(1) $(JOBS) $(CMAKE_FLAGS)
endef

test-arm: ## the AArch64 package, with all of its unit tests, under qemu-user
	$(call cross_test,linux-aarch64)

test-windows: ## the same for the Windows package, under Wine
	$(call cross_test,windows-x64)

test-csharp: ## the C# packages, from a throwaway project: on .NET, on Mono and under Wine
	@$(MAKE) --no-print-directory package-csharp PLATFORM=windows-x64
	@$(need) test package test-windows mono dotnet-windows
	@scripts/wine.sh $(BUILD)-windows-x64/wine $(pytest) tests/csharp

## Longer searches for faults

test-fresh: ## the steps of FRESH, in a new Debian root
	@$(need) fresh
	@scripts/fresh_root.sh $(BUILD)-fresh $(FRESH)

fuzz: test-build ## each parser under libFuzzer; takes FUZZ
	@$(need) test fuzz
	$(call cmake_build,$(BUILD)-fuzz,-DCMAKE_C_COMPILER=clang-14 -DTENON_FUZZ=ON $(sanitized),\
		--target fuzzers)
	@PYTHONPATH=tests/python:scripts $(PYTHON) tests/fuzz/run.py $(BUILD)-fuzz $(FUZZ)

coverage: ## the lines of src/ that the tests run
	@$(need) build unit test coverage
	$(call cmake_build,$(BUILD)-coverage,-DTENON_TESTS=ON -DCMAKE_BUILD_TYPE=Coverage \
		"-DCMAKE_C_FLAGS=-O1 --coverage -Wno-maybe-uninitialized")
	@$(PYTHON) scripts/line_coverage.py --jobs $(JOBS) $(BUILD)-coverage

limits: all ## how quickly each limit is refused, and how costs grow below it
	@$(need) test limits
	@$(PYTHON) bench/limits.py

zoo: all ## real exports against ONNX Runtime; takes ZOO
	@$(need) zoo
	@$(PYTHON) bench/zoo.py --models $(BUILD)/zoo $(ZOO)

## Benchmarks

bench: all ## Tenon beside its peers; takes BENCH
	@$(need) bench
	@$(PYTHON) bench/run.py --models $(BUILD)/models $(BENCH)

bench-server: all ## the server under load; takes BENCH
	@$(need) bench serving
	@$(PYTHON) bench/serving.py --models $(BUILD)/models $(BENCH)

bench-precision: all ## the speed of INT8 and BF16; takes BENCH
	@$(need) bench
	@$(PYTHON) bench/precision_speed.py --models $(BUILD)/models $(BENCH)

agreement: all ## reduced precision against FP32, on trained models; takes AGREEMENT
	@$(need) agreement
	@$(PYTHON) scripts/trained.py $(BUILD)/trained
	@$(PYTHON) bench/precision.py $(BUILD)/trained $(AGREEMENT)

## Releasing

package: ## a tarball and a .deb in build/packages/, or PLATFORM's archive in build-PLATFORM/
ifdef PLATFORM
package:
	@$(need) $(PLATFORM)
	@scripts/cross_build.sh $(PLATFORM) $(BUILD)-$(PLATFORM) $(JOBS) package $(CMAKE_FLAGS)
else
package: all
	@$(need) package
	@rm -rf $(BUILD)/packages
	@cmake --build $(BUILD) --target package
endif

package-csharp: all $(if $(PLATFORM),package) ## NuGet packages in build/nuget/, with PLATFORM's too
	@$(if $(DOTNET),,$(need) dotnet)
	@bindings/csharp/pack.sh $(BUILD) $(if $(PLATFORM),$(BUILD)-$(PLATFORM)/packages/*.zip)

# The wheel needs only the C library, so its tag names this machine's.
glibc = $(subst .,_,$(lastword $(shell getconf GNU_LIBC_VERSION)))
wheel_settings = build-dir=$(BUILD)-wheel cmake.define.TENON_WHEEL_PORTABLE=ON \
                 wheel.tags=py3-none-manylinux_$(glibc)_$(shell uname -m)
wheel: ## the Python package, in build/wheel/
	@$(need) build wheel
	@rm -rf $(BUILD)/wheel
	@$(PYTHON) -m pip wheel --no-deps --wheel-dir $(BUILD)/wheel . \
		$(addprefix --config-settings=,$(wheel_settings))

bundle: test-build ## build/bundle/, which runs on another Linux machine
	@$(need) bundle
	@scripts/bundle.sh $(BUILD)

docs: all ## rewrite the generated tables of docs/operators.md
	@$(need) test
	@$(PYTHON) scripts/operator_table.py $(TENON)

abi-baseline: all ## add what is new in the ABI to its baseline
	@$(need) abi
	@scripts/abi.sh baseline $(BUILD)

compat-fixtures: test-build ## store this release's plans, caches and headers, to test later ones on
	@$(need) test
	@PYTHONPATH=tests/python $(PYTHON) tests/compat/make_fixtures.py
