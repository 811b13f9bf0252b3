# shellcheck shell=bash
declare_engine litert MISFOLD_LITERT_PYTHON bin/python3 litert
litert_version=2.4.1

# The converter is numbered apart from the runtime. Neither sends telemetry.
setup_litert() {
    local converter=litert-converter==0.5.0
    [ -z "$1" ] || [ "$1" = $litert_version ] || converter=litert-converter
    # shellcheck disable=SC2034 # setup_python_engine reads it.
    local companions=("$converter")
    setup_python_engine litert "${1:-$litert_version}" ai_edge_litert ai-edge-litert
}
