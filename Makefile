# The everyday commands. CMake does the building.

JOBS ?= $(shell nproc)
BENCH_ARGS ?=

BUILD_PACKAGES = cmake ninja-build clang-22 lld-22 llvm-22-dev libcli11-dev libfmt-dev libgtest-dev libgmock-dev \
                 libpng-dev libxxhash-dev libzstd-dev zlib1g-dev python3
TEST_PACKAGES = parallel pkg-config g++ python3-numpy python3-pytest chromium libclc-22 clang-tools-22 libllvm15
SOURCES = $(shell git ls-files '*.cpp' '*.hpp' '*.c' 'Api/*.h' | grep -v /Generated/)
HIP_PACKAGES = libamdhip64-dev librocprim-dev librocrand-dev
HIP_TOOLS = build/hip-tools
PYTHON_TOOLS = build/python-tools
WHEEL_TOOLS = build/wheel-tools

.PHONY: hip-programs test-hip bench-hip bench-families
.PHONY: all deb check-packages check-images test sanitize stress demo bench bench-all bench-embedding lint format clean

all: build/build.ninja
	cmake --build build -j $(JOBS)

build/build.ninja:
	@cmake/install-packages $(BUILD_PACKAGES)
	cmake --preset release

test:
	@cmake/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) --no-print-directory all
	@if command -v micromamba >/dev/null; then $(MAKE) --no-print-directory hip-programs; \
	else echo "Skipping the HIP tests, whose device libraries come from conda-forge: put micromamba on PATH"; fi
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

# Debian's device libraries do not know gfx11 or gfx12.
$(HIP_TOOLS)/lib/amdgcn:
	@echo "Installing ROCm's device libraries from conda-forge into $(HIP_TOOLS)"
	micromamba create -q -y -p $(abspath $(HIP_TOOLS)) --no-deps -c conda-forge rocm-device-libs=6.4

# Every test but those of tests/Cli, which would take too long. The release build's command line makes the seeds.
sanitize: all
	@cmake/install-packages $(TEST_PACKAGES) libclang-rt-22-dev
	cmake --preset sanitize
	cmake --build --preset sanitize -j $(JOBS)
	ctest --preset sanitize -j $(JOBS)
	tests/Inputs/fuzz.py --quick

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

bench-embedding: build/build.ninja
	@cmake/install-packages libbenchmark-dev
	cmake --build build -j $(JOBS) --target embedding-latency
	build/benchmarks/embedding/embedding-latency $(BENCH_ARGS)

lint: build/build.ninja $(PYTHON_TOOLS)/bin/mypy
	@cmake/install-packages clang-format-22 clang-tidy-22 libbenchmark-dev
	cmake --build build -j $(JOBS) --target precompiled-headers
	$(PYTHON_TOOLS)/bin/ruff check
	$(PYTHON_TOOLS)/bin/ruff format --check
	$(PYTHON_TOOLS)/bin/mypy
	@echo clang-format && clang-format-22 --dry-run --Werror $(SOURCES)
	@echo clang-tidy && printf '%s\n' $(filter %.cpp %.c,$(SOURCES)) | xargs -P $(JOBS) -n 1 clang-tidy-22 -p build --quiet

format: $(PYTHON_TOOLS)/bin/mypy
	@cmake/install-packages clang-format-22
	$(PYTHON_TOOLS)/bin/ruff format
	@clang-format-22 -i $(SOURCES)

# $(call from-conda-forge,folder,packages)
define from-conda-forge
	@command -v micromamba >/dev/null || { echo "$(2) come from conda-forge: put micromamba on PATH"; exit 1; }
	micromamba create -q -y -p $(abspath $(1)) -c conda-forge python=3.11 $(2)
endef

$(PYTHON_TOOLS)/bin/mypy:
	$(call from-conda-forge,$(PYTHON_TOOLS),ruff=0.16 mypy=2.3 numpy pytest)

$(WHEEL_TOOLS)/bin/python:
	$(call from-conda-forge,$(WHEEL_TOOLS),pip scikit-build-core numpy)

clean:
	rm -rf build build-sanitize build-threads
