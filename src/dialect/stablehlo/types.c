#include "dialect/stablehlo/types.h"
#include "dialect/quant/quant.h"

const mf_type_def mf_hlo_token = {"!stablehlo.token", MF_TOKEN};
const mf_type_def mf_hlo_future = {"!stablehlo.future", MF_HAS_MEMBERS};

mf_status mf_hlo_read_members(mf_inference *in, const mf_type *type, const mf_type_def *def,
                              mf_types *members) {
    MF_REQUIRE(in, type->def == def && type->inputs.count, "expected %s<types>, but has %s",
               def->name, mf_type_text(type).text);
    MF_EACH (i, type->inputs)
        mf_push_in(in->arena, members, type->inputs.items[i]);
    return MF_OK;
}

/* "3, ?" or "bounds = [3, ?]". */
static bool parse_bounds(mf_parser *parser, mf_named_attrs *fields) {
    mf_dims bounds = {0};
    bool named = mf_accept(parser, "bounds") && mf_expect(parser, "=") && mf_expect(parser, "[");
    while (!parser->failed && mf_peek(parser) != (named ? ']' : '>') &&
           (!bounds.count || mf_expect(parser, ",")))
        mf_parse_size(parser, &bounds);
    mf_put_attr(parser->arena, fields, "bounds", mf_dims_attr(parser->arena, bounds));
    return !parser->failed && (!named || mf_expect(parser, "]"));
}

static void print_bounds(mf_buffer *out, const mf_attr *record) {
    mf_buffer list = {0};
    mf_append_dims(&list, mf_attr_dims(mf_field(record, "bounds")));
    mf_append_bytes(out, list.bytes + 1, list.length - 2);
    mf_buffer_free(&list);
}

const mf_attr_def mf_hlo_bounds = {"bounds", MF_SPELL_RECORD, MF_WORDS("bounds"),
                                   .parse = parse_bounds, .print = print_bounds};
const mf_attr_def mf_hlo_type_extensions = {"type_extensions", MF_SPELL_RECORD, MF_WORDS("bounds"),
                                            .parse = parse_bounds, .prints_empty = true};

static mf_status check_bounds(mf_inference *in, const mf_type *type) {
    if (type->encoding->def != &mf_hlo_bounds && type->encoding->def != &mf_hlo_type_extensions)
        return MF_OK;
    mf_dims bounds = mf_attr_dims(mf_field(type->encoding, "bounds"));
    MF_REQUIRE(in, bounds.count == type->rank,
               "Bounds length is %d, expected to be equal to rank(%d) of the tensor", bounds.count,
               type->rank);
    MF_EACH (d, bounds)
        MF_REQUIRE(in, bounds.at[d] == MF_DYNAMIC || type->sizes[d] == MF_DYNAMIC,
                   "Static dimension %d cannot have a bound", d);
    return MF_OK;
}

static mf_status check_quantized(mf_inference *in, const mf_type *type) {
    const mf_attr *record = mf_foreign_part(type)->parameters, *axis = mf_field(record, "axis"),
                  *scales = mf_field(record, "scales"), *zeros = mf_field(record, "zero_points");
    MF_REQUIRE(in,
               mf_row_of(type) == &mf_quant_uniform && !mf_field(record, "blocks") &&
                   mf_is_integer(mf_field(record, "storage")->type->element),
               "has a malformed quantised type in %s", mf_type_text(type).text);
    int count = axis ? scales->items.count : 1;
    for (int i = 0; i < count; i++) {
        const mf_attr *item = axis ? scales->items.items[i] : scales;
        double scale = item->kind == MF_ATTR_NUMBER ? mf_attr_scalar(item).f : NAN;
        int64_t zero_point = (int64_t)(axis ? zeros->items.items[i] : zeros)->bits;
        MF_REQUIRE(in,
                   scale > 0 && isfinite(scale) &&
                       zero_point >= (int64_t)mf_field(record, "least")->bits &&
                       zero_point <= (int64_t)mf_field(record, "greatest")->bits,
                   "needs positive scales, and zero points that the storage can hold, in %s",
                   mf_type_text(type).text);
    }
    MF_REQUIRE(in,
               !axis || type->rank == MF_UNRANKED ||
                   (axis->bits < (uint64_t)type->rank &&
                    mf_sizes_compatible(type->sizes[axis->bits], count)),
               "needs one scale for each index of the quantised dimension in %s",
               mf_type_text(type).text);
    return MF_OK;
}

static bool is_element(mf_element element) {
    if (mf_is_complex(element))
        return element.bits >= 32;
    return element.kind == MF_KIND_FLOAT ||
           (element.kind != MF_KIND_NONE && (element.bits & (element.bits - 1)) == 0);
}

static mf_status check_type(mf_inference *in, const mf_type *type) {
    if (!mf_is_tensor(type))
        return MF_OK;
    if (type->encoding)
        MF_TRY(check_bounds(in, type));
    if (mf_type_class(type) == MF_QUANTIZED)
        return check_quantized(in, type);
    MF_REQUIRE(in, is_element(type->element) || mf_has_trait(in->op, MF_ANY_TYPES),
               "cannot work on the element type of %s", mf_type_text(type).text);
    return MF_OK;
}

mf_status mf_hlo_verify_types(mf_inference *in) {
    MF_EACH (i, in->op->operands)
        MF_TRY(check_type(in, mf_operand_type(in->op, i)));
    MF_EACH (i, in->op->results)
        MF_TRY(check_type(in, mf_declared(in, i)));
    return MF_OK;
}

static mf_status read_expressed(mf_inference *in, const mf_type *type, mf_element *expressed) {
    *expressed = type->element;
    if (mf_type_class(type) == MF_QUANTIZED) {
        MF_TRY(check_quantized(in, type));
        *expressed = mf_field(mf_foreign_part(type)->parameters, "expressed")->type->element;
    }
    return MF_OK;
}

static mf_status infer_quantize(mf_inference *in) {
    mf_element from, to;
    MF_TRY(mf_require_class(in, mf_declared(in, 0), MF_QUANTIZED, "the result"));
    MF_TRY(read_expressed(in, mf_in(in, 0), &from));
    MF_TRY(read_expressed(in, mf_declared(in, 0), &to));
    MF_REQUIRE(in, mf_same_element(from, to),
               "requires its operand and result to have the same expressed type");
    return mf_give_shaped(in, mf_declared(in, 0), mf_in_shape(in, 0));
}

static mf_status infer_dequantize(mf_inference *in) {
    mf_element expressed;
    MF_TRY(read_expressed(in, mf_in(in, 0), &expressed));
    return mf_give(in, mf_with_element(in->arena, mf_in(in, 0), expressed));
}

const mf_op_def mf_hlo_quantization_ops[] = {
    {"uniform_quantize", .operands = 1, .results = 1, .traits = MF_ELEMENTWISE,
     .takes = MF_FLOATS | MF_QUANTIZED, .syntax = "% attrs :same", .infer = infer_quantize},
    {"uniform_dequantize", .operands = 1, .results = 1, .traits = MF_ELEMENTWISE,
     .takes = MF_QUANTIZED, .syntax = "% attrs :same", .infer = infer_dequantize,
     .generate = mf_hlo_generate_quantized, .weight = 60},
    {0},
};
