/* misfold's own passes for TensorFlow's graphs, as variants of generated cases; and GraphDef files.
 */
#include "rewrite/pass.h"
#include "tests/hunt_support.h"

static void random_pipelines_are_right_and_do_something(void **state) {
    json_t *summary = shell_json(
        0, "misfold fuzz --target graph-passes --cases 4000 --seed 1 --jobs 1 --out passes --json");
    const char *name;
    json_t *count;
    int idle = 0;
    assert_int_equal(
        json_integer_value(json_object_get(json_object_get(summary, "verdicts"), "agree")), 4000);
    json_object_foreach (json_object_get(summary, "counters"), name, count)
        idle += !json_integer_value(count);
    /* A loop in a cluster is too rare for so few cases. */
    assert_in_range(idle, 0, 1);
    json_decref(summary);
}

static void a_dropped_edge_is_found(void **state) {
    expect_shell(1, "miscompile",
                 "misfold fuzz --target 'graph-passes:tf-shuffle{seed=1 drop-edge}' --cases 300 "
                 "--seed 1 --jobs 1 --out edge");
    expect_shell(0, "300 agree",
                 "misfold fuzz --target 'graph-passes:tf-shuffle{seed=1}' --cases 300 --seed 1 "
                 "--jobs 1 --out whole");
}

static void expect_hunt(const char *pipeline, int status, const char *text) {
    char *script = mf_format("rm -rf hunt; misfold fuzz --target 'graph-passes:%s' --cases %d "
                             "--seed 1 --jobs 1 --out hunt",
                             pipeline, status ? 20 : 300);
    expect_shell(status, text, script);
    free(script);
}

static void a_dropped_send_or_chain_is_found(void **state) {
    expect_hunt("cluster-tf-ops-by-host", 0, "300 agree");
    expect_hunt("cluster-tf-ops-by-host{drop-send}", 1, "waits for ever");
    expect_hunt("tf-to-tfrt,tf-shuffle{seed=1}", 0, "300 agree");
    expect_hunt("tf-to-tfrt{drop-chain}", 1, "has no chain after");
}

static void a_named_pass_that_declines_has_checked_nothing(void **state) {
    expect_shell(3, "tf-to-tfrt declines it",
                 "misfold gen --dialect arith --seed 1 >foreign.mlir\n"
                 "misfold diff foreign.mlir --target graph-passes:tf-to-tfrt");
}

static void a_lowering_that_is_printed_is_a_variant(void **state) {
    expect_shell(0, "agree",
                 "misfold gen --dialect tf --focus tf.ParseExampleV2 --seed 2 >parse.mlir\n"
                 "misfold diff parse.mlir --target \"opt:'$MISFOLD' opt - -p tf-to-tfrt\"");
}

static void a_shape_that_the_run_contradicts_is_a_finding(void **state) {
    static const char module[] = "// input: dense<1> : tensor<3xi32>\n"
                                 "func.func @main(%%x: tensor<?xi32>) -> tensor<i32> {\n"
                                 "  %%y = \"tf.Neg\"(%%x) : (tensor<?xi32>) -> tensor<%sxi32>\n"
                                 "  %%r = \"tf.Size\"(%%y) : (tensor<%sxi32>) -> tensor<i32>\n"
                                 "  return %%r : tensor<i32>\n}\n";
    for (int i = 0; i < 2; i++) {
        char *text = mf_format(module, i ? "2" : "?", i ? "2" : "?");
        free(scratch_file(i ? "inferred.mlir" : "loose.mlir", text));
        free(text);
    }
    expect_shell(1, "tensor<2xi32>", "misfold diff loose.mlir --target 'opt:cat inferred.mlir'");
}

static mf_status make_shape_wrong(mf_pass_run *run) {
    mf_op *reshape = mf_body(mf_body(run->module->root, 0)->first, 0)->last->previous;
    mf_set_use(reshape->operands.items[1], mf_result(reshape->block->first, 0));
    run->changed = true;
    return MF_OK;
}

static mf_status make_type_wrong(mf_pass_run *run) {
    mf_op *reshape = mf_body(mf_body(run->module->root, 0)->first, 0)->last->previous;
    mf_result(reshape, 0)->type = mf_operand_type(reshape, 1);
    run->changed = true;
    return MF_OK;
}

static mf_status run_on_reshape(const char *pipeline, const char *shape) {
    static const mf_pass wrong_shape = {"wrong-shape", "", make_shape_wrong},
                         wrong_type = {"wrong-type", "", make_type_wrong};
    static const mf_pass *const planted[] = {&wrong_shape, &wrong_type, NULL};
    char *text = mf_format(
        "func.func @main(%%x: tensor<2xf32>) {\n"
        "  %%bad = \"tf.Const\"() {value = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>\n"
        "  %%good = \"tf.Const\"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>\n"
        "  %%hidden = \"tf.Abs\"(%%bad) : (tensor<1xi32>) -> tensor<1xi32>\n"
        "  %%r = \"tf.Reshape\"(%%x, %s) : (tensor<2xf32>, tensor<1xi32>) -> tensor<?xf32>\n"
        "  return\n}\n",
        shape);
    mf_case test = load_test_case(text);
    mf_registry registry = *test_registry();
    registry.lowerings = planted;
    test.module->registry = &registry;
    mf_status status =
        mf_run_pipeline(&(mf_pass_run){test.module, test_limits(), &(mf_error){0}}, pipeline);
    mf_case_free(&test);
    free(text);
    return status;
}

static void a_pass_may_expose_a_bad_shape_but_not_make_one(void **state) {
    assert_int_equal(run_on_reshape("fold", "%hidden"), MF_OK);
    assert_int_equal(run_on_reshape("wrong-shape", "%good"), MF_INVALID);
    assert_int_equal(run_on_reshape("wrong-type", "%hidden"), MF_INVALID);
}

static void every_command_takes_a_graphdef(void **state) {
    expect_shell(
        0, "dense<-1>",
        "cp \"$CHECKOUT/corpus/graphdef/countdown.pbtxt\" . && misfold eval countdown.pbtxt");
    expect_shell(0, "dense<0>", "misfold eval countdown.pbtxt --fetch exit --input 4");
    expect_shell(
        0, "dense<-1>",
        "misfold opt countdown.pbtxt -o again.pbtxt && misfold eval again.pbtxt --input 5");
    expect_shell(2, "is empty", "touch empty.pbtxt && misfold eval empty.pbtxt 2>&1");
    expect_shell(1, "miscompile", "misfold judge countdown.pbtxt --observed 1");
    expect_shell(0, "agree", "misfold diff countdown.pbtxt --target graph-passes");
    expect_shell(0, "countdown.pbtxt",
                 "mkdir graphs && cp countdown.pbtxt graphs && misfold regress graphs --target "
                 "rewrite --json");
    expect_shell(0, "dense<-1>",
                 "(printf '\\357\\273\\277'; sed 's/$/\\r/' countdown.pbtxt) >saved.txt && misfold "
                 "eval saved.txt");
    expect_shell(2, "the graph has no tensor 'nothing'",
                 "misfold eval countdown.pbtxt --fetch nothing 2>&1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pipelines_are_right_and_do_something),
        cmocka_unit_test(a_dropped_edge_is_found),
        cmocka_unit_test(a_dropped_send_or_chain_is_found),
        cmocka_unit_test(a_named_pass_that_declines_has_checked_nothing),
        cmocka_unit_test(a_lowering_that_is_printed_is_a_variant),
        cmocka_unit_test(a_shape_that_the_run_contradicts_is_a_finding),
        cmocka_unit_test(a_pass_may_expose_a_bad_shape_but_not_make_one),
        cmocka_unit_test(every_command_takes_a_graphdef)};
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
