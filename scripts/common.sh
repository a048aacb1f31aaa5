# shellcheck shell=bash
# What the parts of scripts/test share. It moves to the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Cargo merges the features of the packages chosen, so another choice compiles the library again.
# shellcheck disable=SC2034
tested=(--locked --workspace --exclude gridwit-py)

fail() {
    echo "error: $1" >&2
    exit 1
}

# Says that something did not run. scripts/test repeats these lines at its end.
not_run() {
    echo "NOT RUN: $1" | tee -a "${GRIDWIT_NOT_RUN:-/dev/null}" >&2
}

# Installs Debian's packages, where that needs no password.
try_to_install() {
    if [[ $EUID == 0 ]] && command -v apt-get >/dev/null; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
    fi
}

# Puts pinned programs of conda-forge first on PATH, in target/NAME. Without micromamba, PATH stays.
#   use_conda NAME PACKAGE=VERSION...
use_conda() {
    local home=$PWD/target/$1
    shift
    if [[ $(cat "$home/packages" 2>/dev/null) != "$*" ]] && command -v micromamba >/dev/null; then
        rm -rf "$home"
        micromamba create --quiet --yes --channel conda-forge --prefix "$home" "$@" >&2
        echo "$*" >"$home/packages"
    fi
    PATH=$home/bin:$PATH
}

# For tests whose tools are missing. Continuous integration must have every tool.
lacks_tools() {
    [[ -z ${CI:-} ]] || fail "cannot run $1"
    not_run "$1"
}

# Runs a `cargo test` command, and fails if its filters left no test to run.
some_tests() {
    local log
    log=$(mktemp)
    "$@" | tee "$log"
    grep -q '^test result: .* [1-9][0-9]* passed' "$log" || fail "no test ran: $*"
    rm "$log"
}
