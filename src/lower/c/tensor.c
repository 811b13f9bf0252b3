/* Ops that make, read or write a tensor. Every index is checked, since the code may be run inside
 * misfold's own process. */
#include "dialect/tensor/tensor.h"

#include "lower/c/emitter.h"

static void emit_constant(mf_emitter *e, const mf_op *op) {
    const mf_value *result = mf_result(op, 0);
    if (!mf_is_tensor(result->type))
        return;
    const mf_tensor *contents = mf_attr_of(op, "value")->tensor;
    uint64_t mask = mf_bit_mask(contents->element);
    e->cells = mf_size_add(e->cells, mf_c_count(result));
    e->out = &e->globals;
    mf_c_put(e, "static U %v[%d]", result, MF_MAX(mf_c_count(result), 1));
    for (int64_t i = 0; contents->count > 1 && i < contents->count; i++)
        mf_c_put(e, i ? ", %u" : " = {%u", mf_get_bits(contents, i) & mask);
    mf_c_put(e, contents->count > 1 ? "};\n" : ";\n");
    e->out = &e->code;
    if (contents->count == 1)
        mf_c_put(e, "fill(%v, %u, %d);\n", result, mf_get_bits(contents, 0) & mask,
                 mf_c_count(result));
}

/* An array holds some values already. */
static void emit_anything(mf_emitter *e, const mf_op *op) {
    if (!mf_is_tensor(mf_result_type(op, 0)))
        mf_c_put(e, "%v = 0;\n", mf_result(op, 0));
}

static void emit_splat(mf_emitter *e, const mf_op *op) {
    mf_c_put(e, "fill(%v, %v, %d);\n", mf_result(op, 0), mf_operand_value(op, 0),
             mf_c_count(mf_result(op, 0)));
}

static void emit_from_elements(mf_emitter *e, const mf_op *op) {
    MF_EACH (i, op->operands)
        mf_c_put(e, "%v[%i] = %v;\n", mf_result(op, 0), i, mf_operand_value(op, i));
}

static void emit_same_bits(mf_emitter *e, const mf_op *op) {
    mf_c_copy(e, mf_result(op, 0), mf_operand_value(op, 0));
}

static void emit_rank(mf_emitter *e, const mf_op *op) {
    mf_c_put(e, "%v = %i;\n", mf_result(op, 0), mf_operand_type(op, 0)->rank);
}

static void emit_dim(mf_emitter *e, const mf_op *op) {
    mf_dims shape = mf_shape_of(mf_operand_type(op, 0));
    mf_c_put(e, "%v = ", mf_result(op, 0));
    MF_EACH (d, shape)
        mf_c_put(e, "%v == %i ? %d : ", mf_operand_value(op, 1), d, shape.at[d]);
    mf_c_put(e, "0;\n");
}

static void check_below(mf_emitter *e, const mf_value *index, int64_t end) {
    mf_c_put(e, "if (%v >= %d) return UNDEFINED;\n", index, end);
}

/* The indices follow the tensor, which is operand `place`. */
static void check_indices(mf_emitter *e, const mf_op *op, int place) {
    const mf_type *type = mf_operand_type(op, place);
    for (int d = 0; d < type->rank; d++)
        check_below(e, mf_operand_value(op, place + 1 + d), type->sizes[d]);
}

static void put_element(mf_emitter *e, const mf_value *tensor, const mf_op *op, int place) {
    mf_dims strides = mf_strides(mf_shape_of(tensor->type));
    mf_c_put(e, strides.count ? "%v[" : "%v[0", tensor);
    MF_EACH (d, strides)
        mf_c_put(e, d + 1 < strides.count ? "%v * %d + " : "%v",
                 mf_operand_value(op, place + 1 + d), strides.at[d]);
    mf_c_put(e, "]");
}

static void emit_extract(mf_emitter *e, const mf_op *op) {
    check_indices(e, op, 0);
    mf_c_put(e, "%v = ", mf_result(op, 0));
    put_element(e, mf_operand_value(op, 0), op, 0);
    mf_c_put(e, ";\n");
}

static void emit_insert(mf_emitter *e, const mf_op *op) {
    check_indices(e, op, 1);
    mf_c_copy(e, mf_result(op, 0), mf_operand_value(op, 1));
    put_element(e, mf_result(op, 0), op, 1);
    mf_c_put(e, " = %v;\n", mf_operand_value(op, 0));
}

/* Opens a statement for each index of the result, in the arguments of the op's region. */
static void begin_elements(mf_emitter *e, const mf_op *op) {
    mf_values index = mf_body(op, 0)->arguments;
    mf_c_put(e, "{ U *next = %v;\n", mf_result(op, 0));
    MF_EACH (d, index)
        mf_c_put(e, "for (%v = 0; %v < %d; %v++) ", index.items[d], index.items[d],
                 mf_c_count(mf_result(op, 0)) ? mf_result_type(op, 0)->sizes[d] : 0,
                 index.items[d]);
}

static void end_elements(mf_emitter *e, const mf_op *op) {
    mf_c_put(e, "{\n");
    const mf_op *yield = mf_c_block(e, mf_body(op, 0));
    mf_c_put(e, "*next++ = %v;\n}}\n", mf_operand_value(yield, 0));
}

static void emit_generate(mf_emitter *e, const mf_op *op) {
    begin_elements(e, op);
    end_elements(e, op);
}

static void put_entry(mf_emitter *e, const mf_op *op, int64_t entry, int *operand) {
    if (entry == MF_DYNAMIC)
        mf_c_put(e, "%v", mf_operand_value(op, (*operand)++));
    else
        mf_c_put(e, "%u", (uint64_t)entry);
}

static void emit_pad(mf_emitter *e, const mf_op *op) {
    mf_dims low = mf_mixed_list(op, "static_low"), shape = mf_shape_of(mf_operand_type(op, 0));
    int operand = 1;
    mf_c_put(e, "{ const U *source = %v;\n", mf_operand_value(op, 0));
    begin_elements(e, op);
    mf_c_put(e, "if (1");
    MF_EACH (d, low) {
        mf_c_put(e, " && %v - ", mf_body(op, 0)->arguments.items[d]);
        put_entry(e, op, low.at[d], &operand);
        mf_c_put(e, " < %d", shape.at[d]);
    }
    mf_c_put(e, ") *next++ = *source++; else ");
    end_elements(e, op);
    mf_c_put(e, "}\n");
}

/* Opens loops over a slice of `whole`, which set `at` to each of its places there. The part has a
 * static type, so the sizes are static too. */
static void begin_slice(mf_emitter *e, const mf_op *op, const mf_value *whole) {
    mf_dims offsets = mf_mixed_list(op, "static_offsets"),
            sizes = mf_mixed_list(op, "static_sizes"), steps = mf_mixed_list(op, "static_strides"),
            strides = mf_strides(mf_shape_of(whole->type));
    int offset = op->def->operands, step = offset + mf_count_dynamic(offsets);
    mf_c_put(e, "{ U at, next = 0;\n");
    MF_EACH (d, sizes)
        mf_c_put(e, "for (U i%i = 0; i%i < %d; i%i++) ", d, d,
                 mf_dims_product(sizes) > 0 ? sizes.at[d] : 0, d);
    mf_c_put(e, "{\nat = 0");
    MF_EACH (d, sizes) {
        mf_c_put(e, " + (");
        put_entry(e, op, offsets.at[d], &offset);
        mf_c_put(e, " + i%i * ", d);
        put_entry(e, op, steps.at[d], &step);
        mf_c_put(e, ") * %d", strides.at[d]);
    }
    mf_c_put(e, ";\nif (at >= %d) return UNDEFINED;\n", mf_c_count(whole));
}

static void emit_extract_slice(mf_emitter *e, const mf_op *op) {
    begin_slice(e, op, mf_operand_value(op, 0));
    mf_c_put(e, "%v[next++] = %v[at];\n}}\n", mf_result(op, 0), mf_operand_value(op, 0));
}

static void emit_insert_slice(mf_emitter *e, const mf_op *op) {
    mf_c_copy(e, mf_result(op, 0), mf_operand_value(op, 1));
    begin_slice(e, op, mf_result(op, 0));
    mf_c_put(e, "%v[at] = %v[next++];\n}}\n", mf_result(op, 0), mf_operand_value(op, 0));
}

/* Each row of the result, up to the joined dimension, is a row of each operand in turn. */
static void emit_concat(mf_emitter *e, const mf_op *op) {
    const mf_value *result = mf_result(op, 0);
    mf_dims outer = mf_shape_of(result->type);
    outer.count = (int)mf_int_of(op, "dim");
    int64_t rows = mf_dims_product(outer), offset = 0;
    for (int i = 0; i < op->operands.count && mf_c_count(result); i++) {
        int64_t length = mf_c_count(mf_operand_value(op, i)) / rows;
        mf_c_put(e, "for (U i = 0; i < %d; i++) copy(%v + i * %d + %d, %v + i * %d, %d);\n", rows,
                 result, mf_c_count(result) / rows, offset, mf_operand_value(op, i), length,
                 length);
        offset += length;
    }
}

const mf_c_row mf_c_tensor_rows[] = {
    {"arith.constant", .emit = emit_constant},
    {"tensor.extract", .emit = emit_extract},
    {"tensor.generate", .emit = emit_generate},
    {"tensor.yield"},
    {"tensor.insert", .emit = emit_insert, .in_place = 2},
    {"tensor.empty", "ub.poison", .emit = emit_anything},
    {"tensor.splat", .emit = emit_splat},
    {"tensor.from_elements", .emit = emit_from_elements},
    {"tensor.bitcast", "tensor.cast", .emit = emit_same_bits, .in_place = 1},
    {"tensor.reshape", .emit = emit_same_bits, .in_place = 1},
    {"tensor.collapse_shape", "tensor.expand_shape", .emit = emit_same_bits, .in_place = 1},
    {"tensor.extract_slice", .emit = emit_extract_slice},
    {"tensor.insert_slice", .emit = emit_insert_slice, .in_place = 2},
    {"tensor.pad", .emit = emit_pad},
    {"tensor.concat", .emit = emit_concat},
    {"tensor.dim", .emit = emit_dim},
    {"tensor.rank", .emit = emit_rank},
    {0},
};
