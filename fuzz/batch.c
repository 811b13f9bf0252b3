#include "fuzz/batch.h"

mf_status mf_check_dialect(const mf_target *target, const mf_gen_options *options,
                           mf_error *error) {
    for (const char *const *name = target->def->dialects; *name; name++)
        if (!options->dialect || mf_streq(*name, options->dialect->name))
            return MF_OK;
    return mf_fail(error, MF_INVALID, MF_NOWHERE, "the target '%s' does not take the dialect '%s'",
                   target->name, options->dialect->name);
}

static bool target_accepts(const void *context, const mf_op *op) {
    const mf_target *target = context;
    return target->def->accepts(target, op);
}

mf_gen_options mf_options_for(const mf_registry *registry, const mf_target *target,
                              const mf_gen_options *options, int64_t number) {
    mf_gen_options own = *options;
    const char *const *dialects = target ? target->def->dialects : MF_WORDS("stablehlo");
    int count = 1;
    while (dialects[count])
        count++;
    if (!own.dialect)
        own.dialect = mf_find_dialect(registry, mf_span_of(dialects[number % count]));
    if (target) {
        own.latitude = target->latitude;
        own.input_sets = MF_MAX(target->def->input_sets, 1);
        own.accepts = target->def->accepts ? target_accepts : NULL;
        own.context = target;
        own.small_tensors = target->def->small_tensors;
    }
    return own;
}

mf_case mf_generate_numbered(const mf_registry *registry, const mf_target *target,
                             const mf_gen_options *options, uint64_t seed, int64_t number) {
    mf_gen_options own = mf_options_for(registry, target, options, number);
    mf_choices choices = mf_choices_from_seed(seed, (uint64_t)number);
    return mf_generate(registry, &own, &choices);
}
