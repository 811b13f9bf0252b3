/* The GraphDef reader. What it accepts must print as MLIR that parses, and what is written from
 * that must be read again. */
#include "format/graphdef.h"

#include "format/case_file.h"
#include "fuzz/harness/callbacks.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const mf_registry *registry = mf_fuzz_registry();
    mf_limits limits = mf_fuzzing_limits();
    mf_source source;
    mf_error error;
    mf_case test = {0};
    mf_buffer written = {0};
    mf_module *again = NULL;
    mf_op *entry;
    if (mf_copy_module_source(&(mf_reading){registry, &limits}, "input.pbtxt",
                              (mf_span){(const char *)bytes, length}, &source, &error) == MF_OK)
        mf_insist(mf_parse_case(registry, source.text, 1, &limits, &test, &error), &error,
                  source.text.start);
    if (test.module && mf_find_entry(test.module, NULL, &entry, &error) == MF_OK &&
        mf_append_graphdef(&written, entry, (mf_graphdef_options){0}, &error) == MF_OK)
        mf_insist(mf_read_graphdef(registry, mf_buffer_span(&written), (mf_graph_ends){0}, &limits,
                                   &again, &error),
                  &error, written.bytes);
    mf_module_free(again);
    mf_buffer_free(&written);
    mf_case_free(&test);
    mf_source_free(&source);
    return 0;
}
