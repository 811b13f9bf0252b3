#!/usr/bin/env bash
# Makes the Debian package of build/, unpacks it elsewhere, and uses it as someone without a
# checkout would: the command, its man page, and the examples that it ships, built against its
# library. Then the same for the wheel. It needs the engine xla.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=oracles/run/setup.sh
source "$root/oracles/run/setup.sh"
# shellcheck source=oracles/engines/mlir/setup.sh
source "$root/oracles/engines/mlir/setup.sh"
need_packages dpkg-dev file man-db clang g++ "mlir-$mlir_version-tools" "libmlir-$mlir_version-dev"
need_packages "libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect STATUS TEXT COMMAND...: it must end with STATUS, and print TEXT somewhere.
expect() {
    local wanted=$1 text=$2 status=0
    shift 2
    "$@" >output 2>&1 || status=$?
    [ "$status" = "$wanted" ] && grep -qF -- "$text" output && return
    cat output >&2
    say "'$*' ended with $status, and should end with $wanted and print '$text'"
    exit 1
}

quietly cmake --build "$root/build" --parallel "$(nproc)"
quietly cpack --config "$root/build/CPackConfig.cmake" -B package
dpkg-deb --extract package/misfold_*.deb unpacked
prefix=$work/unpacked/usr
libraries=$prefix/lib
examples=$prefix/share/doc/misfold/examples
export PATH=$prefix/bin:$PATH

say "the command"
expect 0 '"cases": 3' misfold fuzz --target xla --cases 3 --jobs 1 --fail-on none --json
expect 3 "'misfold setup xla'" env -i PATH="$prefix/bin" misfold fuzz --target xla
expect 2 "usage: misfold setup" misfold setup nothing

say "the man page"
expect 0 "--shard I/N" man -M "$prefix/share/man" misfold
while read -r name; do
    grep -q "^   misfold $name\b" output || give_up "the man page lacks '$name'"
done < <(misfold --help | sed -n 's/^  \([a-z]*\) .*/\1/p')

say "the library"
expect 1 0 grep -cv ' misfold_' <(nm -D --defined-only "$libraries/libmisfold.so")
g++ -x c++ -Wall -Wextra -pedantic -Werror -fsyntax-only "$prefix/include/misfold.h"
read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs misfold)
cc -std=c99 -Wall -pedantic -Werror "$examples/loop/loop.c" "${flags[@]}" -o plain-loop
expect 0 "gcd(1071, 462) = 21" env LD_LIBRARY_PATH="$libraries" ./plain-loop
for name in loop canonicalize; do
    CC=clang quietly cmake -S "$examples/$name" -B "$name" -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build "$name"
done
expect 0 "gcd(1071, 462) = 21" loop/loop

say "the fuzz target"
expect 77 "miscompile: result 0 is poison, but must be true" \
    canonicalize/canonicalize "$root/corpus/mlir/trunci_of_trunci_keeps_nuw.mlir"
# MLIR has bugs, so a run may end in one. The command must then see it too.
if canonicalize/canonicalize -seed=1 -runs=300 -exact_artifact_path=found.mlir >output 2>&1; then
    grep -q '^Done 300 runs' output
else
    MISFOLD_MLIR_BIN=/usr/lib/llvm-$mlir_version/bin \
        expect 1 mlir-opt:canonicalize: misfold diff found.mlir --target mlir-opt:canonicalize
fi

say "the wheel"
# It takes the objects that build/ has, and then leaves that as it was.
make_any_environment "$work/venv"
cp -p "$root/build/CMakeCache.txt" .
trap 'cp "$work/CMakeCache.txt" "$root/build"; rm -rf "$work" "$root/build/.skbuild-info.json"' EXIT
CMAKE_GENERATOR=$(sed -n 's/^CMAKE_GENERATOR:INTERNAL=//p' CMakeCache.txt) \
    quietly pip_in venv wheel "$root" --config-settings "build-dir=$root/build" --wheel-dir wheels
quietly pip_in venv install --no-index wheels/misfold-*.whl
expect 0 stablehlo.while venv/bin/misfold bugs xla/while_counting_down_ui32
expect 1 0 grep -cE 'jansson|xxhash|minizip|protobuf' <(ldd venv/bin/misfold)
expect 0 misfold_jax/__init__.py pip_in venv show --files misfold
