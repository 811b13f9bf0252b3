/* Reading an op's parameters, whether they are attributes or operands. */
#include "dialect/tosa/tosa.h"

const mf_attr_def mf_tosa_nan_mode = {"nan_mode", MF_SPELL_CASE, MF_WORDS("PROPAGATE", "IGNORE")};
const mf_attr_def mf_tosa_rounding_mode = {
    "rounding_mode", MF_SPELL_CASE, MF_WORDS("SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND")};
const mf_attr_def mf_tosa_resize_mode = {"resize_mode", MF_SPELL_CASE,
                                         MF_WORDS("NEAREST_NEIGHBOR", "BILINEAR")};
const mf_attr_def mf_tosa_unary_quant = {"unary_quant", .words = MF_WORDS("input_zp", "output_zp")};
const mf_attr_def mf_tosa_conv_quant = {"conv_quant", .words = MF_WORDS("input_zp", "weight_zp")};
const mf_attr_def mf_tosa_matmul_quant = {"matmul_quant", .words = MF_WORDS("a_zp", "b_zp")};
const mf_attr_def mf_tosa_pad_quant = {"pad_quant", .words = MF_WORDS("input_zp")};

int mf_tosa_case(const mf_op *op, const char *name, const mf_attr_def *def) {
    const mf_attr *attr = mf_attr_of(op, name);
    if (!attr || attr->def == def)
        return attr ? (int)attr->bits : 0;
    for (int i = 0; attr->kind == MF_ATTR_STRING && def->words[i]; i++)
        if (mf_span_is(attr->text, def->words[i]))
            return i;
    return -1;
}

bool mf_tosa_ignores_nan(const mf_op *op) {
    return mf_tosa_case(op, "nan_mode", &mf_tosa_nan_mode) == 1;
}

static mf_status list_in_operand(mf_inference *in, int operand, mf_dims *list) {
    const mf_type *type = mf_in(in, operand);
    int64_t count = mf_is_static(type) ? mf_dims_product(mf_shape_of(type)) : MF_HUGE;
    MF_REQUIRE(in, count <= MF_MAX_RANK && (mf_type_class(type) & (MF_INTS | MF_INDEXES)),
               "operand %d must be a list of up to %d integers, but is %s", operand, MF_MAX_RANK,
               mf_type_text(type).text);
    const mf_op *source = mf_operand_value(in->op, operand)->op;
    const mf_attr *written =
        mf_is_named(source, "tosa.const_shape") && !source->misfit
            ? mf_attr_of(source, mf_attr_of(source, "value") ? "value" : "values")
            : NULL;
    if (in->values[operand])
        *list = mf_tensor_dims(in->values[operand]);
    else if (!written || !mf_read_dims(written, list) || list->count != count)
        *list = mf_dims_filled((int)count, MF_DYNAMIC);
    return MF_OK;
}

mf_status mf_tosa_list(mf_inference *in, const char *name, int operand, int count, mf_dims *list) {
    const mf_attr *attr = mf_attr_of(in->op, name);
    *list = MF_SCALAR_SHAPE;
    MF_REQUIRE(in, attr ? mf_read_dims(attr, list) : operand > 0 && operand < in->operands.count,
               "needs '%s', as a list of integers", name);
    for (int i = 0; attr && i < list->count; i++)
        list->at[i] = mf_saturate(list->at[i]);
    if (!attr)
        MF_TRY(list_in_operand(in, operand, list));
    MF_REQUIRE(in, count == MF_MANY || list->count == count, "'%s' must have %d entries, not %d",
               name, count, list->count);
    return MF_OK;
}

mf_dims mf_tosa_list_at(mf_step *s, const char *name, int operand) {
    mf_inference in = mf_recheck(s);
    mf_dims list;
    mf_tosa_list(&in, name, operand, MF_MANY, &list);
    return list;
}

mf_status mf_tosa_zero_point(mf_step *s, const char *name, int operand, mf_element element,
                             int64_t *zero_point) {
    const mf_attr *record = mf_attr_of(s->op, "quantization_info"),
                  *attr = record && record->kind == MF_ATTR_RECORD ? mf_field(record, name)
                                                                   : mf_attr_of(s->op, name);
    *zero_point = attr && attr->kind == MF_ATTR_NUMBER ? (int64_t)attr->bits : 0;
    if (operand < s->op->operands.count) {
        mf_term given = mf_arg(s, operand);
        mf_scalar value;
        MF_CHECK(s, given->count == 1, "needs one number as its %s", name);
        MF_TRY(mf_decide(s->frame, s->op, given, "a zero point", &value));
        *zero_point = !mf_is_integer(given->element) ? value.f != 0
                      : mf_is_integer(element)       ? mf_wrap(element, value.u).i
                                                     : value.i;
        bool midpoint = mf_same_element(element, MF_UINT(16)) && *zero_point == 32768;
        MF_CHECK(s, !*zero_point || midpoint || (mf_is_integer(element) && element.bits == 8),
                 "may not have %s other than 0 in this type", name);
    }
    MF_CHECK(s,
             mf_is_integer(element) ? mf_wrap(element, (uint64_t)*zero_point).i == *zero_point
                                    : *zero_point == 0,
             "has %s outside the range of its type", name);
    return MF_OK;
}

mf_status mf_tosa_give_declared(mf_inference *in, mf_dims shape) {
    const mf_type *like = in->op->results.count ? mf_declared(in, 0) : mf_in(in, 0);
    MF_TRY(mf_require_class(in, like, MF_TOSA_ANY | MF_QUANTIZED, "the result"));
    return mf_give_shaped(in, like, shape);
}

mf_status mf_tosa_require_rank(mf_inference *in, int operand, int rank) {
    MF_REQUIRE(in, mf_is_tensor(mf_in(in, operand)) && mf_in(in, operand)->rank == rank,
               "operand %d must have rank %d, but is %s", operand, rank,
               mf_type_text(mf_in(in, operand)).text);
    return MF_OK;
}
