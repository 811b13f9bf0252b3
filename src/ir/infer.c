#include "ir/infer.h"

#include "ir/signature.h"

MF_PRINTF(4, 0)
static mf_status fail_at(mf_error *error, mf_status status, const mf_op *op, const char *format,
                         va_list arguments) {
    mf_vfail(error, status, op->location, format, arguments);
    return mf_fail(error, status, op->location, "'%s' op %s", op->name, error->message);
}

mf_status mf_fail_at(mf_error *error, mf_status status, const mf_op *op, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_at(error, status, op, format, arguments);
    va_end(arguments);
    return status;
}

mf_status mf_reject(mf_inference *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_at(in->error, MF_INVALID, in->op, format, arguments);
    va_end(arguments);
    return MF_INVALID;
}

const mf_tensor **mf_value_slot(mf_inference *in, int operand) {
    unsigned shape_operands = in->op->def->shape_operands;
    if (operand < MF_COUNT(in->values) && shape_operands >> operand & 1)
        return &in->values[operand];
    return shape_operands == MF_LAST_OPERAND && operand == in->op->operands.count - 1
               ? &in->last_value
               : NULL;
}

mf_status mf_give(mf_inference *in, const mf_type *type) {
    mf_push_in(in->arena, &in->results, type);
    return MF_OK;
}

mf_status mf_give_shaped(mf_inference *in, const mf_type *like, mf_dims shape) {
    MF_EACH (d, shape)
        MF_REQUIRE(in, shape.at[d] == MF_DYNAMIC || (shape.at[d] >= 0 && shape.at[d] < MF_HUGE),
                   "would have a result of the impossible shape %s", mf_dims_text(shape).text);
    return mf_give(in, mf_with_shape(in->arena, like, shape));
}

mf_status mf_infer_declared(mf_inference *in) {
    MF_EACH (i, in->op->results)
        mf_give(in, mf_declared(in, i));
    return MF_OK;
}

mf_status mf_infer_operands(mf_inference *in) {
    MF_EACH (i, in->operands)
        mf_give(in, mf_in(in, i));
    return MF_OK;
}

mf_status mf_infer_same(mf_inference *in) {
    const mf_type *best = mf_in(in, 0);
    for (int i = 1; i < in->operands.count; i++) {
        MF_REQUIRE(in, mf_types_compatible(best, mf_in(in, i)),
                   "requires compatible types for all operands and results, but has %s and %s",
                   mf_type_text(best).text, mf_type_text(mf_in(in, i)).text);
        best = mf_is_static(best) ? best : mf_in(in, i);
    }
    return mf_give(in, best);
}

mf_status mf_common_shape(mf_inference *in, int first, int count, mf_dims *shape) {
    *shape = mf_in_shape(in, first);
    for (int i = first + 1; i < first + count; i++) {
        mf_dims other = mf_in_shape(in, i);
        MF_REQUIRE(in, mf_shapes_compatible(*shape, other),
                   "requires operands %d and %d to have one shape, but they have %s and %s", first,
                   i, mf_dims_text(*shape).text, mf_dims_text(other).text);
        MF_EACH (d, other)
            shape->at[d] = MF_MAX(shape->at[d], other.at[d]);
    }
    return MF_OK;
}

mf_status mf_require_same_element(mf_inference *in, int first, int second) {
    MF_REQUIRE(in, mf_same_element_type(mf_in(in, first), mf_in(in, second)),
               "requires operands %d and %d to have one element type, but they are %s and %s",
               first, second, mf_type_text(mf_in(in, first)).text,
               mf_type_text(mf_in(in, second)).text);
    return MF_OK;
}

mf_status mf_require_class(mf_inference *in, const mf_type *type, mf_classes classes,
                           const char *what) {
    static const char *const names[] = {"booleans",         "signed integers", "unsigned integers",
                                        "floats",           "complex numbers", "indices",
                                        "quantised numbers"};
    if (mf_type_class(type) & classes)
        return MF_OK;
    mf_buffer allowed = {0};
    for (int i = 0; i < MF_COUNT(names); i++)
        if (classes >> i & 1)
            mf_appendf(&allowed, "%s%s",
                       !allowed.length      ? ""
                       : classes >> (i + 1) ? ", "
                                            : " or ",
                       names[i]);
    mf_reject(in, "%s must hold %s, but is %s", what, mf_buffer_text(&allowed),
              mf_type_text(type).text);
    mf_buffer_free(&allowed);
    return MF_INVALID;
}

mf_status mf_require_axes(mf_inference *in, const char *what, mf_dims dims, int rank) {
    MF_REQUIRE(in, mf_are_axes(dims, rank),
               "%s must be distinct dimensions below the rank %d, but are %s", what, rank,
               mf_dims_text(dims).text);
    return MF_OK;
}

static mf_status require_types(mf_inference *in, mf_types found, mf_types wanted, const char *what,
                               const char *verb) {
    MF_REQUIRE(in, found.count == wanted.count, "%s must %s %d values, not %d", what, verb,
               wanted.count, found.count);
    MF_EACH (i, wanted)
        MF_REQUIRE(in, mf_types_compatible(found.items[i], wanted.items[i]),
                   "%s must %s %s as value %d, not %s", what, verb,
                   mf_type_text(wanted.items[i]).text, i, mf_type_text(found.items[i]).text);
    return MF_OK;
}

mf_status mf_require_map_inputs(mf_inference *in, const char *name, int *next) {
    int end = *next + mf_affine_inputs(mf_map_of(in->op, name));
    MF_REQUIRE(in, end <= in->operands.count, "must have an operand for each dimension and symbol");
    for (; *next < end; ++*next)
        MF_REQUIRE(in, mf_is_index(mf_in(in, *next)), "its dimensions and symbols must be indices");
    return MF_OK;
}

mf_status mf_require_arguments(mf_inference *in, const mf_block *block, mf_types types,
                               const char *what) {
    return require_types(in, mf_argument_types(in->arena, block), types, what, "take");
}

mf_types mf_yield_types(mf_inference *in, const mf_block *block) {
    return mf_operand_types(in->arena, block->last, 0);
}

mf_status mf_require_yields(mf_inference *in, const mf_block *block, mf_types types,
                            const char *what) {
    return require_types(in, mf_yield_types(in, block), types, what, "return");
}

mf_status mf_shape_operand(mf_inference *in, int operand, mf_dims *values) {
    const mf_type *type = mf_in(in, operand);
    MF_REQUIRE(in,
               type->rank == 1 && type->sizes[0] >= 0 && type->sizes[0] <= MF_MAX_RANK &&
                   (mf_type_class(type) & (MF_INTS | MF_INDEXES)),
               "operand %d must be a vector of integers with one for each dimension, but is %s",
               operand, mf_type_text(type).text);
    *values = mf_dims_filled((int)type->sizes[0], MF_DYNAMIC);
    for (int i = 0; in->values[operand] && i < values->count; i++)
        values->at[i] = mf_get_index(in->values[operand], i);
    return MF_OK;
}

/* Whether all that is strange about it is quantised tensors, which its dialect evaluates. */
static bool is_only_quantized(const mf_inference *in) {
    const mf_op *op = in->op;
    for (int i = -in->operands.count; i < op->results.count; i++) {
        const mf_type *type = i < 0 ? mf_in(in, -1 - i) : mf_declared(in, i);
        bool absent = mf_is_token(type) && i == -in->operands.count && i < -2; /* a bias */
        if (!absent && (!mf_is_tensor(type) || mf_stored_element(type).kind == MF_KIND_NONE ||
                        mf_is_string(type->element)))
            return false;
    }
    return op->kind->dialect->eval_quantized && op->def->flow.kind == MF_FLOW_NONE &&
           !mf_has_trait(op, MF_CONSTANT | MF_OWN_SHAPES);
}

/* The scales of a result never follow from the operands. A signature says nothing of quantised
 * types, so then only the shapes are inferred. */
mf_status mf_infer_by_row(mf_inference *in) {
    const mf_op_def *def = in->op->def;
    bool strange = def->signature && mf_strange_type(in->op);
    if (strange && !is_only_quantized(in))
        return mf_infer_declared(in);
    if (def->signature && !strange)
        MF_TRY(mf_check_signature(in));
    MF_TRY(def->infer ? def->infer(in) : mf_infer_declared(in));
    for (int i = 0; i < MF_MIN(in->results.count, in->op->results.count); i++) {
        const mf_type **type = &in->results.items[i];
        if ((*type)->rank != MF_UNRANKED &&
            (strange ||
             ((*type)->foreign && mf_is_quantized(*type) && mf_is_quantized(mf_declared(in, i)))))
            *type = mf_with_shape(in->arena, mf_declared(in, i), mf_shape_of(*type));
    }
    return MF_OK;
}

void mf_read_constants(mf_inference *in) {
    MF_EACH (i, in->op->operands) {
        const mf_value *operand = mf_operand_value(in->op, i);
        const mf_tensor **slot = mf_value_slot(in, i);
        const mf_attr *constant = slot ? mf_constant_attr(operand) : NULL;
        if (constant && mf_dims_product(mf_shape_of(operand->type)) <= (int64_t)2 * MF_MAX_RANK) {
            const mf_tensor *value = mf_release_with(in->arena, mf_attr_tensor(constant));
            *slot = mf_conforms(value, operand->type) ? value : NULL;
        }
    }
}

mf_status mf_infer(const mf_op *op, mf_arena *arena, mf_types *results, mf_error *error) {
    mf_inference in = mf_inference_of(op, arena, error);
    mf_read_constants(&in);
    bool ranked = true;
    MF_EACH (i, op->operands)
        ranked &= mf_operand_type(op, i)->rank != MF_UNRANKED;
    MF_EACH (i, op->results)
        ranked &= mf_result_type(op, i)->rank != MF_UNRANKED || mf_has_trait(op, MF_ELEMENTWISE);
    mf_status status = ranked ? mf_infer_by_row(&in) : mf_infer_declared(&in);
    *results = in.results;
    return status;
}

mf_status mf_compare_results(const mf_op *op, mf_types inferred, mf_error *error) {
    if (inferred.count != op->results.count)
        return mf_fail_at(error, MF_INVALID, op, "has %d results, but its operands imply %d",
                          op->results.count, inferred.count);
    MF_EACH (i, inferred)
        if (!mf_types_compatible(inferred.items[i], mf_result_type(op, i)))
            return mf_fail_at(error, MF_INVALID, op,
                              "inferred type '%s' is incompatible with the type '%s' of result %d",
                              mf_type_text(inferred.items[i]).text,
                              mf_type_text(mf_result_type(op, i)).text, i);
    return MF_OK;
}

mf_status mf_add_inferred_results(mf_op *op, mf_error *error) {
    mf_types types;
    MF_TRY(mf_infer(op, &op->module->arena, &types, error));
    mf_add_results(op, types);
    return MF_OK;
}

mf_status mf_give_concatenated(mf_inference *in, int count, int64_t axis) {
    mf_dims shape = mf_in_shape(in, 0);
    MF_TRY(mf_require_axes(in, "dimension", MF_DIMS(axis), shape.count));
    for (int i = 1; i < count; i++) {
        mf_dims other = mf_in_shape(in, i);
        int64_t total = shape.at[axis] == MF_DYNAMIC || other.at[axis] == MF_DYNAMIC
                            ? MF_DYNAMIC
                            : mf_size_add(shape.at[axis], other.at[axis]);
        other.at[axis] = shape.at[axis] = total;
        MF_TRY(mf_require_same_element(in, 0, i));
        MF_REQUIRE(in, mf_shapes_compatible(shape, other),
                   "operands 0 and %d may differ only in dimension %d, but are %s and %s", i,
                   (int)axis, mf_type_text(mf_in(in, 0)).text, mf_type_text(mf_in(in, i)).text);
        MF_EACH (d, shape)
            shape.at[d] = MF_MAX(shape.at[d], other.at[d]);
    }
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

mf_status mf_infer_concatenate(mf_inference *in) {
    return mf_give_concatenated(in, in->operands.count,
                                mf_int_of(in->op, in->op->def->attrs->name));
}

mf_status mf_give_bitcast(mf_inference *in, int have, int want) {
    mf_dims shape = mf_in_shape(in, 0);
    if (have > want) {
        MF_REQUIRE(in, shape.count < MF_MAX_RANK, "would have too many dimensions");
        mf_dims_push(&shape, have / want);
    } else if (have < want) {
        MF_REQUIRE(in,
                   shape.count > 0 && mf_sizes_compatible(shape.at[shape.count - 1], want / have),
                   "requires the operand's last dimension to have size %d", want / have);
        shape.count--;
    }
    return mf_give_shaped(in, mf_declared(in, 0), shape);
}

mf_status mf_infer_part(mf_inference *in) {
    return mf_give(
        in, mf_with_element(in->arena, mf_in(in, 0), mf_part_element(mf_in(in, 0)->element)));
}
