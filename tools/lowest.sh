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
grep -E '^(httpx|hypothesis|pillow|playwright|pytest(-timeout|-xdist)?)==' constraints.txt |
  install_into .venv-lowest --requirements -

# Between them, these make real use of every dependency.
[ $# -gt 0 ] || set -- --numprocesses 2 \
  tests/*/test_commands.py tests/test_help.py \
  tests/core/app/test_games.py tests/core/app/test_advice.py \
  tests/classroom/test_live.py tests/fields/test_gym.py \
  tests/network/test_jobs.py tests/network/assignment/test_class_set.py \
  tests/hosts/server/storage/test_stores.py tests/hosts/server/storage/test_schema.py \
  tests/hosts/server/test_guards.py tests/hosts/server/test_serve.py tests/hosts/server/test_lan.py \
  "tests/core/test_kernels.py::test_numba_gives_the_same_answers[solver]"
exec .venv-lowest/bin/python -m pytest --quiet --release "$@"
