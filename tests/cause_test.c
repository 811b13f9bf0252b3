/* One finding for each cause: messages, stacks, blame, names and steering. */
#include "base/file.h"
#include "format/case_file.h"
#include "fuzz/report/severity.h"
#include "fuzz/store/replay.h"
#include "fuzz/triage/known.h"
#include "fuzz/triage/nudge.h"
#include "fuzz/triage/ration.h"
#include "fuzz/triage/triage.h"
#include "tests/support.h"
#include "text/printer.h"

#include <unistd.h>

static void expect_normalised(const char *message, const char *expected) {
    char *normalised = mf_normalise_message(message);
    assert_string_equal(normalised, expected);
    free(normalised);
}

static void messages_lose_what_varies(void **state) {
    expect_normalised("RET_CHECK failure (/build-7/xla/pad.cc:95) rank == 3",
                      "RET_CHECK failure (pad.cc:_) rank == _");
    expect_normalised("'tosa.conv2d' op needs [1, 2, 3], got 'tensor<4xf32>' and bf16",
                      "'tosa.conv2d' op needs _, got _ and _");
    expect_normalised("got 'memref<3xi32, strided<[4], offset: 4>>' here", "got _ here");
    expect_normalised("int32 expected, got float", "_ expected, got _");
    expect_normalised("fusion.12 has pred[] at 0x7f3a: %add.3 = f32[] add()", "_ has _ at _: ");
    expect_normalised("Type 'tensor(bool)' in node (value_q)", "Type 'tensor(_)' in node (_)");
    expect_normalised("FAIL : Non-zero status code. Status Message: no kernel", "no kernel");
    expect_normalised("signal 6 (Aborted): free(): invalid pointer", "stray memory");
    expect_normalised("type of return operand 0 ('tensor<*xi1>') in @f", "type of return operand");
    expect_normalised("conv.cc:93: [with T = signed char] fails", "conv.cc:_: _] fails");
    expect_normalised("signal 11 (Segmentation fault)", "stray memory");
    expect_normalised("died of signal 7 (Bus error) in f, from g", ") in f, from g");
    expect_normalised("s32[1,1]{0,1} is not \"pad\" (s32[2]{0})", "_ is not ");
}

static void expect_stack(const char *log, const char *expected) {
    mf_buffer stack = {0};
    mf_append_stack(&stack, log);
    assert_string_equal(mf_buffer_text(&stack), expected);
    mf_buffer_free(&stack);
}

#define LLVM_STACK                                                                                 \
    " #0 0x00007f84 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/libLLVM.so+0x4e)\n"  \
    " #1 0x00007f85 (/lib/libc.so.6+0x3c050)\n"                                                    \
    " #2 0x00007f86 __memcpy_avx512 ./string/memmove.S:837:0\n"                                    \
    " #3 0x00007f87 llvm::LogicalResult (anonymous namespace)::Fold<mlir::Op<(a)1>>::run(int) "    \
    "const Fold.cpp:0:0\n"                                                                         \
    " #4 0x00007f88 mlir::apply(mlir::Region&) (/lib/libMLIR.so+0x30)\n"                           \
    " #5 0x00007f89 main (/bin/opt+0x30)\n"

static void stacks_give_their_innermost_functions(void **state) {
    expect_stack(LLVM_STACK, " in Fold::run, from mlir::apply");
    expect_stack("3  libc.so.6 0x00007f62\n4  libMLIR.so.22.1 0x00007f63 mlir::f(int) + 629\n",
                 " in mlir::f");
    expect_stack("==1==ERROR: AddressSanitizer: SEGV\n    #0 0x55d0 in lower /src/a.c:3:5\n",
                 " in lower");
    expect_stack(
        "    @     0x7f3a5c1b     128  absl::Die()\n    @     0x7f3b  (unknown)  xla::Run()\n",
        " in xla::Run");
    expect_stack("opt: Fold.cpp:3: run(): Assertion `x' failed.\n" LLVM_STACK, "");
    expect_stack("opt: Casting.h:566: cast(): Assertion `isa<To>(x)' failed.\n" LLVM_STACK,
                 " in Fold::run, from mlir::apply");
}

static const char *case_of(const char *type, const char *input, const char *ops) {
    static char text[1000];
    snprintf(text, sizeof text,
             "// input: %s : %s\n!t = %s\nfunc.func @main(%%x: !t) -> !t {\n%s\nreturn %%r : !t\n}",
             input, type, type, ops);
    return text;
}

/* The id that triage gives the case, which `causes` owns. */
static const char *triage(mf_target *target, mf_causes *causes, const char *text) {
    mf_case test = load_test_case(text);
    mf_judgement judgement;
    assert_ok(mf_check(target, &test, "", &judgement, &error));
    assert_true(mf_is_finding(judgement.verdict));
    mf_failure failure = mf_failure_of(target, &test, "", &judgement);
    const mf_cause *cause = mf_triage(&failure, causes);
    assert_true(failure.investigated || cause->hits > 1);
    mf_failure_free(&failure);
    mf_case_free(&test);
    return cause->id;
}

/* With nothing learnt before, as in another run. The caller frees it. */
static char *id_on(const char *name, const char *text) {
    mf_target target = open_test_target(name);
    mf_causes causes = {0};
    char *id = mf_strdup(triage(&target, &causes, text));
    mf_causes_free(&causes);
    mf_close_target(&target);
    return id;
}

/* Frees both. */
static void expect_ids(bool same, char *first, char *second) {
    if (mf_streq(first, second) != same)
        fail_msg("%s and %s", first, second);
    free(first);
    free(second);
}

#define ADD_ONE "%c = arith.constant 1 : !t\n%r = arith.addi %x, %c : !t"
#define SUBTRACT_ONE "%c = arith.constant 1 : !t\n%r = arith.subi %x, %c : !t"

static void a_rule_has_one_id_wherever_it_stands_and_however_it_is_reached(void **state) {
    char *path = scratch_file(
             "moved.rules", "(arith.addi x (const [c])) && c != 0 => (arith.ori x (const [c]))\n"),
         *moved = mf_format("rewrite:%s", path);
    expect_ids(true, id_on("rewrite:tests/reduce/five.rules", case_of("i8", "3", SUBTRACT_ONE)),
               id_on(moved, case_of("i64", "7", ADD_ONE)));
    free(moved);
    free(path);
}

static void an_id_depends_on_neither_the_case_nor_the_build(void **state) {
    const char *maximum = "%n = stablehlo.negate %x : !t\n%r = stablehlo.maximum %x, %n : !t";
    expect_ids(
        true, id_on("opt:sed s/maximum/minimum/", case_of("tensor<2xf16>", "dense<0.25>", maximum)),
        id_on("opt:/bin/sed -e s/maximum/minimum/",
              case_of("tensor<3x2xi8>", "dense<9>", maximum)));
    expect_ids(false, id_on("opt:sed s/addi/ori/", case_of("i8", "3", ADD_ONE)),
               id_on("opt:sed s/subi/ori/", case_of("i8", "3", SUBTRACT_ONE)));
}

/* A compiler that dies on either op, having printed `words`, in which $op is the op. */
static void expect_crashes(bool same, const char *words) {
    char *name = mf_format("opt:m=$(cat); op=$(echo \"$m\" | grep -o 'addi\\|subi') && "
                           "{ echo \"%s\" >&2; kill -SEGV $$; }; echo \"$m\"",
                           words);
    expect_ids(same, id_on(name, case_of("i8", "3", ADD_ONE)),
               id_on(name, case_of("i8", "3", SUBTRACT_ONE)));
    free(name);
}

static void crashes_group_by_message_then_stack_then_op(void **state) {
    expect_crashes(true, "LLVM ERROR: cannot select node $$");
    expect_crashes(false, "LLVM ERROR: cannot select $op");
    expect_crashes(true, " #4 0x$$ mlir::fold(int)");
    expect_crashes(false, " #4 0x$$ mlir::$op::fold(int)");
    expect_crashes(false, " #4 0x$$ mlir::AsmPrinter::Impl::printTypeImpl(mlir::Type)");
    expect_crashes(false, "");
}

#define DYING_WORKER(first, signal)                                                                \
    "worker:echo '{\"protocol\": 1, \"engine\": \"mock\"}'; read -r request; " first               \
    "; kill -" signal " $$"

/* A new worker's first request may log what later ones do not. */
static void what_a_worker_logged_before_a_sudden_death_is_no_message(void **state) {
    const char *text = case_of("tensor<i32>", "dense<3>", "%r = stablehlo.add %x, %x : !t");
    expect_ids(true, id_on(DYING_WORKER("echo starting up >&2", "FPE"), text),
               id_on(DYING_WORKER("true", "FPE"), text));
    expect_ids(true, id_on(DYING_WORKER("echo INFO: ready >&2", "ABRT"), text),
               id_on(DYING_WORKER("true", "ABRT"), text));
}

static void a_cause_that_keeps_coming_is_steered_from(void **state) {
    mf_target target = open_test_target("rewrite:tests/reduce/five.rules");
    mf_causes causes = {0};
    mf_case like = load_test_case(case_of("i16", "5", ADD_ONE)),
            unlike = load_test_case(case_of("i16", "5", "%r = arith.addi %x, %x : !t"));
    mf_choices choices = mf_choices_from_seed(1, 0);
    for (int hits = 1; hits <= 3; hits++) {
        assert_false(mf_should_skip(&causes, &target, "", &like, &choices));
        triage(&target, &causes, case_of("i8", "3", ADD_ONE));
        assert_int_equal(causes.items[0].hits, hits);
    }
    int skipped = 0;
    for (int i = 0; i < 100; i++) {
        skipped += mf_should_skip(&causes, &target, "", &like, &choices);
        assert_false(mf_should_skip(&causes, &target, "", &unlike, &choices));
    }
    assert_in_range(skipped, 60, 95);
    causes.items[0].hits = 0;
    mf_learn_culprits(&causes.items[0], "cse,peel{front},sccp",
                      &(mf_blame){{(char *[]){"cse", "peel"}, 2}, MF_IN_PIPELINE});
    causes.items[0].hits = 100;
    for (int i = skipped = 0; i < 100; i++) {
        skipped += mf_should_skip(&causes, &target, "peel", &like, &choices);
        assert_false(mf_should_skip(&causes, &target, "cse,sccp", &like, &choices));
    }
    assert_in_range(skipped, 60, 95);
    mf_case_free(&like);
    mf_case_free(&unlike);
    mf_causes_free(&causes);
    mf_close_target(&target);
}

static void five_faults_give_five_findings(void **state) {
    char *out = scratch_path("five");
    command_result result =
        run_misfold("fuzz", "--target", "rewrite:tests/reduce/five.rules", "--cases", "800",
                    "--seed", "1", "--jobs", "2", "--out", out, "--json");
    json_t *summary = json_loads(result.out, 0, NULL), *finding;
    assert_int_equal(json_array_size(json_object_get(summary, "findings")), 5);
    unsigned lines = 0;
    json_int_t hits = 0;
    size_t i;
    json_array_foreach (json_object_get(summary, "findings"), i, finding) {
        const char *blame = json_string_value(json_object_get(finding, "blame"));
        lines |= 1U << strtol(strrchr(blame, ':') + 1, NULL, 10);
        hits += json_integer_value(json_object_get(finding, "hits"));
        assert_in_range(json_integer_value(json_object_get(finding, "ops")), 1, 2);
    }
    assert_int_equal(lines, 0x1fU << 4);
    assert_int_equal(hits, json_integer_value(json_object_get(json_object_get(summary, "verdicts"),
                                                              "miscompile")));
    json_decref(summary);
    command_result_free(&result);
    free(out);
}

static void twenty_faults_give_twenty_findings(void **state) {
    char *out = scratch_path("twenty"), *patterns = scratch_path("twenty.patterns");
    mf_buffer rules = {0}, sides = {0};
    assert_ok(mf_read_file("tests/reduce/twenty.rules", test_limits(), &rules, &error));
    for (mf_span rest = mf_buffer_span(&rules); rest.length;) {
        mf_span line = mf_split(&rest, '\n'), left = mf_split(&line, '=');
        mf_appendf(&sides, "%.*s\n", MF_SPAN_ARGS(left));
    }
    assert_ok(mf_write_file(patterns, mf_buffer_span(&sides), &error));
    command_result result =
        run_misfold("fuzz", "--target", "rewrite:tests/reduce/twenty.rules", "--dialect", "arith",
                    "--patterns", patterns, "--ops", "4", "--cases", "4000", "--seed", "1",
                    "--jobs", "1", "--out", out, "--json");
    json_t *summary = json_loads(result.out, 0, NULL), *finding;
    unsigned lines = 0;
    size_t i;
    json_array_foreach (json_object_get(summary, "findings"), i, finding)
        lines |= 1U << strtol(strrchr(mf_text_at(finding, "blame"), ':') + 1, NULL, 10);
    assert_int_equal(lines, 0xfffffU << 2);
    assert_int_equal(i, 20);
    json_decref(summary);
    command_result_free(&result);
    mf_buffer_free(&rules);
    mf_buffer_free(&sides);
    free(patterns);
    free(out);
}

#define SUBTRACTION_OF(op)                                                                         \
    "%c = arith.constant 5 : !t\n%a = arith." op " %x, %c : !t\n%r = arith.subi %a, %x : !t"

/* A command names no rule, so only what it did to the case can tell. */
static void causes_go_by_what_the_pass_did(void **state) {
    const char *name = "opt:" MISFOLD_COMMAND " opt - --rules tests/reduce/twenty.rules -p dce";
    expect_ids(false, id_on(name, case_of("i32", "3", SUBTRACTION_OF("addi"))),
               id_on(name, case_of("i32", "3", SUBTRACTION_OF("muli"))));
    /* A reducer cannot take this op out of its reduction. */
    expect_ids(
        true,
        id_on(name,
              case_of("index", "-3", "%c = arith.constant 1 : !t\n%r = arith.minui %x, %c : !t")),
        id_on(name, case_of("index", "-3",
                            "%c = arith.constant 1 : !t\n%z = arith.constant 0 : !t\n"
                            "%r = scf.parallel (%i) = (%z) to (%c) step (%c) init (%c) -> !t {\n"
                            "scf.reduce(%x : !t) {\n^bb0(%a: !t, %b: !t):\n"
                            "%m = arith.minui %a, %b : !t\nscf.reduce.return %m : !t\n}\n}")));
}

/* If `known` is not NULL, `excused` says whether the case must be among those. */
static char *triage_file(mf_target *target, const char *folder, const char *name, mf_causes *causes,
                         mf_known *known, bool excused) {
    char *path = mf_format("corpus/%s/%s.mlir", folder, name);
    mf_source source;
    mf_case test;
    mf_judgement judgement;
    char *options;
    assert_ok(mf_read_case(test_registry(), path, test_limits(), &source, &test, &error));
    assert_ok(mf_replay(target, &test, &judgement, &options, &error));
    assert_true(mf_is_finding(judgement.verdict));
    mf_failure failure = mf_failure_of(target, &test, options, &judgement);
    char *id = mf_strdup(mf_triage(&failure, causes)->id);
    assert_true(!known || (mf_find_known(known, id, &failure) != NULL) == excused);
    free(options);
    free(path);
    mf_failure_free(&failure);
    mf_case_free(&test);
    mf_source_free(&source);
    return id;
}

static char *id_of_file(mf_target *target, const char *folder, const char *name,
                        mf_causes *causes) {
    return triage_file(target, folder, name, causes, NULL, false);
}

static void a_wrong_result_is_known_although_its_cause_was_met_as_a_crash(void **state) {
    mf_target target = open_test_target("onnxruntime");
    mf_causes causes = {0};
    mf_known known = {0};
    mf_add_shipped(&known, &target, 1);
    char *first = triage_file(&target, "onnxruntime", "transposed_pad_with_axes.error", &causes,
                              &known, true);
    expect_ids(
        true, first,
        triage_file(&target, "onnxruntime", "transposed_pad_with_axes", &causes, &known, true));
    mf_known_free(&known);
    mf_causes_free(&causes);
    mf_close_target(&target);
}

static void a_known_chain_does_not_excuse_another_that_ends_alike(void **state) {
    mf_target target = open_test_target("openvino");
    mf_causes causes = {0};
    mf_known known = {0};
    mf_add_shipped(&known, &target, 1);
    mf_known one = known;
    while (!mf_streq(one.cases.items->name, "openvino/swish_fusion_loses_rank"))
        one.cases.items++;
    one.cases.count = 1;
    free(triage_file(&target, "openvino", "swish_fusion_loses_rank", &causes, &one, true));
    mf_causes_free(&causes);
    free(triage_file(&target, "openvino", "gelu_fusion_loses_rank", &causes, &one, false));
    mf_known_free(&known);
    mf_causes_free(&causes);
    mf_close_target(&target);
}

/* Pairs of cases in corpus/, by their names. ALIASED ones have one id only if one hunt meets both.
 */
typedef struct {
    enum { APART, SAME, ALIASED } kinship;
    const char *first, *second;
} pair;

static void expect_pairs(const char *name, const char *folder, const pair *pairs) {
    mf_target target = open_test_target(name);
    for (; pairs->first; pairs++) {
        mf_causes causes = {0};
        char *first = id_of_file(&target, folder, pairs->first, &causes);
        if (pairs->kinship == SAME)
            mf_causes_free(&causes);
        expect_ids(pairs->kinship != APART, first,
                   id_of_file(&target, folder, pairs->second, &causes));
        mf_causes_free(&causes);
    }
    mf_close_target(&target);
}

static void ops_that_only_carry_a_fault_make_no_cause_of_their_own(void **state) {
    expect_pairs(
        "onnxruntime", "onnxruntime",
        (const pair[]){
            {SAME, "eliminate_slice_ignores_variable_step",
             "eliminate_slice_ignores_variable_step.error"},
            {SAME, "quantize_leaks_into_other_use.expand", "quantize_leaks_into_other_use.split"},
            {SAME, "quantize_leaks_into_other_use", "quantize_leaks_into_other_use.transposes"},
            {SAME, "quantized_softmax_floors_scale", "quantized_softmax_floors_scale.constant"},
            {ALIASED, "transposed_pad_with_axes", "transposed_pad_with_axes.error"},
            {APART, "transposed_pad_with_axes", "transposed_resize_is_refused"},
            {APART, "matmul_scale_fusion_loses_value", "div_mul_fusion_loses_value"},
            {SAME, "reduce_sum_of_i64_in_double", "reduce_sum_of_i64_in_double.product"},
            {APART, "div_mul_fusion_loses_rank", "div_mul_fusion_on_integers"},
            {APART, "quantized_softmax_floors_scale", "qlinearconv_takes_scales_of_inputs"},
            {APART, "quantize_leaks_into_other_use", "identity_of_4_bits_after_transposes"},
            {SAME, "quantize_leaks_into_other_use", "quantize_leaks_into_other_use.propagated"},
            {APART, "fast_gelu_of_other_value", "fast_gelu_of_scalar"},
            {APART, "qgemm_ignores_bias_scale", "quantized_gemm_of_nothing"},
            {0}});
}

static void a_fault_of_litert_is_one_across_types_ops_and_dialects(void **state) {
    expect_pairs(
        "litert", "litert",
        (const pair[]){
            {SAME, "convolution_with_large_multiplier",
             "convolution_with_large_multiplier.transposed"},
            {SAME, "convolution_with_large_multiplier", "convolution_with_large_multiplier.relu"},
            {APART, "convolution_with_large_multiplier", "builtin_mul_saturates_at_wrong_end"},
            {ALIASED, "fused_tanh_is_ignored", "fused_tanh_is_ignored.small"},
            {SAME, "ellipsis_of_no_dimensions", "ellipsis_of_no_dimensions.quantized"},
            {APART, "ellipsis_of_no_dimensions", "shrunk_axis_obeys_begin_mask"},
            {SAME, "quantize_wraps_round", "quantize_wraps_round.converted"},
            {SAME, "xnnpack_add_drops_rank", "xnnpack_add_drops_rank.mul"},
            {SAME, "xnnpack_frees_twice_on_refusal", "xnnpack_frees_twice_on_refusal.convolution"},
            {APART, "xnnpack_frees_twice_on_refusal", "convolution_with_large_multiplier"},
            {APART, "convolution_with_large_multiplier", "depthwise_16_by_4_bits"},
            {APART, "xnnpack_add_drops_rank", "add_with_large_multiplier"},
            {APART, "xnnpack_add_drops_rank", "add_with_large_multiplier.builtin"},
            {0}});
}

static void a_lost_shape_is_one_cause_whether_or_not_the_verifier_sees_it(void **state) {
    expect_pairs(
        "tf-passes:canonicalize", "tensorflow",
        (const pair[]){
            {SAME, "maximum_with_zero_loses_shape.invalid", "maximum_with_zero_loses_shape"},
            {APART, "fold_changes_result_type", "div_no_nan_by_zero_loses_shape.cast"},
            {APART, "maximum_with_zero_loses_shape.invalid", "div_no_nan_by_zero_loses_shape"},
            {0}});
}

static void a_loop_is_one_cause_with_functions_or_regions(void **state) {
    expect_pairs("tf-xla", "tensorflow",
                 (const pair[]){{SAME, "while_with_step_beyond_its_range",
                                 "while_with_step_beyond_its_range.functional"},
                                {0}});
}

static void a_fault_of_a_kernel_is_one_across_ops_and_results(void **state) {
    expect_pairs(
        "tf", "tensorflow",
        (const pair[]){{SAME, "split_at_space_ends_in_empty_string",
                        "split_at_space_ends_in_empty_string.shape"},
                       {SAME, "convolution_of_empty_tensor", "convolution_of_empty_tensor.conv2d"},
                       {APART, "convolution_of_empty_tensor", "max_pool_gradient_of_empty_tensor"},
                       {0}});
}

static void a_bare_complaint_is_one_cause_across_ops(void **state) {
    expect_pairs("tvm", "tvm",
                 (const pair[]){
                     {SAME, "combine_matmul_with_constant", "combine_matmul_with_constant.matmul"},
                     {APART, "combine_matmul_with_constant", "reordered_product_with_vector"},
                     {0}});
}

static void a_spoilt_argument_is_one_cause_whichever_op_writes_it(void **state) {
    expect_pairs("iree", "iree",
                 (const pair[]){{SAME, "reduction_overwrites_its_argument",
                                 "reduction_overwrites_its_argument.update"},
                                {0}});
}

static void a_fault_of_a_pass_is_one_whatever_it_damages(void **state) {
    expect_pairs(
        "mlir-opt", "mlir",
        (const pair[]){
            {SAME, "copy_forwarded_to_a_wider_read", "copy_forwarded_to_a_wider_read.pad"},
            {APART, "copy_forwarded_to_a_wider_read", "vectorized_insert_loses_its_stride"},
            {ALIASED, "decomposed_generic_loses_its_output",
             "decomposed_generic_loses_its_output.invalid"},
            {SAME, "flattening_a_transfer_on_tensor", "flattening_a_transfer_on_tensor.write"},
            {SAME, "flattening_a_transfer_on_tensor", "flattening_a_transfer_on_tensor.vectorized"},
            {SAME, "masked_read_then_whole_write", "masked_read_then_whole_write.lowered"},
            {APART, "masked_read_then_whole_write", "whole_read_then_masked_write"},
            {SAME, "vectorized_reduction_of_invariant", "vectorized_reduction_of_invariant.reduce"},
            {ALIASED, "specialize_transposed_matmul", "specialize_transposed_matmul.invalid"},
            {APART, "specialize_transposed_matmul", "linalg_specialize_unsigned_matmul"},
            {SAME, "flattened_elementwise_keeps_its_maps",
             "flattened_elementwise_keeps_its_maps.transpose"},
            {APART, "affine_ceildiv_of_remainder", "index_cast_there_and_back"},
            {APART, "flattening_a_transfer_on_tensor", "flattening_a_buffer_of_index"},
            {0}});
}

static void twin_passes_share_a_fault(void **state) {
    expect_pairs(
        "mlir-opt", "mlir",
        (const pair[]){
            {SAME, "linalg_specialize_unsigned_matmul",
             "linalg_specialize_unsigned_matmul.morphed"},
            {SAME, "write_then_masked_read", "write_then_masked_read.buffer"},
            {SAME, "fusion_repeats_an_update", "fusion_repeats_an_update.patterns"},
            {APART, "specialize_transposed_matmul", "linalg_specialize_unsigned_matmul.morphed"},
            {0}});
}

static void reduction_does_not_lead_off_to_another_fault_of_the_pass(void **state) {
    expect_pairs(
        "mlir-opt", "mlir",
        (const pair[]){
            {APART, "affine_licm_empty_loop_store", "affine_licm_past_aliasing_store"},
            {SAME, "affine_licm_past_aliasing_store", "affine_licm_past_aliasing_store.subview"},
            {APART, "linalg_specialize_unsigned_matmul", "specialize_transposed_matmul.f16"},
            {SAME, "specialize_transposed_matmul", "specialize_transposed_matmul.f16"},
            {0}});
}

static void faults_of_different_passes_stay_apart(void **state) {
    expect_pairs(
        "mlir-opt", "mlir",
        (const pair[]){{APART, "affine_licm_empty_loop_division", "range_folding_by_zero"},
                       {APART, "expanded_ctlz_of_index", "flattening_a_buffer_of_index"},
                       {APART, "peeling_an_empty_loop.transform", "unrolling_with_negative_bound"},
                       {0}});
}

static void a_second_fault_with_the_same_outline_comes_to_light(void **state) {
    mf_target target = open_test_target("litert");
    mf_causes causes = {0};
    char *first =
        id_of_file(&target, "litert", "dot_sorts_contracting_dimensions.quantized", &causes);
    causes.items[0].lookalikes = 2;
    expect_ids(false, first, id_of_file(&target, "litert", "dot_takes_range_of_weights", &causes));
    assert_int_equal(causes.items[0].lookalikes, 3);
    mf_causes_free(&causes);
    mf_close_target(&target);
}

static void expect_after_nudge(mf_target *target, const char *path, mf_verdict verdict) {
    mf_source source;
    mf_case test;
    mf_judgement judgement;
    assert_ok(mf_read_case(test_registry(), path, test_limits(), &source, &test, &error));
    assert_ok(mf_check(target, &test, "", &judgement, &error));
    assert_int_equal(judgement.verdict, MF_VERDICT_SUSPECT);
    mf_nudge_suspect(target, &test, "", &judgement);
    assert_int_equal(judgement.verdict, verdict);
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_source_free(&source);
}

static void a_suspect_result_must_outlast_a_nudge(void **state) {
    mf_target target = open_test_target("onnxruntime");
    expect_after_nudge(&target, "tests/onnx/suspect/floor_of_folded_norm.mlir",
                       MF_VERDICT_INCONCLUSIVE);
    expect_after_nudge(&target, "tests/onnx/suspect/norm_upside_down.mlir", MF_VERDICT_SUSPECT);
    mf_close_target(&target);
}

static void the_passes_that_lead_up_to_a_fault_make_no_cause_of_their_own(void **state) {
    expect_pairs("mlir-opt", "mlir",
                 (const pair[]){{SAME, "copy_forwarded_to_a_wider_read.tosa",
                                 "copy_forwarded_to_a_wider_read.twice"},
                                {0}});
}

static void a_generic_op_on_buffers_can_be_named(void **state) {
    char *id = id_on("opt:" MISFOLD_COMMAND " opt - | sed '/linalg.generic/,/^    }/d'",
                     "// input: dense<0> : tensor<2xi32>\n// input: 3 : i32\n"
                     "func.func @main(%m: memref<2xi32>, %x: i32) {\n"
                     "linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], "
                     "iterator_types = [\"parallel\"]} outs(%m : memref<2xi32>) {\n"
                     "^bb0(%o: i32):\nlinalg.yield %x : i32\n}\nreturn\n}");
    assert_contains(id, "opt-generic-");
    free(id);
}

static void one_of_several_cures_is_enough_to_share_a_cause(void **state) {
    mf_target target = open_test_target("opt:cat");
    mf_case test = load_test_case(case_of("i32", "3", ADD_ONE));
    char *cures[] = {"fold", "fuse", "tile"}, *ids[3];
    mf_strings aliases[3] = {0}, blames[] = {{cures, 2}, {cures + 1, 1}, {cures + 2, 1}};
    for (int i = 0; i < 3; i++) {
        mf_evidence evidence = {&test, "", &(mf_judgement){MF_VERDICT_MISCOMPILE}, {blames[i]}};
        ids[i] = mf_name_cause(&target, &evidence, NULL, MF_ALWAYS);
        mf_list_aliases(&target, &evidence, &aliases[i]);
    }
    assert_true(mf_share_a_name(ids[0], &aliases[0], ids[1], &aliases[1]));
    assert_true(mf_share_a_name(ids[1], &aliases[1], ids[0], &aliases[0]));
    assert_false(mf_share_a_name(ids[0], &aliases[0], ids[2], &aliases[2]));
    for (int i = 0; i < 3; i++) {
        free(ids[i]);
        mf_strings_free(&aliases[i]);
    }
    mf_case_free(&test);
    mf_close_target(&target);
}

static json_t *shelve_form(const char *out, const char *form, const char *severity) {
    json_t *record,
        *bundle = json_pack("{s{si ss ss ss} s{ss}}", "record", "format", 1, "id", "one", "form",
                            form, "severity", severity, "files", "case.mlir", form);
    assert_ok(mf_shelve(out, MF_FINDINGS, "one", bundle, &record, &error));
    json_decref(bundle);
    return record;
}

static void expect_forms(json_t *record, const char *lead, const char *others) {
    char *forms = json_dumps(json_object_get(record, "forms"), JSON_COMPACT);
    assert_string_equal(mf_text_at(record, "form"), lead);
    assert_string_equal(forms, others);
    json_decref(record);
    free(forms);
}

static void the_most_severe_form_leads_and_none_is_lost(void **state) {
    char *out = scratch_path("forms"), *other = scratch_path("other"), *both = scratch_path("both");
    expect_forms(shelve_form(out, "a", "medium"), "a", "[]");
    expect_forms(shelve_form(out, "a", "medium"), "a", "[]");
    expect_forms(shelve_form(out, "b", "low"), "a", "[\"b\"]");
    free(scratch_file("forms/findings/one/notes.txt", "mine"));
    expect_forms(shelve_form(out, "c", "high"), "c", "[\"a\",\"b\"]");
    char *notes = scratch_path("forms/findings/one/forms/a/notes.txt");
    assert_int_equal(access(notes, F_OK), 0);
    json_decref(shelve_form(other, "d", "low"));
    json_t *record, *damaged = json_array();
    assert_ok(mf_merge_folders(&(mf_strings){(char *[]){other, out}, 2}, both, damaged, &error));
    assert_ok(mf_shelve(both, MF_FINDINGS, "one", NULL, &record, &error));
    expect_forms(record, "c", "[\"a\",\"b\",\"d\"]");
    json_decref(damaged);
    free(notes);
    free(both);
    free(other);
    free(out);
}

static void expect_restated(const char *name, const char *text, mf_severity severity,
                            unsigned needs, const char *type) {
    mf_target target = open_test_target(name);
    mf_case test = load_test_case(text);
    mf_judgement judgement;
    mf_blame blame = {0};
    assert_ok(mf_check(&target, &test, "", &judgement, &error));
    assert_true(mf_is_finding(judgement.verdict));
    mf_failure failure = mf_failure_of(&target, &test, "", &judgement);
    assert_int_equal(mf_reduce_failure(&failure, &blame), MF_ALWAYS);
    mf_rating rating =
        mf_rate(&(mf_evidence){&failure.test, "", &failure.judgement}, false, target.limits);
    char *reduced = mf_module_text(failure.test.module);
    assert_contains(reduced, type);
    assert_int_equal(rating.needs, needs);
    assert_int_equal(rating.severity, severity);
    free(reduced);
    mf_blame_free(&blame);
    mf_failure_free(&failure);
    mf_case_free(&test);
    mf_close_target(&target);
}

static void a_bug_is_restated_in_ordinary_terms_if_it_survives(void **state) {
    expect_restated("opt:sed s/addi/ori/", case_of("i2", "1", ADD_ONE), MF_SEVERITY_HIGH, 0, "i32");
    /* Zeros show it too, as 0 / 0. */
    expect_restated("opt:sed s/divf/mulf/", case_of("f16", "0x7C00", "%r = arith.divf %x, %x : !t"),
                    MF_SEVERITY_HIGH, 0, "f32");
    expect_restated(
        "opt:sed s/maximumf/maxnumf/",
        case_of("f16", "0x7E00", "%c = arith.constant 1.0 : !t\n%r = arith.maximumf %x, %c : !t"),
        MF_SEVERITY_MEDIUM, MF_NEEDS_EXTREME_VALUE, "f32");
    expect_restated("opt:sed '/i4/s/addi/ori/'", case_of("i4", "1", ADD_ONE), MF_SEVERITY_MEDIUM,
                    MF_NEEDS_RARE_TYPE, "i4");
    expect_restated("opt:m=$(cat); case $m in *addi*i4*) kill -SEGV $$;; esac; echo \"$m\"",
                    case_of("i4", "1", ADD_ONE), MF_SEVERITY_LOW, MF_NEEDS_RARE_TYPE, "i4");
}

static void findings_are_in_order_of_severity_even_if_stored_without_one(void **state) {
    char *out = scratch_path("old");
    const char *types[] = {"i4", "i32"};
    for (int i = 0; i < 2; i++) {
        char *text = mf_format("// verdict: miscompile\n%s", case_of(types[i], "1", ADD_ONE));
        json_t *record,
            *bundle = json_pack("{s{si ss ss si} s{ss}}", "record", "format", 1, "id", types[i],
                                "verdict", "miscompile", "hits", 9 - i, "files", "case.mlir", text);
        assert_ok(mf_shelve(out, MF_FINDINGS, types[i], bundle, &record, &error));
        json_decref(record);
        json_decref(bundle);
        free(text);
    }
    command_result result = run_misfold("report", out, "--json");
    json_t *summary = json_loads(result.out, 0, NULL), *list = json_object_get(summary, "findings");
    assert_string_equal(mf_text_at(json_array_get(list, 0), "id"), "i32");
    assert_string_equal(mf_text_at(json_array_get(list, 0), "severity"), "high");
    assert_string_equal(mf_text_at(json_array_get(list, 1), "severity"), "medium");
    json_decref(summary);
    command_result_free(&result);
    free(out);
}

static void repeats_are_rationed_by_pass(void **state) {
    mf_ration ration = {0};
    char *names[] = {"tile", "cse"};
    mf_strings tile = {names, 1}, both = {names, 2}, none = {0};
    mf_charge_repeat(&ration, &tile, 10);
    assert_false(mf_ration_allows(&ration, &tile, 20));
    assert_true(mf_ration_allows(&ration, &both, 20));
    assert_true(mf_ration_allows(&ration, &none, 20));
    assert_true(mf_ration_allows(&ration, &tile, 40));
    mf_credit_news(&ration, &tile);
    assert_true(mf_ration_allows(&ration, &tile, 20));
    mf_counters_free(&ration.milliseconds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_lose_what_varies),
        cmocka_unit_test(stacks_give_their_innermost_functions),
        cmocka_unit_test(a_rule_has_one_id_wherever_it_stands_and_however_it_is_reached),
        cmocka_unit_test(an_id_depends_on_neither_the_case_nor_the_build),
        cmocka_unit_test(crashes_group_by_message_then_stack_then_op),
        cmocka_unit_test(what_a_worker_logged_before_a_sudden_death_is_no_message),
        cmocka_unit_test(a_cause_that_keeps_coming_is_steered_from),
        cmocka_unit_test(five_faults_give_five_findings),
        cmocka_unit_test(twenty_faults_give_twenty_findings),
        cmocka_unit_test(causes_go_by_what_the_pass_did),
        cmocka_unit_test(ops_that_only_carry_a_fault_make_no_cause_of_their_own),
        cmocka_unit_test(a_fault_of_litert_is_one_across_types_ops_and_dialects),
        cmocka_unit_test(a_lost_shape_is_one_cause_whether_or_not_the_verifier_sees_it),
        cmocka_unit_test(a_loop_is_one_cause_with_functions_or_regions),
        cmocka_unit_test(a_fault_of_a_kernel_is_one_across_ops_and_results),
        cmocka_unit_test(a_bare_complaint_is_one_cause_across_ops),
        cmocka_unit_test(a_spoilt_argument_is_one_cause_whichever_op_writes_it),
        cmocka_unit_test(a_fault_of_a_pass_is_one_whatever_it_damages),
        cmocka_unit_test(twin_passes_share_a_fault),
        cmocka_unit_test(reduction_does_not_lead_off_to_another_fault_of_the_pass),
        cmocka_unit_test(faults_of_different_passes_stay_apart),
        cmocka_unit_test(a_second_fault_with_the_same_outline_comes_to_light),
        cmocka_unit_test(a_suspect_result_must_outlast_a_nudge),
        cmocka_unit_test(the_passes_that_lead_up_to_a_fault_make_no_cause_of_their_own),
        cmocka_unit_test(a_wrong_result_is_known_although_its_cause_was_met_as_a_crash),
        cmocka_unit_test(a_known_chain_does_not_excuse_another_that_ends_alike),
        cmocka_unit_test(a_generic_op_on_buffers_can_be_named),
        cmocka_unit_test(one_of_several_cures_is_enough_to_share_a_cause),
        cmocka_unit_test(the_most_severe_form_leads_and_none_is_lost),
        cmocka_unit_test(a_bug_is_restated_in_ordinary_terms_if_it_survives),
        cmocka_unit_test(findings_are_in_order_of_severity_even_if_stored_without_one),
        cmocka_unit_test(repeats_are_rationed_by_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
