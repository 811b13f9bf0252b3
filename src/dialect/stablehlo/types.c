#include "dialect/stablehlo/types.h"

/* Reads the text of an opaque type or encoding. Its errors have no place in the user's file. */
static bool read_text(mf_inference *in, const char *text, bool (*read)(mf_parser *, void *),
                      void *out) {
    mf_limits limits = mf_default_limits();
    mf_error unlocated;
    mf_parser parser = {.registry = in->op->module->registry,
                        .limits = &limits,
                        .arena = in->arena,
                        .error = &unlocated};
    mf_parser_start(&parser, mf_span_of(text), 1);
    bool good = read(&parser, out) && !parser.failed && mf_at_end(&parser);
    mf_arena_free(&parser.scratch);
    return good;
}

static bool read_members(mf_parser *parser, void *members) {
    return mf_expect(parser, "<") && mf_parse_types(parser, members) && mf_expect(parser, ">");
}

mf_status mf_hlo_read_members(mf_inference *in, const mf_type *type, const char *name,
                              mf_types *members) {
    MF_REQUIRE(in,
               type->kind == MF_TYPE_OPAQUE && mf_starts_with(type->text, name) &&
                   read_text(in, type->text + strlen(name), read_members, members),
               "expected %s<types>, but has %s", name, mf_type_text(type).text);
    return MF_OK;
}

/* <3, ?> or <bounds = [3, ?]>. */
static bool read_bounds(mf_parser *parser, void *out) {
    mf_dims *bounds = out;
    bool named = mf_expect(parser, "<") && mf_accept(parser, "bounds");
    if (named && !(mf_expect(parser, "=") && mf_expect(parser, "[")))
        return false;
    for (int i = 0; mf_more(parser, i, named ? "]" : ">"); i++) {
        int64_t bound = MF_DYNAMIC;
        if (i == MF_MAX_RANK || (!mf_accept(parser, "?") && !mf_parse_int(parser, &bound)))
            return false;
        mf_dims_push(bounds, bound);
    }
    return !named || mf_expect(parser, ">");
}

static mf_status check_bounds(mf_inference *in, const mf_type *type) {
    const char *const *name =
        MF_WORDS("#stablehlo.bounds", "#stablehlo.type_extensions", "#mhlo.type_extensions");
    while (*name && !mf_starts_with(type->encoding, *name))
        name++;
    if (!*name)
        return MF_OK;
    mf_dims bounds = {0};
    MF_REQUIRE(in, read_text(in, type->encoding + strlen(*name), read_bounds, &bounds),
               "has malformed bounds in %s", mf_type_text(type).text);
    MF_REQUIRE(in, bounds.count == type->rank,
               "Bounds length is %d, expected to be equal to rank(%d) of the tensor", bounds.count,
               type->rank);
    MF_EACH (d, bounds)
        MF_REQUIRE(in, bounds.at[d] == MF_DYNAMIC || type->sizes[d] == MF_DYNAMIC,
                   "Static dimension %d cannot have a bound", d);
    return MF_OK;
}

typedef struct {
    int64_t least, greatest; /* of the storage */
    mf_element expressed;
    int64_t axis; /* or -1, with one scale for the whole tensor */
    int64_t scales;
    bool in_range; /* every scale and zero point */
} quantization;

static bool read_storage(mf_parser *parser, quantization *out) {
    mf_span name;
    if (!mf_accept_name(parser, &name))
        return false;
    bool is_unsigned = name.start[0] == 'u';
    long bits = strtol(name.start + strspn(name.start, "sui"), NULL, 10);
    if (bits < 1 || bits > 32)
        return false;
    int64_t least = is_unsigned ? 0 : -(INT64_C(1) << (bits - 1)),
            greatest = least + (INT64_C(1) << bits) - 1;
    out->least = least;
    out->greatest = greatest;
    if (mf_accept(parser, "<") && !(mf_parse_int(parser, &out->least) && mf_expect(parser, ":") &&
                                    mf_parse_int(parser, &out->greatest) && mf_expect(parser, ">")))
        return false;
    return least <= out->least && out->least < out->greatest && out->greatest <= greatest;
}

/* scale or scale:zero_point. */
static bool read_scale(mf_parser *parser, quantization *out) {
    char *end;
    double scale = strtod(parser->cursor.at, &end);
    int64_t zero_point = 0;
    if (end == parser->cursor.at)
        return false;
    mf_advance(parser, (size_t)(end - parser->cursor.at));
    bool good = !mf_accept(parser, ":") || mf_parse_int(parser, &zero_point);
    out->in_range &=
        scale > 0 && isfinite(scale) && out->least <= zero_point && zero_point <= out->greatest;
    out->scales++;
    return good;
}

/* <storage:expressed, scale> or <storage:expressed:axis, {scale, ...}>. */
static bool read_quantization(mf_parser *parser, void *opaque) {
    quantization *out = opaque;
    *out = (quantization){.axis = -1, .in_range = true};
    if (!mf_expect(parser, "<") || !read_storage(parser, out) || !mf_expect(parser, ":"))
        return false;
    const mf_type *expressed = mf_parse_type(parser);
    if (!expressed || expressed->kind != MF_TYPE_SCALAR || mf_type_class(expressed) != MF_FLOATS)
        return false;
    out->expressed = expressed->element;
    if (!mf_accept(parser, ":"))
        return mf_expect(parser, ",") && read_scale(parser, out) && mf_expect(parser, ">");
    if (!mf_parse_int(parser, &out->axis) || out->axis < 0 || !mf_expect(parser, ",") ||
        !mf_expect(parser, "{"))
        return false;
    for (int i = 0; mf_more(parser, i, "}"); i++)
        if (!read_scale(parser, out))
            return false;
    return mf_expect(parser, ">");
}

static mf_status check_quantized(mf_inference *in, const mf_type *type, quantization *read) {
    const char *name = "!quant.uniform";
    MF_REQUIRE(in,
               mf_starts_with(type->text, name) &&
                   read_text(in, type->text + strlen(name), read_quantization, read),
               "has a malformed quantised type in %s", mf_type_text(type).text);
    MF_REQUIRE(in, read->in_range,
               "needs positive scales, and zero points that the storage can hold, in %s",
               mf_type_text(type).text);
    MF_REQUIRE(
        in,
        read->axis < 0 || type->rank == MF_UNRANKED ||
            (read->axis < type->rank && mf_sizes_compatible(type->sizes[read->axis], read->scales)),
        "needs one scale for each index of the quantised dimension in %s", mf_type_text(type).text);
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
        return check_quantized(in, type, &(quantization){0});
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
    quantization read = {.expressed = type->element};
    if (mf_type_class(type) == MF_QUANTIZED)
        MF_TRY(check_quantized(in, type, &read));
    *expressed = read.expressed;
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
     .takes = MF_QUANTIZED, .syntax = "% attrs :same", .infer = infer_dequantize},
    {0},
};
