/* Bytecode of the upstream dialects, which mlir-opt prints for us. The C API needs this file and
 * must not link the targets, so the engine is defined here. */
#include "format/foreign.h"
#include "oracles/engines/mlir/mlir.h"
#include "oracles/run/converter.h"

const mf_engine mf_mlir_engine = {"mlir", "MISFOLD_MLIR_BIN", true, ".", "mlir-opt"};

static bool is_bytecode(mf_span bytes) {
    return mf_has_magic(bytes, 0, "ML\xefR");
}

static mf_status decode_bytecode(const mf_reading *reading, const mf_source *source, mf_buffer *out,
                                 mf_error *error) {
    mf_converter converter = {"MLIR bytecode", &mf_mlir_engine,
                              MF_WORDS("--allow-unregistered-dialect", "--mlir-print-op-generic",
                                       "--mlir-print-debuginfo")};
    return mf_convert_to_mlir(&converter, reading, mf_buffer_span(&source->bytes), out, error);
}

const mf_file_format mf_bytecode_format = {".mlirbc", .recognises = is_bytecode,
                                           .decode = decode_bytecode};
