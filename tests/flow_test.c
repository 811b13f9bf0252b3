/* Control flow, affine and linalg: generated programs, upstream's own answers, and damaged text. */
#include "dialect/linalg/linalg.h"
#include "format/source.h"
#include "gen/generator.h"
#include "ir/clone.h"
#include "rewrite/pass.h"
#include "tests/support.h"

#include <ctype.h>

enum { GENERATED_CASES = 150, DAMAGES_PER_CASE = 300, EXPRESSIONS = 40 };

static const char *const loop_passes[] = {"sccp", "loop-invariant-code-motion", "loop-unroll",
                                          "loop-unroll{unroll-factor=2}"};

/* Returns whether the pass changed anything. */
static bool check_pass(const mf_case *test, const mf_expectation *expectation, const char *pass) {
    mf_pass_run run = {.module = mf_clone_module(test->module), .limits = test_limits()};
    assert_ok((run.error = &error, mf_run_pipeline(&run, pass)));
    mf_judgement judgement = mf_begin_judgement(expectation);
    mf_judge_module(expectation, test->entry, run.module, test_limits(), &judgement);
    if (judgement.verdict != MF_VERDICT_AGREE)
        fail_msg("%s: %s\n%s", pass, judgement.reason, mf_module_text(test->module));
    mf_judgement_free(&judgement);
    mf_module_free(run.module);
    return run.changed;
}

static void passes_refine_generated_programs(void **state) {
    const mf_registry *registry = test_registry();
    mf_gen_options options = {.dialect = mf_find_dialect(registry, mf_span_of("arith")),
                              .latitude = MF_STRICT,
                              .ops = 30,
                              .input_sets = 3};
    int changes[MF_COUNT(loop_passes)] = {0};
    int *made = mf_alloc((size_t)registry->kinds.count, sizeof *made);
    for (int i = 0; i < GENERATED_CASES; i++) {
        mf_choices choices = mf_choices_from_seed(1, (uint64_t)i);
        mf_case test = mf_generate(registry, &options, &choices);
        mf_expectation expectation = {0};
        assert_ok(mf_expect_case(&test, MF_STRICT, test_limits(), &expectation, &error));
        for (int pass = 0; pass < MF_COUNT(loop_passes); pass++)
            changes[pass] += check_pass(&test, &expectation, loop_passes[pass]);
        MF_WALK (op, test.module->root)
            made[op->kind->index]++;
        mf_expectation_free(&expectation);
        mf_case_free(&test);
    }
    for (int pass = 0; pass < MF_COUNT(loop_passes); pass++)
        assert_true(changes[pass] >= 10);
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        bool steers = mf_starts_with(kind->name, "scf.") || mf_starts_with(kind->name, "cf.");
        if (steers && kind->def->generate && !made[i])
            fail_msg("%s is never generated", kind->name);
    }
    free(made);
}

/* The text has no inputs, so some are chosen. */
static mf_verdict check_upstream(mf_target *target, const char *text) {
    mf_case test = load_test_case(text);
    mf_choices choices = mf_choices_from_seed(1, 0);
    mf_run_options options = {.latitude = MF_STRICT, .limits = test_limits()};
    mf_judgement judgement;
    assert_ok(mf_choose_inputs(&test, 4, &options, &choices, &error));
    assert_ok(mf_check(target, &test, "", &judgement, &error));
    mf_verdict verdict = judgement.verdict;
    bool absent =
        verdict == MF_VERDICT_UNSUPPORTED &&
        (strstr(judgement.reason, "is unknown") || strstr(judgement.reason, "expected parent op"));
    if (verdict != MF_VERDICT_AGREE && !absent)
        fail_msg("%s\n%s", judgement.reason, text);
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    return verdict;
}

static void append_operand_type(mf_buffer *out, mf_span letters, bool slides) {
    mf_append(out, "tensor<");
    for (size_t d = 0; d < letters.length; d++)
        mf_append(out, slides && isupper((unsigned char)letters.start[d]) ? "6x" : "2x");
    mf_append(out, "i32>");
}

static char *named_op_text(const mf_op_kind *kind, const char *layout) {
    mf_buffer types[3] = {0}, window = {0};
    mf_span rest = mf_span_of(layout);
    int axes = 0;
    for (const char *at = layout; *at != ','; at++)
        axes += isupper((unsigned char)*at) != 0;
    for (int i = 0; i < 3; i++)
        append_operand_type(&types[i], mf_split(&rest, ','), i == 0);
    if (axes && strlen(kind->def->name) > strlen("conv_1d"))
        mf_appendf(&window,
                   "{strides = dense<[%.*s]> : tensor<%dxi64>, "
                   "dilations = dense<[%.*s]> : tensor<%dxi64>}",
                   3 * axes - 2, "2, 1, 3", axes, 3 * axes - 2, "3, 2, 1", axes);
    const char *a = types[0].bytes, *b = types[1].bytes, *out = types[2].bytes;
    bool quantized = kind->def->operands == 5;
    char *text =
        mf_format("func.func @main(%%a: %s, %%b: %s, %%c: %s, %%y: i32, %%z: i32) -> %s {\n"
                  "  %%r = %s %s ins(%%a, %%b%s : %s, %s%s) outs(%%c : %s) -> %s\n"
                  "  return %%r : %s\n}\n",
                  a, b, out, out, kind->name, mf_buffer_text(&window), quantized ? ", %y, %z" : "",
                  a, b, quantized ? ", i32, i32" : "", out, out, out);
    for (int i = 0; i < 3; i++)
        mf_buffer_free(&types[i]);
    mf_buffer_free(&window);
    return text;
}

/* Upstream spells out each op's maps. No one version has all the ops. */
static void layouts_match_upstream(void **state) {
    mf_target target = open_test_target("mlir-opt:func.func(linalg-generalize-named-ops)");
    int agreed = 0;
    MF_EACH (i, test_registry()->kinds) {
        const mf_op_kind *kind = test_registry()->kinds.items[i];
        const mf_linalg_row *row = kind->def->data;
        if (!mf_starts_with(kind->name, "linalg.") || !row || !row->layout)
            continue;
        char *text = named_op_text(kind, row->layout);
        agreed += check_upstream(&target, text) == MF_VERDICT_AGREE;
        free(text);
    }
    assert_true(agreed >= 57);
    mf_close_target(&target);
}

static void append_expression(mf_buffer *out, mf_choices *choices, int depth) {
    static const char *const leaves[] = {"d0", "d1", "s0", "-d0", "5", "-3"};
    static const char *const scalings[] = {"* 3", "* -2", "floordiv 4", "ceildiv 3", "mod 5"};
    if (!depth) {
        mf_append(out, MF_CHOOSE_FROM(choices, leaves));
        return;
    }
    bool grouped = mf_chance(choices, 60);
    mf_append(out, grouped ? "(" : "");
    append_expression(out, choices, depth - 1);
    mf_append(out, mf_chance(choices, 50) ? " + " : " - ");
    append_expression(out, choices, mf_choose(choices, depth));
    mf_appendf(out, "%s %s", grouped ? ")" : "", MF_CHOOSE_FROM(choices, scalings));
}

static void affine_maps_match_their_lowering(void **state) {
    mf_target target = open_test_target("mlir-opt:lower-affine");
    mf_choices choices = mf_choices_from_seed(1, 0);
    mf_buffer text = {0};
    mf_appendf(&text,
               "func.func @main(%%a: i8, %%b: i8, %%c: i8) -> tensor<%dxindex> {\n"
               "  %%i = arith.index_cast %%a : i8 to index\n"
               "  %%j = arith.index_cast %%b : i8 to index\n"
               "  %%n = arith.index_cast %%c : i8 to index\n",
               EXPRESSIONS);
    for (int i = 0; i < EXPRESSIONS; i++) {
        mf_appendf(&text, "  %%%d = affine.apply affine_map<(d0, d1)[s0] -> (", i);
        append_expression(&text, &choices, 3);
        mf_append(&text, ")>(%i, %j)[%n]\n");
    }
    for (int i = 0; i < EXPRESSIONS; i++)
        mf_appendf(&text, "%s %%%d", i ? "," : "  %all = tensor.from_elements", i);
    mf_appendf(&text, " : tensor<%dxindex>\n  return %%all : tensor<%dxindex>\n}\n", EXPRESSIONS,
               EXPRESSIONS);
    assert_int_equal(check_upstream(&target, text.bytes), MF_VERDICT_AGREE);
    mf_buffer_free(&text);
    mf_close_target(&target);
}

/* Replaces a run of words by another from the same text. */
static void damage(mf_choices *choices, const char *text, mf_buffer *out) {
    const char *cuts[4];
    for (int i = 0; i < MF_COUNT(cuts); i++) {
        const char *at = i % 2 ? cuts[i - 1] : text + mf_choose(choices, (int)strlen(text));
        for (int words = i % 2 ? mf_choose(choices, 4) : 1; words > 0 && *at; words--)
            at += 1 + strcspn(at + 1, " ,()[]<>\n");
        cuts[i] = at;
    }
    mf_append_bytes(out, text, (size_t)(cuts[0] - text));
    mf_append_bytes(out, cuts[2], (size_t)(cuts[3] - cuts[2]));
    mf_append(out, cuts[1]);
}

/* What is accepted can be run, transformed and read back; what is not is located. */
static void check_damaged(mf_choices *choices, const mf_buffer *text) {
    mf_limits limits = mf_fuzzing_limits();
    mf_run_options options = {.latitude = MF_STRICT, .limits = &limits};
    mf_case test = {0};
    mf_error outcome = {0};
    if (mf_parse_module(test_registry(), mf_buffer_span(text), 1, &limits, &test.module,
                        &outcome) != MF_OK) {
        assert_true(outcome.location.line > 0);
        return;
    }
    if (mf_find_entry(test.module, NULL, &test.entry, &outcome) == MF_OK)
        mf_choose_inputs(&test, 1, &options, choices, &outcome);
    mf_pass_run run = {.module = test.module, .limits = &limits, .error = &outcome};
    mf_status status = mf_run_pipeline(&run, MF_CHOOSE_FROM(choices, loop_passes));
    char *printed = mf_module_text(test.module);
    mf_module *again = NULL;
    if (status != MF_OK || mf_parse_module(test_registry(), mf_span_of(printed), 1, &limits, &again,
                                           &outcome) != MF_OK)
        fail_msg("%s\n%s", outcome.message, text->bytes);
    mf_module_free(again);
    free(printed);
    mf_case_free(&test);
}

static void damage_module(mf_choices *choices, const mf_buffer *source) {
    mf_buffer forms[2] = {0};
    mf_module *module;
    if (mf_parse_module(test_registry(), mf_buffer_span(source), 1, test_limits(), &module,
                        &(mf_error){0}) != MF_OK)
        return;
    mf_append(&forms[0], source->bytes);
    mf_print_module(&forms[1], module, (mf_print_options){.generic = true});
    for (int i = 0; i < DAMAGES_PER_CASE; i++) {
        mf_buffer text = {0};
        damage(choices, forms[i % 2].bytes, &text);
        check_damaged(choices, &text);
        mf_buffer_free(&text);
    }
    mf_buffer_free(&forms[0]);
    mf_buffer_free(&forms[1]);
    mf_module_free(module);
}

static void damaged_text_is_handled(void **state) {
    static const char *const paths[] = {
        "tests/mlir/scf/ops.mlir",       "tests/mlir/cf/ops.mlir",
        "tests/mlir/affine/ops.mlir",    "tests/mlir/linalg/ops.mlir",
        "tests/mlir/text/upstream.mlir", "tests/mlir/rewrite/loops.mlir"};
    mf_choices choices = mf_choices_from_seed(1, 0);
    for (int i = 0; i < MF_COUNT(paths); i++) {
        mf_source source;
        assert_ok(mf_read_source(paths[i], test_limits(), &source, &error));
        for (mf_chunk chunk = {0}; mf_next_chunk(&source, &chunk);)
            damage_module(&choices, &chunk.text);
        mf_source_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_refine_generated_programs),
        cmocka_unit_test(layouts_match_upstream),
        cmocka_unit_test(affine_maps_match_their_lowering),
        cmocka_unit_test(damaged_text_is_handled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
