#include "dialect/tosa/generate.h"

#include "eval/retype.h"
#include "ir/verify.h"

static bool is_specified(const mf_tosa_row *row, mf_element element) {
    mf_buffer name = {0};
    mf_append_element(&name, element);
    bool listed = !row || mf_has_word(row->types, name.bytes);
    mf_buffer_free(&name);
    return listed;
}

static int beyond_specification(mf_gen *gen, const mf_tosa_row *row) {
    return mf_tosa_keeps_to_specification(gen) || (row && row->only_those)
               ? 0
               : MF_WEIGHT(gen->choices, "tosa.unspecified_type", 50);
}

/* One of the row's own types, and of the same class as `near` if it has one. */
static mf_element specified_element(mf_gen *gen, const mf_op_kind *kind, mf_element near) {
    enum { TRIES = 12 };
    const mf_tosa_row *row = kind->def->data;
    for (int i = 0; i < TRIES; i++) {
        mf_element element = mf_gen_element(gen, i < TRIES / 2 ? mf_class_of(near) : MF_TOSA_ANY);
        if (is_specified(row, element))
            return element;
    }
    mf_element_named((mf_span){row->types, strcspn(row->types, " ")}, &near);
    return near;
}

mf_value *mf_tosa_pick(mf_gen *gen, const mf_op_kind *kind, int least_rank, int greatest_rank) {
    mf_classes classes = kind->def->takes ? kind->def->takes : MF_TOSA_ANY;
    mf_value *value =
        mf_gen_pick(gen, classes & ~(mf_classes)MF_UNSIGNED_INTS, least_rank, greatest_rank);
    if (is_specified(kind->def->data, value->type->element) ||
        mf_gen_chance(gen, beyond_specification(gen, kind->def->data)))
        return value;
    mf_element element = specified_element(gen, kind, value->type->element);
    mf_value *cast = value->op ? mf_tosa_cast(gen, value, element) : NULL;
    return cast ? cast : mf_tosa_typed(gen, element, mf_tosa_shape_of(value));
}

mf_value *mf_tosa_typed(mf_gen *gen, mf_element element, mf_dims shape) {
    return mf_gen_typed(gen, mf_tensor_type(gen->arena, element, shape));
}

mf_value *mf_tosa_fresh(mf_gen *gen, mf_element element, mf_dims shape, mf_recipe recipe) {
    return mf_gen_fresh(gen, mf_tensor_type(gen->arena, element, shape), recipe);
}

mf_value *mf_tosa_emit_as(mf_gen *gen, mf_op *op, mf_element element) {
    if (!op)
        return NULL;
    mf_add_result(op, mf_tensor_type(gen->arena, element, MF_SCALAR_SHAPE));
    return mf_retype_op(op, &gen->error) == MF_OK ? mf_gen_emit(gen, op) : NULL;
}

mf_value *mf_tosa_cast(mf_gen *gen, mf_value *value, mf_element element) {
    return !value || mf_same_element(value->type->element, element)
               ? value
               : mf_tosa_emit_as(gen, MF_GEN_OP(gen, mf_gen_kind(gen, "cast"), value), element);
}

/* A parameter does not count among the ops of a case. */
void mf_tosa_add_constant(mf_gen *gen, mf_op *op, mf_element element, mf_dims shape,
                          const int64_t *values) {
    mf_tensor *contents = mf_release_with(gen->arena, mf_tensor_new(element, shape));
    for (int64_t i = 0; i < contents->count; i++)
        mf_set(contents, i, mf_scalar_of(element, (double)values[i]));
    mf_add_operand(op, mf_gen_constant(gen, mf_tensor_type(gen->arena, element, shape), contents));
    gen->made--;
}

void mf_tosa_add_list(mf_gen *gen, mf_op *op, const char *name, mf_dims list) {
    if (!mf_tosa_has_operands(gen)) {
        mf_set_dims(op, name, list);
        return;
    }
    mf_tensor *values = mf_tensor_of_dims(MF_INDEX, list);
    mf_op *shape = mf_op_new(gen->module, mf_gen_kind(gen, "const_shape"));
    mf_set_attr(
        shape, "values",
        mf_dense_attr(gen->arena, mf_tensor_type(gen->arena, MF_INDEX, values->shape), values));
    mf_add_operand(op, mf_add_result(shape, mf_tosa_shape_type(gen->arena, list.count)));
    mf_insert(gen->scope.block, gen->scope.before, shape);
    mf_bind(&gen->frame, mf_result(shape, 0), values);
}

void mf_tosa_add_axis(mf_gen *gen, mf_op *op, int axis) {
    mf_set_attr(op, "axis",
                mf_number_attr(gen->arena, mf_tosa_release(gen->module) < 18 ? MF_I64 : MF_I32,
                               (mf_scalar){.i = axis}));
}

void mf_tosa_add_nan_mode(mf_gen *gen, mf_op *op) {
    if (op && mf_tosa_has_operands(gen) && mf_find_spec(op->def, mf_span_of("nan_mode")) &&
        MF_GEN_CHANCE(gen, "tosa.ignores_nan", 35))
        mf_set_attr(op, "nan_mode", mf_tosa_case_attr(gen, &mf_tosa_nan_mode, 1));
}

const mf_attr *mf_tosa_case_attr(mf_gen *gen, const mf_attr_def *def, int value) {
    return mf_tosa_release(gen->module) <= MF_TOSA_1
               ? mf_text_attr(gen->arena, MF_ATTR_STRING, mf_span_of(def->words[value]))
               : mf_enum_attr(gen->arena, "tosa", def, value);
}

int64_t mf_tosa_choose_zero_point(mf_gen *gen, mf_element element) {
    if (!mf_is_integer(element) || element.bits != 8 || MF_GEN_CHANCE(gen, "tosa.symmetric", 30))
        return 0;
    return mf_choose_scalar(gen->choices, element,
                            MF_GEN_CHANCE(gen, "tosa.any_zero_point", 50) ? MF_STYLE(ORDINARY)
                                                                          : MF_STYLE(BOUNDARY))
        .i;
}

void mf_tosa_add_zero_points(mf_gen *gen, mf_op *op, const mf_attr_def *record, mf_element first,
                             mf_element second) {
    mf_named_attrs fields = {0};
    for (int i = 0; i < 2; i++) {
        int64_t zero_point = mf_tosa_choose_zero_point(gen, i ? second : first);
        if (mf_tosa_has_operands(gen))
            mf_tosa_add_constant(gen, op, i ? second : first, MF_DIMS(1), &zero_point);
        mf_put_attr(gen->arena, &fields, record->words[i], mf_int_attr(gen->arena, zero_point));
    }
    if (!mf_tosa_has_operands(gen) && mf_is_integer(first) && first.bits < 32)
        mf_set_attr(op, "quantization_info", mf_record_attr(gen->arena, "tosa", record, fields));
}

void mf_tosa_choose_padding(mf_gen *gen, int64_t size, int64_t extent, int64_t stride, int64_t most,
                            mf_dims *pad) {
    bool padded = MF_GEN_CHANCE(gen, "tosa.padded", 50);
    int64_t low = padded ? mf_gen_between(gen, 0, most) : 0,
            high = padded ? mf_gen_between(gen, 0, most) : 0;
    while (size + low + high < extent || (size + low + high - extent) % stride)
        ++*(high <= low ? &high : &low);
    *pad = mf_dims_join(*pad, MF_DIMS(low, high));
}

static mf_value *with_list(mf_gen *gen, const char *name, mf_value *value, const char *parameter,
                           mf_dims list) {
    mf_op *op = MF_GEN_OP(gen, mf_gen_kind(gen, name), value);
    if (op && mf_streq(name, "slice"))
        mf_tosa_add_list(gen, op, "start", MF_DIMS(0));
    if (op)
        mf_tosa_add_list(gen, op, parameter, list);
    return mf_gen_emit(gen, op);
}

mf_value *mf_tosa_reshape(mf_gen *gen, mf_value *value, mf_dims shape) {
    return !value || mf_dims_equal(mf_tosa_shape_of(value), shape)
               ? value
               : with_list(gen, "reshape", value, "new_shape", shape);
}

/* Its elements are repeated or cut short, if there are not as many. */
static mf_value *adapt(mf_gen *gen, mf_value *value, const mf_type *type) {
    if (!mf_is_tensor(value->type) || !mf_is_tensor(type) || value->type->vector || type->vector)
        return NULL;
    int64_t have = mf_dims_product(mf_tosa_shape_of(value)),
            need = mf_dims_product(mf_shape_of(type));
    if (!have || !need)
        return NULL;
    if (have != need)
        value = mf_tosa_reshape(gen, value, MF_DIMS(have));
    if (have < need)
        value = with_list(gen, "tile", value, "multiples", MF_DIMS((need + have - 1) / have));
    if (need % have)
        value = with_list(gen, "slice", value, "size", MF_DIMS(need));
    return mf_tosa_cast(gen, mf_tosa_reshape(gen, value, mf_shape_of(type)), type->element);
}

/* Before TOSA 1.0, a pass gave the operands of an elementwise op one rank. */
static bool has_one_rank(const mf_op *op) {
    for (int i = 1; mf_has_trait(op, MF_ELEMENTWISE) && i < op->operands.count; i++)
        if (mf_operand_type(op, i)->rank != mf_operand_type(op, 0)->rank)
            return false;
    return true;
}

/* The specification has no cast between a float and a boolean, or between two floats of one width.
 */
static bool has_specified_types(const mf_tosa_row *row, const mf_op *op) {
    mf_element from = mf_operand_type(op, 0)->element, to = mf_result_type(op, 0)->element;
    bool floats[] = {mf_is_inexact(from), mf_is_inexact(to)};
    return is_specified(row, from) && to.bits < 64 &&
           (!mf_is_named(op, "tosa.cast") ||
            (is_specified(row, to) &&
             (floats[0] == floats[1] ? from.bits != to.bits : MF_MIN(from.bits, to.bits) > 1)));
}

static bool has_empty(mf_values values) {
    MF_EACH (i, values)
        if (!values.items[i]->type->vector && !mf_dims_product(mf_tosa_shape_of(values.items[i])))
            return true;
    return false;
}

static bool admits(mf_gen *gen, const mf_op *op) {
    const mf_tosa_row *row = op->kind->dialect == gen->options->dialect ? op->def->data : NULL;
    int release = mf_tosa_release(gen->module);
    if (has_empty(mf_operand_values(op, 0)) || has_empty(op->results))
        return false;
    return !row || (release >= row->since && (!row->until || release <= row->until) &&
                    (release < MF_TOSA_1 || has_one_rank(op)) &&
                    (beyond_specification(gen, row) || has_specified_types(row, op)));
}

/* LLVM 16's verifier crashes on an `equal` with dynamic sizes. */
static bool must_stay_static(const mf_op *function) {
    MF_WALK (op, function)
        if (op->regions.count ||
            (mf_is_named(op, "tosa.equal") && mf_tosa_release(op->module) < 19))
            return true;
    return false;
}

/* Makes some sizes of the arguments dynamic, and all that follows from them. A size of 1 stays,
 * since older releases broadcast only a static one. */
static void loosen(mf_gen *gen) {
    mf_op *entry = gen->test->entry;
    mf_values arguments = mf_body(entry, 0)->arguments;
    if (must_stay_static(entry) || !MF_GEN_CHANCE(gen, "tosa.dynamic", 10))
        return;
    mf_types before = mf_argument_types(gen->arena, mf_body(entry, 0));
    MF_EACH (i, arguments) {
        mf_dims shape = mf_tosa_shape_of(arguments.items[i]);
        MF_EACH (d, shape)
            if (shape.at[d] > 1 && MF_GEN_CHANCE(gen, "tosa.dynamic_size", 40))
                shape.at[d] = MF_DYNAMIC;
        arguments.items[i]->type = mf_with_shape(gen->arena, before.items[i], shape);
    }
    if (mf_infer_again(entry) && mf_verify(gen->module, &gen->error) == MF_OK)
        return;
    MF_EACH (i, arguments)
        arguments.items[i]->type = before.items[i];
    mf_infer_again(entry);
}

// clang-format off
#define SIGNED(bits)        {MF_KIND_SIGNLESS, bits, 0}
#define FLOAT(bits, format) {MF_KIND_FLOAT, bits, MF_FORMAT_##format}
#define COMMON              FLOAT(32, F32), FLOAT(32, F32), SIGNED(32), SIGNED(32), SIGNED(8)

/* A type is drawn as often as it is listed. */
static const mf_element elements[] = {
    COMMON, COMMON, COMMON,
    SIGNED(1), SIGNED(1), SIGNED(16), SIGNED(16), SIGNED(64), FLOAT(16, F16), FLOAT(16, BF16),
    {MF_KIND_NONE},
};
// clang-format on

MF_DEFINE_WEIGHT(flow, "tosa.favours_flow", 8);

/* A few ops on nothing but constants. */
static bool generate_folded(mf_gen *gen, const mf_op_kind *unused) {
    int percent = gen->config.constant_percent, visible = gen->scope.first_visible,
        made = gen->made;
    gen->config.constant_percent = 100;
    gen->scope.first_visible = gen->pool.count;
    for (int count = (int)mf_gen_between(gen, 1, 3); count > 0; count--)
        mf_gen_row(gen, mf_gen_any_kind(gen));
    gen->config.constant_percent = percent;
    gen->scope.first_visible = visible;
    return gen->made > made;
}

extern const char mf_tosa_patterns[];

const mf_dialect_gen mf_tosa_gen = {.dialects = MF_WORDS("tosa"),
                                    .elements = elements,
                                    .flow = &flow,
                                    .adapt = adapt,
                                    .finish = loosen,
                                    .idioms = (const mf_idiom[]){{generate_folded, 1}, {0}},
                                    .broadcasts = MF_UNIT_SIZES,
                                    .patterns = mf_tosa_patterns,
                                    .admits = admits};
