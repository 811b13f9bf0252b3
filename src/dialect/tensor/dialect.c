#include "dialect/all.h"
#include "dialect/arith/arith.h"
#include "dialect/tensor/tensor.h"

void mf_set_segments(mf_op *op, int leading, const char *const *lists) {
    mf_dims sizes = mf_dims_filled(leading, 1);
    for (; *lists; lists++)
        mf_dims_push(&sizes, mf_count_dynamic(mf_mixed_list(op, *lists)));
    mf_set_attr(op, "operandSegmentSizes",
                mf_list_attr(&op->module->arena, MF_I32, sizes.at, sizes.count));
}

mf_dims mf_known_entries(const mf_inference *in, mf_dims list, int *operand) {
    MF_EACH (i, list) {
        if (list.at[i] != MF_DYNAMIC)
            continue;
        if (*operand < MF_COUNT(in->values) && in->values[*operand])
            list.at[i] = mf_get_index(in->values[*operand], 0);
        ++*operand;
    }
    return list;
}

mf_status mf_read_entries(mf_frame *frame, const mf_op *op, mf_dims *list, int *operand) {
    MF_EACH (i, *list) {
        mf_scalar entry = {.i = list->at[i]};
        if (entry.i == MF_DYNAMIC)
            MF_TRY(mf_decide(frame, op, mf_operand(frame, op, (*operand)++), "an index", &entry));
        list->at[i] = mf_saturate(entry.i);
    }
    return MF_OK;
}

mf_status mf_require_indices(mf_inference *in, int first, int count) {
    MF_REQUIRE(in, in->operands.count - first == count, "needs %d index operands, but has %d",
               count, in->operands.count - first);
    for (int i = first; i < in->operands.count; i++)
        MF_REQUIRE(in, mf_is_index(mf_in(in, i)), "operand %d must be an index, but is %s", i,
                   mf_type_text(mf_in(in, i)).text);
    return MF_OK;
}

mf_status mf_require_tensor(mf_inference *in, const mf_type *type, const char *what) {
    MF_REQUIRE(in, mf_is_tensor(type) && !type->vector, "%s must be a tensor, but is %s", what,
               mf_type_text(type).text);
    return MF_OK;
}

mf_status mf_require_element_of(mf_inference *in, const mf_type *type, const mf_type *tensor) {
    MF_REQUIRE(in, mf_is_element_type(type, tensor), "needs an element of %s, but has %s",
               mf_type_text(tensor).text, mf_type_text(type).text);
    return MF_OK;
}

mf_status mf_require_element_body(mf_inference *in, const mf_type *tensor) {
    const mf_block *body = mf_body(in->op, 0);
    mf_types indices = {0};
    for (int d = 0; d < tensor->rank; d++)
        mf_push_in(in->arena, &indices, mf_scalar_type(in->arena, MF_INDEX));
    MF_TRY(mf_require_arguments(in, body, indices, "the body"));
    MF_REQUIRE(in, mf_streq(body->last->name, "tensor.yield"),
               "the body must end in 'tensor.yield'");
    return mf_require_element_of(in, mf_operand_type(body->last, 0), tensor);
}

mf_status mf_give_sizes(mf_inference *in, mf_dims shape) {
    MF_EACH (d, shape)
        if (shape.at[d] != MF_DYNAMIC)
            shape.at[d] = MF_CLAMP(shape.at[d], 0, MF_HUGE - 1);
    return mf_give_shaped(in, mf_declared(in, 0), shape);
}

mf_status mf_check_sizes(mf_frame *frame, const mf_op *op, mf_dims shape) {
    MF_EACH (d, shape)
        if (shape.at[d] < 0)
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "has a negative size among %s",
                              mf_dims_text(shape).text);
    MF_EACH (d, shape)
        if (shape.at[d] >= MF_HUGE)
            return mf_fail_at(frame->error, MF_UNDECIDED, op,
                              "has a size that misfold cannot hold");
    return MF_OK;
}

static bool lies_within(const mf_dims *index, const mf_dims *low, const mf_dims *sizes) {
    MF_EACH (d, *index)
        if (index->at[d] < low->at[d] || index->at[d] - low->at[d] >= sizes->at[d])
            return false;
    return true;
}

mf_status mf_yield_generated(mf_frame *frame, const mf_op *op, mf_tensor *result,
                             const mf_dims *kept_starts, const mf_dims *kept_sizes) {
    mf_tensor *counters[MF_MAX_RANK];
    mf_tensors values = {0};
    mf_status status = MF_OK;
    int64_t offset = -1, first = -1;
    const mf_block *body = mf_body(op, 0);
    bool uniform = true; /* as most paddings are */
    MF_EACH (d, body->arguments)
        uniform &= !body->arguments.items[d]->uses;
    int64_t effects = frame->effects;
    MF_EACH (d, result->shape)
        counters[d] = mf_tensor_new(MF_INDEX, MF_SCALAR_SHAPE);
    MF_EACH_INDEX (index, result->shape) {
        offset++;
        if (kept_starts && lies_within(&index, kept_starts, kept_sizes))
            continue;
        if (uniform && first >= 0 && frame->effects == effects) {
            mf_copy_element(result, offset, result, first);
            continue;
        }
        first = offset;
        MF_EACH (d, index) {
            counters[d] = mf_unshare(counters[d]);
            mf_set_bits(counters[d], 0, (uint64_t)index.at[d]);
            mf_push(&values, mf_retain(counters[d]));
        }
        status = mf_run_region(frame, op->regions.items[0], &values);
        if (status != MF_OK)
            break;
        mf_copy_element(result, offset, values.items[0], 0);
        mf_tensors_clear(&values);
    }
    mf_tensors_clear(&values);
    MF_EACH (d, result->shape)
        mf_release(counters[d]);
    mf_push(&values, result);
    return mf_finish(frame, op, status, &values);
}

static bool is_plain_tensor(mf_gen *gen, const mf_value *value) {
    return mf_is_tensor(value->type) && !value->type->vector && mf_is_plain(value->type);
}

mf_value *mf_gen_any_tensor(mf_gen *gen, int least_rank) {
    mf_value *value =
        mf_gen_pick(gen, MF_ANY_ELEMENT | MF_INDEXES, MF_MAX(least_rank, 1), MF_MAX_RANK);
    if (!value->type->vector)
        return value;
    mf_value *found = mf_gen_find(gen, is_plain_tensor);
    return found && found->type->rank >= MF_MAX(least_rank, 1)
               ? found
               : mf_gen_typed(gen, mf_tensor_type(gen->arena, value->type->element,
                                                  mf_shape_of(value->type)));
}

mf_value *mf_gen_empty(mf_gen *gen, const mf_type *type) {
    mf_op *op = mf_gen_op_of(gen, mf_gen_kind(gen, "tensor.empty"), NULL, 0);
    mf_add_result(op, type);
    return mf_gen_emit_first(gen, op, 0) ? mf_result(op, 0) : NULL;
}

mf_value *mf_gen_destination(mf_gen *gen, const mf_type *type) {
    return MF_GEN_CHANCE(gen, "tensor.empty_destination", 65) ? mf_gen_empty(gen, type)
                                                              : mf_gen_typed(gen, type);
}

mf_value *mf_gen_index(mf_gen *gen, int64_t low, int64_t high) {
    const mf_type *type = mf_scalar_type(gen->arena, MF_INDEX);
    return low < high ? mf_gen_fresh(gen, type, MF_WHOLE(low, high))
                      : mf_gen_splat(gen, type, (mf_scalar){.i = low});
}

bool mf_gen_element_body(mf_gen *gen, mf_op *op, const mf_type *tensor, int ops) {
    mf_value *indices[MF_MAX_RANK];
    for (int d = 0; d < tensor->rank; d++)
        indices[d] = mf_gen_index(gen, 0, 0);
    mf_scope outer = mf_gen_enter(gen, op, indices, tensor->rank);
    gen->scope.on_scalars = true;
    mf_gen_steps(gen, ops);
    mf_value *element = mf_gen_outcome(gen, mf_scalar_type(gen->arena, tensor->element));
    return mf_gen_leave(gen, outer, MF_GEN_OP(gen, mf_gen_kind(gen, "tensor.yield"), element));
}

static const mf_op_table tables[] = {mf_tensor_element_ops, mf_tensor_shape_ops,
                                     mf_tensor_slice_ops,   mf_tensor_gather_ops,
                                     mf_tensor_pack_ops,    NULL};

const mf_dialect mf_tensor_dialect = {
    .name = "tensor", .constant_for = mf_arith_constant_for, .tables = tables};
