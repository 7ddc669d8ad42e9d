# Sourced by ./run and ./test. Makes .venv with uv, and installs uv into .uv if it is missing.

find_python() {
  for candidate in python3 python3.11 python3.12 python3.13 python3.14 python; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$candidate" -c 'import sys; print(sys.executable)'
      return
    fi
  done
  echo "Parlour needs Python 3.11 or newer: https://www.python.org/downloads/" >&2
  return 1
}

# The system's build of the same Python, if it has one. That is optimised, and pyenv's is not.
fastest_build() {
  system=$("$python" -c 'import sys; print("/usr/bin/python%d.%d" % sys.version_info[:2])')
  "$system" -c 'import ctypes, sqlite3, ssl' 2>/dev/null && echo "$system" || echo "$python"
}

find_uv() {
  if uv --version >/dev/null 2>&1; then
    echo uv
    return
  fi
  if [ ! -x "$root/.uv/bin/uv" ]; then
    # Some systems ship Python without venv, others without pip: either will do.
    "$python" -m pip install --quiet --upgrade --target "$root/.uv" uv==0.13.15 >&2 2>/dev/null ||
      { "$python" -m venv "$root/.uv" && "$root/.uv/bin/pip" install --quiet uv==0.13.15; } >&2 || {
      echo "Could not install uv. Check the network; on Debian or Ubuntu, also run:" >&2
      echo "  sudo apt-get install python3-venv" >&2
      return 1
    }
  fi
  echo "$root/.uv/bin/uv"
}

# sync_environment run|test: does nothing until pyproject.toml or constraints.txt changes.
sync_environment() {
  stamp="$root/.venv/$1.stamp"
  wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
  [ -x "$root/.venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
  echo "Setting up Parlour in .venv (only this once)..." >&2
  case $1 in
    test) set -- --requirements pyproject.toml --all-extras --group dev ;;
    *) set -- ;;
  esac
  install_into .venv --compile-bytecode --constraints constraints.txt --editable . "$@" &&
    echo "$wanted" >"$stamp"
}

# install_into FOLDER [uv pip install options]: makes the environment if it is missing.
install_into() (
  cd "$root" && python=$(find_python) && uv=$(find_uv) || exit
  folder=$1
  shift
  [ -x "$folder/bin/python" ] ||
    "$uv" venv --quiet --clear --python "$(fastest_build)" "$folder" || exit
  "$uv" pip install --quiet --python "$folder" --build-constraints constraints.txt "$@" >&2
)
