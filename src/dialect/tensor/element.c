/* Ops that make a tensor from its elements, or read and write one element. */
#include "dialect/tensor/tensor.h"

/* The operands past the row's fixed ones are the result's dynamic sizes. */
static mf_status infer_sized(mf_inference *in) {
    int first = in->op->def->operands;
    mf_dims shape = mf_shape_of(mf_declared(in, 0));
    MF_TRY(mf_require_tensor(in, mf_declared(in, 0), "the result"));
    MF_TRY(mf_require_indices(in, first, mf_count_dynamic(shape)));
    return mf_give_sizes(in, mf_known_entries(in, shape, &first));
}

static mf_status read_sizes(mf_frame *frame, const mf_op *op, int first, mf_dims *shape) {
    *shape = mf_shape_of(mf_result_type(op, 0));
    MF_TRY(mf_read_entries(frame, op, shape, &first));
    return mf_check_sizes(frame, op, *shape);
}

static mf_status eval_empty(mf_frame *frame, const mf_op *op) {
    mf_dims shape;
    MF_TRY(read_sizes(frame, op, 0, &shape));
    mf_tensor *result = mf_tensor_new(mf_result_type(op, 0)->element, shape);
    mf_bound open = mf_open(&frame->numerics, "nothing has been written to it");
    mf_open_all(&frame->numerics, result, &open);
    return mf_yield(frame, op, result);
}

static mf_status infer_generate(mf_inference *in) {
    MF_TRY(infer_sized(in));
    return mf_require_element_body(in, mf_declared(in, 0));
}

static mf_status eval_generate(mf_frame *frame, const mf_op *op) {
    mf_dims shape;
    MF_TRY(read_sizes(frame, op, 0, &shape));
    mf_tensor *result = mf_tensor_new(mf_result_type(op, 0)->element, shape);
    return mf_yield_generated(frame, op, result, NULL, NULL);
}

static const mf_type *choose_tensor_type(mf_gen *gen, mf_element element) {
    return mf_tensor_type(gen->arena, element, mf_gen_shape(gen, (int)mf_gen_between(gen, 1, 2)));
}

static bool generate_generate(mf_gen *gen, const mf_op_kind *kind) {
    const mf_type *type = choose_tensor_type(gen, mf_gen_element(gen, MF_ANY_ELEMENT));
    mf_op *op = mf_gen_op_of(gen, kind, NULL, 0);
    return mf_gen_element_body(gen, op, type, (int)mf_gen_between(gen, 1, 3)) &&
           mf_gen_emit_as(gen, op, type);
}

static mf_status infer_splat(mf_inference *in) {
    MF_TRY(infer_sized(in));
    return mf_require_element_of(in, mf_in(in, 0), mf_declared(in, 0));
}

static mf_status eval_splat(mf_frame *frame, const mf_op *op) {
    mf_dims shape;
    MF_TRY(read_sizes(frame, op, 1, &shape));
    return mf_yield(frame, op, mf_broadcast_trailing(mf_operand(frame, op, 0), shape));
}

/* A scalar: one that there is, or an element of a tensor. */
static mf_value *pick_scalar(mf_gen *gen) {
    const mf_type *type = mf_gen_pick(gen, MF_ANY_ELEMENT | MF_INDEXES, 0, 0)->type;
    return mf_gen_outcome(gen, mf_scalar_type(gen->arena, type->element));
}

static bool generate_splat(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *value = pick_scalar(gen);
    const mf_type *type = choose_tensor_type(gen, value->type->element);
    return mf_gen_emit_as(gen, MF_GEN_OP(gen, kind, value), type);
}

static mf_status infer_from_elements(mf_inference *in) {
    const mf_type *type = mf_declared(in, 0);
    MF_TRY(mf_require_tensor(in, type, "the result"));
    MF_REQUIRE(in, mf_is_static(type) && mf_dims_product(mf_shape_of(type)) == in->operands.count,
               "cannot make %s from %d elements", mf_type_text(type).text, in->operands.count);
    MF_EACH (i, in->operands)
        MF_TRY(mf_require_element_of(in, mf_in(in, i), type));
    return mf_give(in, type);
}

mf_status mf_eval_from_elements(mf_frame *frame, const mf_op *op) {
    mf_tensor *result =
        mf_tensor_new(mf_result_type(op, 0)->element, mf_result_shape(frame, op, 0));
    MF_EACH (i, op->operands)
        mf_copy_element(result, i, mf_operand(frame, op, i), 0);
    return mf_yield(frame, op, result);
}

static bool generate_from_elements(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *elements[6] = {pick_scalar(gen)};
    mf_dims shape = MF_DIMS(mf_gen_between(gen, 1, 3));
    if (MF_GEN_CHANCE(gen, "tensor.matrix", 30))
        mf_dims_push(&shape, 2);
    int count = (int)mf_dims_product(shape);
    for (int i = 1; i < count; i++)
        elements[i] = mf_gen_typed(gen, elements[0]->type);
    return mf_gen_emit_as(gen, mf_gen_op_of(gen, kind, elements, count),
                          mf_tensor_type(gen->arena, elements[0]->type->element, shape));
}

mf_status mf_locate_element(mf_frame *frame, const mf_op *op, int place, int64_t *offset) {
    const mf_dims *shape = &mf_operand(frame, op, place)->shape;
    *offset = 0;
    MF_EACH (d, *shape) {
        mf_scalar index;
        MF_TRY(mf_decide(frame, op, mf_operand(frame, op, place + 1 + d), "an index", &index));
        if (index.i < 0 || index.i >= shape->at[d])
            return mf_fail_at(frame->error, MF_UNDEFINED, op,
                              "has the index %lld, which is out of range in dimension %d of %s",
                              (long long)index.i, d, mf_dims_text(*shape).text);
        *offset = *offset * shape->at[d] + index.i;
    }
    return MF_OK;
}

static mf_status infer_extract(mf_inference *in) {
    MF_TRY(mf_require_tensor(in, mf_in(in, 0), "operand 0"));
    MF_TRY(mf_require_indices(in, 1, mf_in(in, 0)->rank));
    return mf_give(in, mf_element_type(in->arena, mf_in(in, 0)));
}

static mf_status eval_extract(mf_frame *frame, const mf_op *op) {
    int64_t offset;
    MF_TRY(mf_locate_element(frame, op, 0, &offset));
    return mf_yield(frame, op, mf_element_at(mf_operand(frame, op, 0), offset));
}

static mf_status infer_insert(mf_inference *in) {
    MF_TRY(mf_require_tensor(in, mf_in(in, 1), "operand 1"));
    MF_TRY(mf_require_element_of(in, mf_in(in, 0), mf_in(in, 1)));
    MF_TRY(mf_require_indices(in, 2, mf_in(in, 1)->rank));
    return mf_give(in, mf_in(in, 1));
}

static mf_status eval_insert(mf_frame *frame, const mf_op *op) {
    int64_t offset;
    MF_TRY(mf_locate_element(frame, op, 1, &offset));
    mf_tensor *result = mf_unshare(mf_take_operand(frame, op, 1));
    mf_copy_element(result, offset, mf_operand(frame, op, 0), 0);
    return mf_yield(frame, op, result);
}

static bool generate_access(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operands[2 + MF_MAX_RANK], *tensor = mf_gen_any_tensor(gen, 1);
    int count = 0;
    if (kind->def->operands == 2)
        operands[count++] = mf_gen_typed(gen, mf_element_type(gen->arena, tensor->type));
    operands[count++] = tensor;
    for (int d = 0; d < tensor->type->rank; d++)
        operands[count++] = mf_gen_index(gen, 0, tensor->type->sizes[d] - 1);
    return mf_gen_emit(gen, mf_gen_op_of(gen, kind, operands, count));
}

enum { SIZED = MF_VARIADIC | MF_MAY_BE_UNDEFINED };

const mf_op_def mf_tensor_element_ops[] = {
    {"empty", .results = 1, .traits = SIZED, .shape_operands = ~0U, .syntax = "( %* ) attrs : !r",
     .infer = infer_sized, .eval = eval_empty},
    {"generate", .results = 1, .regions = 1, .traits = SIZED, .shape_operands = ~0U,
     .syntax = "%* {} attrs : !r", .infer = infer_generate, .eval = eval_generate,
     .generate = generate_generate, .weight = 3},
    {"yield", .operands = 1, .traits = MF_TERMINATOR, .syntax = "% attrs :operands"},
    {"splat", .operands = 1, .results = 1, .traits = SIZED, .shape_operands = ~1U,
     .syntax = "% [[ [ %* ] ]] attrs : !r,e0", .infer = infer_splat, .eval = eval_splat,
     .generate = generate_splat, .weight = 4},
    {"from_elements", .results = 1, .traits = MF_VARIADIC, .syntax = "%* attrs : !r,e0",
     .infer = infer_from_elements, .eval = mf_eval_from_elements,
     .generate = generate_from_elements, .weight = 5},
    {"extract", .operands = 1, .results = 1, .traits = SIZED, .syntax = "% [ %* ] attrs : !0,er",
     .infer = infer_extract, .eval = eval_extract, .generate = generate_access, .weight = 10},
    {"insert", .operands = 2, .results = 1, .traits = SIZED,
     .syntax = "% into % [ %* ] attrs : !1,e0,r", .infer = infer_insert, .eval = eval_insert,
     .generate = generate_access, .weight = 6},
    {0},
};
