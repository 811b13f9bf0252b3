/* Raw bytes at the MLIR parser and verifier. Whatever they accept must print, in both forms, to
 * text that parses back to itself. */
#include "fuzz/harness/callbacks.h"
#include "text/parser.h"
#include "text/printer.h"

#include <stdio.h>

static void require_fixed_point(const mf_module *module, mf_print_options options) {
    mf_limits limits = mf_default_limits();
    mf_buffer first = {0}, second = {0};
    mf_module *again;
    mf_error error = {.message = "it prints differently the second time"};
    mf_print_module(&first, module, options);
    if (mf_parse_module(mf_fuzz_registry(), mf_buffer_span(&first), 1, &limits, &again, &error) ==
        MF_OK)
        mf_print_module(&second, again, options);
    if (!mf_streq(mf_buffer_text(&first), mf_buffer_text(&second))) {
        fprintf(stderr, "%s\n%s\n%d: %s\n", mf_buffer_text(&first), mf_buffer_text(&second),
                error.location.line, error.message);
        abort();
    }
    mf_module_free(again);
    mf_buffer_free(&first);
    mf_buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    mf_limits limits = mf_fuzzing_limits();
    mf_buffer text = {0};
    mf_module *module;
    mf_error error;
    mf_append_bytes(&text, bytes, length);
    if (mf_parse_module(mf_fuzz_registry(), mf_buffer_span(&text), 1, &limits, &module, &error) ==
        MF_OK) {
        require_fixed_point(module, (mf_print_options){0});
        require_fixed_point(module, (mf_print_options){.generic = true});
        mf_module_free(module);
    }
    mf_buffer_free(&text);
    return 0;
}
