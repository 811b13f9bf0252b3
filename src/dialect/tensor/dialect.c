#include "dialect/all.h"
#include "dialect/arith/arith.h"
#include "dialect/tensor/tensor.h"

mf_dims mf_mixed_list(const mf_op *op, const char *name) {
    const mf_attr *attr = mf_attr_of(op, name);
    mf_dims list = mf_attr_dims(attr);
    for (int i = 0; i < list.count && attr->kind == MF_ATTR_LIST; i++)
        list.at[i] = (int64_t)attr->entries[i];
    return list;
}

int mf_count_dynamic(mf_dims list) {
    int count = 0;
    MF_EACH (i, list)
        count += list.at[i] == MF_DYNAMIC;
    return count;
}

void mf_set_segments(mf_op *op, int leading, const char *const *lists) {
    mf_dims sizes = mf_dims_filled(leading, 1);
    for (; *lists; lists++)
        mf_dims_push(&sizes, mf_count_dynamic(mf_mixed_list(op, *lists)));
    mf_set_attr(op, "operandSegmentSizes",
                mf_list_attr(&op->module->arena, MF_I32, sizes.at, sizes.count));
}

bool mf_parse_mixed_list(mf_parser *parser, mf_op *op, const char *name) {
    mf_dims list = {0};
    mf_expect(parser, "[");
    while (mf_more(parser, list.count, "]")) {
        int64_t entry = MF_DYNAMIC;
        if (list.count == MF_MAX_RANK)
            return mf_parse_error(parser, mf_here(parser), "a list has more than %d entries",
                                  MF_MAX_RANK);
        if (mf_peek(parser) != '%')
            mf_parse_int(parser, &entry);
        else if (mf_parse_operand(parser, op))
            mf_type_indices(parser, op, op->operands.count - 1);
        mf_dims_push(&list, entry);
    }
    mf_set_dims(op, name, list);
    return !parser->failed;
}

void mf_print_mixed_list(mf_printer *printer, const mf_op *op, const char *name, int *operand) {
    mf_dims list = mf_mixed_list(op, name);
    mf_print(printer, "[");
    MF_EACH (i, list) {
        mf_print(printer, i ? ", " : "");
        if (list.at[i] == MF_DYNAMIC && *operand < op->operands.count)
            mf_print_value(printer, mf_operand_value(op, (*operand)++));
        else
            mf_append_int(printer->out, list.at[i]);
    }
    mf_print(printer, "]");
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

static bool is_index(const mf_type *type) {
    return type->kind == MF_TYPE_SCALAR && type->element.kind == MF_KIND_INDEX;
}

mf_status mf_require_indices(mf_inference *in, int first, int count) {
    MF_REQUIRE(in, in->operands.count - first == count, "needs %d index operands, but has %d",
               count, in->operands.count - first);
    for (int i = first; i < in->operands.count; i++)
        MF_REQUIRE(in, is_index(mf_in(in, i)), "operand %d must be an index, but is %s", i,
                   mf_type_text(mf_in(in, i)).text);
    return MF_OK;
}

mf_status mf_require_tensor(mf_inference *in, const mf_type *type, const char *what) {
    MF_REQUIRE(in, mf_is_tensor(type) && !type->vector, "%s must be a tensor, but is %s", what,
               mf_type_text(type).text);
    return MF_OK;
}

mf_status mf_require_element_of(mf_inference *in, const mf_type *type, const mf_type *tensor) {
    MF_REQUIRE(in, !mf_is_tensor(type) && mf_same_element(type->element, tensor->element),
               "needs an element of %s, but has %s", mf_type_text(tensor).text,
               mf_type_text(type).text);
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
    int64_t offset = -1;
    MF_EACH (d, result->shape)
        counters[d] = mf_tensor_new(MF_INDEX, MF_SCALAR_SHAPE);
    MF_EACH_INDEX (index, result->shape) {
        offset++;
        if (kept_starts && lies_within(&index, kept_starts, kept_sizes))
            continue;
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

bool mf_type_indices(mf_parser *parser, mf_op *op, int first) {
    for (int i = first; i < op->operands.count; i++)
        if (!mf_type_operand(parser, op, i, mf_scalar_type(parser->arena, MF_INDEX)))
            return false;
    return true;
}

const mf_type *mf_parse_colon_type(mf_parser *parser) {
    return mf_expect(parser, ":") ? mf_parse_type(parser) : NULL;
}

bool mf_parse_conversion(mf_parser *parser, mf_op *op) {
    const mf_type *from = mf_parse_attrs(parser, op) ? mf_parse_colon_type(parser) : NULL;
    const mf_type *to = from && mf_expect(parser, op->def->data) ? mf_parse_type(parser) : NULL;
    return to && mf_add_result(op, to) && mf_type_operand(parser, op, 0, from);
}

void mf_print_conversion(mf_printer *printer, const mf_op *op) {
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " : ");
    mf_print_operand_types(printer, op, 0, 1);
    mf_appendf(printer->out, " %s ", (const char *)op->def->data);
    mf_print_result_types(printer, op);
}

mf_value *mf_gen_any_tensor(mf_gen *gen, int least_rank) {
    return mf_gen_pick(gen, MF_ANY_ELEMENT | MF_INDEXES, MF_MAX(least_rank, 1), MF_MAX_RANK);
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
    mf_gen_steps(gen, ops);
    mf_value *element = mf_gen_outcome(gen, mf_scalar_type(gen->arena, tensor->element));
    return mf_gen_leave(gen, outer, MF_GEN_OP(gen, mf_gen_kind(gen, "tensor.yield"), element));
}

static const mf_op_table tables[] = {mf_tensor_element_ops, mf_tensor_shape_ops,
                                     mf_tensor_slice_ops, NULL};

const mf_dialect mf_tensor_dialect = {
    .name = "tensor", .constant_for = mf_arith_constant_for, .tables = tables};
