# Builds the engine as OpenBench does:  make EXE=name [EVALFILE=/path/to/network] [FEATURES=tune]
# The binary appears in this folder, with the network embedded.

EXE ?= rokade
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe,)

ifdef EVALFILE
IS_ABSOLUTE := $(filter /%,$(EVALFILE))$(findstring :,$(EVALFILE))
export ROKADE_NETWORK := $(if $(IS_ABSOLUTE),,$(CURDIR)/)$(EVALFILE)
NETWORK_FEATURE := custom-network
endif

.PHONY: engine
engine:
	cargo build --release --locked --manifest-path ../Cargo.toml --target-dir ../target \
		--features "$(FEATURES) $(NETWORK_FEATURE)"
	cp "../target/release/rokade$(SUFFIX)" "$(EXE:%.exe=%)$(SUFFIX)"
