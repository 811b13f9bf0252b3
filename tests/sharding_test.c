/* Cases on many devices: generating, evaluating and reducing them, and running them on XLA. */
#include "dialect/sdy/sdy.h"
#include "eval/edit.h"
#include "fuzz/triage/triage.h"
#include "ir/verify.h"
#include "oracles/engines/xla/jaxlib.h"
#include "reduce/reduce.h"
#include "tests/support.h"
#include "text/printer.h"

static mf_case generate(int devices, int seed) {
    mf_placer placer = mf_sdy_placer(devices);
    mf_choices choices = mf_choices_from_seed((uint64_t)seed, 0);
    return mf_generate(test_registry(),
                       &(mf_gen_options){mf_find_dialect(test_registry(), mf_span_of("stablehlo")),
                                         MF_RELAXED, .ops = 20, .placer = devices ? &placer : NULL},
                       &choices);
}

static void assert_same_results(const mf_case *a, const mf_case *b) {
    mf_tensors results[2] = {0};
    assert_ok(mf_verify(b->module, &error));
    for (int i = 0; i < 2; i++)
        assert_ok(mf_run_flat(&(mf_run_options){MF_RELAXED, test_limits()}, (i ? b : a)->entry,
                              &a->inputs.items[0], &results[i], &error));
    assert_int_equal(results[0].count, results[1].count);
    MF_EACH (i, results[0])
        assert_true(mf_tensors_identical(results[0].items[i], results[1].items[i]));
    mf_tensors_free(&results[0]);
    mf_tensors_free(&results[1]);
}

static void shardings_change_no_result(void **state) {
    for (int seed = 0; seed < 70; seed++) {
        mf_case plain = generate(0, seed), sharded = mf_case_clone(&plain);
        mf_choices choices = mf_choices_from_seed((uint64_t)seed, 1);
        assert_ok(mf_sdy_distribute(&sharded, 2 + seed % 7, &choices, &error));
        assert_int_equal(mf_count_partitions(sharded.module), 2 + seed % 7);
        assert_same_results(&plain, &sharded);
        mf_case_free(&plain);
        mf_case_free(&sharded);
    }
}

/* The two notations reach their tiles by different code. */
static void generated_cases_are_varied_and_the_same_in_both_notations(void **state) {
    mf_buffer all = {0};
    for (int seed = 0; seed < 280; seed++) {
        mf_case shardy = generate(2 + seed % 7, seed), gspmd = mf_case_clone(&shardy);
        mf_print_module(&all, shardy.module, (mf_print_options){0});
        if (mf_sdy_to_gspmd(gspmd.module, &(mf_error){0}) == MF_OK) {
            size_t start = all.length;
            mf_print_module(&all, gspmd.module, (mf_print_options){0});
            assert_null(strstr(all.bytes + start, "sdy."));
            assert_same_results(&shardy, &gspmd);
        }
        mf_case_free(&shardy);
        mf_case_free(&gspmd);
    }
    for (const char *const *part = MF_WORDS(
             "all_reduce", "all_gather", "all_to_all", "reduce_scatter", "collective_permute",
             "partition_id", "mesh_axes", "device_ids=", "\"z\"=2", ":(2)2", "?}", "@mesh_1",
             "@SPMDShardToFullShape", "last_tile_dim_replicate", "unspecified_dims");
         *part; part++)
        if (!strstr(all.bytes, *part))
            fail_msg("no case has %s", *part);
    mf_buffer_free(&all);
}

/* The devices sum their ids, unless one stays away. */
static void a_deadlock_among_many_devices_is_found_at_once(void **state) {
    static const char text[] =
        "sdy.mesh @mesh = <[\"x\"=%d]>\n"
        "func.func @main() -> tensor<ui32> {\n"
        "  %%r = sdy.manual_computation() in_shardings=[] out_shardings=[<@mesh, []>] "
        "manual_axes={\"x\"} () {\n"
        "    %%id = stablehlo.partition_id : tensor<ui32>\n"
        "    %%idle = stablehlo.constant dense<%d> : tensor<ui32>\n"
        "    %%joins = stablehlo.compare NE, %%id, %%idle : (tensor<ui32>, tensor<ui32>) -> "
        "tensor<i1>\n"
        "    %%y = \"stablehlo.if\"(%%joins) ({\n"
        "      %%sum = \"stablehlo.all_reduce\"(%%id) ({\n"
        "      ^bb0(%%a: tensor<ui32>, %%b: tensor<ui32>):\n"
        "        %%c = stablehlo.add %%a, %%b : tensor<ui32>\n"
        "        stablehlo.return %%c : tensor<ui32>\n"
        "      }) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>,\n"
        "          replica_groups = dense<[[0]]> : tensor<1x1xi64>} : (tensor<ui32>) -> "
        "tensor<ui32>\n"
        "      stablehlo.return %%sum : tensor<ui32>\n"
        "    }, {\n"
        "      stablehlo.return %%id : tensor<ui32>\n"
        "    }) : (tensor<i1>) -> tensor<ui32>\n"
        "    sdy.return %%y : tensor<ui32>\n"
        "  } : () -> tensor<ui32>\n"
        "  return %%r : tensor<ui32>\n"
        "}\n";
    static const struct {
        int devices, idle, status;
        const char *output;
    } runs[] = {{128, 128, 0, "dense<8128>"},
                {128, 77, 2, "device 0 waits there for ever, since device 77 waits at"},
                {513, 513, 3, "more devices than misfold runs"}};
    for (int i = 0; i < MF_COUNT(runs); i++) {
        char *module = mf_format(text, runs[i].devices, runs[i].idle);
        expect_run(run_misfold_with(MF_WORDS("eval", "-"), module), runs[i].status, runs[i].output);
        free(module);
    }
}

/* Stands for a partitioner that is wrong on a reversal whose columns are split. */
static bool reverses_split_columns(void *context, const mf_case *test) {
    mf_arena arena = {0};
    bool found = false;
    MF_WALK (op, test->entry) {
        const mf_value *operand =
            mf_is_named(op, "stablehlo.reverse") ? mf_operand_value(op, 0) : NULL;
        mf_shardings list;
        found |= operand &&
                 mf_read_shardings(&arena, op,
                                   operand->op ? mf_attr_of(operand->op, "sharding")
                                               : mf_boundary_attr(test->entry, false,
                                                                  operand->index, "sdy.sharding"),
                                   &list) &&
                 mf_axes_size(list.items->dimensions[list.items->rank - 1]) > 1;
    }
    mf_arena_free(&arena);
    return found;
}

static void the_reducer_simplifies_shardings_and_the_mesh(void **state) {
    mf_case test = load_test_case(
        "// input: dense<1> : tensor<8xi32>\n"
        "// input: dense<2> : tensor<4x8xi32>\n"
        "module attributes {mhlo.num_partitions = 8 : i32} {\n"
        "sdy.mesh @mesh = <[\"x\"=2, \"y\"=4], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]>\n"
        "func.func @main(%a: tensor<8xi32> {sdy.sharding = #sdy.sharding<@mesh, [{\"y\"}]>},\n"
        "    %b: tensor<4x8xi32> {sdy.sharding = #sdy.sharding<@mesh, [{\"x\", ?}, {\"y\"}]>})\n"
        "    -> (tensor<8xi32>, tensor<4x8xi32>) {\n"
        "  %r = stablehlo.reverse %b, dims = [0] : tensor<4x8xi32>\n"
        "  %s = sdy.sharding_constraint %r <@mesh, [{\"y\":(1)2}, {\"x\"}]> : tensor<4x8xi32>\n"
        "  return %a, %s : tensor<8xi32>, tensor<4x8xi32>\n"
        "}}\n");
    mf_reduce(&test, &(mf_reduce_options){MF_RELAXED, test_limits(),
                                          .interesting = reverses_split_columns});
    char *text = mf_module_text(test.module);
    assert_contains(text, "mhlo.num_partitions = 2 ");
    assert_contains(text, "#sdy.mesh<[\"y\"=2]>");
    assert_contains(text, "#sdy.sharding<@mesh, [{\"y\"}]>");
    assert_int_equal(mf_entry_block(&test)->arguments.count, 1);
    free(text);
    mf_case_free(&test);
}

/* jaxlib 0.12.2 loses an update whose start must be clamped, if the operand is split. */
static const char *const plain_update =
    "// input: dense<[10, 20, 30, 40, 50, 60, 70, 80]> : tensor<8xi32>\n"
    "// input: dense<-7> : tensor<1xi32>\n"
    "// input: dense<9> : tensor<i32>\n"
    "func.func @main(%x: tensor<8xi32>, %u: tensor<1xi32>, %i: tensor<i32>) -> tensor<8xi32> {\n"
    "  %r = stablehlo.dynamic_update_slice %x, %u, %i : (tensor<8xi32>, tensor<1xi32>, "
    "tensor<i32>) -> tensor<8xi32>\n"
    "  return %r : tensor<8xi32>\n"
    "}\n";

static void an_op_that_only_hands_on_a_sharding_goes(void **state) {
    mf_target target = open_test_target("xla");
    mf_close_target(&target);
    command_result result =
        run_misfold_with(MF_WORDS("reduce", "-", "--target", "xla"),
                         "// input: dense<1> : tensor<2xi32>\n// input: dense<0> : tensor<1xi32>\n"
                         "// input: dense<-1> : tensor<i32>\n// input: dense<0> : tensor<2xi32>\n"
                         "module attributes {mhlo.num_partitions = 2 : i32} {\n"
                         "sdy.mesh @mesh = <[\"x\"=2]>\n"
                         "func.func @main(%x: tensor<2xi32>, %u: tensor<1xi32>, %i: tensor<i32>,\n"
                         "    %y: tensor<2xi32> {sdy.sharding = #sdy.sharding<@mesh, [{\"x\"}]>})\n"
                         "    -> tensor<2xi32> {\n"
                         "  %r = stablehlo.dynamic_update_slice %x, %u, %i\n"
                         "    : (tensor<2xi32>, tensor<1xi32>, tensor<i32>) -> tensor<2xi32>\n"
                         "  %s = stablehlo.add %y, %r : tensor<2xi32>\n"
                         "  return %s : tensor<2xi32>\n}}\n");
    assert_contains(result.out, "stablehlo.dynamic_update_slice");
    assert_null(strstr(result.out, "stablehlo.add"));
    command_result_free(&result);
}

static void a_plain_case_is_sharded_and_its_finding_keeps_the_shardings(void **state) {
    mf_target target = open_test_target("xla:devices=4");
    mf_case test = load_test_case(plain_update);
    mf_judgement judgement;
    char *options, *python;
    assert_ok(mf_check_thoroughly(&target, &test, &judgement, &options, &error));
    assert_int_equal(judgement.verdict, MF_VERDICT_MISCOMPILE);
    mf_failure failure = mf_failure_of(&target, &test, options, &judgement);
    assert_int_equal(mf_count_partitions(failure.test.module), 4);

    mf_evidence evidence = {&failure.test, options, &failure.judgement};
    mf_buffer script = {0};
    mf_process process = {0};
    const char *name = target.def->reproduce(&target, &evidence, &script);
    char *written = scratch_file(name, script.bytes);
    assert_ok(mf_find_engine(&mf_jaxlib_engine, &python, &error));
    assert_ok(mf_process_run(&process, &(mf_command){MF_WORDS(python, written)}, mf_span_of(""),
                             120, &error));
    assert_contains(mf_buffer_text(&process.received), "The bug is there.");

    mf_buffer_free(&script);
    evidence.options = "partitioner=gspmd";
    target.def->reproduce(&target, &evidence, &script);
    assert_contains(script.bytes, "mhlo.sharding = \"{devices=[");

    /* Only the shardings make it fail. */
    mf_judgement_free(&judgement);
    assert_true(mf_sdy_drop_shardings(failure.test.module));
    assert_ok(mf_check(&target, &failure.test, "", &judgement, &error));
    assert_int_equal(judgement.verdict, MF_VERDICT_AGREE);

    mf_process_free(&process);
    mf_buffer_free(&script);
    mf_judgement_free(&judgement);
    mf_failure_free(&failure);
    mf_case_free(&test);
    mf_close_target(&target);
    free(written);
    free(python);
    free(options);
}

static void xla_runs_uneven_tiles_and_says_that_devices_communicate(void **state) {
    mf_target target = open_test_target("xla:devices=4");
    mf_case test = load_test_case(
        "// input: dense<[1, 2, 3, 4, 5]> : tensor<5xi32>\n"
        "func.func @main(%x: tensor<5xi32> {mhlo.sharding = \"{devices=[3]<=[3]}\"})\n"
        "    -> (tensor<5xi32> {mhlo.sharding = \"{devices=[3]2,0,1}\"}) {\n"
        "  %r = stablehlo.reverse %x, dims = [0] : tensor<5xi32>\n"
        "  return %r : tensor<5xi32>\n"
        "}\n");
    mf_judgement judgement;
    bool communicates = false;
    target.counts_changes = true;
    assert_ok(mf_check(&target, &test, "", &judgement, &error));
    assert_int_equal(judgement.verdict, MF_VERDICT_AGREE);
    MF_EACH (i, judgement.fired)
        communicates |= mf_streq(judgement.fired.items[i], "collectives");
    assert_true(communicates);
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_close_target(&target);
    expect_run(run_misfold_with(MF_WORDS("diff", "-", "--target", "xla:devices=1"), plain_update),
               2, "devices must be a number from 2 to 64");
}

static void gspmd_keeps_a_manual_constant_from_its_twin(void **state) {
    mf_target target = open_test_target("xla:partitioner=gspmd");
    mf_case test = load_test_case(
        "sdy.mesh @mesh = <[\"x\"=4]>\n"
        "func.func @main() -> (tensor<1xi32>, tensor<4xi32>) {\n"
        "  %r = sdy.manual_computation() in_shardings=[] out_shardings=[<@mesh, [{\"x\"}]>] "
        "manual_axes={\"x\"} () {\n"
        "    %own = stablehlo.constant dense<7> : tensor<1xi32>\n"
        "    sdy.return %own : tensor<1xi32>\n"
        "  } : () -> tensor<4xi32>\n"
        "  %twin = stablehlo.constant dense<7> : tensor<1xi32>\n"
        "  return %twin, %r : tensor<1xi32>, tensor<4xi32>\n"
        "}\n");
    mf_judgement judgement;
    assert_ok(mf_check(&target, &test, "", &judgement, &error));
    assert_int_equal(judgement.verdict, MF_VERDICT_AGREE);
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_close_target(&target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shardings_change_no_result),
        cmocka_unit_test(generated_cases_are_varied_and_the_same_in_both_notations),
        cmocka_unit_test(a_deadlock_among_many_devices_is_found_at_once),
        cmocka_unit_test(the_reducer_simplifies_shardings_and_the_mesh),
        cmocka_unit_test(an_op_that_only_hands_on_a_sharding_goes),
        cmocka_unit_test(a_plain_case_is_sharded_and_its_finding_keeps_the_shardings),
        cmocka_unit_test(xla_runs_uneven_tiles_and_says_that_devices_communicate),
        cmocka_unit_test(gspmd_keeps_a_manual_constant_from_its_twin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
