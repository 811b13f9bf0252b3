#include "oracles/engines/mlir/driver.h"

#include "ir/clone.h"
#include "ir/resource.h"
#include "text/printer.h"

enum { DIGITS = 16 };

static const char prelude[] =
    "func.func private @putchar(i32) -> i32\n"
    "func.func private @misfold_print(%word: i64) {\n"
    "  %zero = arith.constant 0 : index\n"
    "  %one = arith.constant 1 : index\n"
    "  %count = arith.constant 16 : index\n"
    "  %four = arith.constant 4 : i64\n"
    "  %top = arith.constant 60 : i64\n"
    "  %ten = arith.constant 10 : i32\n"
    "  %digits = arith.constant 48 : i32\n"
    "  %letters = arith.constant 87 : i32\n"
    "  %rest = scf.for %i = %zero to %count step %one iter_args(%bits = %word) -> i64 {\n"
    "    %high = arith.shrui %bits, %top : i64\n"
    "    %digit = arith.trunci %high : i64 to i32\n"
    "    %small = arith.cmpi ult, %digit, %ten : i32\n"
    "    %base = arith.select %small, %digits, %letters : i32\n"
    "    %character = arith.addi %digit, %base : i32\n"
    "    %put = func.call @putchar(%character) : (i32) -> i32\n"
    "    %next = arith.shli %bits, %four : i64\n"
    "    scf.yield %next : i64\n"
    "  }\n"
    "  %put = func.call @putchar(%ten) : (i32) -> i32\n"
    "  return\n"
    "}\n";

static void print_scalar(mf_buffer *out, const char *value, mf_element element) {
    const char *name = mf_is_inexact(element) ? mf_format_of(element)->name : NULL;
    if (name)
        mf_appendf(out, "  %%%s_bits = arith.bitcast %%%s : %s to i%d\n", value, value, name,
                   element.bits);
    const char *bits = name ? "_bits" : "";
    if (element.kind == MF_KIND_INDEX)
        mf_appendf(out, "  %%%s_word = arith.index_cast %%%s : index to i64\n", value, value);
    else if (element.bits < 64)
        mf_appendf(out, "  %%%s_word = arith.extui %%%s%s : i%d to i64\n", value, value, bits,
                   element.bits);
    mf_appendf(out, "  func.call @misfold_print(%%%s%s) : (i64) -> ()\n", value,
               element.kind == MF_KIND_INDEX || element.bits < 64 ? "_word" : bits);
}

static void print_tensor(mf_buffer *out, const char *value, const mf_type *type) {
    mf_short_text spelling = mf_type_text(type);
    for (int d = 0; d < type->rank; d++) {
        char *size = mf_format("%s_size%d", value, d);
        mf_appendf(out, "  %%%s_axis = arith.constant %d : index\n", size, d);
        mf_appendf(out, "  %%%s = tensor.dim %%%s, %%%s_axis : %s\n", size, value, size,
                   spelling.text);
        print_scalar(out, size, MF_INDEX);
        free(size);
    }
    for (int d = 0; d < type->rank; d++)
        mf_appendf(out, "  scf.for %%i%d = %%zero to %%%s_size%d step %%one {\n", d, value, d);
    char *element = mf_format("%s_element", value);
    mf_appendf(out, "  %%%s = tensor.extract %%%s[", element, value);
    for (int d = 0; d < type->rank; d++)
        mf_appendf(out, "%s%%i%d", d ? ", " : "", d);
    mf_appendf(out, "] : %s\n", spelling.text);
    print_scalar(out, element, type->element);
    for (int d = 0; d < type->rank; d++)
        mf_append(out, "  }\n");
    free(element);
}

static void write_input(mf_buffer *out, int index, const mf_type *declared,
                        const mf_tensor *value) {
    mf_arena arena = {0};
    const mf_type *type = mf_type_of(&arena, declared, value);
    bool cast = !mf_types_equal(type, declared);
    mf_appendf(out, "  %%%s%d = arith.constant ", cast ? "static" : "in", index);
    mf_append_attr(out, mf_literal_attr(&arena, type, value));
    if (cast)
        mf_appendf(out, "\n  %%in%d = tensor.cast %%static%d : %s to %s", index, index,
                   mf_type_text(type).text, mf_type_text(declared).text);
    mf_append(out, "\n");
    mf_arena_free(&arena);
}

/* Each run starts from the globals' initial values, of which this makes constant copies. */
static void write_reset(mf_buffer *out, const mf_module *module) {
    mf_buffer body = {0};
    int count = 0;
    MF_EACH_OP (op, mf_body(module->root, 0)) {
        const mf_attr *value = mf_attr_of(op, "initial_value");
        if (!mf_is_named(op, "memref.global") || mf_attr_of(op, "constant") || !value ||
            value->kind != MF_ATTR_DENSE)
            continue;
        mf_buffer spelling = {0};
        mf_append_type(&spelling, mf_attr_of(op, "type")->type);
        const char *type = spelling.bytes;
        mf_appendf(out, "memref.global \"private\" constant @misfold_initial%d : %s = ", count,
                   type);
        mf_append_dense(out, value->tensor, true);
        mf_append(out, "\n");
        mf_appendf(
            &body,
            "  %%from%d = memref.get_global @misfold_initial%d : %s\n  %%to%d = memref.get_global ",
            count, count, type, count);
        mf_append_symbol(&body, mf_span_of(mf_symbol_name(op)));
        mf_appendf(&body, " : %s\n  memref.copy %%from%d, %%to%d : %s to %s\n", type, count, count,
                   type, type);
        mf_buffer_free(&spelling);
        count++;
    }
    mf_appendf(out, "func.func private @misfold_reset() {\n%s  return\n}\n", mf_buffer_text(&body));
    mf_buffer_free(&body);
}

static void write_run(mf_buffer *out, const mf_case *test, int set) {
    const mf_type *signature = mf_signature(test->entry);
    mf_appendf(out,
               "func.func private @misfold_run%d() {\n"
               "  func.call @misfold_reset() : () -> ()\n"
               "  %%zero = arith.constant 0 : index\n"
               "  %%one = arith.constant 1 : index\n",
               set);
    MF_EACH (i, signature->inputs)
        write_input(out, i, signature->inputs.items[i], test->inputs.items[set].items[i]);
    mf_append(out, "  ");
    MF_EACH (i, signature->results)
        mf_appendf(out, "%%out%d%s", i, i + 1 < signature->results.count ? ", " : " = ");
    mf_append(out, "func.call ");
    mf_append_symbol(out, mf_span_of(mf_symbol_name(test->entry)));
    mf_append(out, "(");
    MF_EACH (i, signature->inputs)
        mf_appendf(out, "%s%%in%d", i ? ", " : "", i);
    mf_append(out, ") : ");
    mf_append_type(out, signature);
    mf_append(out, "\n");
    MF_EACH (i, signature->results) {
        const mf_type *type = signature->results.items[i];
        char *name = mf_format("out%d", i);
        if (mf_is_tensor(type))
            print_tensor(out, name, type);
        else
            print_scalar(out, name, type->element);
        free(name);
    }
    mf_append(out, "  return\n}\n");
}

static mf_status check_types(mf_types types, mf_error *error) {
    MF_EACH (i, types) {
        const mf_type *type = types.items[i];
        mf_element_kind kind = type->element.kind;
        if (type->rank == MF_UNRANKED || type->vector ||
            (kind != MF_KIND_SIGNLESS && kind != MF_KIND_INDEX && kind != MF_KIND_FLOAT))
            return mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE,
                           "mlir-jit cannot pass a value of type %s", mf_type_text(type).text);
    }
    return MF_OK;
}

mf_status mf_write_driver(const mf_case *test, mf_buffer *out, mf_error *error) {
    MF_TRY(check_types(mf_signature(test->entry)->inputs, error));
    MF_TRY(check_types(mf_signature(test->entry)->results, error));
    mf_module *module = mf_clone_module(test->module);
    mf_spell_out_resources(module->root);
    module->resources.count = 0;
    char *text = mf_module_text(module);
    mf_module_free(module);
    mf_append_bytes(out, text, (size_t)(strrchr(text, '}') - text));
    free(text);
    mf_append(out, prelude);
    write_reset(out, test->module);
    MF_EACH (set, test->inputs)
        write_run(out, test, set);
    mf_append(out, "func.func @" MF_DRIVER "() {\n");
    MF_EACH (set, test->inputs)
        mf_appendf(out, "  func.call @misfold_run%d() : () -> ()\n", set);
    mf_append(out, "  return\n}\n}\n");
    return MF_OK;
}

static bool read_word(mf_span *rest, uint64_t *word) {
    mf_span line = mf_split(rest, '\n');
    char *end;
    *word = strtoull(line.start, &end, 16);
    return line.length == DIGITS && end == line.start + DIGITS;
}

static bool read_result(mf_span *rest, const mf_type *type, mf_tensors *results) {
    mf_dims shape = {0};
    uint64_t word;
    for (int d = 0; d < type->rank; d++) {
        if (!read_word(rest, &word) || word >= (uint64_t)MF_HUGE)
            return false;
        mf_dims_push(&shape, (int64_t)word);
    }
    if (mf_dims_product(shape) > (int64_t)(rest->length / DIGITS))
        return false;
    mf_tensor *result = mf_tensor_new(type->element, shape);
    mf_push(results, result);
    for (int64_t i = 0; i < result->count; i++) {
        if (!read_word(rest, &word))
            return false;
        mf_set_bits(result, i, word);
    }
    return true;
}

bool mf_read_driver_output(const mf_case *test, const char *printed, mf_tensor_sets *results) {
    mf_types types = mf_signature(test->entry)->results;
    mf_span rest = mf_span_of(printed);
    MF_EACH (set, test->inputs) {
        mf_push(results, (mf_tensors){0});
        MF_EACH (i, types)
            if (!read_result(&rest, types.items[i], &results->items[set]))
                return false;
    }
    return rest.length == 0;
}
