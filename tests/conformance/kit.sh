#!/usr/bin/env bash
# Compares Terrazzo with what Tiled made of the maps of a conformance kit. Run it from the project's root after `./run test`.
# Usage: tests/conformance/kit.sh KIT
set -euo pipefail
kit=$(realpath "$1")
source tools/dependencies.sh
install_packages conformance

"$kit/conform.py" pictures build/release/bin/terrazzo --known tests/conformance/known-pictures.tsv
TERRAZZO_TEST_MAPS=$kit/maps/features \
    ctest --test-dir build/release --parallel 2 --output-on-failure --no-tests=error -R DrawsADirectoryOfMaps
tests/conformance/data.sh "$kit"
