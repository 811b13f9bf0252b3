/* A TensorFlow session: with its kernels alone, with Grappler, or with XLA. The options are words,
 * separated by commas: "switch-merge", and for Grappler "no-" and one of its optimisers. */
#include "dialect/tf/tf.h"
#include "oracles/engines/tensorflow/tensorflow.h"

#define SWITCH_MERGE "switch-merge"
#define NO_GRAPPLER "no-grappler"

extern const mf_target_def mf_tf_target, mf_tf_grappler_target, mf_tf_xla_target;

/* As RewriterConfig names them. */
static const char *const optimisers[] = {"constant_folding",
                                         "arithmetic_optimization",
                                         "remapping",
                                         "shape_optimization",
                                         "loop_optimization",
                                         "function_optimization",
                                         "dependency_optimization",
                                         "layout_optimizer",
                                         "common_subgraph_elimination",
                                         "model_pruning"};

static bool is_kind(const mf_target *target, const mf_target_def *def) {
    return mf_streq(target->def->name, def->name);
}

static mf_graph_query query_for(const mf_target *target, const char *options, bool optimises) {
    mf_buffer rewrites = {0};
    optimises &= is_kind(target, &mf_tf_grappler_target) && !strstr(options, NO_GRAPPLER);
    mf_append(&rewrites, optimises ? "min_graph_nodes: -1" : MF_UNOPTIMISED);
    for (int i = 0; optimises && i < MF_COUNT(optimisers); i++)
        if (strstr(options, optimisers[i]))
            mf_appendf(&rewrites, i + 1 < MF_COUNT(optimisers) ? " %s: OFF" : " disable_%s: true",
                       optimisers[i]);
    mf_graph_query query = {"run",
                            "run",
                            json_pack("{ss}", "rewrites", rewrites.bytes),
                            {.compiled = is_kind(target, &mf_tf_xla_target),
                             .switch_merge = strstr(options, SWITCH_MERGE)}};
    mf_buffer_free(&rewrites);
    return query;
}

static bool is_option(const mf_target *target, mf_span word) {
    for (int i = 0; i < MF_COUNT(optimisers) && mf_starts_with(word.start, "no-"); i++)
        if (mf_span_is((mf_span){word.start + 3, word.length - 3}, optimisers[i]))
            return true;
    return !word.length || mf_span_is(word, SWITCH_MERGE) || mf_span_is(word, NO_GRAPPLER) ||
           (target->argument && mf_span_is(word, target->argument));
}

/* An error that only the optimised graph raises is the optimiser's fault. */
static mf_status run_session(mf_target *target, const mf_case *test, const char *options,
                             mf_outcome *outcome, mf_error *error) {
    for (mf_span rest = mf_span_of(options); rest.length;) {
        mf_span word = mf_trim(mf_split(&rest, ','));
        if (is_option(target, word))
            continue;
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "'%.*s' is no option of %s",
                        MF_SPAN_ARGS(word), target->name);
        return MF_OK;
    }
    MF_TRY(mf_tensorflow_ask(target, query_for(target, options, true), test, outcome, NULL, error));
    if (outcome->failure != MF_VERDICT_UNSUPPORTED || !is_kind(target, &mf_tf_grappler_target))
        return MF_OK;
    mf_outcome plain = {.failure = MF_VERDICT_AGREE};
    mf_status status =
        mf_tensorflow_ask(target, query_for(target, options, false), test, &plain, NULL, error);
    outcome->failure = plain.failure == MF_VERDICT_AGREE ? MF_VERDICT_CRASH : outcome->failure;
    mf_outcome_free(&plain);
    return status;
}

static mf_status open_session(mf_target *target, mf_error *error) {
    MF_TRY(mf_tensorflow_open(target, is_kind(target, &mf_tf_xla_target) ? "XLA_CPU_JIT" : "CPU",
                              error));
    return target->argument && !mf_streq(target->argument, MF_NO_ONEDNN)
               ? mf_fail(error, MF_INVALID, MF_NOWHERE,
                         "the target '%s' takes no argument but " MF_NO_ONEDNN, target->def->name)
               : MF_OK;
}

static void choose_options(const mf_target *target, mf_batch batch, mf_choices *choices,
                           mf_buffer *options) {
    mf_append(options, mf_chance(choices, 50) ? SWITCH_MERGE : "");
}

static void list_options(const mf_target *target, mf_strings *options) {
    mf_push(options, mf_strdup(SWITCH_MERGE));
}

/* With oneDNN, these ops share one kernel (MklConvOp in mkl_conv_ops.cc). It gives an empty result
 * the shape of its operand, and in bf16 it spreads a NaN to a neighbour. */
static void blame_kernels(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    const mf_value *value = mf_only_result(evidence->test->entry);
    const mf_op *op = value ? value->op : NULL;
    const mf_judgement *judgement = evidence->judgement;
    const mf_element bf16 = {MF_KIND_FLOAT, 16, MF_FORMAT_BF16};
    if (!op || target->argument ||
        !mf_has_word("tf.Conv2D tf.Conv3D tf.DepthwiseConv2dNative", op->name))
        return;
    if (judgement->symptom == MF_WRONG_TYPE && !mf_dims_product(mf_shape_of(value->type)))
        blame->fault = "an empty convolution in oneDNN";
    else if (mf_same_element(value->type->element, bf16) &&
             mf_is_wrong_result(judgement->verdict) && strstr(judgement->reason, " is nan, "))
        blame->fault = "a stray NaN of a convolution in oneDNN";
}

/* Each optimiser whose absence cures the case; or, if the absence of all does not, the kernels. */
static void blame_grappler(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    mf_buffer all = {0};
    mf_append(&all, evidence->options);
    for (int i = 0; i < MF_COUNT(optimisers); i++) {
        char *options = mf_format("%s,no-%s", evidence->options, optimisers[i]);
        if (mf_verdict_under(target, evidence, options) >= MF_VERDICT_INCONCLUSIVE)
            mf_add_culprit(blame, optimisers[i]);
        mf_appendf(&all, ",no-%s", optimisers[i]);
        free(options);
    }
    if (!blame->names.count && mf_is_finding(mf_verdict_under(target, evidence, all.bytes))) {
        bool kernels = mf_is_finding(mf_verdict_under(target, evidence, NO_GRAPPLER));
        mf_add_culprit(blame, kernels ? "the kernels" : "the optimisers that have no switch");
        blame->beneath = kernels ? mf_tf_target.name : NULL;
        if (kernels)
            blame_kernels(target, evidence, blame);
    }
    mf_buffer_free(&all);
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_tensorflow_reproduce(target, query_for(target, evidence->options, true), evidence,
                                   script);
}

static const char *restate(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    const char *run =
        is_kind(target, &mf_tf_xla_target) ? "results = tf.function(f, jit_compile=True)(*args)\n"
        : is_kind(target, &mf_tf_grappler_target)
            ? "tf.config.optimizer.set_experimental_options({\"min_graph_nodes\": -1})\n"
              "results = tf.function(f)(*args)\n"
            : "results = f(*map(tf.constant, args))\n";
    return mf_tensorflow_restate(target, run, evidence, script);
}

/* XLA has kernels for these, but refuses them when it compiles. */
static bool xla_accepts(const mf_target *target, const mf_op *op) {
    mf_element element = op->results.count ? mf_result_type(op, 0)->element : MF_F32;
    if (mf_streq(op->name, "tf.EmptyTensorList") ||
        (mf_streq(op->name, "tf.Round") && mf_is_integer(element)) ||
        (mf_streq(op->name, "tf.Range") && element.bits < 32))
        return false;
    bool pads_pool = strstr(op->name, "Pool") && mf_tf_int(op, "padding") == MF_TF_EXPLICIT;
    return !pads_pool && mf_tensorflow_accepts(target, op);
}

#define SESSION(name_, latitude_, summary_)                                                        \
    .name = (name_), .usage = name_ "[:" MF_NO_ONEDNN "]", .summary = (summary_),                  \
    .engine = "tensorflow", .argument = MF_SETTING, .latitude = (latitude_), .pack = 10,           \
    .input_sets = 3, .open = open_session, .run = run_session, .close = mf_python_close,           \
    .reset = mf_python_reset, .reproduce = reproduce, .restate = restate,                          \
    .translate = mf_tensorflow_translate

const mf_target_def mf_tf_target = {
    SESSION("tf", &mf_tensorflow_numerics, "TensorFlow's CPU kernels, with no optimiser"),
    .profile = "dialect: tf\nhabits: strings",
    .accepts = mf_tensorflow_accepts,
    .choose_options = choose_options,
    .list_options = list_options,
    .blame = blame_kernels};
extern const char mf_grappler_patterns[];

/* x * tanh(softplus(x)) becomes oneDNN's mish, a quotient of (1 + exp(x))^2 -+ 1, which is off by
 * roundings of 1 however small it is. */
static const mf_liberties grappler_numerics = {.base = &mf_tensorflow_numerics,
                                               .floors = {[MF_FN_TANH] = {.f32 = 3}}};

const mf_target_def mf_tf_grappler_target = {
    SESSION("tf-grappler", &grappler_numerics, "The same after Grappler, its graph optimiser"),
    .profile = "dialect: tf\nhabits: strings",
    .patterns = mf_grappler_patterns,
    .peepholes = "arithmetic_optimization constant_folding",
    .kin = MF_WORDS(MF_TF_ORDERINGS, "tf.Max tf.Min"),
    .accepts = mf_tensorflow_accepts,
    .choose_options = choose_options,
    .list_options = list_options,
    .blame = blame_grappler};
const mf_target_def mf_tf_xla_target = {
    SESSION("tf-xla", MF_RELAXED, "TensorFlow's own XLA, as under jit_compile"),
    .profile = "dialect: tf", .kin = MF_WORDS("tf.Max tf.Min"), .accepts = xla_accepts};
