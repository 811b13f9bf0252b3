/* XLA. Its options are its own debug options; options.h has their form. */
#include "dialect/sdy/sdy.h"
#include "dialect/stablehlo/stablehlo.h"
#include "eval/edit.h"
#include "oracles/engines/xla/jax_source.h"
#include "oracles/engines/xla/options.h"
#include "oracles/run/blame.h"
#include "oracles/run/change.h"
#include "reduce/pipeline.h"
#include "text/printer.h"
#include "text/sharding.h"

/* On a CPU. The accuracies of the named latitudes are XLA's own; these liberties are TFLite's and
 * TensorFlow's. */
static const mf_liberties numerics = {
    .base = MF_RELAXED,
    .figures = {[MF_LOGISTIC_AS_EXP] = MF_FORGONE, [MF_BF16_SUM_ULPS] = MF_FORGONE}};

#define PARTITIONER "spmd-partitioning"

static mf_status run_xla(mf_target *target, const mf_case *test, const char *options,
                         mf_outcome *outcome, mf_error *error) {
    json_t *all = mf_xla_options(target, options);
    bool crippled = json_object_get(all, MF_XLA_DISABLED_PASSES) != NULL;
    json_decref(all);
    MF_TRY(mf_xla_run(target, test, options, outcome, error));
    /* Whatever code the error has, XLA's verifier is then objecting to XLA's own work. */
    if (outcome->failure == MF_VERDICT_UNSUPPORTED && strstr(outcome->message, "[hlo verifier]") &&
        !strstr(outcome->message, "Failed after pipeline-start"))
        outcome->failure = MF_VERDICT_CRASH;
    /* A C++ exception that got out, such as "bad optional access", has no code at all. */
    if (outcome->failure == MF_VERDICT_UNSUPPORTED &&
        (mf_starts_with(outcome->message, "bad ") || mf_starts_with(outcome->message, "bad_")))
        outcome->failure = MF_VERDICT_CRASH;
    /* Later stages may rely on a pass, and are within their rights to refuse what it has not seen.
     */
    if (crippled && outcome->failure == MF_VERDICT_CRASH)
        outcome->failure = MF_VERDICT_UNSUPPORTED;
    outcome->excused |= crippled;
    return MF_OK;
}

static mf_latitude latitude_of(const mf_target *target) {
    static const struct {
        const char *platform;
        mf_latitude latitude;
    } accelerators[] = {{"cuda", MF_GPU}, {"rocm", MF_GPU}, {"gpu", MF_GPU}, {"tpu", MF_TPU}};
    json_t *options = mf_xla_options(target, "");
    const char *platform = json_string_value(json_object_get(options, "platform"));
    mf_latitude latitude = target->def->latitude;
    for (int i = 0; platform && i < MF_COUNT(accelerators); i++)
        if (mf_streq(platform, accelerators[i].platform))
            latitude = accelerators[i].latitude;
    json_decref(options);
    return latitude;
}

static mf_status open_xla(mf_target *target, mf_error *error) {
    target->latitude = latitude_of(target);
    return mf_xla_open(target, error);
}

static void spell_out(const mf_target *target, mf_case *test, const char *options) {
    mf_xla_shard(mf_xla_placement_of(target, options), test, &(mf_error){0});
}

/* As it was run. The caller frees `copy`. */
static const mf_case *placed(const mf_target *target, const mf_evidence *evidence, mf_case *copy) {
    const mf_case *test = evidence->test;
    return mf_xla_place(mf_xla_placement_of(target, evidence->options), &test, copy,
                        &(mf_error){0}) == MF_OK
               ? test
               : evidence->test;
}

/* A dump is named "module_N.NAME.NUMBER.PIPELINE.after_PASS.before_PASS.txt". */
static void read_changing_passes(const char *names, mf_strings *passes) {
    for (const char *at = names; (at = strstr(at, ".after_"));) {
        at += strlen(".after_");
        char *pass = mf_format("%.*s", (int)strcspn(at, ".\n"), at);
        /* Without the passes that prepare its work, the partitioner has less to get wrong. */
        bool listed = mf_has_word("pipeline-start shardy-xla sharding-propagation " PARTITIONER
                                  " spmd-partitioner",
                                  pass);
        MF_EACH (i, *passes)
            listed |= mf_streq(passes->items[i], pass);
        if (listed)
            free(pass);
        else
            mf_push(passes, pass);
    }
}

typedef struct {
    mf_target *target;
    const mf_evidence *evidence;
    const char *disabled; /* the passes that its options turn off already */
} inquiry;

static mf_verdict verdict_with(const inquiry *work, const char *option) {
    const char *given = work->evidence->options;
    char *options = mf_format("%s%s%s", given, *given ? "," : "", option);
    mf_verdict verdict = mf_verdict_under(work->target, work->evidence, options);
    free(options);
    return verdict;
}

/* `passes` are separated by commas. */
static mf_verdict verdict_without(const inquiry *work, const char *passes) {
    char *option = mf_format(MF_XLA_DISABLED_PASSES "=%s+%s", passes, work->disabled);
    for (char *comma = option; (comma = strchr(comma, ','));)
        *comma = '+';
    mf_verdict verdict = verdict_with(work, option);
    free(option);
    return verdict;
}

static bool is_cured_without(void *work, const char *passes) {
    return verdict_without(work, passes) >= MF_VERDICT_INCONCLUSIVE;
}

/* Each pass whose removal cures the case. If there is none, several may do the same wrong thing,
 * and must go together. */
static void blame_passes(inquiry *work, const mf_strings *passes, mf_blame *blame) {
    mf_buffer optional = {0};
    MF_EACH (i, *passes) {
        mf_verdict verdict = verdict_without(work, passes->items[i]);
        /* A result that comes from stray memory may be right by luck, so the case must fail again.
         */
        if (verdict >= MF_VERDICT_INCONCLUSIVE &&
            mf_fails_under(work->target, work->evidence, work->evidence->options) &&
            is_cured_without(work, passes->items[i]))
            mf_add_culprit(blame, passes->items[i]);
        else if (verdict == work->evidence->judgement->verdict)
            mf_appendf(&optional, "%s%s", optional.length ? "," : "", passes->items[i]);
    }
    if (!blame->names.count && optional.length && is_cured_without(work, optional.bytes)) {
        char *together = mf_shrink_pipeline(optional.bytes, is_cured_without, work);
        mf_list_passes(together, &blame->names);
        blame->how = MF_TOGETHER;
        free(together);
    }
    mf_buffer_free(&optional);
}

/* It still states its partitions, so each of them runs all of it. */
static bool drop_shardings(mf_case *test) {
    return mf_count_partitions(test->module) > 1 && mf_sdy_drop_shardings(test->module);
}

static void blame_optimisers(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    static const char *const back_ends[][2] = {{MF_XLA_NO_LIBRARY_FUSIONS, "YNN library fusions"},
                                               {MF_XLA_LOOP_EMITTERS, "fusion emitters"},
                                               {MF_XLA_NO_LLVM_OPTIMISATION, "LLVM's optimiser"}};
    json_t *options = mf_xla_options(target, evidence->options);
    const char *disabled = json_string_value(json_object_get(options, MF_XLA_DISABLED_PASSES));
    inquiry work = {target, evidence, disabled ? disabled : ""};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_buffer dumps = {0};
    mf_strings passes = {0};
    mf_case copy;
    mf_status status =
        mf_jaxlib_ask(target, "list-dumps", json_incref(options), placed(target, evidence, &copy),
                      &outcome, &dumps, &(mf_error){0});
    read_changing_passes(mf_buffer_text(&dumps), &passes);
    blame_passes(&work, &passes, blame);
    for (int i = 0; i < MF_COUNT(back_ends) && status == MF_OK && !blame->names.count; i++)
        if (verdict_with(&work, back_ends[i][0]) >= MF_VERDICT_INCONCLUSIVE)
            mf_add_culprit(blame, back_ends[i][1]);
    mf_case_free(&copy);
    mf_strings_free(&passes);
    mf_buffer_free(&dumps);
    mf_outcome_free(&outcome);
    json_decref(options);
}

static bool put_devices_in_order(mf_case *test) {
    mf_arena *arena = &test->module->arena;
    bool changed = false;
    mf_mesh mesh;
    MF_EACH_OP (op, mf_body(test->module->root, 0)) {
        if (!mf_read_mesh(arena, mf_attr_of(op, "mesh"), &mesh) || !mesh.ids.count)
            continue;
        mesh.ids.count = 0;
        mf_set_attr(op, "mesh", mf_mesh_attr(arena, &mesh));
        changed = true;
    }
    return changed;
}

/* It misreads a constant of 2-bit integers, whichever op uses it. */
static bool pass_2_bit_constants(mf_case *test) {
    bool changed = false;
    MF_WALK (op, test->entry) {
        mf_value *value = mf_has_trait(op, MF_CONSTANT) ? mf_result(op, 0) : NULL;
        if (!value || value->type->element.bits != 2 || !mf_sees_inputs(test, op))
            continue;
        mf_tensor *contents = mf_attr_tensor(mf_constant_attr(value));
        mf_replace_uses(value, mf_add_input(test, value->type, contents));
        mf_release(contents);
        changed = true;
    }
    return changed;
}

/* Trying each pass is slow, and any may cure a partitioner's fault by luck. So that is done only
 * if the chief optimisers have a part in it. */
static void find_culprits(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    bool sharded = mf_is_cured_by_edit(target, evidence, drop_shardings);
    if (!sharded || is_cured_without(&(inquiry){target, evidence, ""}, "algsimp,fusion"))
        blame_optimisers(target, evidence, blame);
    if (sharded && !blame->names.count)
        mf_add_culprit(blame, PARTITIONER);
    if (evidence->judgement->verdict != MF_VERDICT_MISCOMPILE)
        return;
    if (mf_is_cured_by_edit(target, evidence, put_devices_in_order))
        blame->fault = "the order of a mesh's devices";
    else if (mf_is_cured_by_edit(target, evidence, pass_2_bit_constants))
        blame->fault = "a constant of 2-bit integers";
}

static void show_change(mf_target *target, const mf_evidence *evidence, mf_change *change) {
    if (!evidence->blame.names.count)
        return;
    json_t *options = mf_xla_options(target, evidence->options);
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_buffer both = {0};
    json_object_set_new(options, "pass",
                        json_string(evidence->blame.names.items[evidence->blame.names.count - 1]));
    mf_case copy;
    mf_jaxlib_ask(target, "around-pass", options, placed(target, evidence, &copy), &outcome, &both,
                  &(mf_error){0});
    mf_case_free(&copy);
    mf_span after = mf_buffer_span(&both), before = mf_split(&after, '\f');
    mf_append_bytes(&change->before_text, before.start, before.length);
    mf_append_bytes(&change->after_text, after.start, after.length);
    change->language = "hlo";
    mf_buffer_free(&both);
    mf_outcome_free(&outcome);
}

static void list_passes(const mf_target *target, mf_strings *passes) {
    mf_case test = {.module = mf_module_new(target->registry)};
    test.entry = mf_function_new(test.module, "main", true);
    mf_finish_function(test.entry, (mf_values){0});
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_buffer names = {0};
    mf_jaxlib_ask((mf_target *)target, "name-passes", mf_xla_options(target, ""), &test, &outcome,
                  &names, &(mf_error){0});
    for (mf_span rest = mf_buffer_span(&names); rest.length;) {
        mf_span name = mf_split(&rest, '\n');
        mf_push(passes, mf_format("%.*s", MF_SPAN_ARGS(name)));
    }
    mf_buffer_free(&names);
    mf_outcome_free(&outcome);
    mf_case_free(&test);
}

/* A CPU's collectives overrun their buffers on integers of 2 bits. Of the bitwise ops, its
 * all-reduce takes only `and` and `or` of booleans. */
static bool works_across_devices(const mf_op *op) {
    MF_EACH (i, op->operands)
        if (mf_operand_type(op, i)->element.bits == 2)
            return false;
    mf_element element = op->results.count ? mf_result_type(op, 0)->element : MF_F32;
    const char *combiner = mf_has_word("all_reduce reduce_scatter reduce", op->def->name)
                               ? mf_body(op, 0)->first->name
                               : "";
    return element.bits != 2 && !mf_streq(combiner, "stablehlo.xor") &&
           (mf_is_bool(element) || !mf_has_word("stablehlo.and stablehlo.or", combiner));
}

static bool is_at_least(const mf_target *target, const char *version) {
    return !target->version || strverscmp(target->version, version) >= 0;
}

/* What XLA does not implement. One such op would spoil its whole pack. */
static bool accepts(const mf_target *target, const mf_op *op) {
    const char *name = op->def->name;
    if (target->placer && !works_across_devices(op))
        return false;
    if (mf_streq(name, "scan"))
        return is_at_least(target, "jaxlib 0.10");
    if (mf_streq(name, "compare"))
        return !mf_is_complex(mf_operand_type(op, 0)->element) ||
               mf_int_of(op, "comparison_direction") <= MF_HLO_NE;
    mf_element element = op->results.count ? mf_result_type(op, 0)->element : MF_F32;
    if (mf_has_word("exp2 fma log2", name))
        return is_at_least(target, "jaxlib 0.12.2") &&
               (element.bits >= 32 || !mf_streq(name, "fma"));
    return !(mf_is_complex(element) && mf_has_word("cbrt clamp maximum minimum", name)) &&
           !(mf_is_bool(element) && mf_streq(name, "clamp")) &&
           !(element.bits == 2 && mf_starts_with(name, "dot"));
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    mf_case copy, wrapped;
    char *text = mf_module_text(mf_module_with_main(placed(target, evidence, &copy), &wrapped));
    const char *name =
        mf_write_repro(target, evidence,
                       (mf_repro){mf_xla_engine_py, "run",
                                  mf_xla_options(target, evidence->options), .text = text},
                       script);
    free(text);
    mf_case_free(&wrapped);
    mf_case_free(&copy);
    return name;
}

static const char *translate(mf_target *target, const mf_evidence *evidence, mf_buffer *text) {
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_case copy;
    mf_jaxlib_ask(target, "to-hlo", json_object(), placed(target, evidence, &copy), &outcome, text,
                  &(mf_error){0});
    mf_case_free(&copy);
    mf_outcome_free(&outcome);
    return text->length ? "module.hlo" : NULL;
}

extern const char mf_xla_patterns[];

const mf_target_def mf_xla_target = {
    .name = "xla",
    .usage = "xla[:OPTIONS]",
    .summary = "XLA:CPU, or with platform=NAME another backend, or sharded with devices=N; under "
               "varied options or the ones given",
    .argument = MF_SETTING,
    .engine = "xla",
    .latitude = &numerics,
    /* Most of its wrong results need only an op or two, and a pattern crowds out a dozen others. */
    .profile = "dialect: stablehlo\n"
               "weights: case.patterns=45, case.many_patterns=20\n"
               "habits: huge-tensors, placed-buffers",
    .peepholes = "algsimp",
    .pack = 10,
    .input_sets = 4,
    .open = open_xla,
    .patterns = mf_xla_patterns,
    .run = run_xla,
    .close = mf_python_close,
    .reset = mf_python_reset,
    .accepts = accepts,
    .spell_out = spell_out,
    .choose_options = mf_xla_choose_options,
    .list_options = mf_xla_list_options,
    .list_passes = list_passes,
    .blame = find_culprits,
    .reproduce = reproduce,
    .show_change = show_change,
    .restate = mf_restate_in_jax,
    .translate = translate,
};
