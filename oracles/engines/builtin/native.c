/* The case lowered to C, compiled by libtcc and run in this process. That is safe because the C
 * checks every index, never traps, and burns fuel. */
#include "oracles/engines/builtin/lowered.h"

#ifdef MF_HAS_TCC
#include <libtcc.h>

typedef int entry_point(const uint64_t *inputs, uint64_t *outputs, int64_t fuel);

static mf_status open_native(mf_target *target, mf_error *error) {
    mf_list_c_lowerings(target);
    return MF_OK;
}

static void keep_message(void *context, const char *message) {
    mf_append(context, message);
}

static entry_point *compile(TCCState *compiler, const char *source) {
    tcc_set_options(compiler, "-nostdlib -nostdinc -w");
    tcc_set_output_type(compiler, TCC_OUTPUT_MEMORY);
    if (tcc_compile_string(compiler, source) < 0)
        return NULL;
    for (const mf_c_import *import = mf_c_imports; import->name; import++)
        tcc_add_symbol(compiler, import->name, (const void *)import->address);
#ifdef TCC_RELOCATE_AUTO /* up to 0.9.27 */
    int status = tcc_relocate(compiler, TCC_RELOCATE_AUTO);
#else
    int status = tcc_relocate(compiler);
#endif
    return status < 0 ? NULL : (entry_point *)tcc_get_symbol(compiler, "misfold_run");
}

/* The sanitizer would look for a signature in front of the code, which tcc does not put there. */
__attribute__((no_sanitize("undefined"))) static void
run_sets(const mf_target *target, const mf_case *test, const mf_c_outputs *shapes,
         entry_point *entry, mf_outcome *outcome) {
    uint64_t *outputs = mf_alloc(mf_c_output_count(shapes) + 1, sizeof *outputs);
    for (int i = 0; i < test->inputs.count && outcome->failure == MF_VERDICT_AGREE; i++) {
        uint64_t *inputs = mf_c_inputs(&test->inputs.items[i], &(size_t){0});
        int ending = entry(inputs, outputs, mf_c_fuel(target));
        mf_c_take_outputs(shapes, (uint64_t)ending, outputs, outcome);
        free(inputs);
    }
    free(outputs);
}

static mf_status run_native(mf_target *target, const mf_case *test, const char *options,
                            mf_outcome *outcome, mf_error *error) {
    mf_buffer source = {0}, messages = {0};
    mf_c_outputs shapes = {0};
    if (!mf_case_to_c(target, test, &source, &shapes, outcome))
        return MF_OK;
    TCCState *compiler = tcc_new();
    tcc_set_error_func(compiler, &messages, keep_message);
    entry_point *entry = compile(compiler, source.bytes);
    if (entry)
        run_sets(target, test, &shapes, entry, outcome);
    else
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "libtcc refuses the C: %s",
                        mf_buffer_text(&messages));
    tcc_delete(compiler);
    free(shapes.items);
    mf_buffer_free(&messages);
    mf_buffer_free(&source);
    return MF_OK;
}

#else
static mf_status open_native(mf_target *target, mf_error *error) {
    mf_set_version(target, NULL);
    return mf_fail(error, MF_MISSING, MF_NOWHERE,
                   "the target 'native' needs libtcc, and misfold was built without it. Install "
                   "libtcc-dev and run cmake again, or use the target cc:COMMAND");
}
#endif

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_reproduce_in_c(target, "${CC:-tcc}", evidence, script);
}

const mf_target_def mf_native_target = {
    .name = "native",
    .usage = "native",
    .summary = "misfold's own lowering to C, compiled in process by libtcc",
    .latitude = MF_STRICT,
    .profile = "dialect: stablehlo, arith, tf",
    .open = open_native,
#ifdef MF_HAS_TCC
    .run = run_native,
#endif
    .accepts = mf_c_accepts,
    .reproduce = reproduce,
};
