/* The regions that custom syntax leaves out. */
#include "dialect/linalg/linalg.h"

#include <stdio.h>

/* Every function, by the name that attributes and rows give it. */
static const char *const names[] = {"add",        "sub",          "mul",          "square",
                                    "div",        "reciprocal",   "div_unsigned", "max_signed",
                                    "min_signed", "max_unsigned", "min_unsigned", "select",
                                    "negf",       "abs",          "powf",         "ceil",
                                    "floor",      "round",        "exp",          "log",
                                    "sqrt",       "rsqrt",        "tanh",         "erf",
                                    "sin",        "cos",          "tan",          "asin",
                                    "acos",       "atan",         "asinh",        "acosh",
                                    "atanh",      "log10",        "log1p",        "log2",
                                    NULL};

const mf_attr_def mf_linalg_unary_fn = {"unary_fn", MF_SPELL_CASE, names};
const mf_attr_def mf_linalg_binary_fn = {"binary_fn", MF_SPELL_CASE, names};
const mf_attr_def mf_linalg_elementwise_kind = {"elementwise_kind", MF_SPELL_CASE, names};

/* Each has an op for floats, for integers and for complex numbers, or some of those. A function
 * that is not here is math's op of its name. */
static const struct {
    const char *name, *ops[3];
} functions[] = {
    {"add", {"arith.addf", "arith.addi", "complex.add"}},
    {"sub", {"arith.subf", "arith.subi", "complex.sub"}},
    {"mul", {"arith.mulf", "arith.muli", "complex.mul"}},
    {"square", {"arith.mulf", "arith.muli", "complex.mul"}},
    {"div", {"arith.divf", "arith.divsi", "complex.div"}},
    {"reciprocal", {"arith.divf", "arith.divsi"}},
    {"div_unsigned", {"arith.divui"}},
    {"max_signed", {"arith.maximumf", "arith.maxsi"}},
    {"min_signed", {"arith.minimumf", "arith.minsi"}},
    {"max_unsigned", {"arith.maximumf", "arith.maxui"}},
    {"min_unsigned", {"arith.minimumf", "arith.minui"}},
    {"select", {"arith.select"}},
    {"negf", {"arith.negf"}},
    {"abs", {"math.absf"}},
};

/* A row without a function has it in its first attribute, as in #linalg.unary_fn<exp>. */
static const char *function_of(const mf_op *op) {
    const mf_linalg_row *row = op->def->data;
    if (row->function || row->body == MF_LINALG_COPY)
        return row->function ? row->function : "add";
    const mf_attr *attr = mf_attr_of(op, op->def->attrs[0].name);
    if (!attr)
        return row->usual;
    return attr->kind == MF_ATTR_ENUM && attr->def->words == names ? names[attr->bits] : NULL;
}

typedef struct {
    mf_block *block;
    bool is_unsigned; /* for casts */
} builder;

static mf_value *compute(builder *body, const char *name, mf_value *const *operands, int count,
                         const mf_type *type) {
    const mf_op *parent = body->block->region->op;
    mf_op *op = mf_op_named(parent->module, mf_span_of(name));
    op->location = parent->location;
    for (int i = 0; i < count; i++)
        mf_add_operand(op, operands[i]);
    mf_insert(body->block, NULL, op);
    return type ? mf_add_result(op, type) : NULL;
}

/* On i1 a sum is an or, and a product an and. */
static mf_short_text op_for(const char *function, const mf_type *type) {
    mf_element element = type->element;
    if (mf_is_bool(element) && mf_has_word("add mul", function))
        return function[0] == 'a' ? (mf_short_text){"arith.ori"} : (mf_short_text){"arith.andi"};
    int column =
        mf_is_complex(element) ? 2 : mf_is_integer(element) || type->def == &mf_wide_integer;
    mf_short_text name;
    snprintf(name.text, sizeof name.text, "math.%s", function);
    for (int i = 0; i < MF_COUNT(functions); i++)
        if (mf_streq(functions[i].name, function))
            snprintf(name.text, sizeof name.text, "%s",
                     functions[i].ops[functions[i].ops[column] ? column : 0]);
    return name;
}

static mf_value *apply(builder *body, const char *function, mf_value *a, mf_value *b) {
    return compute(body, op_for(function, a->type).text, (mf_value *[]){a, b}, 2, a->type);
}

static mf_value *cast(builder *body, mf_value *value, const mf_type *type) {
    mf_element from = value->type->element, to = type->element;
    if (mf_types_equal(value->type, type))
        return value;
    const char *name = "builtin.unrealized_conversion_cast";
    bool narrows = to.bits < from.bits, is_unsigned = body->is_unsigned;
    if (from.kind == MF_KIND_INDEX || to.kind == MF_KIND_INDEX)
        name = mf_is_integer(from) && mf_is_integer(to) ? "arith.index_cast" : name;
    else if (mf_is_integer(from) && mf_is_integer(to))
        name = narrows ? "arith.trunci" : is_unsigned ? "arith.extui" : "arith.extsi";
    else if (mf_is_integer(from) && to.kind == MF_KIND_FLOAT)
        name = is_unsigned ? "arith.uitofp" : "arith.sitofp";
    else if (from.kind == MF_KIND_FLOAT && mf_is_integer(to))
        name = is_unsigned ? "arith.fptoui" : "arith.fptosi";
    else if (from.kind == MF_KIND_FLOAT && to.kind == MF_KIND_FLOAT && to.bits != from.bits)
        name = narrows ? "arith.truncf" : "arith.extf";
    return compute(body, name, &value, 1, type);
}

/* An op of one attribute, which is its first. */
static mf_value *nullary(builder *body, const char *name, mf_element element, mf_scalar value,
                         const mf_type *type) {
    mf_value *result = compute(body, name, NULL, 0, type);
    mf_set_attr(result->op, result->op->def->attrs[0].name,
                mf_number_attr(&result->op->module->arena, element, value));
    return result;
}

static mf_value *constant(builder *body, mf_element element, double value) {
    mf_arena *arena = &body->block->region->op->module->arena;
    return nullary(body, "arith.constant", element,
                   mf_is_integer(element) ? (mf_scalar){.i = (int64_t)value}
                                          : (mf_scalar){.f = value},
                   mf_scalar_type(arena, element));
}

/* Two steps of a linear congruential generator, scaled to lie from the first operand to the second.
 */
static mf_value *build_random(builder *body, mf_value *const *arguments) {
    mf_arena *arena = &body->block->region->op->module->arena;
    mf_value *low = arguments[0], *state = arguments[2];
    for (int loop = 0; loop < 2; loop++) {
        mf_value *index = nullary(body, "linalg.index", MF_I64, (mf_scalar){.i = loop},
                                  mf_scalar_type(arena, MF_INDEX));
        state = apply(body, "add", cast(body, index, state->type), state);
        state = apply(body, "mul", state, constant(body, MF_I32, 1103515245));
        state = apply(body, "add", state, constant(body, MF_I32, 12345));
    }
    mf_value *number = cast(body, state, low->type), *range = apply(body, "sub", arguments[1], low);
    number = apply(body, "add", constant(body, MF_F64, INT32_MAX), number);
    range = apply(body, "mul", range, constant(body, MF_F64, 2.3283064e-10));
    return cast(body, apply(body, "add", apply(body, "mul", number, range), low),
                arguments[3]->type);
}

/* A factor of a product, less its zero point if the op is quantised. */
static mf_value *build_factor(builder *body, int side, const mf_type *type) {
    mf_values arguments = body->block->arguments;
    mf_value *factor = cast(body, arguments.items[side], type);
    return arguments.count < 5
               ? factor
               : apply(body, "sub", factor, cast(body, arguments.items[2 + side], type));
}

static mf_value *build_result(builder *body, mf_linalg_body kind, const char *function) {
    int inputs = MF_MIN(body->block->arguments.count - 1, 3);
    mf_value **arguments = body->block->arguments.items, *operands[3],
             *out = arguments[body->block->arguments.count - 1];
    switch (kind) {
    case MF_LINALG_COPY: return cast(body, arguments[0], out->type);
    case MF_LINALG_RANDOM: return build_random(body, arguments);
    case MF_LINALG_ACCUMULATE:
        return apply(body, function, out, cast(body, arguments[0], out->type));
    case MF_LINALG_CONTRACT:
        operands[0] = build_factor(body, 0, out->type);
        return apply(body, "add", out,
                     apply(body, "mul", operands[0], build_factor(body, 1, out->type)));
    default: break;
    }
    for (int i = 0; i < inputs; i++)
        operands[i] = kind == MF_LINALG_APPLY ? arguments[i] : cast(body, arguments[i], out->type);
    if (mf_streq(function, "square"))
        return apply(body, "mul", operands[0], operands[0]);
    if (mf_streq(function, "reciprocal") && mf_is_plain(out->type))
        return apply(body, "div", constant(body, out->type->element, 1), operands[0]);
    return compute(body, op_for(function, out->type).text, operands, inputs, out->type);
}

bool mf_linalg_fill_body(const mf_op *op, mf_block *block) {
    const mf_linalg_row *row = op->def->data;
    const mf_attr *casts = mf_attr_of(op, "cast");
    builder body = {block, mf_ends_with(op->name, "unsigned") ||
                               (casts && casts->kind == MF_ATTR_ENUM && casts->bits == 1)};
    const char *function = function_of(op);
    if (function)
        compute(&body, "linalg.yield", (mf_value *[]){build_result(&body, row->body, function)}, 1,
                NULL);
    return function != NULL;
}

/* Flags that are all off, such as #arith.fastmath<none>, are as good as none. */
static bool has_same_attrs(const mf_op *op, const mf_op *implied) {
    int count = 0;
    MF_EACH (i, op->attrs) {
        const mf_attr *attr = op->attrs.items[i].value;
        count += attr->kind != MF_ATTR_ENUM || attr->bits;
    }
    return count ? mf_fields_equal(op->attrs, implied->attrs) : !implied->attrs.count;
}

/* MLIR 16 has other names for maximumf and minimumf. */
static bool is_same_op(const mf_op *op, const mf_op *implied) {
    return mf_streq(op->name, implied->name) || (mf_has_word("arith.maxf arith.minf", op->name) &&
                                                 op->def->kernel == implied->def->kernel);
}

/* Whether two values are computed alike from the arguments of their blocks. */
static bool is_alike(const mf_value *value, const mf_value *implied, const mf_block *block) {
    if (!value->op || !implied->op)
        return value->block == block && !implied->op && value->index == implied->index;
    const mf_op *op = value->op;
    bool alike = op->block == block && is_same_op(op, implied->op) &&
                 op->operands.count == implied->op->operands.count &&
                 mf_types_equal(value->type, implied->type) && has_same_attrs(op, implied->op);
    for (int i = 0; alike && i < op->operands.count; i++)
        alike = is_alike(mf_operand_value(op, i), mf_operand_value(implied->op, i), block);
    return alike;
}

bool mf_linalg_has_implied_body(const mf_op *op) {
    const mf_block *own = mf_body(op, 0);
    if (own->arguments.count != op->operands.count || own->last->operands.count != 1)
        return false;
    mf_module *scratch = mf_module_new(op->module->registry);
    mf_block *implied = mf_body(scratch->root, 0);
    MF_EACH (i, own->arguments)
        mf_add_argument(implied, own->arguments.items[i]->type);
    int ops = 0;
    MF_WALK (inner, op)
        ops += inner != own->last;
    bool alike = mf_linalg_fill_body(op, implied) && ops <= mf_count_ops(scratch->root) + 1 &&
                 is_alike(mf_operand_value(own->last, 0), mf_operand_value(implied->last, 0), own);
    mf_module_free(scratch);
    return alike;
}
