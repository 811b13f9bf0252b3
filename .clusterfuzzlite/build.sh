#!/usr/bin/env bash
# Builds the fuzz targets into $OUT, as OSS-Fuzz and ClusterFuzzLite ask: with $CC, $CXX, $CFLAGS,
# $CXXFLAGS and $LIB_FUZZING_ENGINE, and with $WORK for all else that it writes.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$WORK/build-fuzz
# `target` is left out: nothing there sets MISFOLD_TARGET or has an engine.
mapfile -t names < <(basename -s .c "$root"/fuzz/harness/targets/*.c | grep -vx target)

cmake -S "$root" -B "$build" -DCMAKE_BUILD_TYPE=None -DCMAKE_C_COMPILER="$CC" \
    -DCMAKE_CXX_COMPILER="$CXX" -DCMAKE_C_FLAGS="$CFLAGS" -DCMAKE_CXX_FLAGS="$CXXFLAGS" \
    -DMISFOLD_FUZZING_ENGINE="$LIB_FUZZING_ENGINE"
cmake --build "$build" --parallel "$(nproc)" --target "${names[@]/#/libfuzzer-}"

for name in "${names[@]}"; do
    cp "$build/fuzz/libfuzzer-$name" "$OUT/$name"
    (cd "$root/corpus" && cmake -E tar cf "$OUT/${name}_seed_corpus.zip" --format=zip .)
    printf '[libfuzzer]\nmax_len = 65536\nlen_control = 0\n' >"$OUT/$name.options"
    if grep -q mf_open_fuzz_target "$root/fuzz/harness/targets/$name.c"; then
        printf 'use_counters = 0\nentropic = 0\n' >>"$OUT/$name.options"
    fi
done
# The image that runs them has only the system's own libraries, and they look beside themselves.
rm -f "$OUT"/lib*.so.*
ldd "${names[@]/#/$OUT/}" | awk '/lib(xxhash|jansson|minizip|protobuf-c|tcc|z)\./ { print $3 }' | sort -u |
    xargs -r cp -L -t "$OUT"
