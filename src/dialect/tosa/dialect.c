/* The dialect, its constant, its type of shapes, and the syntax that its ops share. */
#include "dialect/all.h"
#include "dialect/tosa/generate.h"

static bool parse_length(mf_parser *parser, mf_named_attrs *fields) {
    mf_location where = mf_here(parser);
    int64_t length;
    if (!mf_parse_int(parser, &length) || length < 0 || length > INT32_MAX)
        return mf_parse_error(parser, where, "expected the length of a shape");
    return mf_put_attr(parser->arena, fields, "length", mf_int_attr(parser->arena, length));
}

const mf_type *mf_tosa_shape_type(mf_arena *arena, int length) {
    return mf_with_shape(arena, &(mf_type){.element = MF_INDEX, .vector = &mf_tosa_shape},
                         MF_DIMS(length));
}

static const mf_type *settle_shape(mf_arena *arena, mf_type *type) {
    return mf_tosa_shape_type(arena, (int)mf_field(type->parameters, "length")->bits);
}

static const mf_attr_def shape_parameters = {.words = MF_WORDS("length"), .parse = parse_length};
const mf_type_def mf_tosa_shape = {"!tosa.shape", MF_INDEX_LIST, &shape_parameters,
                                   .settle = settle_shape};

/* A case of an enumeration may stand bare. */
static const mf_attr *parse_value(mf_parser *parser) {
    static const mf_attr_def *const enumerations[] = {&mf_tosa_nan_mode, &mf_tosa_rounding_mode,
                                                      &mf_tosa_resize_mode};
    for (int i = 0; i < MF_COUNT(enumerations); i++) {
        int word = mf_accept_one_of(parser, enumerations[i]->words);
        if (word >= 0)
            return mf_enum_attr(parser->arena, "tosa", enumerations[i], word);
    }
    return mf_accept(parser, "BLOCK_SIZE_32")
               ? mf_text_attr(parser->arena, MF_ATTR_OPAQUE,
                              mf_span_of("#tosa.block_size<BLOCK_SIZE_32>"))
               : mf_parse_attr(parser);
}

/* Between the brackets of "name(value)", a list and an axis go without their types. */
static const mf_attr *parse_property(mf_parser *parser, const char *name) {
    mf_dims dims;
    int64_t axis;
    if (mf_peek(parser) == '[')
        return mf_parse_dims(parser, &dims)
                   ? mf_list_attr(parser->arena, mf_streq(name, "perms") ? MF_I32 : MF_I64, dims.at,
                                  dims.count)
                   : NULL;
    if (!mf_streq(name, "axis"))
        return parse_value(parser);
    return mf_parse_int(parser, &axis)
               ? mf_number_attr(parser->arena, MF_I32, (mf_scalar){.i = axis})
               : NULL;
}

static const char *kept(mf_parser *parser, mf_span name) {
    return mf_arena_text(parser->arena, name.start, name.length);
}

/* After LLVM 22, "name(value)" and "name<CASE>" stand before the dictionary. */
bool mf_tosa_parse_attrs(mf_parser *parser, mf_op *op) {
    mf_span name;
    while (!parser->failed && mf_accept_name(parser, &name)) {
        const char *close = mf_accept(parser, "<") ? ">" : mf_expect(parser, "(") ? ")" : NULL;
        const mf_attr *value = close ? parse_property(parser, kept(parser, name)) : NULL;
        if (value && mf_expect(parser, close))
            mf_set_attr(op, kept(parser, name), value);
    }
    if (parser->failed || !mf_accept(parser, "{"))
        return !parser->failed;
    for (int i = 0; mf_more(parser, i, "}"); i++) {
        if (mf_peek(parser) == '"' ? !mf_parse_string(parser, &name)
                                   : !mf_accept_name(parser, &name))
            return mf_expected(parser, "an attribute name");
        const mf_attr *value = mf_accept(parser, "=")
                                   ? parse_value(parser)
                                   : mf_keep_attr(parser->arena, (mf_attr){.kind = MF_ATTR_UNIT});
        if (value)
            mf_set_attr(op, kept(parser, name), value);
    }
    return !parser->failed;
}

/* A constant's "value" became "values". The rest of misfold knows it by the first name. */
static void respell_constant(mf_parser *parser, mf_op *op) {
    const mf_attr *values = mf_attr_of(op, "values");
    if (values) {
        mf_remove_attr(op, "values");
        mf_set_attr(op, "value", values);
    } else {
        op->module->llvm = MF_TOSA_1 - 2;
    }
}

static const char *name_attr(const mf_op *op, const char *name) {
    return mf_has_trait(op, MF_CONSTANT) && mf_streq(name, "value") &&
                   mf_tosa_release(op->module) >= MF_TOSA_1
               ? "values"
               : name;
}

/* A quantised constant is written in its storage type. */
static mf_status infer_constant(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "value");
    MF_REQUIRE(in, value->type && value->kind != MF_ATTR_TYPE, "needs dense elements");
    return in->op->results.count && mf_declared(in, 0)->foreign ? mf_infer_declared(in)
                                                                : mf_give(in, value->type);
}

static bool generate_identity(mf_gen *gen, const mf_op_kind *kind) {
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind, mf_tosa_pick(gen, kind, 0, MF_MAX_RANK)));
}

static const mf_op_def other_ops[] = {
    {"const", .results = 1, .traits = MF_CONSTANT, .attrs = MF_ATTRS({"value", MF_AS_ANY}),
     MF_TOSA_SYNTAX, .respell = respell_constant, .infer = infer_constant,
     .eval = mf_eval_constant},
    {"identity", .operands = 1, .results = 1, MF_TOSA_SYNTAX, .infer = mf_infer_operands,
     .eval = mf_eval_identity, MF_TOSA_MADE_BY(generate_identity, 1, MF_TOSA_ALL_TYPES)},
    {"custom", .results = MF_MANY, .traits = MF_VARIADIC | MF_EFFECTS, MF_TOSA_SYNTAX},
    {"matmul_t_block_scaled", .operands = 4, .results = 1, MF_TOSA_SYNTAX},
    {"cast_from_block_scaled", .operands = 2, .results = 1, MF_TOSA_SYNTAX},
    {"cast_to_block_scaled", .operands = 1, .results = 2, MF_TOSA_SYNTAX},
    {0},
};

static const char *constant_for(const mf_type *type) {
    return mf_is_tensor(type) && !type->vector && (mf_type_class(type) & MF_TOSA_ANY) ? "tosa.const"
                                                                                      : NULL;
}

static mf_status verify(mf_inference *in) {
    MF_EACH (i, in->op->operands) {
        const mf_value *operand = mf_operand_value(in->op, i);
        MF_REQUIRE(in,
                   operand->type->vector != &mf_tosa_shape ||
                       (operand->op && operand->op->kind &&
                        operand->op->kind->dialect == &mf_tosa_dialect),
                   "operand %d must be a shape that an op of tosa gives", i);
    }
    MF_REQUIRE(in, mf_tosa_case(in->op, "nan_mode", &mf_tosa_nan_mode) >= 0,
               "nan_mode must be PROPAGATE or IGNORE");
    return MF_OK;
}

/* MLIR's verifiers pass much that has no meaning, and the older the more. A module that crashes a
 * pass must still be read and reduced. */
static bool tolerates(const mf_op *op) {
    return true;
}

static const mf_op_table tables[] = {other_ops,
                                     mf_tosa_shape_ops,
                                     mf_tosa_elementwise_ops,
                                     mf_tosa_conversion_ops,
                                     mf_tosa_layout_ops,
                                     mf_tosa_gather_ops,
                                     mf_tosa_reduction_ops,
                                     mf_tosa_product_ops,
                                     mf_tosa_pool_ops,
                                     mf_tosa_resize_ops,
                                     mf_tosa_fft_ops,
                                     mf_tosa_control_ops,
                                     NULL};
static const mf_attr_def *const attrs[] = {
    &mf_tosa_nan_mode,   &mf_tosa_rounding_mode, &mf_tosa_resize_mode, &mf_tosa_unary_quant,
    &mf_tosa_conv_quant, &mf_tosa_matmul_quant,  &mf_tosa_pad_quant,   NULL};
static const mf_type_def *const types[] = {&mf_tosa_shape, NULL};

const mf_dialect mf_tosa_dialect = {.name = "tosa",
                                    .tables = tables,
                                    .attrs = attrs,
                                    .types = types,
                                    .has_poison = true,
                                    .by_release = true,
                                    .partial = true,
                                    .constant_for = constant_for,
                                    .verify = verify,
                                    .name_attr = name_attr,
                                    .tolerates = tolerates,
                                    .gen = &mf_tosa_gen};
