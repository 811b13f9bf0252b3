#include "fuzz/corpus/cases.h"

static bool takes_dialect(const mf_target *target, const mf_dialect *dialect) {
    for (const char *const *name = target->def->dialects; *name; name++)
        if (mf_streq(*name, dialect->name))
            return true;
    return target->def->any_dialect;
}

mf_status mf_check_dialect(const mf_target *target, const mf_gen_options *options,
                           mf_error *error) {
    if (options->dialect && !takes_dialect(target, options->dialect))
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "the target '%s' does not take the dialect '%s'", target->name,
                       options->dialect->name);
    return MF_OK;
}

mf_status mf_check_demands(const mf_registry *registry, const mf_target *target,
                           const mf_gen_options *options, mf_error *error) {
    enum { SAMPLES = 4, MOST_OPS = 20 };
    mf_gen_options small = *options;
    small.ops = MF_MIN(options->ops, MOST_OPS);
    bool met = true, computes = !options->profile;
    for (int number = 0; (options->profile || options->focus) && met && number < SAMPLES;
         number++) {
        mf_case test = mf_generate_numbered(registry, target, &small, 0, number);
        met = mf_meets_demands(options, &test);
        MF_WALK (op, test.module->root)
            computes |= mf_needs_listing(op->kind);
        mf_case_free(&test);
    }
    if (met && computes)
        return MF_OK;
    if (!options->focus)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "misfold cannot generate a case that keeps to the profile");
    return mf_fail(error, MF_INVALID, MF_NOWHERE, "misfold cannot generate '%s'%s%s%s",
                   options->focus->name, options->profile ? " within the profile" : "",
                   options->elements.count ? " in these types" : "",
                   target ? " for this target" : "");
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
        own.huge_tensors = target->def->huge_tensors;
        own.finite_data = target->def->finite_data;
        own.loose_shapes = target->def->loose_shapes;
        /* Knots are for simplifiers: a target that is little else gets most. Their data is not
         * finite. */
        own.knotted_percent = own.small_tensors         ? 50
                              : target->def->transforms ? 20
                              : own.finite_data         ? 0
                                                        : 8;
    }
    return own;
}

mf_case mf_generate_numbered(const mf_registry *registry, const mf_target *target,
                             const mf_gen_options *options, uint64_t seed, int64_t number) {
    mf_gen_options own = mf_options_for(registry, target, options, number);
    mf_choices choices = mf_choices_from_seed(seed, (uint64_t)number);
    return mf_generate(registry, &own, &choices);
}
