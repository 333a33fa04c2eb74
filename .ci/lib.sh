# What the steps of .ci/run use to install their own tools. Each does nothing the second time.
# shellcheck shell=bash

CHECKOUT=$PWD
CI_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/tilewalk-ci
mkdir -p "$CI_CACHE"

# The oldest Rust that the crate supports, with the other targets that CI builds for.
# shellcheck disable=SC2034
CROSS_RUST=("rust=1.94.0" rust-std-{aarch64-unknown-linux-gnu,wasm32-unknown-unknown}"=1.94.0")

# one_at_a_time COMMAND...: steps run side by side, and two may want to install at once.
one_at_a_time() (
  exec 9>"$CI_CACHE/lock"
  flock 9
  "$@" 9>&-
)

# apt_install PACKAGE...
apt_install() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  one_at_a_time "${as_root[@]}" apt-get update -qq
  one_at_a_time "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" >/dev/null
}

# conda_install NAME PACKAGE...: installs from conda-forge, and puts the programs on PATH.
conda_install() {
  one_at_a_time conda_create "$CI_CACHE/conda-$1" "${@:2}"
  PATH=$CI_CACHE/conda-$1/bin:$PATH
}

conda_create() {
  [[ $(cat "$1.packages" 2>/dev/null) != "${*:2}" ]] || return 0
  rm -rf "$1"
  micromamba create -q -y -p "$1" -c conda-forge "${@:2}" >/dev/null
  echo "${*:2}" >"$1.packages"
}

# python_env NAME PACKAGE...: makes a virtual environment, and puts it on PATH.
python_env() {
  local home=$CI_CACHE/python-$1
  shift
  if [[ $(cat "$home.packages" 2>/dev/null) != "$*" ]]; then
    python3 -m venv --clear "$home"
    "$home/bin/pip" install -q --disable-pip-version-check "$@"
    echo "$*" >"$home.packages"
  fi
  PATH=$home/bin:$PATH
}

# with_wasm_rust COMMAND...: runs it with a Rust that has the WebAssembly target, from any directory.
with_wasm_rust() (
  conda_install rust-cross "${CROSS_RUST[@]}"
  CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$CHECKOUT/target}/cross CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=gcc "$@"
)
