/* The ONNX reader, whose output must parse as MLIR; and what is written from that must be
 * read again. */
#include "format/onnx/onnx.h"

#include "format/case_file.h"
#include "fuzz/harness/callbacks.h"

/* Nothing lies beside it. */
#define PATH "/dev/null/input.onnx"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    mf_limits limits = mf_fuzzing_limits();
    mf_reading reading = {mf_fuzz_registry(), &limits};
    mf_source source;
    mf_error error;
    mf_case test = {0};
    mf_buffer written = {0};
    mf_module *again = NULL;
    if (mf_copy_module_source(&reading, PATH, (mf_span){(const char *)bytes, length}, &source,
                              &error) == MF_OK)
        mf_insist(mf_parse_case(reading.registry, source.text, 1, &limits, &test, &error), &error,
                  source.text.start);
    if (test.module &&
        mf_onnx_format.write(test.module, (mf_writing){0}, &written, &error) == MF_OK)
        mf_insist(mf_read_onnx(&reading, PATH, mf_buffer_span(&written), &again, &error), &error,
                  source.text.start);
    mf_module_free(again);
    mf_buffer_free(&written);
    mf_case_free(&test);
    mf_source_free(&source);
    return 0;
}
