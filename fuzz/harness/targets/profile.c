/* The profile parser. A profile that parses must print to a fixed point, and the generator must
 * come to an end under it, however little it takes. */
#include "format/profile_file.h"
#include "fuzz/harness/callbacks.h"
#include "gen/generator.h"

#include <stdio.h>

static void check_round_trip(const mf_registry *registry, const mf_profile *profile) {
    mf_buffer first = {0}, second = {0};
    mf_profile *again;
    mf_append_profile(&first, registry, profile);
    if (mf_parse_profile(registry, mf_buffer_span(&first), &again, &(mf_error){0}) == MF_OK)
        mf_append_profile(&second, registry, again);
    if (!mf_streq(first.bytes, mf_buffer_text(&second))) {
        fprintf(stderr, "printed:\n%s\nthen:\n%s\n", first.bytes, mf_buffer_text(&second));
        abort();
    }
    mf_profile_free(again);
    mf_buffer_free(&first);
    mf_buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const mf_registry *registry = mf_fuzz_registry();
    mf_profile *profile;
    if (mf_parse_profile(registry, (mf_span){(const char *)bytes, length}, &profile,
                         &(mf_error){0}) != MF_OK)
        return 0;
    check_round_trip(registry, profile);
    mf_is_refusal(profile, "error: no lowering for 'stablehlo.fft' yet");
    if (mf_sole_dialect(profile)) {
        mf_gen_options options = {mf_sole_dialect(profile), MF_RELAXED, .ops = 2,
                                  .profile = profile};
        mf_choices choices = mf_choices_from_seed(mf_hash(bytes, length, 0), 0);
        mf_case test = mf_generate(registry, &options, &choices);
        mf_case_free(&test);
    }
    mf_profile_free(profile);
    return 0;
}
