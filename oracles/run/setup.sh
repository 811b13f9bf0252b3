# shellcheck shell=bash
# Installs engines, by the recipes in oracles/engines/*/setup.sh, which follow this file.
# `misfold setup` has them all compiled in, and ./run sources them.
set -euo pipefail

engines=${XDG_CACHE_HOME:-$HOME/.cache}/misfold/engines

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
        apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends "${missing[@]}" ||
        give_up "could not install them; run 'apt-get install ${missing[*]}' as root"
}

# What micromamba and uv are asked for. The workers need 3.10.
python_versions=(3.{12..16} 3.11 3.10)

# Prints "VERSION SOURCE" for each Python to be had, the handiest first. A source is a program on
# PATH, micromamba or uv. Each program is run, since pyenv has shims for versions that are not in use.
list_pythons() {
    local folder folders program
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do
        for program in "$folder"/python3 "$folder"/python3.[1-9][0-9]; do
            "$program" -I -c 'import ensurepip, sys; assert sys.version_info >= (3, 10)
print("3.%d" % sys.version_info[1], sys.executable)' 2>/dev/null </dev/null || true
        done
    done | awk '!seen[$1]++'
    for program in micromamba uv; do
        ! command -v $program >/dev/null || printf "%s $program\n" "${python_versions[@]}"
    done
}

# make_environment PREFIX "VERSION SOURCE": a Python with pip and nothing else.
make_environment() {
    local version=${2%% *} source=${2#* }
    rm -rf "$1"
    case $source in
    micromamba) quietly micromamba create -y -p "$1" -c conda-forge "python=$version" pip ;;
    uv) quietly uv venv --no-project --seed --python "$version" "$1" ;;
    *) quietly "$source" -I -m venv "$1" ;;
    esac
}

# Sets `pythons` to that list, and makes the first that works in PREFIX.
make_any_environment() {
    local python
    [ -n "$(list_pythons)" ] || need_packages python3 python3-venv
    mapfile -t pythons < <(list_pythons)
    for python in "${pythons[@]}"; do
        ! make_environment "$1" "$python" || return 0
    done
    give_up "put Python ${python_versions[0]} on PATH, with its venv module, or install micromamba or uv"
}

pip_in() { "$1/bin/python3" -I -m pip --disable-pip-version-check "${@:2}"; }

# Prints "PYTHON_VERSION RELEASE" for each Python that has a wheel of the version: that very
# release, else the newest that begins so, or for `latest` the newest of all.
# list_wheels PREFIX PACKAGE VERSION
list_wheels() {
    local python releases flags=(--only-binary :all:)
    [[ $3 != [0-9]*[a-z]* ]] || flags+=(--pre)
    for python in $(printf '%s\n' "${python_versions[@]}" "${pythons[@]%% *}" | sort -uV); do
        releases=$(pip_in "$1" index versions "${flags[@]}" --python-version "$python" "$2" \
            2>"$1/pip.log" </dev/null | sed -n 's/^Available versions: //p') || true
        tr -s ', ' '\n' <<<"$releases" | awk -v python="$python" -v wanted="$3" '
            $0 == wanted "" || (!best && (wanted == "latest" || index($0, wanted ".") == 1)) { best = $0 }
            END { if (best) print python, best }'
        [ -n "$releases" ] || ! grep -q Retrying "$1/pip.log" || {
            tail -n 2 "$1/pip.log" >&2
            give_up "pip cannot reach its index"
        }
    done
}

# is_installed PREFIX MODULE
is_installed() {
    [ ! -e "$1.unfinished" ] && "$1/bin/python3" -I -c \
        "import importlib.util, sys; sys.exit(not importlib.util.find_spec('$2'))" 2>/dev/null
}

# install_wheels PREFIX "VERSION SOURCE" MODULE REQUIREMENT...
install_wheels() {
    touch "$1.unfinished"
    if make_environment "$1" "$2" &&
        quietly pip_in "$1" install --only-binary :all: --no-compile "${@:4}" &&
        quietly "$1/bin/python3" -I -c "import $3"; then
        rm "$1.unfinished"
    else
        rm -rf "$1" "$1.unfinished"
        return 1
    fi
}

# use_from_now_on NAME FOLDER
use_from_now_on() {
    # shellcheck disable=SC2034 # for a recipe that adds to it
    engine_prefix=$engines/$2
    [ -n "${beside:-}" ] || ln -sfn "$2" "$engines/$1"
}

companions=()

# Engines are their makers' own wheels, whatever provides the Python: those are the builds that a
# bug report should name. Each PACKAGE is installed at the release that is chosen for the first,
# and each of the array `companions`, if the caller has one, as it is written.
# setup_python_engine NAME VERSION MODULE PACKAGE...
setup_python_engine() {
    local name=$1 version=$2 module=$3 packages=("${@:4}") pythons wheels releases release python folder
    local scout=$engines/.scout
    if is_installed "$engines/$name-$version" "$module"; then
        use_from_now_on "$name" "$name-$version"
        return
    fi
    say "installing ${packages[0]} $version in $engines"
    trap 'rm -rf "$engines/.scout"' EXIT
    make_any_environment "$scout"
    wheels=$(list_wheels "$scout" "${packages[0]}" "$version") || exit
    [ -n "$wheels" ] || give_up "pip's index has no wheel of ${packages[0]} $version for this machine"
    mapfile -t releases < <(cut -d' ' -f2 <<<"$wheels" | sort -urV)
    for release in "${releases[@]}"; do
        folder=$name-${version/latest/$release}
        for python in "${pythons[@]}"; do
            grep -qxF "${python%% *} $release" <<<"$wheels" || continue
            if is_installed "$engines/$folder" "$module" ||
                install_wheels "$engines/$folder" "$python" "$module" "${packages[@]/%/==$release}" \
                    "${companions[@]}"; then
                [ "$release" = "$version" ] || say "that is ${packages[0]} $release"
                use_from_now_on "$name" "$folder"
                return
            fi
            say "could not install ${packages[0]} $release with Python ${python%% *} from ${python#* }"
        done
    done
    give_up "${packages[0]} $version needs one of Python $(cut -d' ' -f1 <<<"$wheels" | xargs)." \
        "Put one on PATH, with its venv module, or install micromamba or uv, which fetch one"
}

declare -A engine_of variable_of program_of

# declare_engine NAME VARIABLE PROGRAM TARGET...: PROGRAM is its path within what setup_NAME
# installs. One without a slash is also looked for on PATH.
declare_engine() {
    local target
    variable_of[$1]=$2 program_of[$1]=$3
    for target in "${@:4}"; do engine_of[$target]=$1; done
}

# setup NAME [VERSION], or setup NAME@VERSION to install one beside the version in use.
setup() {
    local name=${1:-} version=${2:-} beside=''
    if [[ $name == *@?* && -z $version ]]; then
        version=${name#*@} name=${name%%@*} beside=yes
    fi
    if [ $# -gt 2 ] || [[ ! $name =~ ^[a-z]+$ || ! $version =~ ^([0-9][0-9a-z.]*|latest)?$ ]] ||
        ! declare -F "setup_$name" >/dev/null; then
        say "usage: $0 setup $(compgen -A function | sed -n 's/^setup_\([a-z]*\)$/\1/p' | paste -sd '|')" \
            "[VERSION|latest], or $0 setup NAME@VERSION"
        exit 2
    fi
    mkdir -p "$engines" || give_up "set XDG_CACHE_HOME to a folder that can hold the engines"
    # Jobs that share a home folder may all start at once.
    (
        flock 9
        "setup_$name" "$version"
    ) 9>"$engines/.lock"
}

# Installs the engine of TARGET[@VERSION][:ARGUMENT], unless there is one already.
setup_for_target() {
    local target=${1%%:*} engine variable program
    [[ $target == [a-z]* && -n ${engine_of[${target%%@*}]:-} ]] || return 0
    engine=${engine_of[${target%%@*}]}
    variable=${variable_of[$engine]} program=${program_of[$engine]}
    if [[ $target =~ @([0-9][0-9a-z.]*)$ ]]; then
        setup "$engine@${BASH_REMATCH[1]}"
    elif [[ $target != *@* && -z ${!variable:-} && ! -x $engines/$engine/$program ]]; then
        command -v "$program" >/dev/null || setup "$engine"
    fi
}
