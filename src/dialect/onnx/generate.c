#include "dialect/onnx/generate.h"

#include "eval/edit.h"

enum { NEWEST_OPSET = 23 }; /* that is generated */

int mf_onnx_gen_opset(mf_gen *gen) {
    static const int opsets[] = {13, 14, 15, 16, 17, 17, 17, 17, 18, 18, 18,          18,
                                 19, 19, 20, 20, 20, 21, 21, 21, 22, 23, NEWEST_OPSET};
    const mf_op *last = mf_entry_block(gen->test)->last;
    bool finished = last && mf_has_trait(last, MF_TERMINATOR);
    if (!finished && !mf_attr_of(gen->module->root, "onnx.opset"))
        mf_onnx_set_opset(gen->module, MF_CHOOSE_FROM(gen->choices, opsets));
    return mf_onnx_opset(gen->module);
}

static bool infer_from_contents(mf_gen *gen, mf_op *op) {
    mf_inference in = mf_inference_of(op, gen->arena, &gen->error);
    MF_EACH (i, op->operands)
        if (mf_value_slot(&in, i))
            *mf_value_slot(&in, i) = mf_gen_contents(gen, mf_operand_value(op, i));
    if (op->def->infer(&in) != MF_OK)
        return false;
    MF_EACH (i, in.results)
        mf_result(op, i)->type = in.results.items[i];
    return true;
}

mf_value *mf_onnx_emit_many(mf_gen *gen, mf_op *op, int results) {
    mf_onnx_gen_opset(gen);
    if (!op || mf_onnx_add_results(op, results, &gen->error) != MF_OK ||
        (!mf_are_static(op->results) && !infer_from_contents(gen, op)))
        return NULL;
    return mf_gen_emit(gen, op);
}

mf_op *mf_onnx_with_int(mf_op *op, const char *name, int64_t value) {
    if (op)
        mf_set_int(op, name, value);
    return op;
}

mf_op *mf_onnx_with_ints(mf_op *op, const char *name, mf_dims values) {
    if (op)
        mf_set_dims(op, name, values);
    return op;
}

mf_op *mf_onnx_with_float(mf_op *op, const char *name, double value) {
    if (op)
        mf_set_float(op, name, value);
    return op;
}

mf_op *mf_onnx_with_text(mf_op *op, const char *name, const char *text) {
    if (op)
        mf_set_text(op, name, text);
    return op;
}

mf_op *mf_onnx_with_input(mf_gen *gen, mf_op *op, int place, mf_value *value) {
    if (!op || !value)
        return NULL;
    if (op->operands.count < place) {
        mf_op *nothing = mf_gen_op_of(gen, mf_gen_kind(gen, "NoValue"), NULL, 0);
        if (mf_onnx_add_results(nothing, 1, &gen->error) != MF_OK ||
            !mf_gen_emit_first(gen, nothing, 0))
            return NULL;
        while (op->operands.count < place)
            mf_add_operand(op, mf_result(nothing, 0));
    }
    mf_add_operand(op, value);
    return op;
}

bool mf_onnx_maybe(mf_gen *gen, mf_op *op, const char *flag, int since, int percent) {
    bool set = mf_onnx_gen_opset(gen) >= since && mf_gen_chance(gen, percent);
    if (set)
        mf_onnx_with_int(op, flag, 1);
    return set;
}

const char *mf_onnx_any_word(mf_gen *gen, const char *const *words) {
    int count = 0;
    while (words[count])
        count++;
    return words[mf_choose(gen->choices, count)];
}

mf_value *mf_onnx_pick_among(mf_gen *gen, mf_classes classes, int least_rank, int greatest_rank) {
    mf_value *x = mf_gen_pick(gen, classes, least_rank, greatest_rank);
    if (!mf_constant_attr(x) || x->uses || gen->scope.closed ||
        MF_GEN_CHANCE(gen, "onnx.folded", 20))
        return x;
    return mf_gen_input(gen, x->type, mf_onnx_shape(x), mf_gen_recipe(gen, x->type->element));
}

mf_value *mf_onnx_pick(mf_gen *gen, const mf_op_kind *kind, int least_rank, int greatest_rank) {
    mf_onnx_history history = mf_onnx_history_of(kind->def);
    mf_classes classes = kind->def->computes ? kind->def->computes : MF_REALS | MF_BOOLS;
    int opset = mf_onnx_gen_opset(gen);
    classes &= ~((opset < history.ints ? MF_INTS : 0) | (opset < history.bools ? MF_BOOLS : 0));
    return mf_onnx_pick_among(gen, classes, least_rank, greatest_rank);
}

mf_value *mf_onnx_shaped(mf_gen *gen, const mf_value *like, mf_dims shape) {
    return like ? mf_gen_typed(gen, mf_with_shape(gen->arena, like->type, shape)) : NULL;
}

mf_value *mf_onnx_fresh(mf_gen *gen, const mf_value *like, mf_dims shape, mf_recipe recipe) {
    return like ? mf_gen_fresh(gen, mf_with_shape(gen->arena, like->type, shape), recipe) : NULL;
}

mf_value *mf_onnx_weights_from(mf_gen *gen, const mf_value *like, mf_dims shape, mf_recipe recipe) {
    if (!like || !MF_GEN_CHANCE(gen, "onnx.constant_weights", 85))
        return mf_onnx_fresh(gen, like, shape, recipe);
    const mf_tensor *contents = mf_release_with(
        gen->arena, mf_choose_tensor(gen->choices, like->type->element, shape, recipe));
    return mf_gen_constant(gen, mf_with_shape(gen->arena, like->type, shape), contents);
}

mf_value *mf_onnx_weights(mf_gen *gen, const mf_value *like, mf_dims shape) {
    if (!like || MF_GEN_CHANCE(gen, "onnx.any_weights", 10))
        return mf_onnx_shaped(gen, like, shape);
    mf_recipe recipe = mf_gen_recipe(gen, like->type->element);
    return mf_onnx_weights_from(gen, like, shape,
                                recipe.style == MF_DATA_BOUNDARY ? MF_STYLE(SMALL) : recipe);
}

mf_value *mf_onnx_number(mf_gen *gen, const mf_value *like, double number) {
    return like ? mf_gen_number(gen, like->type->element, number) : NULL;
}

mf_dims mf_onnx_lesser_shape(mf_gen *gen, mf_dims shape) {
    shape = mf_dims_part(shape, mf_choose(gen->choices, shape.count + 1), shape.count);
    MF_EACH (d, shape)
        shape.at[d] = MF_GEN_CHANCE(gen, "onnx.unit_size", 30) ? 1 : shape.at[d];
    return shape;
}

mf_dims mf_onnx_partner_shape(mf_gen *gen, mf_dims shape) {
    if (MF_GEN_CHANCE(gen, "onnx.same_shape", 45))
        return shape;
    if (!MF_GEN_CHANCE(gen, "onnx.greater_shape", 25))
        return mf_onnx_lesser_shape(gen, shape);
    shape = mf_dims_join(mf_dims_filled(mf_choose(gen->choices, 2), 1), shape);
    MF_EACH (d, shape)
        shape.at[d] = shape.at[d] == 1             ? mf_gen_between(gen, 1, 3)
                      : mf_choose(gen->choices, 2) ? 1
                                                   : shape.at[d];
    return shape;
}

int64_t mf_onnx_spell_axis(mf_gen *gen, int64_t axis, int rank) {
    return MF_GEN_CHANCE(gen, "onnx.negative_axis", 35) ? axis - rank : axis;
}

mf_dims mf_onnx_spell_axes(mf_gen *gen, mf_dims axes, int rank) {
    MF_EACH (d, axes)
        axes.at[d] = mf_onnx_spell_axis(gen, axes.at[d], rank);
    return axes;
}

int64_t mf_onnx_any_axis(mf_gen *gen, int rank) {
    return mf_onnx_spell_axis(gen, mf_choose(gen->choices, rank), rank);
}

mf_value *mf_onnx_ints(mf_gen *gen, mf_dims values) {
    return mf_gen_ints(gen, MF_I64, values);
}

mf_value *mf_onnx_sizes(mf_gen *gen, mf_dims shape) {
    bool measured = MF_GEN_CHANCE(gen, "onnx.measured_sizes", 10) && shape.count &&
                    mf_dims_find(shape, -1) < 0 &&
                    mf_dims_product(shape) <= gen->config.most_elements;
    const mf_type *type = mf_tensor_type(gen->arena, gen->config.palette[0], shape);
    mf_value *sizes = measured ? MF_ONNX_GEN(gen, "Shape", mf_gen_typed(gen, type)) : NULL;
    return sizes ? sizes : mf_onnx_ints(gen, shape);
}

mf_value *mf_onnx_indices(mf_gen *gen, mf_element element, mf_dims shape, int64_t size) {
    int64_t least = MF_GEN_CHANCE(gen, "onnx.negative_indices", 40) ? -size : 0;
    return size ? mf_gen_fresh(gen, mf_tensor_type(gen->arena, element, shape),
                               MF_WHOLE(least, size - 1))
                : NULL;
}

mf_element mf_onnx_index_element(mf_gen *gen) {
    return MF_GEN_CHANCE(gen, "onnx.i64_index", 75) ? MF_I64 : MF_I32;
}

mf_value *mf_onnx_cast(mf_gen *gen, mf_value *x, mf_element element) {
    return mf_onnx_emit(
        gen, mf_onnx_with_int(MF_ONNX_BEGIN(gen, "Cast", x), "to", mf_onnx_data_type(element)));
}

mf_value *mf_onnx_reshape(mf_gen *gen, mf_value *x, mf_dims shape) {
    mf_op *op = x ? MF_ONNX_BEGIN(gen, "Reshape", x, mf_onnx_ints(gen, shape)) : NULL;
    if (mf_dims_find(shape, 0) >= 0 && !mf_onnx_maybe(gen, op, "allowzero", 14, 100))
        return NULL;
    return mf_onnx_emit(gen, op);
}

mf_value *mf_onnx_transpose(mf_gen *gen, mf_value *x, mf_dims order) {
    return order.count ? mf_onnx_emit(gen, mf_onnx_with_ints(MF_ONNX_BEGIN(gen, "Transpose", x),
                                                             "perm", order))
                       : x;
}

mf_value *mf_onnx_slice(mf_gen *gen, mf_value *x, int64_t axis, int64_t start, int64_t end) {
    mf_op *op = MF_ONNX_BEGIN(gen, "Slice", x);
    const int64_t numbers[] = {start, end, axis};
    for (int i = 0; op && i < MF_COUNT(numbers); i++)
        mf_add_operand(op, mf_onnx_ints(gen, MF_DIMS(numbers[i])));
    return mf_onnx_emit(gen, op);
}

mf_value *mf_onnx_then(mf_gen *gen, const char *name, mf_value *x) {
    if (!x)
        return NULL;
    mf_op *op = mf_gen_row_on(gen, mf_gen_kind(gen, name), x);
    return op && mf_is_plain(mf_result_type(op, 0)) ? mf_result(op, 0) : NULL;
}

/* Each float attribute is a factor or a threshold, which may be left out. */
static mf_op *with_parameters(mf_gen *gen, mf_op *op) {
    static const double values[] = {0.125, 0.25, 0.5, 1, 1.5, 2, 0.01, 0.2, 1.0 / 6};
    for (const mf_attr_spec *spec = op ? op->def->attrs : NULL; spec && spec->name; spec++)
        if (spec->form == MF_AS_FLOAT && MF_GEN_CHANCE(gen, "onnx.parameter", 65))
            mf_set_float(op, spec->name, MF_CHOOSE_FROM(gen->choices, values));
    return op;
}

bool mf_onnx_generate_unary(mf_gen *gen, const mf_op_kind *kind) {
    if (mf_onnx_gen_opset(gen) < mf_onnx_history_of(kind->def).since)
        return false;
    mf_value *x = mf_onnx_pick(gen, kind, 0, MF_MAX_RANK);
    const mf_recipe *domain = kind->def->domain;
    if (domain && gen->attempt == 1 && domain->low >= 0 && domain->low < 1)
        x = MF_ONNX_GEN(gen, "Abs", x);
    else if (domain && gen->attempt)
        x = mf_gen_fresh(gen, x->type, *domain);
    return mf_onnx_emit(gen, with_parameters(gen, MF_GEN_OP(gen, kind, x)));
}

/* The row's domain is that of the second operand. */
bool mf_onnx_generate_binary(mf_gen *gen, const mf_op_kind *kind) {
    if (mf_onnx_gen_opset(gen) < mf_onnx_history_of(kind->def).since)
        return false;
    const mf_recipe *domain = kind->def->domain;
    mf_value *x = mf_onnx_pick(gen, kind, 0, MF_MAX_RANK);
    mf_dims shape = mf_onnx_partner_shape(gen, mf_onnx_shape(x));
    bool confined = domain && (gen->attempt || MF_GEN_CHANCE(gen, "onnx.in_domain", 50));
    mf_value *y = confined                               ? mf_onnx_fresh(gen, x, shape, *domain)
                  : MF_GEN_CHANCE(gen, "onnx.itself", 5) ? x
                                                         : mf_onnx_shaped(gen, x, shape);
    bool swapped = !confined && MF_GEN_CHANCE(gen, "onnx.swapped", 30);
    mf_op *op = MF_GEN_OP(gen, kind, swapped ? y : x, swapped ? x : y);
    for (int more = kind->def->traits & MF_VARIADIC ? mf_choose(gen->choices, 3) : 0; more; more--)
        mf_add_operand(op, mf_onnx_shaped(gen, x, mf_onnx_lesser_shape(gen, shape)));
    if (mf_find_spec(kind->def, mf_span_of("fmod")))
        mf_onnx_maybe(gen, op, "fmod", 0, mf_is_integer(x->type->element) ? 40 : 100);
    return mf_onnx_emit(gen, op);
}

static mf_value *spread(mf_gen *gen, mf_value *value, const mf_type *type) {
    return value ? MF_ONNX_GEN(gen, "Expand", value, mf_onnx_ints(gen, mf_shape_of(type))) : NULL;
}

/* Repeats its elements in a line, and cuts that short, as far as there is need. */
static mf_value *adapt(mf_gen *gen, mf_value *value, const mf_type *type) {
    if (!mf_is_tensor(value->type) || !mf_is_tensor(type) || !mf_is_plain(type))
        return NULL;
    mf_dims wanted = mf_shape_of(type);
    int64_t have = mf_dims_product(mf_onnx_shape(value)), need = mf_dims_product(wanted);
    if (have != need && value->type->rank == 0) {
        value = spread(gen, value, type);
    } else if (have != need) {
        if (!have)
            return NULL;
        value = value->type->rank == 1 ? value : mf_onnx_reshape(gen, value, MF_DIMS(-1));
        if (value && have < need)
            value = MF_ONNX_GEN(gen, "Tile", value,
                                mf_onnx_ints(gen, MF_DIMS((need + have - 1) / have)));
        if (value && value->type->sizes[0] > need)
            value = mf_onnx_slice(gen, value, 0, 0, need);
    }
    if (value && !mf_dims_equal(mf_onnx_shape(value), wanted))
        value = mf_onnx_reshape(gen, value, wanted);
    return !value || mf_same_element(value->type->element, type->element)
               ? value
               : mf_onnx_cast(gen, value, type->element);
}

static bool admits(mf_gen *gen, const mf_op *op) {
    mf_onnx_gen_opset(gen);
    return !mf_onnx_is_refused(op);
}

static double favour(const mf_op_kind *kind) {
    return mf_onnx_history_of(kind->def).since <= NEWEST_OPSET;
}

static void finish(mf_gen *gen) {
    mf_onnx_set_opset(gen->module, mf_onnx_opset(gen->module));
}

// clang-format off
#define SIGNED(bits)        {MF_KIND_SIGNLESS, bits, 0}
#define UNSIGNED(bits)      {MF_KIND_UNSIGNED, bits, 0}
#define FLOAT(bits)         {MF_KIND_FLOAT, bits, MF_FORMAT_F##bits}
#define SINGLES             FLOAT(32), FLOAT(32), FLOAT(32), FLOAT(32), FLOAT(32), FLOAT(32)

/* A type is drawn as often as it is listed. */
static const mf_element elements[] = {
    SINGLES, SINGLES, SINGLES, SINGLES, SINGLES, SINGLES, SINGLES,
    FLOAT(16), FLOAT(16), FLOAT(64), FLOAT(64), SIGNED(1), SIGNED(1),
    SIGNED(32), SIGNED(32), SIGNED(32), SIGNED(32), SIGNED(64), SIGNED(64), SIGNED(64),
    SIGNED(8), SIGNED(16), UNSIGNED(8), UNSIGNED(16), UNSIGNED(32), UNSIGNED(64),
    {MF_KIND_NONE},
};
// clang-format on

MF_DEFINE_WEIGHT(flow, "onnx.favours_flow", 12);

static mf_value *emit(mf_gen *gen, mf_op *op) {
    return mf_onnx_emit_many(gen, op, MF_MAX(op->def->results, 1));
}

extern const char mf_onnx_patterns[];

const mf_dialect_gen mf_onnx_gen = {.dialects = MF_WORDS("onnx"),
                                    .elements = elements,
                                    .flow = &flow,
                                    .adapt = adapt,
                                    .spread = spread,
                                    .emit = emit,
                                    .broadcasts = MF_AS_NUMPY,
                                    .patterns = mf_onnx_patterns,
                                    .favour = favour,
                                    .refuses = mf_onnx_is_refused,
                                    .finish = finish,
                                    .admits = admits};
