# shellcheck shell=bash
declare_engine mlir MISFOLD_MLIR_BIN mlir-opt mlir-opt mlir-jit
mlir_version=22

newest_mlir() {
    {
        apt-cache search --names-only '^mlir-[0-9]+-tools$' 2>/dev/null || true
        compgen -G '/usr/lib/llvm-*/bin/mlir-opt' || true
    } | grep -oP '(^mlir|llvm)-\K[0-9]+' | sort -n | tail -n 1 | grep . || echo $mlir_version
}

setup_mlir() {
    local version=${1:-$mlir_version}
    [ "$version" != latest ] || version=$(newest_mlir)
    local folder=/usr/lib/llvm-$version/bin
    [ -x "$folder/mlir-opt" ] || need_packages "mlir-$version-tools"
    [ -x "$folder/mlir-opt" ] ||
        give_up "install MLIR $version, and set MISFOLD_MLIR_BIN to the folder that has mlir-opt"
    use_from_now_on mlir "$folder"
}
