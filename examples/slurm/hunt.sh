#!/usr/bin/env bash
# Hunts on a Slurm cluster: an array of shards, and then a job that merges them into OUT/merged.
#
#     hunt.sh SHARDS OUT [FUZZ_FLAG...]
#
# It submits itself for both jobs. Every node must see OUT, the engine, and `misfold` or $MISFOLD.
# Edit the lines below, or set SBATCH_PARTITION, SBATCH_TIMELIMIT and the like.
#SBATCH --job-name=misfold
#SBATCH --cpus-per-task=2
#SBATCH --time=1:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
misfold=${MISFOLD:-misfold}

submit() {
    if [[ $# -lt 2 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
        echo "usage: $0 SHARDS OUT [FUZZ_FLAG...]" >&2
        exit 2
    fi
    local shards=$1 out=$2 array merge
    shift 2
    mkdir -p "$out/logs"
    # In the name of a log, Slurm gives % a meaning.
    local logs=${out//%/%%}/logs
    # A minute's warning lets a shard that is out of time store what it has in hand.
    array=$(sbatch --parsable --array="1-$shards" --signal=B:TERM@60 --output="$logs/shard-%a.log" \
        "$0" --as-shard "$shards" "$out" "$@")
    merge=$(sbatch --parsable --dependency="afterany:${array%;*}" --cpus-per-task=1 \
        --output="$logs/merge.log" "$0" --as-merge "$shards" "$out")
    echo "shards: job ${array%;*}; merge: job ${merge%;*}; report: $out/merged/report.html"
}

# All shards have one seed. A shard that is requeued has the same one, so it resumes.
run_shard() {
    local shards=$1 out=$2
    shift 2
    exec "$misfold" fuzz --seed "$SLURM_ARRAY_JOB_ID" --jobs "$SLURM_CPUS_PER_TASK" --fail-on none \
        "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$out/shard-$SLURM_ARRAY_TASK_ID"
}

# Exits with 1 if there are findings, and else with 3 if a shard is missing.
run_merge() {
    local shards=$1 out=$2 folders=() shard
    for ((shard = 1; shard <= shards; shard++)); do
        if [ -d "$out/shard-$shard/hunts" ]; then
            folders+=("$out/shard-$shard")
        else
            echo "shard $shard did not run: see $out/logs/shard-$shard.log" >&2
        fi
    done
    [ ${#folders[@]} = 0 ] ||
        "$misfold" merge "${folders[@]}" --out "$out/merged" --fail-on miscompile,crash,timeout
    [ ${#folders[@]} = "$shards" ] || exit 3
}

case ${1:-} in
--as-shard) run_shard "${@:2}" ;;
--as-merge) run_merge "${@:2}" ;;
*) submit "$@" ;;
esac
