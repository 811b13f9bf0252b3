/* Modules and values as users save them, read by the real engines; and where ops came from. */
#include "oracles/judge/explain.h"
#include "oracles/judge/flatten.h"
#include "oracles/run/engine.h"
#include "tests/hunt_support.h"

#define SUBTRACT                                                                                   \
    "func.func @main(%a: tensor<2xi8> loc(\"p['h'][0]\"), %b: tensor<2xi8>) -> (tensor<2xi8> "     \
    "{jax.result_info = \"result['d']\"}) {\n"                                                     \
    "  %0 = stablehlo.subtract %a, %b : tensor<2xi8>\n  return %0 : tensor<2xi8>\n}\n"
#define PAIR(name, offsets)                                                                        \
    "\"" name "\":{\"dtype\":\"I8\",\"shape\":[2],\"data_offsets\":" offsets "}"
#define EVAL "misfold eval case.mlir 2>&1 "

/* With the six bytes 9, 8, 1, 2, 3, 4. */
static void write_safetensors(const char *header) {
    mf_buffer file = {0};
    mf_append_bytes(&file, &(uint64_t){strlen(header)}, sizeof(uint64_t));
    mf_appendf(&file, "%s\11\10\1\2\3\4", header);
    assert_ok(mf_write_file("w.safetensors", mf_buffer_span(&file), &error));
    mf_buffer_free(&file);
}

static void values_go_by_name(void **state) {
    free(scratch_file("case.mlir", SUBTRACT));
    write_safetensors("{" PAIR("b", "[2,4]") "," PAIR("h.0", "[0,2]") "," PAIR("c", "[4,6]") "}");
    for (const char *const *script = MF_WORDS(
             EVAL "--input b=[1,2] --input [9,8]", EVAL "--input [1,2] --input \"p['h'][0]=[9,8]\"",
             EVAL "--input arg1=[1,2] --input p/h/0=[9,8]", EVAL "--input w.safetensors",
             EVAL "--input p=w.safetensors --input b=w.safetensors:b",
             "cp w.safetensors a=b.safetensors; " EVAL "--input a=b.safetensors");
         *script; script++)
        expect_shell(0, "[8, 6]", *script);
    expect_shell(0, "agree", "misfold judge case.mlir --input w.safetensors --observed d=[8,6]");
    expect_shell(2, "named 'z'; it has 'p['h'][0]', 'b'", EVAL "--input z=[1,2]");
    expect_shell(2, "input 0, 'p['h'][0]', is given no value", EVAL "--input b=[1,2]");
    expect_shell(2, "'b' is given twice", EVAL "--input w.safetensors --input b=[1,2]");
    expect_shell(2, "no array 'z', only 'b', 'h.0', 'c'", EVAL "--input w.safetensors:z");
    free(
        scratch_file("case.mlir", "// in1: q['h'][0]\n// input: b=[1, 2]\n// input: 9\n" SUBTRACT));
    expect_shell(0, "[8, 7]", EVAL);
    expect_shell(0, "[6, 5]", EVAL "--input q.h.0=w.safetensors:c");
    expect_shell(2, "'h.0' fits several values", EVAL "--input w.safetensors");
}

static void damaged_safetensors_are_refused(void **state) {
    static const char *const faults[][2] = {
        {"{" PAIR("b", "[6,8]") "}", "cut short"},
        {"{" PAIR("b", "[0,3]") "}", "3 bytes of data where the shape needs 2"},
        {"{" PAIR("b", "[2,0]") "}", "data_offsets in order"},
        {"{" PAIR("b", "[0,2]") "," PAIR("b", "[2,4]") "}", "duplicate"},
        {"{" PAIR("z", "[0,2]") "}", "such as 'z'"},
        {"{\"b\":", "header is damaged"},
        {"[]", "not a safetensors file"},
    };
    free(scratch_file("case.mlir", SUBTRACT));
    for (int i = 0; i < MF_COUNT(faults); i++) {
        write_safetensors(faults[i][0]);
        expect_shell(2, faults[i][1], EVAL "--input w.safetensors");
    }
}

static void other_files_are_named(void **state) {
    static const char *const files[][2] = {
        {"\x08\x08\x12\x07pytorch", "this ONNX model is damaged"},
        {"\x1c\1\1\1TFL3", "this TFLite model is damaged"},
        {"PK\3\4", "a zip archive"},
        {"\x80\4\x95", "a Python pickle"},
        {"\x93NUMPY\1", "a .npy file"},
        {"\7\6\5\4\3\2", "binary, and of no kind"},
    };
    for (int i = 0; i < MF_COUNT(files); i++)
        expect_run(run_misfold_with(MF_WORDS("opt", "-"), files[i][0]), 2, files[i][1]);
    expect_shell(2, "is UTF-16", "echo 'module { } ' | iconv -t UTF-16LE | misfold opt - 2>&1");
    expect_shell(3, "setup mlir",
                 "printf 'ML\\357R' | MISFOLD_MLIR_BIN=/nowhere \"$MISFOLD\" opt - 2>&1");
}

static void origins_survive_cloning_and_inlining(void **state) {
    mf_case parsed = load_test_case(
        "#lib = loc(\"apply\"(\"x/site-packages/flax/linear.py\":9:1))\n"
        "func.func @main(%x: f32) -> f32 {\n"
        "  %0 = arith.negf %x : f32 loc(#dot)\n"
        "  %1 = call @relu(%0) : (f32) -> f32 loc(\"jit(f)/h.1/jit(relu)\"(\"m.py\":8:2))\n"
        "  %2 = arith.subf %1, %x : f32 loc(fused<1>[\"Sub:\", \"net/out/Sub\", \"n.py\":3:1])\n"
        "  %3 = arith.mulf %2, %x : f32 loc(what [ever])\n"
        "  return %3 : f32 loc(#undefined)\n}\n"
        "func.func private @relu(%x: f32) -> f32 {\n"
        "  %0 = arith.addf %x, %x : f32 loc(\"max\")\n  return %0 : f32\n}\n"
        "#user = loc(\"block\"(\"/src/model.py\":57:4 to :20))\n"
        "#dot = loc(\"jit(f)/h.0/attn/ij,jk->ik/dot_general\"(callsite(#lib at #user)))\n");
    mf_case test = mf_case_clone(&parsed);
    mf_case_free(&parsed);
    mf_flatten_case(&test, test_limits());
    mf_buffer text = {0};
    MF_WALK (op, test.entry) {
        mf_append_op(&text, op);
        mf_append(&text, "\n");
    }
    assert_string_equal(text.bytes, "'arith.negf' on line 3 (model.py:57, h.0/attn)\n"
                                    "'arith.addf' on line 10 (m.py:8, h.1)\n"
                                    "'arith.subf' on line 5 (n.py:3, net/out)\n"
                                    "'arith.mulf' on line 6\n'func.return' on line 7\n");
    mf_buffer_free(&text);
    mf_case_free(&test);
}

/* Sets $ENGINE to its program, once the target opens. */
static void require(const char *target_name, mf_engine engine) {
    mf_target target = open_test_target(target_name);
    mf_close_target(&target);
    char *program;
    if (mf_find_engine(&engine, &program, &(mf_error){0}) != MF_OK)
        skip_for_lack_of(engine.name);
    setenv("ENGINE", program, 1);
    free(program);
}

static void upstream_bytecode_is_read(void **state) {
    require("mlir-opt", (mf_engine){"mlir", "MISFOLD_MLIR_BIN", true, ".", "mlir-opt"});
    expect_shell(0, "6 : i32",
                 "echo 'func.func @main(%x: i32 loc(\"n\")) -> i32 { %0 = arith.addi %x, %x : i32 "
                 "return %0 : i32 }' | \"$ENGINE\" --emit-bytecode >twice\n"
                 "misfold eval twice --input n=3");
    expect_shell(2, "seems to be MLIR bytecode, but", "head -c 40 twice | misfold opt - 2>&1");
}

static void what_jax_saves_is_read(void **state) {
    require("xla", (mf_engine){"jax", "MISFOLD_JAX_PYTHON", false, "bin", "python3"});
    free(shell_output(0, "JAX_PLATFORMS=cpu \"$ENGINE\" \"$CHECKOUT/tests/jax/saved.py\" .\n"
                         "cp \"$CHECKOUT/tests/jax/layer.export\" .\n"
                         "grep -q 'bitcast(' optimised.hlo && grep -q 'fusion(' optimised.hlo"));
    free(shell_output(0, "for file in optimised.hlo layer.mlirbc portable.mlirbc layer.export; do\n"
                         "misfold judge $file --input weights.safetensors --input x=x.npy "
                         "--observed y.npy || exit; done"));
    free(shell_output(0, "for file in optimised.hlo layer.export; do misfold diff $file --target "
                         "xla:default --input x.npy --input weights.npz || exit; done"));
    expect_shell(3, "Expected value >= 1 for dimension variable 'batch'",
                 "misfold diff layer.export --target xla:default --input none.npy --input "
                 "weights.npz");
    expect_shell(2, "jax.export, but", "head -c 5000 layer.export | misfold opt - 2>&1");
}

static void hlo_keeps_its_layouts_and_its_metadata(void **state) {
    mf_target target = open_test_target("xla");
    mf_close_target(&target);
    free(scratch_file("cast.hlo", "HloModule m\nENTRY e {\n x = s32[2,3]{0,1} parameter(0)\n"
                                  " ROOT y = s32[1,2,3]{2,1,0} bitcast(x)\n}\n"));
    expect_shell(0, "[[[1, 4, 2], [5, 3, 6]]]",
                 "misfold eval cast.hlo --input x=[[1,2,3],[4,5,6]]");
    free(scratch_file("call.hlo", "HloModule m\nENTRY e {\n ROOT y = f32[] custom-call(), "
                                  "custom_call_target=\"c\", metadata={op_name=\"jit(f)/head/c\" "
                                  "source_file=\"model.py\" source_line=5}\n}\n"));
    expect_shell(3, "(model.py:5, head)", "misfold judge call.hlo --observed 1.0");
}

static void a_script_refines_shapes_too(void **state) {
    require("xla", (mf_engine){"xla", "MISFOLD_XLA_PYTHON", false, "bin", "python3"});
    mf_target target = open_test_target("xla");
    mf_case test = load_test_case("// input: dense<[1, 2]> : tensor<2xi32>\n"
                                  "func.func @main(%x: tensor<?xi32>) -> tensor<?xi32> {\n"
                                  "  %0 = stablehlo.add %x, %x : tensor<?xi32>\n"
                                  "  return %0 : tensor<?xi32>\n}\n");
    /* It expects the input, so it finds the sum wrong. */
    mf_judgement judgement = {
        .verdict = MF_VERDICT_MISCOMPILE, .reason = "a fault", .expected = test.inputs.items[0]};
    mf_buffer script = {0};
    target.def->reproduce(&target, &(mf_evidence){&test, "", &judgement}, &script);
    free(scratch_file("repro.py", script.bytes));
    expect_shell(1, "2", "\"$ENGINE\" repro.py");
    mf_buffer_free(&script);
    mf_case_free(&test);
    mf_close_target(&target);
}

static void what_tensorflow_saves_is_read(void **state) {
    require("tf", (mf_engine){"tensorflow", "MISFOLD_TF_PYTHON", false, "bin", "python3"});
    free(shell_output(0, "\"$ENGINE\" \"$CHECKOUT/tests/saved_models.py\" ."));
    free(shell_output(0, "x='x=dense<[[1.0, 1.0]]> : tensor<1x2xf32>'\n"
                         "for file in model old/saved_model.pb frozen.pb; do\n"
                         "misfold judge $file --input \"$x\" --input scale=2.0 --observed "
                         "'y=dense<[[28.0, 52.0]]> : tensor<1x2xf32>' || exit; done\n"
                         "misfold diff old --target tf --input \"$x\" --input scale=2.0"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_go_by_name),
        cmocka_unit_test(damaged_safetensors_are_refused),
        cmocka_unit_test(other_files_are_named),
        cmocka_unit_test(origins_survive_cloning_and_inlining),
        cmocka_unit_test(upstream_bytecode_is_read),
        cmocka_unit_test(what_jax_saves_is_read),
        cmocka_unit_test(hlo_keeps_its_layouts_and_its_metadata),
        cmocka_unit_test(a_script_refines_shapes_too),
        cmocka_unit_test(what_tensorflow_saves_is_read),
    };
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
