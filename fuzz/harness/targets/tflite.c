/* The .tflite reader. What it accepts is run, and what is written from that must be read again. */
#include "format/tflite/tflite.h"

#include "format/case_file.h"
#include "fuzz/harness/callbacks.h"
#include "gen/data.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    mf_limits limits = mf_fuzzing_limits();
    mf_reading reading = {mf_fuzz_registry(), &limits};
    mf_choices choices = mf_choices_from_seed(0, 0);
    mf_source source;
    mf_error error;
    mf_case test = {0};
    mf_buffer written = {0};
    mf_module *again = NULL;
    if (mf_copy_module_source(&reading, "input.tflite", (mf_span){(const char *)bytes, length},
                              &source, &error) == MF_OK &&
        mf_parse_case(reading.registry, source.text, 1, &limits, &test, &error) == MF_OK &&
        mf_find_entry(test.module, NULL, &test.entry, &error) == MF_OK) {
        mf_choose_inputs(&test, 1, &(mf_run_options){MF_RELAXED, &limits}, &choices, &error);
        if (mf_write_tflite(test.entry, &written, &error) == MF_OK &&
            mf_read_tflite(&reading, mf_buffer_span(&written), &again, &error) == MF_INVALID)
            mf_insist(MF_INVALID, &error, source.text.start);
    }
    mf_module_free(again);
    mf_buffer_free(&written);
    mf_case_free(&test);
    mf_source_free(&source);
    return 0;
}
