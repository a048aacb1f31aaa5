# shellcheck shell=bash
# What test-js and test-web share: the npm tools, the browsers and the command to compare with.
#   GRIDWIT             the command; by default target/debug/gridwit, which is built first
#   CHROMIUM, FIREFOX   the browsers; by default the first of each on PATH
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

command -v npm >/dev/null || fail "these tests need Node.js and npm"
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci

# Exports VARIABLE as the first of these programs. Debian has the first as a package.
#   find_browser VARIABLE PROGRAM...
find_browser() {
    local variable=$1 path
    shift
    path=${!variable:-$(command -v "$@" | head -n 1)} || true
    if [[ -z $path ]]; then
        try_to_install "$1" fonts-dejavu-core
        path=$(command -v "$1") || return 1
    fi
    command -v "$path" >/dev/null || fail "$variable names no program: $path"
    export "$variable=$(command -v "$path")"
}

build_command() {
    local target=${CARGO_TARGET_DIR:-target}
    # shellcheck disable=SC2154
    [[ -n ${GRIDWIT:-} ]] || cargo build "${tested[@]}" --bin gridwit --test command
    mkdir -p "$target/tmp"
    GRIDWIT=$(realpath "${GRIDWIT:-$target/debug/gridwit}")
    export GRIDWIT GRIDWIT_CACHE=${GRIDWIT_CACHE:-$(realpath "$target/tmp")/tables}
}

node_test() {
    node --test --test-concurrency=1 --test-reporter=spec "$@"
}
