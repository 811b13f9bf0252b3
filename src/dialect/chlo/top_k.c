#include "compute/top_k.h"
#include "dialect/chlo/chlo.h"

mf_status mf_chlo_infer_top_k(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int64_t k = mf_int_of(in->op, "k");
    MF_REQUIRE(in, shape.count > 0, "operand's rank must be at least 1");
    int64_t *last = &shape.at[shape.count - 1];
    MF_REQUIRE(in, k >= 0, "k must not be negative");
    MF_REQUIRE(in, *last == MF_DYNAMIC || *last >= k,
               "operand's last dimension must be at least %lld", (long long)k);
    *last = k;
    mf_give_shaped(in, mf_in(in, 0), shape);
    return mf_give(in, mf_tensor_type(in->arena, MF_I32, shape));
}

mf_status mf_chlo_yield_top_k(mf_frame *frame, const mf_op *op, bool stable) {
    enum { WORK_PER_ELEMENT = 16 };
    const mf_tensor *operand = mf_operand(frame, op, 0);
    mf_tensors results = {0};
    if (mf_is_complex(operand->element))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported on complex numbers");
    MF_TRY(mf_spend(frame, op, mf_size_multiply(operand->count, WORK_PER_ELEMENT)));
    mf_top_k(&frame->numerics, operand, mf_int_of(op, "k"), stable, &results);
    return mf_yield_all(frame, op, &results);
}

static mf_status eval_top_k(mf_frame *frame, const mf_op *op) {
    return mf_chlo_yield_top_k(frame, op, mf_int_of(op, "is_stable"));
}

static bool generate_top_k(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_INTS | MF_FLOATS, 1, MF_MAX_RANK);
    int64_t size = operand->type->sizes[operand->type->rank - 1];
    mf_op *op = MF_GEN_OP(gen, kind, operand);
    mf_set_int(op, "k", mf_gen_between(gen, MF_MIN(size, 1), size));
    return mf_gen_emit(gen, op);
}

const mf_op_def mf_chlo_top_k_ops[] = {
    {"top_k", .operands = 1, .results = 2,
     .attrs = MF_ATTRS({"k", MF_AS_INT}, {"is_stable", MF_AS_BOOL, MF_OPTIONAL, .fallback = true}),
     .syntax = "( % , k = $k [[ , is_stable = $is_stable ]] ) attrs : @",
     .parse = mf_chlo_parse_types, .print = mf_chlo_print_types, .infer = mf_chlo_infer_top_k,
     .eval = eval_top_k, .generate = generate_top_k, .weight = 3},
    {0},
};
