# A thin front to CMake. Each target installs what it needs and lacks, and says so.
#
#   make            build/bin/tenon and the libraries
#   make demo       classify a photo with a trained model
#   make test       every test, in a release build and under AddressSanitizer and UBSan
#   make test-all   those, and the slow tests of each binding and platform
#   make test-neon  the CPU's tests, cross-compiled for AArch64 and run under qemu-user
#   make test-arm   the AArch64 package, with all of its unit tests, under qemu-user
#   make test-windows  the same for the Windows package, under Wine
#   make test-fresh  `make demo` and `make test` in a new Debian root; FRESH names other steps
#   make test-bridge  the TensorRT bridge, against the headers in TENSORRT_HEADERS
#   make test-ray   tenon.ray, on a cluster of two nodes on this machine
#   make test-wheel  pip's installs from the wheel and from git, in clean environments
#   make test-server  the server's page in Chromium, and a sweep by NVIDIA's perf_analyzer
#   make test-csharp  the C# packages, from a throwaway project: on .NET, on Mono and under Wine
#   make tsan       the tests of threads, streams and the server, under ThreadSanitizer
#   make lint       format, static analysis and the include rules
#   make docs       the generated tables of docs/operators.md
#   make fuzz       each parser under libFuzzer; FUZZ="--help" shows the choices
#   make coverage   the lines of src/ that the tests run
#   make limits     how quickly each limit is refused, and how costs grow below it
#   make bench      Tenon beside its peers; BENCH="--help" shows the choices
#   make bench-server  the server under load; BENCH="--help" shows the choices
#   make bench-precision  the speed of INT8 and BF16; BENCH="--help" shows the choices
#   make agreement  reduced precision against FP32; AGREEMENT="--help" shows the choices
#   make zoo        real exports against ONNX Runtime; ZOO="--help" shows the choices
#   make bundle     build/bundle/, which runs on another Linux machine
#   make wheel      the Python package, in build/wheel/
#   make install    under PREFIX
#   make package    a tarball and a .deb in build/packages/; `make package-check` tries them
#                   PLATFORM=linux-aarch64 or windows-x64 makes that one's, in build-PLATFORM/
#   make package-csharp  the NuGet packages in build/nuget/; PLATFORM=windows-x64 adds that one's
#   make abi-check  the ABI against its baseline; `make abi-baseline` rewrites that for a release
#   make compat-fixtures  stores a release's plans, caches and headers for later ones to be tested on

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
BENCH ?=
AGREEMENT ?=
ZOO ?=
FUZZ ?=
FRESH ?= demo test
PLATFORM =
TENSORRT_HEADERS ?=
# Python with the packages of scripts/requirements/. The default is made on demand.
PYTHON ?= .venv/bin/python

need = scripts/need.sh
slow_python = bindings/python/tests/slow
sanitizers = address,undefined
threaded = streams_test monitor_test profiler_test cpu_device_test
export PYTHON
export TENON = $(abspath $(BUILD))/bin/tenon

# $(call cmake_build,FOLDER,FLAGS[,BUILD_FLAGS])
define cmake_build
	@cmake -S . -B $(1) -G Ninja --log-level=WARNING $(2) $(CMAKE_FLAGS)
	@cmake --build $(1) --parallel $(JOBS) $(3)
endef

.PHONY: all demo test test-all test-build test-neon tsan lint docs fuzz bench zoo bundle install package \
        package-check abi-check abi-baseline clean
.NOTPARALLEL:

all:
	@$(need) build
	$(call cmake_build,$(BUILD))

demo: all
	@$(need) demo
	@$(PYTHON) scripts/demo.py $(BUILD)/demo

test-build:
	@$(need) build unit
	$(call cmake_build,$(BUILD),-DTENON_TESTS=ON)

test: test-build
	@$(need) test
	$(call cmake_build,$(BUILD)-asan,-DTENON_TESTS=ON -DTENON_SANITIZE=$(sanitizers))
	@$(PYTHON) scripts/run_tests.py --jobs $(JOBS) $(BUILD) $(BUILD)-asan

test-all: test test-neon

.PHONY: wheel test-wheel test-ray
test-all: test-wheel test-ray
test-wheel: wheel
	@$(need) test
	@$(PYTHON) -m pytest -q $(slow_python)/test_wheel.py

test-ray: all
	@$(need) test ray
	@$(slow_python)/on_loopback.sh $(PYTHON) -m pytest -q -rs --disable-warnings \
		$(slow_python)/test_ray.py

.PHONY: test-bridge
test-all: test-bridge
test-bridge:
	@$(need) bridge
	@scripts/bridge.sh $(BUILD)-bridge $(TENSORRT_HEADERS)

.PHONY: test-server bench-server
test-all: test-server
test-server: all
	@$(need) test browser
	@analyzer=$$(scripts/perf_analyzer.sh $(BUILD)/perf_analyzer) && \
		PERF_ANALYZER=$$analyzer $(PYTHON) -m pytest -q -rs tests/server

bench-server: all
	@$(need) bench serving
	@$(PYTHON) bench/serving.py --models $(BUILD)/models $(BENCH)

.PHONY: test-arm test-windows
test-all: test-arm test-windows
test-arm: PLATFORM = linux-aarch64
test-windows: PLATFORM = windows-x64
test-arm test-windows:
	@$(need) $(PLATFORM) $@ test
	@scripts/cross_test.sh $(PLATFORM) $(BUILD)-$(PLATFORM) $(JOBS) $(CMAKE_FLAGS)

.PHONY: package-csharp test-csharp
package-csharp: all $(if $(PLATFORM),package)
	@$(if $(DOTNET),,$(need) dotnet)
	@bindings/csharp/pack.sh $(BUILD) $(if $(PLATFORM),$(BUILD)-$(PLATFORM)/packages/*.zip)

test-all: test-csharp
test-csharp:
	@$(MAKE) --no-print-directory package-csharp PLATFORM=windows-x64
	@$(need) test package test-windows mono dotnet-windows
	@scripts/wine.sh $(BUILD)-windows-x64/wine $(PYTHON) -m pytest -q tests/csharp

.PHONY: test-fresh
test-fresh:
	@$(need) fresh
	@scripts/fresh_root.sh $(BUILD)-fresh $(FRESH)

test-neon:
	@$(need) build neon
	@scripts/neon.sh $(BUILD)-neon $(JOBS)

# ThreadSanitizer cannot follow the address randomisation of recent kernels.
tsan:
	@$(need) build unit test
	$(call cmake_build,$(BUILD)-tsan,-DTENON_TESTS=ON -DTENON_SANITIZE=thread,\
		--target $(threaded) tenon_cli tenon_load tenon_stand_in)
	@for test in $(threaded); do setarch -R $(BUILD)-tsan/tests/$$test || exit; done
	@TENON=$(BUILD)-tsan/bin/tenon setarch -R $(PYTHON) -m pytest -q -n $(JOBS) \
		tests/python/test_serve_*.py -k 'not bad_options and not keeps_its_recipe'

lint: test-build
	@$(need) test lint
	@scripts/lint.sh $(BUILD) $(JOBS)

docs: all
	@$(need) test
	@$(PYTHON) scripts/operator_table.py $(TENON)

fuzz: test-build
	@$(need) test fuzz
	@cmake -S . -B $(BUILD)-fuzz -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang-14 \
		-DTENON_TESTS=ON -DTENON_FUZZ=ON "-DTENON_SANITIZE=address,undefined" $(CMAKE_FLAGS)
	@cmake --build $(BUILD)-fuzz --parallel $(JOBS) --target fuzzers
	@PYTHONPATH=tests/python:scripts $(PYTHON) tests/fuzz/run.py $(BUILD)-fuzz $(FUZZ)

.PHONY: coverage limits compat-fixtures
coverage:
	@$(need) build unit test coverage
	$(call cmake_build,$(BUILD)-coverage,-DTENON_TESTS=ON -DCMAKE_BUILD_TYPE=Coverage \
		"-DCMAKE_C_FLAGS=-O1 --coverage -Wno-maybe-uninitialized")
	@$(PYTHON) scripts/line_coverage.py --jobs $(JOBS) $(BUILD)-coverage

limits: all
	@$(need) test limits
	@$(PYTHON) bench/limits.py

compat-fixtures: test-build
	@$(need) test
	@PYTHONPATH=tests/python $(PYTHON) tests/compat/make_fixtures.py

bench: all
	@$(need) bench
	@$(PYTHON) bench/run.py --models $(BUILD)/models $(BENCH)

.PHONY: agreement
agreement: all
	@$(need) agreement
	@$(PYTHON) scripts/trained.py $(BUILD)/trained
	@$(PYTHON) bench/precision.py $(BUILD)/trained $(AGREEMENT)

.PHONY: bench-precision
bench-precision: all
	@$(need) bench
	@$(PYTHON) bench/precision_speed.py --models $(BUILD)/models $(BENCH)

zoo: all
	@$(need) zoo
	@$(PYTHON) bench/zoo.py --models $(BUILD)/zoo $(ZOO)

bundle: test-build
	@$(need) bundle
	@scripts/bundle.sh $(BUILD)

# The wheel needs only the C library, so its tag names this machine's.
glibc = $(subst .,_,$(lastword $(shell getconf GNU_LIBC_VERSION)))
wheel_settings = build-dir=$(BUILD)-wheel cmake.define.TENON_WHEEL_PORTABLE=ON \
                 wheel.tags=py3-none-manylinux_$(glibc)_$(shell uname -m)
wheel:
	@$(need) build wheel
	@rm -rf $(BUILD)/wheel
	@$(PYTHON) -m pip wheel --no-deps --wheel-dir $(BUILD)/wheel . \
		$(addprefix --config-settings=,$(wheel_settings))

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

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

package-check: package
	@$(need) test
	@$(PYTHON) -m pytest -q tests/package

abi-check abi-baseline: all
	@$(need) abi
	@scripts/abi.sh $(@:abi-%=%) $(BUILD)

clean:
	rm -rf $(BUILD) $(BUILD)-asan $(BUILD)-tsan $(BUILD)-fuzz $(BUILD)-wheel $(BUILD)-coverage \
		$(BUILD)-neon $(BUILD)-linux-aarch64 $(BUILD)-windows-x64
