#include "dialect/tf/generate.h"

#include "dialect/tf/device/device.h"

static bool infer_results(mf_gen *gen, mf_op *op) {
    mf_inference in = mf_inference_of(op, gen->arena, &gen->error);
    MF_EACH (i, op->operands)
        if (mf_value_slot(&in, i))
            *mf_value_slot(&in, i) = mf_gen_contents(gen, mf_operand_value(op, i));
    if (mf_infer_by_row(&in) != MF_OK || in.results.count != op->results.count)
        return false;
    MF_EACH (i, in.results)
        mf_result(op, i)->type = in.results.items[i];
    return true;
}

mf_value *mf_tf_emit_as(mf_gen *gen, mf_op *op, int results, mf_element element) {
    for (int i = 0; op && i < results; i++)
        mf_add_result(op, mf_tensor_type(gen->arena, element, MF_SCALAR_SHAPE));
    return op && infer_results(gen, op) ? mf_gen_emit(gen, op) : NULL;
}

mf_value *mf_tf_emit(mf_gen *gen, mf_op *op) {
    return op ? mf_tf_emit_as(gen, op, op->def->results, MF_I32) : NULL;
}

mf_value *mf_tf_pick(mf_gen *gen, const mf_op_kind *kind, int least_rank, int greatest_rank) {
    mf_classes classes = kind->def->computes;
    mf_classes strings = kind->def->traits & MF_ON_STRINGS ? MF_STRINGS : 0;
    return mf_gen_pick(gen, (classes ? classes : MF_ANY_ELEMENT) | strings, least_rank,
                       greatest_rank);
}

mf_value *mf_tf_shaped(mf_gen *gen, const mf_value *like, mf_dims shape) {
    return like ? mf_gen_typed(gen, mf_with_shape(gen->arena, like->type, shape)) : NULL;
}

mf_value *mf_tf_fresh(mf_gen *gen, const mf_value *like, mf_dims shape, mf_recipe recipe) {
    return like ? mf_gen_fresh(gen, mf_with_shape(gen->arena, like->type, shape), recipe) : NULL;
}

mf_dims mf_tf_partner_shape(mf_gen *gen, mf_dims shape) {
    int style = mf_choose(gen->choices, 100);
    if (style < 50)
        return shape;
    if (style < 68)
        return MF_SCALAR_SHAPE;
    if (style < 88)
        shape = mf_dims_part(shape, mf_choose(gen->choices, shape.count + 1) / 2, shape.count);
    else
        shape = mf_dims_join(MF_DIMS(mf_gen_between(gen, 1, 3)), shape);
    MF_EACH (d, shape)
        if (MF_GEN_CHANCE(gen, "tf.broadcast", 30))
            shape.at[d] = shape.at[d] == 1 ? mf_gen_between(gen, 2, 3) : 1;
    return shape;
}

mf_element mf_tf_index_element(mf_gen *gen) {
    return MF_GEN_CHANCE(gen, "tf.i32_index", 80) ? MF_I32 : MF_I64;
}

int64_t mf_tf_spell_axis(mf_gen *gen, int64_t axis, int rank) {
    return MF_GEN_CHANCE(gen, "tf.negative_axis", 30) ? axis - rank : axis;
}

mf_value *mf_tf_sizes(mf_gen *gen, mf_element element, mf_dims shape) {
    bool measured = MF_GEN_CHANCE(gen, "tf.measured_sizes", 10) && mf_dims_find(shape, -1) < 0 &&
                    mf_dims_product(shape) <= gen->config.most_elements;
    mf_value *sizes = NULL;
    if (measured) {
        const mf_type *type = mf_tensor_type(gen->arena, gen->config.palette[0], shape);
        sizes = mf_tf_emit_as(gen, MF_TF_BEGIN(gen, "Shape", mf_gen_typed(gen, type)), 1, element);
    }
    return sizes ? sizes : mf_gen_ints(gen, element, shape);
}

mf_value *mf_tf_indices(mf_gen *gen, mf_dims shape, int64_t last) {
    const mf_type *type = mf_tensor_type(gen->arena, mf_tf_index_element(gen), shape);
    return last < 0 ? NULL : mf_gen_fresh(gen, type, MF_WHOLE(0, last));
}

bool mf_tf_maybe(mf_gen *gen, mf_op *op, const char *flag, int percent) {
    bool set = mf_gen_chance(gen, percent);
    if (op && set)
        mf_set_int(op, flag, true);
    return set;
}

bool mf_tf_generate_unary(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 0, MF_MAX_RANK);
    const mf_recipe *domain = kind->def->domain;
    if (domain && gen->attempt > 0)
        x = gen->attempt == 1 && domain->low >= 0 && domain->low < 1
                ? MF_TF_GEN(gen, "Abs", x)
                : mf_gen_fresh(gen, x->type, *domain);
    return MF_TF_EMIT(gen, kind, x);
}

/* The row's domain is that of the second operand. */
static bool generate_two(mf_gen *gen, const mf_op_kind *kind, bool broadcasts) {
    const mf_recipe *domain = kind->def->domain;
    mf_value *x = mf_tf_pick(gen, kind, 0, MF_MAX_RANK);
    mf_dims shape = broadcasts ? mf_tf_partner_shape(gen, mf_value_shape(x)) : mf_value_shape(x);
    if (domain && (gen->attempt > 0 || MF_GEN_CHANCE(gen, "tf.in_domain", 50)))
        return MF_TF_EMIT(gen, kind, x, mf_tf_fresh(gen, x, shape, *domain));
    mf_value *y = MF_GEN_CHANCE(gen, "tf.itself", 6) ? x : mf_tf_shaped(gen, x, shape);
    return mf_tf_emit(gen, MF_GEN_CHANCE(gen, "tf.in_order", 70) ? MF_GEN_OP(gen, kind, x, y)
                                                                 : MF_GEN_OP(gen, kind, y, x));
}

bool mf_tf_generate_binary(mf_gen *gen, const mf_op_kind *kind) {
    return generate_two(gen, kind, true);
}

bool mf_tf_generate_pair(mf_gen *gen, const mf_op_kind *kind) {
    return generate_two(gen, kind, false);
}

static mf_value *with_sizes(mf_gen *gen, const char *name, mf_value *value, mf_dims sizes) {
    return value ? MF_TF_GEN(gen, name, value, mf_gen_ints(gen, MF_I32, sizes)) : NULL;
}

static mf_value *spread(mf_gen *gen, mf_value *value, const mf_type *type) {
    return MF_TF_GEN(gen, "Fill", mf_gen_ints(gen, MF_I32, mf_shape_of(type)), value);
}

/* By a reshape or a broadcast, or else by repeating its elements and cutting them short. */
static mf_value *resize(mf_gen *gen, mf_value *value, mf_dims wanted) {
    mf_dims shape = mf_value_shape(value);
    int64_t have = mf_dims_product(shape), need = mf_dims_product(wanted);
    if (mf_dims_equal(shape, wanted))
        return value;
    if (have == need || shape.count == 0)
        return with_sizes(gen, have == need ? "Reshape" : "BroadcastTo", value, wanted);
    if (have == 0)
        return NULL;
    value = shape.count == 1 ? value : with_sizes(gen, "Reshape", value, MF_DIMS(-1));
    if (have < need)
        value = with_sizes(gen, "Tile", value, MF_DIMS((need + have - 1) / have));
    if (value && mf_value_shape(value).at[0] > need) {
        mf_value *start = mf_gen_ints(gen, MF_I32, MF_DIMS(0));
        value = MF_TF_GEN(gen, "Slice", value, start, mf_gen_ints(gen, MF_I32, MF_DIMS(need)));
    }
    return value ? resize(gen, value, wanted) : NULL;
}

mf_value *mf_tf_adapt(mf_gen *gen, mf_value *value, const mf_type *type) {
    if (!mf_is_tensor(value->type) || !mf_is_tensor(type))
        return NULL;
    value = resize(gen, value, mf_shape_of(type));
    return !value || mf_same_element(value->type->element, type->element)
               ? value
               : mf_tf_emit_as(gen, MF_TF_BEGIN(gen, "Cast", value), 1, type->element);
}

// clang-format off
#define SIGNED(bits)        {MF_KIND_SIGNLESS, bits, 0}
#define UNSIGNED(bits)      {MF_KIND_UNSIGNED, bits, 0}
#define FLOAT(bits, format) {MF_KIND_FLOAT, bits, MF_FORMAT_##format}
#define COMMON              FLOAT(32, F32), FLOAT(32, F32), FLOAT(32, F32), SIGNED(32), SIGNED(32)

/* A type is drawn as often as it is listed. */
static const mf_element elements[] = {
    COMMON, COMMON, COMMON, COMMON,
    SIGNED(1), SIGNED(1), SIGNED(8), SIGNED(16), SIGNED(64), SIGNED(64), SIGNED(64),
    UNSIGNED(8), UNSIGNED(16), UNSIGNED(32), UNSIGNED(64),
    FLOAT(16, F16), FLOAT(16, BF16), FLOAT(64, F64), FLOAT(64, F64),
    {MF_KIND_COMPLEX, 32, MF_FORMAT_F32},
    {MF_KIND_NONE},
};
// clang-format on

static void finish(mf_gen *gen) {
    if (gen->options->habits & MF_MANY_HOSTS)
        mf_place_on_hosts(gen->module, gen->choices);
}

MF_DEFINE_WEIGHT(flow, "tf.favours_flow", 35);

const mf_dialect_gen mf_tf_gen = {.dialects = MF_WORDS("tf", "tf_device"),
                                  .elements = elements,
                                  .flow = &flow,
                                  .adapt = mf_tf_adapt,
                                  .spread = spread,
                                  .loosen = mf_tf_loosen_shapes,
                                  .finish = finish,
                                  .emit = mf_tf_emit,
                                  .broadcasts = MF_AS_NUMPY};
