# shellcheck shell=bash
# The part of ./run that builds and starts the fuzz targets. docs/fuzzing.md describes them.
# shellcheck disable=SC2154 # ./run sets root and strictness.

coverage_flags="-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp"
sanitizer_flags="-O1 -gline-tables-only -fno-omit-frame-pointer -fsanitize=address,undefined"
sanitizer_flags+=" -fno-sanitize-recover=undefined $coverage_flags"

# build_instrumented FOLDER FLAGS TARGET
build_instrumented() {
    need_clang
    need_packages g++
    # A folder that was set up before AFL++ was installed must be set up again.
    build "$1" "$3" -DCMAKE_BUILD_TYPE=None -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
        -DCMAKE_C_FLAGS="$2" -DCMAKE_CXX_FLAGS="$2" -DMISFOLD_FUZZING_ENGINE=-fsanitize=fuzzer \
        -DAFL_FUZZ="$(command -v afl-fuzz || true)" "$strictness"
}

# prepare_fuzzing FUZZER NAME: builds the target, and sets `work` to a folder with a corpus in it.
prepare_fuzzing() {
    local fuzzer=$1 name=${2:-} seeds=$root/corpus file
    if [ ! -f "$root/fuzz/harness/targets/$name.c" ]; then
        say "usage: ./run $fuzzer NAME [FLAGS], where NAME is one of:" \
            "$(basename -s .c "$root"/fuzz/harness/targets/*.c | xargs)"
        exit 2
    fi
    if [ "$name" = target ]; then
        if [ -z "${MISFOLD_TARGET:-}" ]; then
            say "set MISFOLD_TARGET to a target; './run targets' lists them"
            exit 2
        fi
        setup_for_target "$MISFOLD_TARGET"
        # The regression cases fail on their engines, and would end the run at once.
        seeds=$root/corpus/seeds
    fi
    [ "$fuzzer" != afl ] || need_packages afl++
    build_instrumented build-fuzz "$sanitizer_flags" "$fuzzer-$name"
    work=$root/build-fuzz/work/$fuzzer-$name
    mkdir -p "$work/corpus"
    while IFS= read -r -d '' file; do
        cp "$seeds/$file" "$work/corpus/${file//\//-}"
    done < <(find "$seeds" -type f -printf '%P\0')
}

takes_cases() { grep -q mf_open_fuzz_target "$root/fuzz/harness/targets/$1.c"; }

run_libfuzzer() {
    prepare_fuzzing libfuzzer "${1:-}"
    # How often a case takes an edge tells only of its size. With so many features, the entropic
    # schedule costs more than the runs.
    local on=1
    ! takes_cases "$1" || on=0
    exec "$root/build-fuzz/fuzz/libfuzzer-$1" -artifact_prefix="$work/" -max_len=65536 \
        -len_control=0 -use_counters=$on -entropic=$on "${@:2}" "$work/corpus"
}

build_afl_mutator() {
    build build afl-mutator -DCMAKE_BUILD_TYPE=Release "$strictness"
}

# Unlike libFuzzer, afl-fuzz goes on after a crash and then exits 0. This exits 1.
run_afl() {
    prepare_fuzzing afl "${1:-}"
    if takes_cases "$1"; then
        build_afl_mutator
        [ "$1" = target ] || export MISFOLD_TARGET=$1
        export AFL_CUSTOM_MUTATOR_LIBRARY=$root/build/fuzz/afl-mutator.so AFL_CUSTOM_MUTATOR_ONLY=1
    fi
    # Without -t, afl-fuzz gives up if a seed takes a second. With it, it skips one that is too slow.
    local timeout=(-t 10000)
    [[ " ${*:2}" != *" -t"* ]] || timeout=()
    # It resumes an earlier run, and needs no change to the machine's settings.
    AFL_AUTORESUME=1 AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_TRY_AFFINITY=1 \
        AFL_FAST_CAL=1 afl-fuzz -i "$work/corpus" -o "$work/out" "${timeout[@]}" "${@:2}" -- \
        "$root/build-fuzz/fuzz/afl-$1"
    local crashes
    crashes=$(find "$work/out" -path '*/crashes/id*')
    if [ -n "$crashes" ]; then
        say "AFL++ saved these failing inputs:"$'\n'"$crashes"
        exit 1
    fi
}

# As ClusterFuzzLite builds, but with this machine's clang. It shares the objects of the two above.
run_clusterfuzzlite() {
    build_instrumented build-fuzz "$sanitizer_flags" libmisfold
    local out=$root/build-fuzz/out archive
    mkdir -p "$out"
    CC=clang CXX=clang++ CFLAGS=$sanitizer_flags CXXFLAGS=$sanitizer_flags WORK=$root OUT=$out \
        LIB_FUZZING_ENGINE=-fsanitize=fuzzer quietly "$root/.clusterfuzzlite/build.sh" ||
        give_up "the build failed"
    for archive in "$out"/*_seed_corpus.zip; do
        mkdir -p "${archive%.zip}"
        (cd "${archive%.zip}" && cmake -E tar xf "$archive")
        "${archive%_seed_corpus.zip}" -artifact_prefix="$out/" -max_len=65536 -len_control=0 \
            "${@:--runs=0}" "${archive%.zip}"
    done
}

# Replays what the fuzzers have kept, and prints the share of lines that it runs in each folder.
run_coverage() {
    local build=$root/build-coverage name binaries=()
    need_packages llvm
    for name in rewrite lower native; do
        build_instrumented build-coverage "-O0 -fprofile-instr-generate -fcoverage-mapping" \
            "libfuzzer-$name"
        rm -f "$build/$name"-*.profraw
        find "$root"/build-fuzz/work/*-"$name" -type f \( -path '*/corpus/*' -o -path '*/queue/id*' \) \
            -print0 | LLVM_PROFILE_FILE=$build/$name-%p.profraw xargs -0 -r \
            "$build/fuzz/libfuzzer-$name" 2>/dev/null
        binaries+=(--object "$build/fuzz/libfuzzer-$name")
    done
    llvm-profdata merge -o "$build/all.profdata" "$build"/*.profraw
    llvm-cov export --format=lcov --instr-profile="$build/all.profdata" "${binaries[@]:1}" |
        awk -F '[:,]' -f "$root/fuzz/harness/coverage.awk" | sort
}

run_planted() {
    need_packages afl++ python3
    build_instrumented build-planted "-O2 $coverage_flags,indirect-calls,stack-depth" planted
    build_afl_mutator
    build build generate-planted -DCMAKE_BUILD_TYPE=Release "$strictness"
    cd "$root" && exec python3 tests/planted/bench.py "$@"
}
