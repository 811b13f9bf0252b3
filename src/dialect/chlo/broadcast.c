/* The elementwise ops that broadcast their operands first. */
#include "dialect/chlo/chlo.h"
#include "number/special.h"

enum { MOST_OPERANDS = 3 };

/* Where an operand's dimensions lie in the result: last, unless the op says otherwise. */
static mf_dims placement(const mf_op *op, int own_rank, int rank) {
    if (own_rank < rank && op->operands.count == 2 && mf_attr_of(op, "broadcast_dimensions"))
        return mf_dims_of(op, "broadcast_dimensions");
    return mf_dims_part(mf_dims_range(rank), rank - own_rank, rank);
}

/* Returns false if the operands do not fit together. */
static bool broadcast_shape(const mf_op *op, const mf_dims *operands, mf_dims *shape) {
    int rank = 0;
    MF_EACH (i, op->operands)
        rank = MF_MAX(rank, operands[i].count);
    *shape = mf_dims_filled(rank, 1);
    MF_EACH (i, op->operands) {
        mf_dims dimensions = placement(op, operands[i].count, rank);
        if (dimensions.count != operands[i].count || !mf_are_axes(dimensions, rank))
            return false;
        MF_EACH (d, dimensions) {
            int64_t size = operands[i].at[d], *joint = &shape->at[dimensions.at[d]];
            if (*joint == 1 || (*joint == MF_DYNAMIC && size != 1))
                *joint = size;
            else if (size != 1 && !mf_sizes_compatible(size, *joint))
                return false;
        }
    }
    return true;
}

/* Operands that do not fit together are valid, and fail only when they are run. */
static mf_status give_broadcast(mf_inference *in, const mf_type *like) {
    mf_dims operands[MOST_OPERANDS] = {0}, shape;
    int last = in->operands.count - 1;
    MF_TRY(mf_require_same_element(in, last - 1, last));
    MF_EACH (i, in->operands)
        operands[i] = mf_in_shape(in, i);
    if (broadcast_shape(in->op, operands, &shape))
        return mf_give_shaped(in, like, shape);
    MF_REQUIRE(in, in->op->results.count, "has operands that cannot be broadcast together");
    return mf_give_shaped(in, like, mf_shape_of(mf_declared(in, 0)));
}

static mf_status infer_same(mf_inference *in) {
    return give_broadcast(in, mf_in(in, 1));
}

static mf_status infer_compare(mf_inference *in) {
    return give_broadcast(in, mf_tensor_type(in->arena, MF_I1, MF_SCALAR_SHAPE));
}

static mf_status infer_complex(mf_inference *in) {
    mf_element part = mf_in(in, 0)->element;
    MF_REQUIRE(in, mf_same_element(part, MF_F32) || mf_same_element(part, MF_F64),
               "operands must hold f32 or f64");
    return give_broadcast(
        in, mf_tensor_type(in->arena, mf_as_kind(part, MF_KIND_COMPLEX), MF_SCALAR_SHAPE));
}

static mf_status compute_broadcast(mf_step *s) {
    const mf_op_def *def = s->op->def;
    if (def->kernel && !mf_kernel_takes(def->kernel, mf_arg(s, 0)->element))
        return mf_fail_at(s->frame->error, MF_UNSUPPORTED, s->op, "is unsupported on %s",
                          mf_value_type_text(mf_arg(s, 0)).text);
    mf_dims shapes[MOST_OPERANDS] = {0}, shape;
    mf_term x[MOST_OPERANDS] = {0};
    MF_EACH (i, s->op->operands)
        shapes[i] = mf_arg(s, i)->shape;
    if (!broadcast_shape(s->op, shapes, &shape))
        return mf_fail_at(s->frame->error, MF_INVALID, s->op,
                          "has operands that cannot be broadcast together");
    for (int i = 0; i < MF_MAX(def->operands, 2); i++)
        x[i] = mf_keep(
            s, mf_broadcast(mf_arg(s, i), placement(s->op, shapes[i].count, shape.count), shape));
    if (def->kernel)
        return mf_out(s, mf_applied(s, mf_hlo_kernel(def, x[0]->element), x[0], x[1]));
    if (def->infer == infer_compare)
        return mf_out_new(s, mf_compare(s->numerics, mf_hlo_predicate(s->op), x[0], x[1]));
    return mf_out_new(s, def->infer == infer_complex ? mf_join_parts(x[0], x[1])
                                                     : mf_select(s->numerics, x[0], x[1], x[2]));
}

/* The other operand keeps some trailing dimensions, of which some have size 1. */
static bool generate_broadcast(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *large = mf_gen_pick(gen, MF_INTS | MF_FLOATS, 1, MF_MAX_RANK);
    mf_dims whole = mf_shape_of(large->type), shape = {0};
    for (int d = mf_choose(gen->choices, whole.count + 1); d < whole.count; d++)
        mf_dims_push(&shape, MF_GEN_CHANCE(gen, "chlo.unit_size", 30) ? 1 : whole.at[d]);
    mf_value *small = mf_gen_typed(gen, mf_with_shape(gen->arena, large->type, shape));
    bool swapped = MF_GEN_CHANCE(gen, "chlo.swapped", 40);
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind, swapped ? small : large, swapped ? large : small));
}

#define DIMENSIONS                                                                                 \
    { "broadcast_dimensions", MF_AS_DIMS, MF_OPTIONAL }
#define PAIR                                                                                       \
    .operands = 2, .results = 1, .syntax = "% , % attrs :function", MF_COMPOSITE(compute_broadcast)
#define KERNEL(name, kernel_, classes, generate_)                                                  \
    {                                                                                              \
        "broadcast_" name, PAIR, .takes = (classes), .attrs = MF_ATTRS(DIMENSIONS),                \
                                 .infer = infer_same, .generate = (generate_), .weight = 1,        \
                                 .kernel = &mf_kernel_##kernel_                                    \
    }

/* They share one decomposition, so a few stand for all in generated programs. */
/* clang-format off */
const mf_op_def mf_chlo_broadcast_ops[] = {
    KERNEL("add",        add,        0,         generate_broadcast),
    KERNEL("and",        and,        MF_BITS,   NULL),
    KERNEL("atan2",      atan2,      0,         NULL),
    KERNEL("divide",     divide,     0,         NULL),
    KERNEL("maximum",    maximum,    0,         NULL),
    KERNEL("minimum",    minimum,    0,         NULL),
    KERNEL("multiply",   multiply,   0,         NULL),
    KERNEL("next_after", next_after, 0,         NULL),
    KERNEL("or",         or,         MF_BITS,   NULL),
    KERNEL("polygamma",  polygamma,  0,         NULL),
    KERNEL("power",      power,      0,         NULL),
    KERNEL("remainder",  remainder,  0,         NULL),
    KERNEL("subtract",   subtract,   0,         generate_broadcast),
    KERNEL("xor",        xor,        MF_BITS,   NULL),
    KERNEL("zeta",       zeta,       MF_FLOATS, NULL),
    KERNEL("shift_left",             shift_left,             0, NULL),
    KERNEL("shift_right_arithmetic", shift_right_arithmetic, 0, NULL),
    KERNEL("shift_right_logical",    shift_right_logical,    0, NULL),

    {"broadcast_complex", PAIR, .takes = MF_FLOATS, .attrs = MF_ATTRS(DIMENSIONS),
     .infer = infer_complex},
    {"broadcast_compare", PAIR,
     .attrs = MF_ATTRS(DIMENSIONS,
         {"comparison_direction", MF_AS_DEFINED, MF_REQUIRED, &mf_hlo_comparison_direction},
         {"compare_type", MF_AS_DEFINED, MF_OPTIONAL, &mf_hlo_comparison_type}),
     .infer = infer_compare},
    {"broadcast_select", .operands = 3, .results = 1, .takes = MF_BOOLS,
     .syntax = "% , % , % attrs :function", .infer = infer_same, MF_COMPOSITE(compute_broadcast)},
    {0},
};
/* clang-format on */
