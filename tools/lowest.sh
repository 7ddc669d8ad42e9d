#!/bin/sh
# Tests Parlour on the oldest versions that pyproject.toml allows. Arguments go to pytest.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
cd "$root"
. tools/environment.sh
rm -rf .venv-lowest
install_into .venv-lowest --resolution lowest-direct --only-binary :all: --editable . \
  --requirements pyproject.toml --all-extras
# The tools that run the tests are not under test, so they keep their usual versions.
grep -E '^(httpx|hypothesis|openpyxl|pillow|playwright|pytest(-timeout|-xdist)?)==' constraints.txt |
  install_into .venv-lowest --requirements -

# Between them, these make real use of every dependency.
[ $# -gt 0 ] || set -- --numprocesses 2 --dist worksteal \
  tests/cli tests/server/test_games.py tests/server/test_advice.py \
  tests/rooms/test_live.py tests/network/test_jobs.py tests/assignment/test_class_set.py \
  tests/storage/test_stores.py tests/storage/test_schema.py tests/fields/test_gym.py \
  tests/hosting/test_guards.py tests/hosting/test_serve.py tests/hosting/test_lan.py \
  "tests/kernels/test_kernels.py::test_numba_gives_the_same_answers[solver]"
exec .venv-lowest/bin/python -m pytest --quiet --release "$@"
