# Builds the engine as OpenBench does:  make EXE=name [EVALFILE=/path/to/network] [FEATURES=tune]
# The binary appears in this folder, with the network embedded.

EXE ?= rokade
HOST := $(shell rustc --print host-tuple)
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe,)

ifdef EVALFILE
IS_ABSOLUTE := $(filter /%,$(EVALFILE))$(findstring :,$(EVALFILE))
export ROKADE_NETWORK := $(if $(IS_ABSOLUTE),,$(CURDIR)/)$(EVALFILE)
NETWORK_FEATURE := custom-network
endif

.PHONY: engine
engine:
	TARGET=$(HOST) sh ../.ci/build --features "$(FEATURES) $(NETWORK_FEATURE)"
	cp "../target/$(HOST)/release/rokade$(SUFFIX)" "$(EXE:%.exe=%)$(SUFFIX)"
