/* The readers of what a failing compiler prints, and of its pass pipeline. Any text is input. */
#include "base/crash.h"
#include "fuzz/harness/callbacks.h"
#include "reduce/pipeline.h"

static bool sometimes_fails(void *context, const char *pipeline) {
    return mf_hash_text(pipeline, 0) % 3 == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    enum { LONGEST_PIPELINE = 400 };
    char *text = mf_format("%.*s", (int)length, (const char *)bytes);
    mf_buffer stack = {0};
    mf_append_stack(&stack, text);
    mf_span complaint = mf_find_complaint(text);
    mf_append_bytes(&stack, complaint.start, complaint.length);
    free(mf_normalise_message(text));
    text[MF_MIN(strlen(text), LONGEST_PIPELINE)] = '\0';
    char *least = mf_shrink_pipeline(text, sometimes_fails, NULL);
    if (!mf_streq(least, text) && !sometimes_fails(NULL, least))
        abort();
    free(least);
    free(text);
    mf_buffer_free(&stack);
    return 0;
}
