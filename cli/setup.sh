# shellcheck shell=bash
# Installs engines. `misfold setup` has this compiled in, and ./run sources it.
set -euo pipefail

engines=${XDG_CACHE_HOME:-$HOME/.cache}/misfold/engines
jaxlib_version=0.10.2
mlir_version=22
tensorflow_version=2.19.1

say() { echo "${0##*/}: $*" >&2; }

# Exit status 3 is misfold's for something that is not installed.
give_up() {
    say "$*"
    exit 3
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        echo "$output" >&2
        return 1
    }
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Where there is no dpkg, these are named if a later step fails.
wanted_packages=()

need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        wanted_packages+=("$@")
        return
    fi
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "installing ${missing[*]}"
    quietly as_root apt-get update || say "could not refresh the package lists"
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}" ||
        give_up "could not install them; run 'apt-get install ${missing[*]}' as root"
}

# install_python PREFIX "CONDA_PACKAGE..." "PIP_PACKAGE..."
install_python() {
    local prefix=$1 packages
    rm -rf "$prefix"
    mkdir -p "${prefix%/*}"
    if command -v micromamba >/dev/null; then
        read -ra packages <<<"$2"
        quietly micromamba create -y -p "$prefix" -c conda-forge "${packages[@]}"
    else
        read -ra packages <<<"$3"
        need_packages python3 python3-venv
        quietly python3 -m venv "$prefix" && quietly "$prefix/bin/pip" install "${packages[@]}"
    fi || {
        rm -rf "$prefix"
        give_up "could not install ${packages[*]}"
    }
}

# use_from_now_on NAME FOLDER
use_from_now_on() {
    [ -n "${beside:-}" ] || ln -sfn "$2" "$engines/$1"
}

setup_xla() {
    local version=${1:-$jaxlib_version}
    local prefix=$engines/xla-$version
    if ! "$prefix/bin/python3" -c 'import jaxlib' 2>/dev/null; then
        say "installing jaxlib $version in $prefix"
        install_python "$prefix" "jaxlib=$version=cpu*" "jaxlib==$version"
    fi
    use_from_now_on xla "xla-$version"
}

# jax itself is for misfold_jax and for xla:platform=NAME. It has a prefix of its own, since the xla
# engine must work without it.
setup_jax() {
    local version=${1:-$jaxlib_version}
    local prefix=$engines/jax-$version
    if ! "$prefix/bin/python3" -c 'import jax' 2>/dev/null; then
        say "installing jax $version in $prefix"
        install_python "$prefix" "jax=$version jaxlib=$version=cpu* pip setuptools" \
            "jax==$version setuptools"
    fi
    use_from_now_on jax "jax-$version"
}

# The TFLite converter crashes in conda-forge's later build of the pinned version.
setup_tensorflow() {
    local version=${1:-$tensorflow_version} build='cpu*'
    local prefix=$engines/tensorflow-$version
    [ "$version" != "$tensorflow_version" ] || build='cpu*_54'
    if ! compgen -G "$prefix/lib/python3*/site-packages/tensorflow/python" >/dev/null; then
        say "installing TensorFlow $version in $prefix"
        install_python "$prefix" "tensorflow=$version=$build" "tensorflow-cpu==$version"
    fi
    use_from_now_on tensorflow "tensorflow-$version"
}

setup_mlir() {
    local version=${1:-$mlir_version}
    local folder=/usr/lib/llvm-$version/bin
    [ -x "$folder/mlir-opt" ] || need_packages "mlir-$version-tools"
    [ -x "$folder/mlir-opt" ] ||
        give_up "install MLIR $version, and set MISFOLD_MLIR_BIN to the folder that has mlir-opt"
    use_from_now_on mlir "$folder"
}

# setup NAME [VERSION], or setup NAME@VERSION to install one beside the version in use.
setup() {
    local name=${1:-} version=${2:-} beside=''
    if [[ $name == *@?* && -z $version ]]; then
        version=${name#*@} name=${name%%@*} beside=yes
    fi
    if [ $# -gt 2 ] || [[ ! $name =~ ^[a-z]+$ || ! $version =~ ^([0-9][0-9.]*)?$ ]] ||
        ! declare -F "setup_$name" >/dev/null; then
        say "usage: $0 setup xla|jax|tensorflow|mlir [VERSION], or $0 setup NAME@VERSION"
        exit 2
    fi
    mkdir -p "$engines" || give_up "set XDG_CACHE_HOME to a folder that can hold the engines"
    # Jobs that share a home folder may all start at once.
    (
        flock 9
        "setup_$name" "$version"
    ) 9>"$engines/.lock"
}
