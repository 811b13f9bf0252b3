/* Generating branches and loops. */
#include "dialect/onnx/generate.h"

static void fill_body(mf_gen *gen) {
    mf_gen_steps(gen, (int)mf_gen_between(gen, 1, 4));
}

/* Each output of a graph is a name that one of its own nodes gives. */
static mf_op *with_yielded(mf_gen *gen, mf_op *yield, mf_value *value) {
    if (!yield || !value)
        return NULL;
    if (!value->op || value->op->block != gen->scope.block || value->uses)
        value = MF_ONNX_GEN(gen, "Identity", value);
    return mf_onnx_with_input(gen, yield, yield->operands.count, value);
}

static mf_op *begin_yield(mf_gen *gen) {
    return mf_gen_op_of(gen, mf_gen_kind(gen, "Yield"), NULL, 0);
}

static mf_value *pick_any(mf_gen *gen, int least_rank) {
    return mf_gen_pick(gen, MF_REALS | MF_BOOLS, least_rank, 4);
}

bool mf_onnx_generate_if(mf_gen *gen, const mf_op_kind *kind) {
    const mf_type *types[2];
    int count = 1 + MF_GEN_CHANCE(gen, "onnx.flow.two", 30);
    mf_op *op =
        MF_GEN_OP(gen, kind, mf_gen_typed(gen, mf_tensor_type(gen->arena, MF_I1, MF_SCALAR_SHAPE)));
    for (int arm = 0; arm < 2; arm++) {
        mf_scope outer = mf_gen_enter(gen, op, NULL, 0);
        fill_body(gen);
        mf_op *yield = begin_yield(gen);
        for (int i = 0; i < count; i++) {
            mf_value *value = arm ? mf_gen_outcome(gen, types[i]) : pick_any(gen, 0);
            types[i] = value->type;
            yield = with_yielded(gen, yield, value);
        }
        if (!mf_gen_leave(gen, outer, yield))
            return false;
    }
    return mf_onnx_emit_many(gen, op, count);
}

/* Yields the next of each of the `count` values from `first`, and at times one to be stacked. */
static mf_op *with_next(mf_gen *gen, mf_op *yield, int first, int count, bool stacks) {
    for (int i = first; i < first + count; i++)
        yield = with_yielded(gen, yield,
                             mf_gen_outcome(gen, gen->scope.block->arguments.items[i]->type));
    return stacks ? with_yielded(gen, yield, pick_any(gen, 0)) : yield;
}

bool mf_onnx_generate_loop(mf_gen *gen, const mf_op_kind *kind) {
    int count = 1 + MF_GEN_CHANCE(gen, "onnx.flow.two", 30);
    bool stacks = MF_GEN_CHANCE(gen, "onnx.flow.stacks", 35);
    mf_value *operands[4];
    for (int i = 0; i < count; i++)
        operands[2 + i] = pick_any(gen, 0);
    operands[0] =
        mf_gen_fresh(gen, mf_tensor_type(gen->arena, MF_I64, MF_SCALAR_SHAPE), MF_WHOLE(stacks, 4));
    operands[1] = mf_gen_number(gen, MF_I1, 1);
    mf_op *op = mf_gen_op_of(gen, kind, operands, 2 + count);
    mf_scope outer = mf_gen_enter(gen, op, operands, 2 + count);
    mf_value *const *arguments = gen->scope.block->arguments.items;
    fill_body(gen);
    mf_op *yield = begin_yield(gen);
    mf_add_operand(yield, arguments[1]);
    yield = with_next(gen, yield, 2, count, stacks);
    mf_value *goes_on =
        MF_GEN_CHANCE(gen, "onnx.flow.breaks", 35)
            ? MF_ONNX_GEN(gen, "Less", arguments[0],
                          mf_gen_number(gen, MF_I64, (double)mf_gen_between(gen, 0, 2)))
            : MF_ONNX_GEN(gen, "Identity", arguments[1]);
    if (yield && goes_on)
        mf_set_use(yield->operands.items[0], goes_on);
    return mf_gen_leave(gen, outer, goes_on ? yield : NULL) &&
           mf_onnx_emit_many(gen, op, count + stacks);
}

bool mf_onnx_generate_scan(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = pick_any(gen, 1);
    int rank = x->type->rank, axis = mf_choose(gen->choices, rank);
    mf_dims each = mf_dims_splice(mf_onnx_shape(x), axis, 1, MF_SCALAR_SHAPE);
    mf_value *state = mf_onnx_shaped(gen, x, each), *like[] = {state, state};
    mf_op *op = mf_onnx_with_int(MF_GEN_OP(gen, kind, state, x), "num_scan_inputs", 1);
    mf_set_dims(op, "scan_input_axes", MF_DIMS(mf_onnx_spell_axis(gen, axis, rank)));
    mf_set_dims(op, "scan_input_directions", MF_DIMS(mf_choose(gen->choices, 2)));
    bool stacks = MF_GEN_CHANCE(gen, "onnx.scan.stacks", 70);
    mf_scope outer = mf_gen_enter(gen, op, like, 2);
    mf_value *const *arguments = gen->scope.block->arguments.items;
    MF_ONNX_GEN(gen,
                mf_is_bool(x->type->element) ? "Xor"
                                             : mf_onnx_any_word(gen, MF_WORDS("Add", "Sub", "Max")),
                arguments[0], arguments[1]);
    fill_body(gen);
    mf_op *yield = with_next(gen, begin_yield(gen), 0, 1, stacks);
    if (yield && stacks) {
        mf_set_dims(op, "scan_output_axes",
                    MF_DIMS(mf_onnx_any_axis(gen, mf_operand_type(yield, 1)->rank + 1)));
        mf_set_dims(op, "scan_output_directions", MF_DIMS(mf_choose(gen->choices, 2)));
    }
    return mf_gen_leave(gen, outer, yield) && x->type->sizes[axis] &&
           mf_onnx_emit_many(gen, op, 1 + stacks);
}
