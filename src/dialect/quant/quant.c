#include "dialect/quant/quant.h"
#include "dialect/all.h"
#include "text/literal.h"
#include "text/type_parser.h"

static void put_int(mf_parser *parser, mf_named_attrs *fields, const char *name, int64_t value) {
    mf_put_attr(parser->arena, fields, name, mf_int_attr(parser->arena, value));
}

/* The least and the greatest value of an integer storage. MLIR takes i1 as signed here. */
static mf_dims range_of(mf_element storage) {
    int64_t least = storage.kind == MF_KIND_UNSIGNED ? 0 : -(INT64_C(1) << (storage.bits - 1));
    return MF_DIMS(least, least + (INT64_C(1) << storage.bits) - 1);
}

/* i8, u8 or f8E5M2, and then perhaps <least:greatest>. */
static bool parse_storage(mf_parser *parser, mf_named_attrs *fields) {
    mf_location where = mf_here(parser);
    mf_span name = mf_peek_name(parser);
    long bits = strtol(name.start + strspn(name.start, "sui"), NULL, 10);
    mf_element storage = name.start[0] == 'u' ? MF_UINT(bits) : MF_INT(bits);
    bool integer = name.start[0] != 'f';
    if (!name.length || (integer ? bits < 1 || bits > 32 : !mf_element_named(name, &storage)))
        return mf_expected(parser, "a storage type of at most 32 bits");
    mf_advance(parser, name.length);
    mf_put_attr(parser->arena, fields, "storage",
                mf_type_attr(parser->arena, mf_scalar_type(parser->arena, storage)));
    mf_dims whole = integer ? range_of(storage) : MF_DIMS(INT64_MIN, INT64_MAX), range = whole;
    bool narrowed = mf_accept(parser, "<");
    if (narrowed && !(mf_parse_int(parser, &range.at[0]) && mf_expect(parser, ":") &&
                      mf_parse_int(parser, &range.at[1]) && mf_expect(parser, ">")))
        return false;
    for (int i = 0; i < 2 && (integer || narrowed); i++)
        put_int(parser, fields, i ? "greatest" : "least", range.at[i]);
    return (whole.at[0] <= range.at[0] && range.at[0] < range.at[1] &&
            range.at[1] <= whole.at[1]) ||
           mf_parse_error(parser, where, "the storage cannot have this range");
}

/* scale, scale:zero_point, or a list of these in braces. Gives the scales and the zero points. */
static void parse_scales(mf_parser *parser, const mf_attr *out[2]) {
    mf_attr both[2] = {{MF_ATTR_NUMBER, MF_F64}, {MF_ATTR_NUMBER, MF_I64}};
    if (mf_enter(parser) && mf_accept(parser, "{")) {
        both[0] = both[1] = (mf_attr){MF_ATTR_ARRAY, .items = {0}};
        while (mf_more(parser, both[0].items.count, "}")) {
            parse_scales(parser, out);
            mf_push_in(parser->arena, &both[0].items, out[0]);
            mf_push_in(parser->arena, &both[1].items, out[1]);
        }
    } else if (mf_parse_number(parser, MF_F64, &both[0].bits) && mf_accept(parser, ":")) {
        mf_parse_int(parser, (int64_t *)&both[1].bits);
    }
    mf_leave(parser, true);
    out[0] = mf_keep_attr(parser->arena, both[0]);
    out[1] = mf_keep_attr(parser->arena, both[1]);
}

/* 1, or {0:1, 1:2}. */
static void parse_granularity(mf_parser *parser, mf_named_attrs *fields) {
    MF_ARRAY(int64_t) blocks = {0};
    int64_t axis = 0, size = 0;
    if (!mf_accept(parser, "{")) {
        if (mf_peek(parser) == '-' || !mf_parse_int(parser, &axis))
            mf_expected(parser, "a dimension");
        put_int(parser, fields, "axis", axis);
        return;
    }
    while (mf_more(parser, blocks.count, "}") && mf_parse_int(parser, &axis) &&
           mf_expect(parser, ":") && mf_parse_int(parser, &size)) {
        mf_push_in(&parser->scratch, &blocks, axis);
        mf_push_in(&parser->scratch, &blocks, size);
    }
    mf_put_attr(parser->arena, fields, "blocks",
                mf_list_attr(parser->arena, MF_I64, blocks.items, blocks.count));
}

static bool parse_uniform(mf_parser *parser, mf_named_attrs *fields) {
    if (!parse_storage(parser, fields) || !mf_expect(parser, ":"))
        return false;
    mf_location where = mf_here(parser);
    const mf_type *expressed = mf_parse_type(parser);
    if (!expressed || expressed->kind != MF_TYPE_SCALAR || mf_type_class(expressed) != MF_FLOATS)
        return mf_parse_error(parser, where, "the expressed type must be a float");
    mf_put_attr(parser->arena, fields, "expressed", mf_type_attr(parser->arena, expressed));
    bool several = mf_accept(parser, ":");
    if (several)
        parse_granularity(parser, fields);
    if (!mf_expect(parser, ",") || several != (mf_peek(parser) == '{'))
        return mf_expected(parser, several ? "scales in braces" : "one scale");
    const mf_attr *lists[2];
    parse_scales(parser, lists);
    mf_put_attr(parser->arena, fields, "scales", lists[0]);
    mf_put_attr(parser->arena, fields, "zero_points", lists[1]);
    return !parser->failed;
}

static void print_scales(mf_buffer *out, const mf_attr *scales, const mf_attr *zero_points) {
    if (scales->kind == MF_ATTR_NUMBER) {
        mf_append_number(out, MF_F64, scales->bits);
        if (zero_points->bits)
            mf_appendf(out, ":%lld", (long long)zero_points->bits);
        return;
    }
    mf_append(out, "{");
    MF_EACH (i, scales->items) {
        mf_append(out, i ? "," : "");
        print_scales(out, scales->items.items[i], zero_points->items.items[i]);
    }
    mf_append(out, "}");
}

static void print_uniform(mf_buffer *out, const mf_attr *record) {
    mf_element storage = mf_field(record, "storage")->type->element;
    const mf_attr *least = mf_field(record, "least"), *greatest = mf_field(record, "greatest"),
                  *axis = mf_field(record, "axis"), *blocks = mf_field(record, "blocks");
    if (storage.kind == MF_KIND_UNSIGNED)
        mf_appendf(out, "u%d", storage.bits);
    else
        mf_append_element(out, storage);
    if (least && !(mf_is_integer(storage) &&
                   mf_dims_equal(range_of(storage), MF_DIMS(least->bits, greatest->bits))))
        mf_appendf(out, "<%lld:%lld>", (long long)least->bits, (long long)greatest->bits);
    mf_appendf(out, ":%s", mf_type_text(mf_field(record, "expressed")->type).text);
    if (axis)
        mf_appendf(out, ":%lld", (long long)axis->bits);
    mf_append(out, blocks ? ":{" : "");
    for (int i = 0; blocks && i < blocks->count; i++)
        mf_appendf(out, "%s%lld", i % 2 ? ":" : i ? "," : "", (long long)blocks->entries[i]);
    mf_append(out, blocks ? "}, " : ", ");
    print_scales(out, mf_field(record, "scales"), mf_field(record, "zero_points"));
}

const mf_type_def mf_quant_uniform = {
    "!quant.uniform", .classes = MF_QUANTIZED,
    .parameters = &(const mf_attr_def){.parse = parse_uniform, .print = print_uniform}};

mf_quant_parameters mf_quant_parameters_in(mf_arena *arena, mf_element storage, int axis,
                                           int count) {
    mf_dims range = range_of(storage);
    return (mf_quant_parameters){storage,
                                 MF_F32,
                                 range.at[0],
                                 range.at[1],
                                 axis,
                                 count,
                                 mf_arena_alloc(arena, (size_t)count * sizeof(double)),
                                 mf_arena_alloc(arena, (size_t)count * sizeof(int64_t))};
}

bool mf_read_quantized(mf_arena *arena, const mf_type *type, mf_quant_parameters *parameters) {
    const mf_attr *record = mf_is_quantized(type) ? type->foreign->parameters : NULL,
                  *axis = mf_field(record, "axis"), *scales = mf_field(record, "scales"),
                  *points = mf_field(record, "zero_points");
    if (!record || mf_field(record, "blocks"))
        return false;
    *parameters = mf_quant_parameters_in(arena, mf_stored_element(type),
                                         axis ? (int)MF_MIN(axis->bits, MF_MAX_RANK) : -1,
                                         axis ? scales->items.count : 1);
    parameters->expressed = mf_field(record, "expressed")->type->element;
    parameters->least = (int64_t)mf_field(record, "least")->bits;
    parameters->greatest = (int64_t)mf_field(record, "greatest")->bits;
    for (int i = 0; i < parameters->count; i++) {
        const mf_attr *scale = axis ? scales->items.items[i] : scales;
        if (scale->kind != MF_ATTR_NUMBER)
            return false;
        parameters->scales[i] = mf_attr_scalar(scale).f;
        parameters->zero_points[i] = (int64_t)(axis ? points->items.items[i] : points)->bits;
    }
    return true;
}

const mf_type *mf_quantized_type(mf_arena *arena, const mf_quant_parameters *parameters,
                                 mf_dims shape) {
    mf_attr lists[2] = {{MF_ATTR_ARRAY, .items = {0}}, {MF_ATTR_ARRAY, .items = {0}}};
    for (int i = 0; i < parameters->count; i++) {
        mf_push_in(arena, &lists[0].items,
                   mf_number_attr(arena, MF_F64, (mf_scalar){.f = parameters->scales[i]}));
        mf_push_in(arena, &lists[1].items, mf_int_attr(arena, parameters->zero_points[i]));
    }
    mf_named_attrs fields = {0};
    for (int i = 0; i < 2; i++) {
        mf_put_attr(arena, &fields, i ? "zero_points" : "scales",
                    parameters->axis < 0 ? lists[i].items.items[0] : mf_keep_attr(arena, lists[i]));
        mf_put_attr(arena, &fields, i ? "greatest" : "least",
                    mf_int_attr(arena, i ? parameters->greatest : parameters->least));
        mf_put_attr(arena, &fields, i ? "expressed" : "storage",
                    mf_type_attr(arena, mf_scalar_type(arena, i ? parameters->expressed
                                                                : parameters->storage)));
    }
    if (parameters->axis >= 0)
        mf_put_attr(arena, &fields, "axis", mf_int_attr(arena, parameters->axis));
    mf_type element = {.kind = MF_TYPE_NAMED,
                       .def = &mf_quant_uniform,
                       .parameters =
                           mf_record_attr(arena, "quant", mf_quant_uniform.parameters, fields)};
    return mf_with_shape(arena, mf_arena_copy(arena, &element, sizeof element), shape);
}

static const mf_type_def *const types[] = {
    &mf_quant_uniform,
    &(const mf_type_def){"!quant.any", MF_VERBATIM, .classes = MF_QUANTIZED},
    &(const mf_type_def){"!quant.calibrated", MF_VERBATIM, .classes = MF_QUANTIZED},
    NULL,
};

const mf_dialect mf_quant_dialect = {.name = "quant", .types = types, .partial = true};
