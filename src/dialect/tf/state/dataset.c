/* tf.data: ranges, maps over them, and iterators. A dataset is a tuple of its tag, its range, and
 * then a tuple for each map: its function's name and what that captures. An iterator has a dataset
 * and a position. */
#include "dialect/tf/control.h"
#include "dialect/tf/generate.h"
#include "dialect/tf/state/handle.h"

enum { RANGE = 1, FIRST_MAP };
enum { SERIAL, PARALLEL };

static mf_status compute_range(mf_step *s) {
    mf_dims ends = {0};
    for (int i = 0; i < 3; i++) {
        MF_TRY(mf_require_exact_ints(s, i));
        MF_CHECK(s, mf_arg(s, i)->count == 1, "needs scalars");
        mf_dims_push(&ends, mf_get(mf_arg(s, i), 0).i);
    }
    MF_CHECK(s, ends.at[2] != 0, "has a step of zero");
    const mf_attr *types = mf_attr_of(s->op, "output_types");
    if (!types || types->kind != MF_ATTR_ARRAY || types->items.count != 1 ||
        types->items.items[0]->kind != MF_ATTR_TYPE ||
        !(mf_class_of(types->items.items[0]->type->element) & MF_REALS))
        return mf_unsupported(s, "these output_types");
    mf_tensors range = {0}, items = {0};
    mf_push(&range, mf_tensor_of_dims(MF_I64, ends));
    mf_push(&range, mf_tensor_new(types->items.items[0]->type->element, MF_SCALAR_SHAPE));
    mf_push(&items, mf_tf_tag(MF_TF_DATASET));
    mf_push(&items, mf_tensor_tuple(&range));
    return mf_out_new(s, mf_tensor_tuple(&items));
}

/* Whether an op's output_types are the elements of these. */
static bool are_described(const mf_op *op, mf_types types) {
    const mf_attr *listed = mf_attr_of(op, "output_types");
    bool same = listed && listed->kind == MF_ATTR_ARRAY && listed->items.count == types.count;
    for (int i = 0; same && i < types.count; i++)
        same = listed->items.items[i]->kind == MF_ATTR_TYPE &&
               mf_same_element(listed->items.items[i]->type->element, types.items[i]->element);
    return same;
}

static mf_status compute_map(mf_step *s) {
    const mf_op *function = mf_tf_map_function(s->op);
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_DATASET));
    if (!function)
        return mf_unsupported(s, "a function that the module lacks");
    mf_types elements = mf_signature(function)->inputs;
    const mf_op *source = mf_operand_value(s->op, 0)->op;
    elements.count -= mf_tf_count_captured(s->op);
    MF_CHECK(
        s,
        elements.count > 0 && are_described(s->op, mf_signature(function)->results) &&
            (!source || !mf_attr_of(source, "output_types") || are_described(source, elements)),
        "does not have the types of its function");
    if (s->op->def->variant == PARALLEL &&
        (mf_tf_is_stateful(function) || mf_streq(mf_text_of(s->op, "deterministic"), "false") ||
         mf_tf_int(s->op, "sloppy")))
        return mf_fail_at(s->frame->error, MF_UNDECIDED, s->op,
                          "gives its elements, or has its effects, in an order that is open");
    const char *name = mf_symbol_name(function);
    mf_tensor *spelled = mf_keep(s, mf_tensor_new(MF_UINT(8), MF_DIMS((int64_t)strlen(name) + 1)));
    memcpy(spelled->data, name, mf_data_size(spelled));
    mf_tensors stage = {0}, items = {0};
    mf_push(&stage, mf_retain(spelled));
    for (int i = 1; i <= mf_tf_count_captured(s->op); i++)
        mf_push(&stage, mf_retain(mf_arg(s, i)));
    MF_TRY(mf_spend(s->frame, s->op, mf_arg(s, 0)->count));
    for (int64_t i = 0; i < mf_arg(s, 0)->count; i++)
        mf_push(&items, mf_retain(mf_tuple_item(mf_arg(s, 0), i)));
    mf_push(&items, mf_tensor_tuple(&stage));
    return mf_out_new(s, mf_tensor_tuple(&items));
}

mf_op *mf_tf_map_function(const mf_op *op) {
    mf_op *function = op->def->compute == compute_map
                          ? mf_find_symbol(op, mf_attr_of(op, "f")->text.start)
                          : NULL;
    return function && mf_has_trait(function, MF_FUNCTION) ? function : NULL;
}

int mf_tf_count_captured(const mf_op *op) {
    return op->operands.count - op->def->operands;
}

/* Some give a deleter too, which does nothing here. */
static mf_status compute_iterator(mf_step *s) {
    MF_TRY(mf_tf_give_resource(s, MF_TF_ITERATOR));
    return s->op->results.count > 1 ? mf_out(s, s->results.items[0]) : MF_OK;
}

static void set_position(mf_step *s, mf_term iterator, mf_term dataset, int64_t position) {
    mf_tensors items = {0};
    mf_push(&items, mf_retain(dataset));
    mf_push(&items, mf_tensor_filled(MF_I64, MF_SCALAR_SHAPE, (mf_scalar){.i = position}));
    mf_tf_set_resource_state(s->frame, iterator, mf_keep(s, mf_tensor_tuple(&items)));
}

static mf_status compute_start(mf_step *s) {
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_DATASET));
    MF_TRY(mf_tf_require_handle(s, 1, MF_TF_ITERATOR));
    const mf_op *makers[] = {mf_operand_value(s->op, 0)->op, mf_operand_value(s->op, 1)->op};
    const mf_attr *ours = makers[0] ? mf_attr_of(makers[0], "output_types") : NULL,
                  *theirs = makers[1] ? mf_attr_of(makers[1], "output_types") : NULL;
    MF_CHECK(s, !ours || !theirs || mf_attrs_equal(ours, theirs),
             "has an iterator for elements of other types");
    set_position(s, mf_arg(s, 1), mf_arg(s, 0), 0);
    return MF_OK;
}

static mf_status compute_next(mf_step *s) {
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_ITERATOR));
    mf_term state = mf_tf_resource_state(s->frame, mf_arg(s, 0));
    MF_CHECK(
        s, state && mf_is_tuple(state) && state->count == 2 && mf_is_tuple(mf_tuple_item(state, 0)),
        "has an iterator that has no dataset");
    mf_term dataset = mf_keep(s, mf_retain(mf_tuple_item(state, 0))),
            range = mf_tuple_item(dataset, RANGE);
    const int64_t *ends = mf_tuple_item(range, 0)->data;
    int64_t position = mf_get(mf_tuple_item(state, 1), 0).i, value;
    bool overflows = __builtin_mul_overflow(position, ends[2], &value) ||
                     __builtin_add_overflow(value, ends[0], &value);
    MF_CHECK(s, !overflows && (ends[2] > 0 ? value < ends[1] : value > ends[1]),
             "is at the end of its sequence");
    set_position(s, mf_arg(s, 0), dataset, position + 1);
    mf_out(s, mf_converted(
                  s, mf_keep(s, mf_tensor_filled(MF_I64, MF_SCALAR_SHAPE, (mf_scalar){.i = value})),
                  mf_tuple_item(range, 1)->element));
    for (int64_t i = FIRST_MAP; i < dataset->count; i++) {
        mf_term stage = mf_tuple_item(dataset, i);
        const mf_op *function = mf_find_symbol(s->op, mf_tuple_item(stage, 0)->data);
        if (!function || !mf_has_trait(function, MF_FUNCTION))
            return mf_unsupported(s, "a dataset from another module");
        for (int64_t k = 1; k < stage->count; k++)
            mf_out(s, mf_tuple_item(stage, k));
        MF_TRY(mf_call(s->frame, function, &s->results));
    }
    return MF_OK;
}

static mf_status compute_delete(mf_step *s) {
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_ITERATOR));
    mf_tf_set_resource_state(s->frame, mf_arg(s, 0), NULL);
    return MF_OK;
}

/* Says that each element is one tensor of this type. */
static mf_op *describe(mf_gen *gen, mf_op *op, const mf_type *element) {
    const mf_attr *entries[] = {
        mf_tf_shape_attr(gen->arena, element),
        mf_type_attr(gen->arena, mf_scalar_type(gen->arena, element->element))};
    for (int i = 0; op && i < 2; i++) {
        mf_attr list = {.kind = MF_ATTR_ARRAY, .items = {0}};
        mf_push_in(gen->arena, &list.items, entries[i]);
        mf_set_attr(op, i ? "output_types" : "output_shapes", mf_keep_attr(gen->arena, list));
    }
    return op;
}

static mf_value *emit_handle(mf_gen *gen, mf_op *op, const mf_type *element,
                             const mf_type_def *kind) {
    if (!describe(gen, op, element))
        return NULL;
    mf_add_result(op, mf_tf_handle_type(gen->arena, kind, NULL));
    if (op->def->results > 1)
        mf_add_result(op, mf_tf_handle_type(gen->arena, &mf_tf_variant, NULL));
    return mf_gen_emit_first(gen, op, 0) ? mf_result(op, 0) : NULL;
}

/* `sample` stands for an element, and becomes one of the new dataset. */
static mf_value *add_map(mf_gen *gen, mf_value *dataset, mf_value **sample) {
    bool parallel = MF_GEN_CHANCE(gen, "tf.data.parallel_map", 40);
    mf_value *inputs[] = {*sample, mf_gen_pick(gen, MF_REALS, 0, 3)};
    mf_op *function = mf_function_new(gen->module, "map", false);
    mf_op *op =
        MF_TF_BEGIN(gen, parallel ? "ParallelMapDatasetV2" : "MapDataset", dataset, inputs[1]);
    mf_scope outer = mf_gen_enter(gen, function, inputs, 2);
    mf_gen_steps(gen, (int)mf_gen_between(gen, 1, 3));
    mf_value *result = mf_gen_outcome(gen, inputs[1]->type);
    mf_gen_leave(gen, outer, MF_GEN_OP(gen, gen->module->registry->function_return, result));
    mf_update_signature(function);
    if (!op)
        return NULL;
    if (parallel)
        mf_add_operand(op, mf_gen_number(gen, MF_I64, 2));
    mf_set_attr(op, "f",
                mf_text_attr(gen->arena, MF_ATTR_SYMBOL, mf_span_of(mf_symbol_name(function))));
    *sample = inputs[1];
    return emit_handle(gen, op, result->type, &mf_tf_variant);
}

static mf_op *begin_iterator(mf_gen *gen) {
    static const char *const names[] = {"AnonymousIterator", "AnonymousIteratorV2",
                                        "AnonymousIteratorV3", "IteratorV2"};
    mf_op *op = mf_gen_op_of(gen, mf_gen_kind(gen, MF_CHOOSE_FROM(gen->choices, names)), NULL, 0);
    if (op && mf_is_named(op, "tf.IteratorV2"))
        mf_tf_name_resource(gen, op);
    return op;
}

static bool generate_pipeline(mf_gen *gen, const mf_op_kind *kind) {
    int64_t start = mf_gen_between(gen, -3, 5),
            step = MF_GEN_CHANCE(gen, "tf.data.rising_range", 75) ? mf_gen_between(gen, 1, 3) : -2,
            count = mf_gen_between(gen, 1, 3);
    if (gen->scope.depth)
        return false;
    mf_value *sample = mf_gen_number(gen, MF_I64, (double)start),
             *stop = mf_gen_number(gen, MF_I64, (double)(start + step * count));
    mf_value *dataset = emit_handle(
        gen,
        MF_TF_BEGIN(gen, "RangeDataset", sample, stop, mf_gen_number(gen, MF_I64, (double)step)),
        sample->type, &mf_tf_variant);
    for (int maps = mf_choose(gen->choices, 3); dataset && maps > 0; maps--)
        dataset = add_map(gen, dataset, &sample);
    mf_value *iterator = emit_handle(gen, begin_iterator(gen), sample->type, &mf_tf_resource);
    bool made = mf_gen_emit_first(gen, MF_TF_BEGIN(gen, "MakeIterator", dataset, iterator), 0);
    while (made && count-- > 0) {
        mf_op *next = describe(gen, MF_GEN_OP(gen, kind, iterator), sample->type);
        made = mf_gen_emit_as(gen, next, sample->type);
    }
    return made &&
           (iterator->op->results.count == 1 ||
            mf_gen_emit_first(
                gen, MF_TF_BEGIN(gen, "DeleteIterator", iterator, mf_result(iterator->op, 1)), 0));
}

#define ELEMENTS                                                                                   \
    {"output_shapes", MF_AS_ANY, MF_OPTIONAL}, {                                                   \
        "output_types", MF_AS_ANY, MF_OPTIONAL                                                     \
    }
#define STATEFUL (MF_EFFECTS | MF_OWN_SHAPES)
#define MAP(name, operands, signature, variant_)                                                   \
    {                                                                                              \
        MF_TF_OP(name, operands, 1, "=variant *Targuments" signature " > handle:=variant", NULL,   \
                 compute_map, .variant = (variant_)),                                              \
            .traits = MF_VARIADIC | MF_OWN_SHAPES,                                                 \
            .attrs = MF_ATTRS({"f", MF_AS_SYMBOL}, ELEMENTS, MF_TF_FLAG("sloppy", false))          \
    }
#define ITERATOR(name, results, signature, ...)                                                    \
    {                                                                                              \
        MF_TF_OP(name, 0, results, " > handle:=resource" signature, NULL, compute_iterator,        \
                 .access = MF_ACCESS_NAMES),                                                       \
            .traits = STATEFUL, .attrs = MF_ATTRS(__VA_ARGS__)                                     \
    }
#define NEXT(name)                                                                                 \
    {                                                                                              \
        MF_TF_OP(name, 1, MF_MANY, "=resource > components:*output_types", NULL, compute_next),    \
            .traits = STATEFUL, MF_TF_MADE_BY(generate_pipeline, 1)                                \
    }
#define NAMED                                                                                      \
    {"container", MF_AS_STRING, MF_OPTIONAL}, {                                                    \
        "shared_name", MF_AS_STRING, MF_OPTIONAL                                                   \
    }

const mf_op_def mf_tf_dataset_ops[] = {
    {MF_TF_OP("RangeDataset", 3, 1, "=i64 =i64 =i64 > handle:=variant", NULL, compute_range),
     .traits = MF_OWN_SHAPES | MF_MAY_BE_UNDEFINED, .attrs = MF_ATTRS(ELEMENTS)},
    MAP("MapDataset", 1, "", SERIAL),
    MAP("ParallelMapDatasetV2", 2, " =i64", PARALLEL),
    ITERATOR("AnonymousIterator", 1, "", ELEMENTS),
    ITERATOR("AnonymousIteratorV2", 2, " deleter:=variant", ELEMENTS),
    ITERATOR("AnonymousIteratorV3", 1, "", ELEMENTS),
    ITERATOR("IteratorV2", 1, "", ELEMENTS, NAMED),
    {MF_TF_OP("MakeIterator", 2, 0, "=variant =resource > ", NULL, compute_start),
     .traits = STATEFUL},
    NEXT("IteratorGetNext"),
    NEXT("IteratorGetNextSync"),
    {MF_TF_OP("DeleteIterator", 2, 0, "=resource =variant > ", NULL, compute_delete),
     .traits = STATEFUL},
    {0},
};
