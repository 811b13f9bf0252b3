#include "tests/envelope/liberty.h"

#include "eval/edit.h"

/* A rewrite builds in front of `op`, and returns what replaces its result, or NULL. */
typedef struct {
    mf_op *op;
    mf_choices *choices;
} site;

typedef mf_value *rewrite(const site *at);

static bool is(const mf_op *op, const char *name) {
    return op && mf_streq(op->def->name, name);
}

static mf_value *operand(const mf_op *op, int index) {
    return mf_operand_value(op, index);
}

static mf_value *build_as(const site *at, const char *name, const mf_type *type, mf_value *a,
                          mf_value *b) {
    mf_module *module = at->op->module;
    mf_op *op = mf_op_new(module, mf_kind_in(module->registry, at->op->kind->dialect, name));
    mf_add_operand(op, a);
    if (b)
        mf_add_operand(op, b);
    mf_insert(at->op->block, at->op, op);
    return mf_add_result(op, type);
}

static mf_value *build(const site *at, const char *name, mf_value *a, mf_value *b) {
    return build_as(at, name, a->type, a, b);
}

static mf_value *build_row(const site *at, const mf_op_def *row, mf_value *a, mf_value *b) {
    mf_value *result = build(at, "add", a, b);
    result->op->def = row;
    return result;
}

/* The op again, on its operands as `change` makes them. */
static mf_value *repeat(const site *at, mf_value *(*change)(const site *, mf_value *)) {
    mf_value *a = operand(at->op, 0), *b = at->op->operands.count > 1 ? operand(at->op, 1) : NULL;
    a = change ? change(at, a) : a;
    b = change && b ? change(at, b) : b;
    return build(at, at->op->def->name, a, b);
}

static bool is_float(const mf_type *type) {
    return mf_is_plain(type) && type->element.kind == MF_KIND_FLOAT;
}

/* A StableHLO op that computes floats from floats of the same type, one element at a time. */
static bool is_arithmetic(const mf_op *op) {
    return op->def->kernel && mf_starts_with(op->name, "stablehlo.") && !op->attrs.count &&
           mf_types_equal(mf_operand_type(op, 0), mf_result_type(op, 0));
}

static mf_value *reorder_sums(const site *at) {
    mf_op *op = at->op;
    if (!op->operands.count || !mf_dims_product(mf_shape_of(mf_operand_type(op, 0))) ||
        !mf_dims_product(mf_shape_of(mf_result_type(op, 0))))
        return NULL;
    const mf_op *step = is(op, "reduce") && op->results.count == 1 ? mf_body(op, 0)->first : NULL;
    if (is(step, "add") || is(step, "multiply"))
        op->def = &shuffled_reduce_row;
    if (is(op, "dot_general") && is_float(mf_operand_type(op, 0)))
        op->def = &shuffled_dot_row;
    return NULL;
}

static mf_value *reorder_ties(const site *at) {
    mf_op *op = at->op;
    for (int i = 0; is(op, "sort") && !mf_int_of(op, "is_stable") && i < op->operands.count; i++) {
        int rank = mf_operand_type(op, i)->rank;
        mf_value *reversed = build(at, "reverse", operand(op, i), NULL);
        mf_set_dims(reversed->op, "dimensions",
                    MF_DIMS((mf_int_of(op, "dimension") + rank) % rank));
        mf_set_use(op->operands.items[i], reversed);
    }
    return NULL;
}

/* The function is renamed, so that no later rewrite approximates it again or looks through it. */
static mf_value *approximated(const site *at, const mf_op_def *row) {
    if (!is_arithmetic(at->op) || measured_error(at->op) == 0)
        return NULL;
    mf_value *result = repeat(at, NULL);
    result->op->name = "approximated";
    return build_row(at, row, result, NULL);
}

static mf_value *approximate(const site *at) {
    return approximated(at, &approximate_row);
}

static mf_value *approximate_badly(const site *at) {
    return approximated(at, &approximate_badly_row);
}

/* An operation and its inverse. */
typedef struct {
    const char *names[2];
} group;

static const group sums = {{"add", "subtract"}}, products = {{"multiply", "divide"}};

static bool is_in(const mf_op *op, const group *kind) {
    return is(op, kind->names[0]) || is(op, kind->names[1]);
}

/* The side on which the op's operand comes from one of these ops, or -1. */
static int side_with(const site *at, const group *kind) {
    int side = mf_choose(at->choices, 2);
    return is_in(operand(at->op, side)->op, kind)    ? side
           : is_in(operand(at->op, !side)->op, kind) ? !side
                                                     : -1;
}

static mf_value *fuse(const site *at) {
    int side = is_in(at->op, &sums) ? side_with(at, &(group){{"multiply", "multiply"}}) : -1;
    if (side < 0)
        return NULL;
    const mf_op *product = operand(at->op, side)->op;
    mf_value *factor = operand(product, 0), *term = operand(at->op, !side);
    if (is(at->op, "subtract"))
        *(side ? &factor : &term) = build(at, "negate", side ? factor : term, NULL);
    mf_value *result = build_row(at, &fused_multiply_add_row, factor, operand(product, 1));
    mf_add_operand(result->op, term);
    return result;
}

typedef struct {
    mf_value *value;
    bool inverted;
} term;

/* The caller sees to it that one of the two is not inverted, or else takes the result as such. */
static term join(const site *at, const group *kind, term a, term b) {
    if (a.inverted == b.inverted)
        return (term){build(at, kind->names[0], a.value, b.value), a.inverted};
    return (term){a.inverted ? build(at, kind->names[1], b.value, a.value)
                             : build(at, kind->names[1], a.value, b.value)};
}

/* (a . b) . c as (a . c) . b or (b . c) . a. */
static mf_value *regroup(const site *at) {
    const mf_op *op = at->op;
    const group *kind = is_in(op, &sums) ? &sums : &products;
    int side = is_in(op, kind) ? side_with(at, kind) : -1;
    if (side < 0)
        return NULL;
    const mf_op *inner = operand(op, side)->op;
    bool inverts = is(op, kind->names[1]);
    term pair[] = {{operand(inner, 0), inverts && side},
                   {operand(inner, 1), (inverts && side) != is(inner, kind->names[1])}},
         other = {operand(op, !side), inverts && !side};
    int first = mf_choose(at->choices, 2);
    return join(at, kind, join(at, kind, pair[first], other), pair[!first]).value;
}

/* (a + b) * c as a * c + b * c, or the other way. */
static mf_value *distribute(const site *at) {
    const mf_op *op = at->op;
    const char *name = op->def->name;
    int side = is_in(op, &products) ? side_with(at, &sums) : -1;
    if (side == 0 || (side == 1 && is(op, "multiply"))) {
        const mf_op *sum = operand(op, side)->op;
        mf_value *first = build(at, name, operand(sum, 0), operand(op, !side));
        return build(at, sum->def->name, first,
                     build(at, name, operand(sum, 1), operand(op, !side)));
    }
    if (!is_in(op, &sums) || !is(operand(op, 0)->op, "multiply") ||
        !is(operand(op, 1)->op, "multiply"))
        return NULL;
    const mf_op *left = operand(op, 0)->op, *right = operand(op, 1)->op;
    for (int i = 0; i < 4; i++)
        if (operand(left, i / 2) == operand(right, i % 2))
            return build(at, "multiply", operand(left, i / 2),
                         build(at, name, operand(left, !(i / 2)), operand(right, !(i % 2))));
    return NULL;
}

static mf_value *use_reciprocal(const site *at) {
    const mf_op *op = at->op;
    if (!is(op, "divide"))
        return NULL;
    mf_value *divisor = operand(op, 1);
    if (is(divisor->op, "sqrt") && mf_chance(at->choices, 50))
        return build(at, "multiply", operand(op, 0),
                     build(at, "rsqrt", operand(divisor->op, 0), NULL));
    mf_tensor *value =
        mf_tensor_filled(divisor->type->element, MF_SCALAR_SHAPE, (mf_scalar){.f = 1});
    mf_op *one = mf_constant_new(op->module, op->kind->dialect, divisor->type, value);
    mf_release(value);
    mf_insert(op->block, at->op, one);
    return build(at, "multiply", operand(op, 0), build(at, "divide", mf_result(one, 0), divisor));
}

static mf_value *use_identity(const site *at) {
    const mf_op *op = at->op, *first = is_arithmetic(op) ? operand(op, 0)->op : NULL;
    if (!is(first, "exponential"))
        return NULL;
    if (is(op, "log"))
        return operand(first, 0);
    if (!is_in(op, &products) || !is(operand(op, 1)->op, "exponential"))
        return NULL;
    mf_value *sum =
        build(at, sums.names[is(op, "divide")], operand(first, 0), operand(operand(op, 1)->op, 0));
    return build(at, "exponential", sum, NULL);
}

static mf_value *flushed(const site *at, mf_value *value) {
    return mf_chance(at->choices, 70) ? build_row(at, &flush_row, value, NULL) : value;
}

/* Engines compute f16 in f32, so its subnormals are safe. */
static mf_value *flush(const site *at) {
    bool f16 = mf_result_type(at->op, 0)->element.format == MF_FORMAT_F16;
    return is_arithmetic(at->op) && !f16 ? flushed(at, repeat(at, flushed)) : NULL;
}

/* What was narrowed from f64 is taken as it was before. */
static mf_value *widened(const site *at, mf_value *value) {
    if (is(value->op, "convert") && mf_same_element(mf_operand_type(value->op, 0)->element, MF_F64))
        return operand(value->op, 0);
    return build_as(at, "convert", mf_with_element(&at->op->module->arena, value->type, MF_F64),
                    value, NULL);
}

static mf_value *widen(const site *at) {
    const mf_type *type = mf_result_type(at->op, 0);
    return is_arithmetic(at->op) && type->element.bits < 64
               ? build_as(at, "convert", type, repeat(at, widened), NULL)
               : NULL;
}

static mf_value *drop_bits(const site *at) {
    return is_in(at->op, &sums) || is_in(at->op, &products)
               ? build_row(at, &drop_bits_row, repeat(at, NULL), NULL)
               : NULL;
}

static rewrite *const rewrites[LIBERTY_COUNT] = {
    [REORDER_SUMS] = reorder_sums,
    [REORDER_TIES] = reorder_ties,
    [APPROXIMATE] = approximate,
    [FUSE] = fuse,
    [REGROUP] = regroup,
    [DISTRIBUTE] = distribute,
    [USE_RECIPROCALS] = use_reciprocal,
    [USE_IDENTITIES] = use_identity,
    [FLUSH] = flush,
    [WIDEN] = widen,
    [DROP_BITS] = drop_bits,
    [APPROXIMATE_BADLY] = approximate_badly,
};

void take_liberty(mf_case *test, liberty which, mf_choices *choices) {
    for (mf_op *op = mf_entry_block(test)->first, *next; op; op = next) {
        next = op->next;
        if (!op->results.count || !(is_float(mf_result_type(op, 0)) || which == REORDER_TIES) ||
            !mf_chance(choices, 75))
            continue;
        mf_value *replacement = rewrites[which](&(site){op, choices});
        if (replacement) {
            mf_replace_uses(mf_result(op, 0), replacement);
            mf_erase(op);
        }
    }
}
