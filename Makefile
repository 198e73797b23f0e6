# Each target installs the Debian packages that it lacks.
.PHONY: demo test test-ports build lint bench docs clean

demo: build
	build/judder render build/demos/crypt.toml -o build/crypt.gif
	@echo "The picture is $(CURDIR)/build/crypt.gif"

build:
	@tools/install-packages build
	cmake --preset default
	cmake --build build --parallel $$(nproc) --target judder_shared judder_cli judder_demos

test: demo
	@tools/install-packages test
	cmake --build build --parallel $$(nproc)
	ctest --test-dir build --output-on-failure --parallel $$(nproc)

# The same tests built by GCC, and the library's own for AArch64 under qemu.
test-ports:
	@tools/install-packages build test ports
	for preset in gcc arm; do \
	    cmake --preset $$preset && cmake --build build-$$preset --parallel $$(nproc) && \
	    ctest --test-dir build-$$preset --output-on-failure --parallel $$(nproc) || exit 1; \
	done

lint: build
	@tools/install-packages lint
	cmake --build build --parallel $$(nproc)
	tools/lint

# PEERS is a list of PSEmu Pro GPU plug-ins. docs/performance.md has the rest.
bench: build
	@tools/install-packages bench
	cmake --build build --parallel $$(nproc) --target judder_bench
	python3 tools/bench.py $(addprefix --peer ,$(PEERS)) $(addprefix --avx2-peer ,$(AVX2_PEERS))

docs: build
	build/judder settings > docs/settings.md
	python3 tools/doc_pictures.py

clean:
	rm -rf build build-*
