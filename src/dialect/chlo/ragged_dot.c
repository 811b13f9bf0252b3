/* ragged_dot: a dot in which one dimension of the left operand is cut into groups. Cut along a free
 * dimension, each group meets its own slice of the right operand. Cut along a contracting one, each
 * gives its own result. Cut along a batch dimension, it is a plain dot. */
#include "dialect/chlo/chlo.h"
#include "dialect/stablehlo/linear/dot.h"

#define NUMBERS "ragged_dot_dimension_numbers"

const mf_attr_def mf_chlo_ragged_dims = {
    "ragged_dot", MF_SPELL_RECORD,
    MF_WORDS("lhs_batching_dimensions", "rhs_batching_dimensions", "lhs_contracting_dimensions",
             "rhs_contracting_dimensions", "lhs_ragged_dimensions", "rhs_group_dimensions")};

typedef struct {
    mf_dot_dims dot;
    mf_dims ragged, group;
    enum { FREE, CONTRACTING, BATCH } mode;
    mf_dims prefix; /* the left operand's dimensions over which the groups' sizes may vary */
} ragged_plan;

static ragged_plan plan_of(const mf_op *op, int left_rank) {
    const mf_attr *record = mf_attr_of(op, NUMBERS);
    /* mhlo keeps the plain dot's dimensions in a record of their own. */
    const mf_attr *dot = mf_field(record, "dot_dimension_numbers");
    ragged_plan plan = {mf_hlo_read_dot_dims(dot && dot->kind == MF_ATTR_RECORD ? dot : record),
                        mf_attr_dims(mf_field(record, "lhs_ragged_dimensions")),
                        mf_attr_dims(mf_field(record, "rhs_group_dimensions"))};
    mf_dims batch = plan.dot.batching[0], contracting = plan.dot.contracting[0];
    int64_t ragged = plan.ragged.at[0];
    plan.mode = mf_dims_find(batch, ragged) >= 0         ? BATCH
                : mf_dims_find(contracting, ragged) >= 0 ? CONTRACTING
                                                         : FREE;
    mf_dims taken = mf_dims_join(batch, contracting);
    plan.prefix = plan.mode == FREE ? mf_dims_join(batch, mf_dims_others(left_rank, taken)) : taken;
    plan.prefix.count = MF_MAX(mf_dims_find(plan.prefix, ragged), 0);
    return plan;
}

static mf_status check_groups(mf_inference *in, const ragged_plan *plan, int64_t *groups) {
    mf_dims sizes = mf_in_shape(in, 2), right = mf_in_shape(in, 1);
    MF_REQUIRE(in, plan->ragged.count == 1 && mf_are_axes(plan->ragged, mf_in(in, 0)->rank),
               "must name exactly one ragged dimension of the lhs");
    MF_TRY(mf_require_class(in, mf_in(in, 2), MF_INTS, "group_sizes"));
    MF_REQUIRE(in, sizes.count > 0, "group_sizes must have a dimension for the groups");
    *groups = sizes.at[--sizes.count];
    mf_dims prefix = mf_dims_select(mf_in_shape(in, 0), plan->prefix);
    MF_REQUIRE(in, sizes.count == 0 || mf_shapes_compatible(sizes, prefix),
               "group_sizes must have rank 1, or begin with the sizes %s",
               mf_dims_text(prefix).text);
    MF_REQUIRE(in, plan->group.count == (plan->mode == FREE),
               "must name one rhs group dimension if the ragged one is free, and otherwise none");
    mf_dims taken = mf_dims_join(plan->dot.batching[1], plan->dot.contracting[1]);
    MF_TRY(
        mf_require_axes(in, "the rhs dimensions", mf_dims_join(plan->group, taken), right.count));
    MF_REQUIRE(in, plan->mode != FREE || mf_sizes_compatible(right.at[plan->group.at[0]], *groups),
               "the rhs group dimension must have one entry for each group");
    return MF_OK;
}

/* The place of the right operand's group dimension in the plain dot's result. */
static int group_place(const ragged_plan *plan, int left_rank, int right_rank) {
    mf_dims taken = mf_dims_join(plan->dot.batching[1], plan->dot.contracting[1]);
    return left_rank - plan->dot.contracting[0].count +
           mf_dims_find(mf_dims_others(right_rank, taken), plan->group.at[0]);
}

static mf_status infer_ragged_dot(mf_inference *in) {
    ragged_plan plan = plan_of(in->op, mf_in(in, 0)->rank);
    mf_dims shape;
    int64_t groups = 0;
    MF_TRY(mf_hlo_check_precision(in));
    MF_TRY(mf_hlo_dot_shape(in, &plan.dot, &shape));
    MF_TRY(check_groups(in, &plan, &groups));
    if (plan.mode == FREE) {
        int place = group_place(&plan, mf_in(in, 0)->rank, mf_in(in, 1)->rank);
        shape = mf_dims_splice(shape, place, 1, MF_SCALAR_SHAPE);
    } else if (plan.mode == CONTRACTING) {
        MF_REQUIRE(in, shape.count < MF_MAX_RANK, "would have too many dimensions");
        shape = mf_dims_join(MF_DIMS(groups), shape);
    }
    return mf_give_shaped(in, in->op->results.count ? mf_declared(in, 0) : mf_in(in, 0), shape);
}

/* For each place in the prefix and along the ragged dimension, its group; -1 past the last. */
static mf_status number_groups(mf_step *s, int64_t length, mf_tensor **numbers) {
    mf_term sizes = mf_arg(s, 2);
    mf_dims shape = sizes->shape;
    int64_t groups = shape.at[shape.count - 1];
    shape.at[shape.count - 1] = length;
    if (!mf_is_exact(sizes))
        return mf_fail_at(s->frame->error, MF_UNDECIDED, s->op,
                          "has group sizes that are not exact");
    MF_TRY(mf_afford(s->frame, s->op, MF_I64, shape));
    *numbers = mf_keep(s, mf_tensor_filled(MF_I64, shape, (mf_scalar){.i = -1}));
    for (int64_t i = 0, used = 0; i < sizes->count; i++) {
        int64_t size = mf_get_index(sizes, i);
        used = i % groups ? used : 0;
        MF_CHECK(s, size >= 0 && size <= length - used,
                 "has groups that do not fit the ragged dimension");
        for (; size > 0; size--)
            places_of(*numbers)[i / groups * length + used++] = i % groups;
    }
    return MF_OK;
}

/* The left operand once for each group, along a new last dimension, and zero outside that group. */
static mf_status separate_groups(mf_step *s, const ragged_plan *plan, mf_term *left) {
    mf_dims shape = (*left)->shape, sizes = mf_arg(s, 2)->shape;
    mf_tensor *numbers = NULL;
    if (shape.count == MF_MAX_RANK)
        return mf_unsupported(s, "this rank");
    mf_term column = reshaped(s, *left, mf_dims_join(shape, MF_DIMS(1)));
    mf_dims_push(&shape, sizes.at[sizes.count - 1]);
    MF_TRY(mf_afford(s->frame, s->op, column->element, shape));
    MF_TRY(number_groups(s, shape.at[plan->ragged.at[0]], &numbers));
    mf_dims places = sizes.count > 1 ? mf_dims_join(plan->prefix, plan->ragged) : plan->ragged;
    mf_term inside = mf_compared(s, MF_EQUAL, mf_keep(s, mf_broadcast(numbers, places, shape)),
                                 mf_keep(s, mf_iota(s->numerics, MF_I64, shape, shape.count - 1)));
    *left = mf_selected(s, inside, column, zeros(s, column->element, MF_SCALAR_SHAPE));
    return MF_OK;
}

/* The groups' dimension is contracted with the right operand's, or else moved to the front. */
static mf_status compute_ragged_dot(mf_step *s) {
    mf_term left = mf_arg(s, 0), sums;
    int rank = left->shape.count;
    ragged_plan plan = plan_of(s->op, rank);
    if (plan.mode != BATCH)
        MF_TRY(separate_groups(s, &plan, &left));
    if (plan.mode == FREE) {
        mf_dims_push(&plan.dot.contracting[0], rank);
        mf_dims_push(&plan.dot.contracting[1], plan.group.at[0]);
    }
    MF_TRY(mf_hlo_dot(s, &plan.dot, left, &sums));
    mf_dims front = MF_DIMS(rank - plan.dot.contracting[0].count);
    if (plan.mode == CONTRACTING)
        sums = transposed(s, sums, mf_dims_join(front, mf_dims_others(sums->shape.count, front)));
    return mf_hlo_give_sums(s, sums);
}

/* It is not generated, because XLA:CPU does not compile it. */
const mf_op_def mf_chlo_ragged_dot_ops[] = {
    {"ragged_dot", .operands = 3, .results = 1, .traits = MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS({NUMBERS, MF_AS_DEFINED, MF_REQUIRED, &mf_chlo_ragged_dims},
                       MF_HLO_PRECISION_CONFIG),
     .infer = infer_ragged_dot, MF_COMPOSITE(compute_ragged_dot)},
    {0},
};
