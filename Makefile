# The everyday commands. CMake does the building.

JOBS ?= $(shell nproc)
BENCH_ARGS ?=

BUILD_PACKAGES = cmake ninja-build clang-22 lld-22 llvm-22-dev libcli11-dev libfmt-dev libgtest-dev libgmock-dev \
                 libpng-dev libxxhash-dev libzstd-dev zlib1g-dev python3
TEST_PACKAGES = parallel pkg-config g++ python3-numpy python3-pytest chromium libclc-22 clang-tools-22 libllvm15
SOURCES = $(shell git ls-files '*.cpp' '*.hpp' '*.c' 'Api/*.h' | grep -v /Generated/)
SANITIZE_ONLY_SOURCES = cmake/SanitizerDefaults.c tests/Inputs/Targets/Main.cpp
HIP_PACKAGES = libamdhip64-dev librocprim-dev librocrand-dev
HIP_TOOLS = build/hip-tools
PYTHON_TOOLS = build/python-tools
WHEEL_TOOLS = build/wheel-tools
MICROMAMBA := $(shell command -v micromamba)

.PHONY: all test hip-programs test-hip sanitize stress deb check-packages check-docs check-images demo clean
.PHONY: bench bench-all bench-hip bench-families bench-paths bench-embedding
.PHONY: lint lint-python lint-cpp lint-gcc format format-cpp format-python

all: build/build.ninja
	cmake --build build -j $(JOBS)

build/build.ninja:
	@cmake/install-packages $(BUILD_PACKAGES)
	cmake --preset release

test:
	@cmake/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) --no-print-directory all
	@if command -v dpkg-query >/dev/null; then $(MAKE) --no-print-directory hip-programs; \
	else echo "Skipping the HIP tests, which use Debian's HIP packages"; fi
	ctest --preset release -j $(JOBS)

hip-programs: all $(HIP_TOOLS)/lib/amdgcn
	@cmake/install-packages $(TEST_PACKAGES) $(HIP_PACKAGES)
	cmake --build build -j $(JOBS) --target hip-programs

# With the diffs of every launch, which `make test` leaves out.
test-hip: hip-programs
	WAVELIFT_THOROUGH=1 ctest --preset release -j $(JOBS) -R ^Hip

bench-hip: hip-programs
	cmake --build build -j $(JOBS) --target hip-benchmarks
	@benchmarks/hip.py $(BENCH_ARGS)

# conda-forge's are current. Debian's are from before gfx11, and pass all tests but one.
$(HIP_TOOLS)/lib/amdgcn:
ifdef MICROMAMBA
	@echo "Installing ROCm's device libraries from conda-forge into $(HIP_TOOLS)"
	micromamba create -q -y -p $(abspath $(HIP_TOOLS)) --no-deps -c conda-forge rocm-device-libs=6.4
else
	@cmake/install-packages $(BUILD_PACKAGES) rocm-device-libs
	tests/Hip/debian-device-libraries $@/bitcode
endif

# Every test but those of tests/Cli, which would take too long. The release build's command line makes the seeds.
sanitize: all
	@cmake/install-packages $(TEST_PACKAGES) libclang-rt-22-dev
	cmake --preset sanitize
	cmake --build --preset sanitize -j $(JOBS)
	ctest --preset sanitize -j $(JOBS)
	tests/Inputs/fuzz.py --quick --jobs $(JOBS)

stress: all
	@cmake/install-packages libclang-rt-22-dev
	build/tests/bin/CApiTests --gtest_also_run_disabled_tests --gtest_filter='*DISABLED_*'
	cmake --preset threads
	cmake --build build-threads -j $(JOBS) --target CApiTests
	TSAN_OPTIONS=halt_on_error=1 build-threads/tests/bin/CApiTests --gtest_brief=1 --gtest_filter='-*Forked*'

deb: all
	@cmake/install-packages dpkg-dev file
	cpack --config build/CPackConfig.cmake -B build

# Builds the library twice more, and installs and removes the .deb.
check-packages: all $(WHEEL_TOOLS)/bin/python
	@cmake/install-packages $(TEST_PACKAGES) dpkg-dev file git
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) tests/Packages/check.py $(CHECK_ARGS)

check-docs: all
	@cmake/install-packages $(TEST_PACKAGES) git
	tests/Docs/check.py $(CHECK_ARGS)

check-images: all
	@cmake/install-packages python3-numpy libosmesa6
	PYTHONPATH=build/python tests/Images/check.py

demo: build/build.ninja
	cmake --build build -j $(JOBS) --target wavelift-cli example-kernels
	@examples/demo.py --output build/demo.png

bench bench-all: build/build.ninja
	@cmake/install-packages $(TEST_PACKAGES) ocl-icd-libopencl1
	cmake --build build -j $(JOBS) --target wavelift-cli wavelift native-loops
	@benchmarks/run $(if $(filter bench-all,$@),all) $(BENCH_ARGS)

bench-families: build/build.ninja
	@cmake/install-packages python3-numpy
	cmake --build build -j $(JOBS) --target wavelift host-rates
	@PYTHONPATH=build/python:benchmarks /usr/bin/python3 -m families $(BENCH_ARGS)

bench-paths: build/build.ninja
	@cmake/install-packages python3-numpy clang-tools-22
	cmake --build build -j $(JOBS) --target wavelift-cli path-calls
	@PYTHONPATH=benchmarks /usr/bin/python3 -m studies.paths $(BENCH_ARGS)

bench-embedding: build/build.ninja
	@cmake/install-packages libbenchmark-dev
	cmake --build build -j $(JOBS) --target embedding-latency
	build/benchmarks/embedding/embedding-latency $(BENCH_ARGS)

lint: lint-python lint-cpp lint-gcc

lint-python: $(PYTHON_TOOLS)/bin/mypy
	$(PYTHON_TOOLS)/bin/ruff check
	$(PYTHON_TOOLS)/bin/ruff format --check
	$(PYTHON_TOOLS)/bin/mypy

lint-cpp: build/build.ninja
	@cmake/install-packages clang-format-22 clang-tidy-22 libbenchmark-dev
	cmake --build build -j $(JOBS) --target precompiled-headers
	@echo clang-format && clang-format-22 --dry-run --Werror $(SOURCES)
	cmake/check_sources.py tidy build --jobs $(JOBS)
	clang-tidy-22 -p build --quiet $(SANITIZE_ONLY_SOURCES)

# The library as its users configure it, with and without the JIT. `make` links the one without.
lint-gcc: build/build.ninja
	@cmake/install-packages g++
	CC=gcc CXX=g++ cmake -B build/gcc-interpreter -G Ninja --log-level=WARNING -DWAVELIFT_JIT=OFF
	CC=gcc CXX=g++ cmake -B build/gcc -G Ninja --log-level=WARNING -DWAVELIFT_TOOLS=OFF
	cmake/check_sources.py syntax build/gcc-interpreter build/gcc --jobs $(JOBS)

format: format-cpp format-python

format-cpp:
	@cmake/install-packages clang-format-22
	@clang-format-22 -i $(SOURCES)

format-python: $(PYTHON_TOOLS)/bin/mypy
	$(PYTHON_TOOLS)/bin/ruff format

# $(call from-conda-forge,variable that names the folder,packages)
define from-conda-forge
	@test -n "$(MICROMAMBA)" || { echo "error: this needs $(2). Put micromamba on PATH to get them from conda-forge," \
	    "or set $(1) to a Python environment that has them." >&2; exit 1; }
	micromamba create -q -y -p $(abspath $($(1))) -c conda-forge python=3.11 $(2)
endef

# Debian 12 has no ruff, and its mypy is too old.
$(PYTHON_TOOLS)/bin/mypy:
	$(call from-conda-forge,PYTHON_TOOLS,ruff=0.16 mypy=2.3 numpy pytest)

$(WHEEL_TOOLS)/bin/python:
	$(call from-conda-forge,WHEEL_TOOLS,pip scikit-build-core numpy)

clean:
	rm -rf build build-sanitize build-threads
