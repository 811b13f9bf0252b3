/* Resource variables, and the optimisers that update them. */
#include "dialect/tf/array/indexing.h"
#include "dialect/tf/generate.h"
#include "dialect/tf/state/handle.h"

#include <inttypes.h>

static mf_status compute_handle(mf_step *s) {
    return mf_tf_give_resource(s, MF_TF_VARIABLE);
}

static mf_status read_variable(mf_step *s, int operand, mf_term *contents) {
    MF_TRY(mf_tf_require_handle(s, operand, MF_TF_VARIABLE));
    *contents = mf_tf_resource_state(s->frame, mf_arg(s, operand));
    MF_CHECK(s, *contents, "reads a variable that has no value");
    MF_TRY(mf_tf_require_held(s, mf_operand_type(s->op, operand), *contents));
    /* It must outlive a write to the variable. */
    mf_keep(s, mf_retain(*contents));
    return mf_spend(s->frame, s->op, s->frame->state->count);
}

static mf_status write_variable(mf_step *s, int operand, mf_term contents) {
    mf_tf_set_resource_state(s->frame, mf_arg(s, operand), contents);
    return mf_spend(s->frame, s->op, s->frame->state->count + (contents ? contents->count : 0));
}

static mf_status infer_read(mf_inference *in) {
    const mf_type *held = mf_tf_held_type(mf_in(in, 0));
    bool says_more = held && mf_is_static(held) && mf_types_compatible(held, mf_declared(in, 0));
    return says_more ? mf_give(in, held) : mf_infer_declared(in);
}

static mf_status compute_read(mf_step *s) {
    mf_term contents;
    MF_TRY(read_variable(s, 0, &contents));
    return mf_out(s, contents);
}

static mf_status require_like(mf_step *s, int operand, mf_term like, mf_dims shape) {
    mf_term x = mf_arg(s, operand);
    MF_CHECK(s,
             !mf_is_tuple(x) && mf_same_element(x->element, like->element) &&
                 mf_dims_equal(x->shape, shape),
             "has an operand %d that does not fit its variable", operand);
    return s->op->def->kernel && !(mf_class_of(x->element) & MF_NUMBERS)
               ? mf_unsupported(s, "what is no number")
               : MF_OK;
}

static mf_status compute_assign(mf_step *s) {
    mf_term value = mf_arg(s, 1), old;
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_VARIABLE));
    if (!s->op->def->kernel) {
        MF_TRY(mf_tf_require_held(s, mf_operand_type(s->op, 0), value));
        old = mf_tf_resource_state(s->frame, mf_arg(s, 0));
        if (old && !mf_is_tuple(old))
            MF_TRY(require_like(s, 1, old,
                                mf_tf_int(s->op, "validate_shape") ? old->shape : value->shape));
        return write_variable(s, 0, value);
    }
    MF_TRY(read_variable(s, 0, &old));
    MF_TRY(require_like(s, 1, old, old->shape));
    return write_variable(s, 0, mf_applied(s, s->op->def->kernel, old, value));
}

static mf_status compute_initialised(mf_step *s) {
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_VARIABLE));
    mf_scalar has = {.u = mf_tf_resource_state(s->frame, mf_arg(s, 0)) != NULL};
    return mf_out_new(s, mf_tensor_filled(MF_I1, MF_SCALAR_SHAPE, has));
}

static mf_status compute_shape(mf_step *s) {
    mf_term contents;
    mf_element element = mf_result_type(s->op, 0)->element;
    MF_TRY(read_variable(s, 0, &contents));
    MF_CHECK(s, mf_is_integer(element) && !mf_is_tuple(contents), "must give integers");
    return mf_out_new(s, mf_tensor_of_dims(element, contents->shape));
}

static mf_status compute_destroy(mf_step *s) {
    MF_CHECK(s, mf_arg(s, 0)->count == 2, "needs a resource");
    return write_variable(s, 0, NULL);
}

static mf_status locate_rows(mf_step *s, mf_term *contents, mf_tensor **places) {
    int64_t batches = mf_tf_int(s->op, "batch_dims");
    MF_TRY(read_variable(s, 0, contents));
    if (mf_is_tuple(*contents) || batches < 0)
        return mf_unsupported(s, "these operands");
    MF_TRY(mf_tf_axis_places(s, (*contents)->shape, 1, batches, batches, places));
    return mf_afford(s->frame, s->op, (*contents)->element, (*places)->shape);
}

static mf_status compute_gather(mf_step *s) {
    mf_term contents;
    mf_tensor *places;
    MF_TRY(locate_rows(s, &contents, &places));
    return mf_out(s, mf_taken(s, contents, places));
}

static mf_status compute_scatter(mf_step *s) {
    mf_term contents, updates = mf_arg(s, 2);
    mf_tensor *places;
    MF_TRY(locate_rows(s, &contents, &places));
    MF_TRY(require_like(s, 2, contents, updates->shape.count ? places->shape : updates->shape));
    return write_variable(s, 0,
                          mf_tf_update(s, contents, places, mf_spread(s, updates, places->shape)));
}

/* An optimiser's row has as its variant the number of its variables, and the operand that is its
 * gradient. The others are scalars. */
#define OPTIMISES(variables, gradient) ((variables) | (gradient) << 2)

static mf_status read_slots(mf_step *s, mf_term *slots) {
    int variables = s->op->def->variant & 3, gradient = s->op->def->variant >> 2;
    mf_term like = mf_arg(s, gradient);
    for (int i = 0; i < variables; i++) {
        MF_TRY(read_variable(s, i, &slots[i]));
        MF_TRY(require_like(s, gradient, slots[i], slots[i]->shape));
        for (int k = 0; k < i; k++)
            MF_CHECK(s, mf_tf_resource_key(mf_arg(s, i)) != mf_tf_resource_key(mf_arg(s, k)),
                     "is given one variable twice");
    }
    for (int i = variables; i < s->op->operands.count; i++)
        MF_TRY(require_like(s, i, like, i == gradient ? like->shape : MF_SCALAR_SHAPE));
    return MF_OK;
}

static mf_status compute_descent(mf_step *s) {
    mf_term variable;
    MF_TRY(read_slots(s, &variable));
    return write_variable(s, 0, minus(s, variable, times(s, mf_arg(s, 1), mf_arg(s, 2))));
}

static mf_status compute_momentum(mf_step *s) {
    mf_term slots[2];
    MF_TRY(read_slots(s, slots));
    mf_term step = times(s, mf_arg(s, 3), mf_arg(s, 2)), momentum = mf_arg(s, 4);
    mf_term speed = minus(s, times(s, slots[1], momentum), step);
    MF_TRY(write_variable(s, 1, speed));
    if (mf_int_of(s->op, "use_nesterov"))
        speed = minus(s, times(s, speed, momentum), step);
    return write_variable(s, 0, plus(s, slots[0], speed));
}

/* Kernels write this as old + (new - old) * (1 - decay), which may round more. */
static mf_term decayed(mf_step *s, mf_term old, mf_term new, mf_term decay) {
    return plus(s, old, times(s, minus(s, new, old), minus(s, number(s, decay, 1), decay)));
}

static mf_status compute_adam(mf_step *s) {
    enum { BETA1_POWER = 3, BETA2_POWER, RATE, BETA1, BETA2, EPSILON, GRADIENT };
    mf_term slots[3];
    MF_TRY(read_slots(s, slots));
    mf_term gradient = mf_arg(s, GRADIENT), one = number(s, gradient, 1);
    mf_term correction = apply(s, &mf_kernel_sqrt, minus(s, one, mf_arg(s, BETA2_POWER)));
    mf_term rate =
        over(s, times(s, mf_arg(s, RATE), correction), minus(s, one, mf_arg(s, BETA1_POWER)));
    mf_term mean = decayed(s, slots[1], gradient, mf_arg(s, BETA1));
    mf_term square = decayed(s, slots[2], times(s, gradient, gradient), mf_arg(s, BETA2));
    MF_TRY(write_variable(s, 1, mean));
    MF_TRY(write_variable(s, 2, square));
    if (mf_int_of(s->op, "use_nesterov"))
        mean = decayed(s, mean, gradient, mf_arg(s, BETA1));
    mf_term scale = plus(s, apply(s, &mf_kernel_sqrt, square), mf_arg(s, EPSILON));
    return write_variable(s, 0, minus(s, slots[0], over(s, times(s, mean, rate), scale)));
}

static const mf_type *held_by(mf_gen *gen, const mf_value *handle) {
    return mf_tf_held_type(handle->type);
}

bool mf_tf_is_variable(mf_gen *gen, const mf_value *value) {
    const mf_type *held = mf_tf_is_resource(value->type) ? held_by(gen, value) : NULL;
    return held && mf_is_plain(held) && mf_gen_contents(gen, value);
}

void mf_tf_name_resource(mf_gen *gen, mf_op *op) {
    char *name = mf_format("v%06" PRIx64, mf_choose_bits(gen->choices) >> 40);
    mf_set_text(op, "container", "");
    mf_set_text(op, "shared_name", name);
    free(name);
}

static mf_value *new_variable(mf_gen *gen, mf_value *first) {
    mf_op *op = mf_gen_op_of(gen, mf_gen_kind(gen, "VarHandleOp"), NULL, 0);
    mf_tf_name_resource(gen, op);
    mf_value *handle =
        mf_gen_emit_as(gen, op, mf_tf_handle_type(gen->arena, &mf_tf_resource, first->type));
    return mf_gen_emit_first(gen, MF_TF_BEGIN(gen, "AssignVariableOp", handle, first), 0) ? handle
                                                                                          : NULL;
}

/* One that there is, now and then by another handle; or a new one. */
static mf_value *choose_variable(mf_gen *gen, mf_classes classes, int least_rank) {
    mf_value *handle =
        MF_GEN_CHANCE(gen, "tf.variable.reused", 85) ? mf_gen_find(gen, mf_tf_is_variable) : NULL;
    const mf_type *held = handle ? held_by(gen, handle) : NULL;
    if (!held || !(mf_type_class(held) & classes) || held->rank < least_rank)
        return gen->scope.depth ? NULL
                                : new_variable(gen, mf_gen_pick(gen, classes, least_rank, 4));
    if (MF_GEN_CHANCE(gen, "tf.variable.direct", 85))
        return handle;
    bool named = handle->op && mf_attr_of(handle->op, "shared_name") &&
                 MF_GEN_CHANCE(gen, "tf.variable.named_alias", 50);
    mf_op *alias =
        named ? mf_gen_op_of(gen, handle->op->kind, NULL, 0) : MF_TF_BEGIN(gen, "Identity", handle);
    alias->attrs = named ? mf_copy_fields(gen->arena, handle->op->attrs) : alias->attrs;
    return mf_gen_emit_as(gen, alias, handle->type);
}

static mf_value *emit_read(mf_gen *gen, mf_value *handle) {
    return handle ? mf_gen_emit_as(gen, MF_TF_BEGIN(gen, "ReadVariableOp", handle),
                                   held_by(gen, handle))
                  : NULL;
}

static bool generate_read(mf_gen *gen, const mf_op_kind *kind) {
    return emit_read(gen, choose_variable(gen, MF_ANY_ELEMENT, 0));
}

/* A write is mostly read back, or else it would go unseen. */
static bool finish_write(mf_gen *gen, mf_op *op, mf_value *handle) {
    return mf_gen_emit_first(gen, op, 0) &&
           (MF_GEN_CHANCE(gen, "tf.variable.unread", 35) || emit_read(gen, handle));
}

static mf_classes classes_of(const mf_op_kind *kind) {
    return kind->def->kernel ? MF_REALS : MF_ANY_ELEMENT;
}

static bool generate_assign(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *handle = choose_variable(gen, classes_of(kind), 0);
    return handle &&
           finish_write(gen,
                        MF_GEN_OP(gen, kind, handle, mf_gen_outcome(gen, held_by(gen, handle))),
                        handle);
}

static bool generate_query(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *handle = choose_variable(gen, MF_ANY_ELEMENT, 1);
    if (!handle)
        return false;
    const mf_type *type = kind->def->compute == compute_shape
                              ? mf_tensor_type(gen->arena, mf_tf_index_element(gen),
                                               MF_DIMS(held_by(gen, handle)->rank))
                              : mf_tensor_type(gen->arena, MF_I1, MF_SCALAR_SHAPE);
    return mf_gen_emit_as(gen, MF_GEN_OP(gen, kind, handle), type);
}

/* The variable is a new one, which nothing else may use afterwards. */
static bool generate_destroy(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *handle =
        gen->scope.depth ? NULL : new_variable(gen, mf_gen_pick(gen, MF_REALS, 0, 4));
    return emit_read(gen, handle) && mf_gen_emit_first(gen, MF_GEN_OP(gen, kind, handle), 0);
}

static bool generate_rows(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *handle = choose_variable(gen, classes_of(kind), 1);
    if (!handle)
        return false;
    const mf_type *held = held_by(gen, handle);
    mf_dims picks = MF_DIMS(mf_gen_between(gen, 1, 3));
    const mf_type *rows =
        mf_with_shape(gen->arena, held, mf_dims_splice(mf_shape_of(held), 0, 1, picks));
    mf_value *indices = mf_tf_indices(gen, picks, held->sizes[0] - 1);
    if (kind->def->results)
        return mf_gen_emit_as(gen, MF_GEN_OP(gen, kind, handle, indices), rows);
    return finish_write(gen, MF_GEN_OP(gen, kind, handle, indices, mf_gen_typed(gen, rows)),
                        handle);
}

static bool generate_optimiser(mf_gen *gen, const mf_op_kind *kind) {
    int variables = kind->def->variant & 3, gradient = kind->def->variant >> 2;
    mf_value *operands[10] = {
        variables == 1 || !gen->scope.depth ? choose_variable(gen, MF_FLOATS, 0) : NULL};
    if (!operands[0])
        return false;
    const mf_type *held = held_by(gen, operands[0]),
                  *scalar = mf_with_shape(gen->arena, held, MF_SCALAR_SHAPE);
    for (int i = 1; i < kind->def->operands; i++)
        operands[i] = i < variables ? new_variable(gen, mf_gen_fresh(gen, held, MF_BETWEEN(0.5, 2)))
                      : i == gradient ? mf_gen_typed(gen, held)
                                      : mf_gen_fresh(gen, scalar, MF_BETWEEN(0.1, 0.9));
    mf_op *op = mf_gen_op_of(gen, kind, operands, kind->def->operands);
    if (variables > 1)
        mf_tf_maybe(gen, op, "use_nesterov", MF_WEIGHT(gen->choices, "tf.use_nesterov", 30));
    return mf_gen_emit_first(gen, op, 0) && emit_read(gen, operands[0]);
}

#define STATEFUL .traits = (MF_EFFECTS | MF_OWN_SHAPES | MF_ON_STRINGS)
#define ASSIGN(name, kernel, weight)                                                               \
    MF_TF_OP(name, 2, 0, "=resource dtype > ", NULL, compute_assign, 0, kernel), STATEFUL,         \
        MF_TF_MADE_BY(generate_assign, weight)
#define SCATTER(name, kernel)                                                                      \
    {                                                                                              \
        MF_TF_OP(name, 3, 0, "=resource Tindices dtype > ", NULL, compute_scatter, 0, kernel),     \
            STATEFUL, MF_TF_MADE_BY(generate_rows, 1)                                              \
    }
#define OPTIMISER(name, operands, signature, compute, variant_)                                    \
    {                                                                                              \
        MF_TF_OP(name, operands, 0, signature " > ", NULL, compute, MF_FLOATS,                     \
                 .variant = (variant_)),                                                           \
            STATEFUL, .attrs = MF_ATTRS(MF_TF_FLAG("use_nesterov", false)),                        \
                      MF_TF_MADE_BY(generate_optimiser, 1)                                         \
    }

const mf_op_def mf_tf_variable_ops[] = {
    {MF_TF_OP("VarHandleOp", 0, 1, " > resource:=resource", NULL, compute_handle,
              .access = MF_ACCESS_NAMES),
     STATEFUL,
     .attrs = MF_ATTRS({"container", MF_AS_STRING, MF_OPTIONAL},
                       {"shared_name", MF_AS_NAME, MF_OPTIONAL})},
    {MF_TF_OP("ReadVariableOp", 1, 1, "=resource > value:dtype", infer_read, compute_read,
              .access = MF_ACCESS_READS),
     STATEFUL, MF_TF_MADE_BY(generate_read, 5)},
    {ASSIGN("AssignVariableOp", NULL, 4), .attrs = MF_ATTRS(MF_TF_FLAG("validate_shape", false))},
    {ASSIGN("AssignAddVariableOp", &mf_kernel_add, 3)},
    {ASSIGN("AssignSubVariableOp", &mf_kernel_subtract, 2)},
    {MF_TF_OP("VarIsInitializedOp", 1, 1, "=resource > is_initialized:=i1", NULL,
              compute_initialised, .access = MF_ACCESS_READS),
     STATEFUL, MF_TF_MADE_BY(generate_query, 1)},
    {MF_TF_OP("VariableShape", 1, 1, "=resource > output:out_type", NULL, compute_shape,
              .access = MF_ACCESS_READS),
     STATEFUL, MF_TF_MADE_BY(generate_query, 1)},
    {MF_TF_OP("DestroyResourceOp", 1, 0, "=resource > ", NULL, compute_destroy), STATEFUL,
     MF_TF_MADE_BY(generate_destroy, 1)},
    {MF_TF_OP("ResourceGather", 2, 1, "=resource Tindices > output:dtype", NULL, compute_gather,
              .access = MF_ACCESS_READS),
     STATEFUL, .attrs = MF_ATTRS(MF_TF_NUMBER("batch_dims", 0)), MF_TF_MADE_BY(generate_rows, 1)},
    SCATTER("ResourceScatterUpdate", NULL),
    SCATTER("ResourceScatterAdd", &mf_kernel_add),
    SCATTER("ResourceScatterSub", &mf_kernel_subtract),
    OPTIMISER("ResourceApplyGradientDescent", 3, "=resource T T", compute_descent, OPTIMISES(1, 2)),
    OPTIMISER("ResourceApplyKerasMomentum", 5, "=resource =resource T T T", compute_momentum,
              OPTIMISES(2, 3)),
    OPTIMISER("ResourceApplyAdam", 10, "=resource =resource =resource T T T T T T T", compute_adam,
              OPTIMISES(3, 9)),
    {0},
};
