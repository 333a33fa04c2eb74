# What the steps of .ci/run use to install their own tools. Each does nothing the second time.
# shellcheck shell=bash

CHECKOUT=$PWD
CI_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/tilewalk-ci
mkdir -p "$CI_CACHE"

# The oldest Rust that the crate supports, with the other targets that CI builds for.
# shellcheck disable=SC2034
CROSS_RUST=("rust=1.94.0" rust-std-{aarch64-unknown-linux-gnu,wasm32-unknown-unknown}"=1.94.0")

# packaging_build COMMAND...: a release build with no optimisation, because only the packaging is in question.
# These builds share their dependencies, but each source must build tilewalk afresh.
packaging_build() {
  local directory=$PWD/target/packaging
  rm -rf "$directory"/{.,*}/release/.fingerprint/tilewalk-*
  CARGO_TARGET_DIR=$directory CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off "$@"
}

# apt_install PACKAGE...
apt_install() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" >/dev/null
}

# conda_install NAME PACKAGE...: installs from conda-forge, and puts the programs on PATH.
conda_install() {
  local home=$CI_CACHE/conda-$1
  shift
  if [[ $(cat "$home.packages" 2>/dev/null) != "$*" ]]; then
    rm -rf "$home"
    micromamba create -q -y -p "$home" -c conda-forge "$@" >/dev/null
    echo "$*" >"$home.packages"
  fi
  PATH=$home/bin:$PATH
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
