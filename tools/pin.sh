#!/bin/sh
# Brings constraints.txt up to date with pyproject.toml. Add --upgrade for the newest versions.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
cd "$root"
. tools/environment.sh
python=$(find_python)
"$(find_uv)" pip compile pyproject.toml --quiet --universal --python-version 3.11 \
  --all-extras --group dev --group benchmarks --no-annotate \
  --custom-compile-command tools/pin.sh --output-file constraints.txt "$@"
