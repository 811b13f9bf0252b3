#include "compute/product.h"

#include <ctype.h>

/* `rank` is negative for the result, whose ellipsis covers what the operands' do. */
static bool read_labels(mf_span text, int rank, int *hidden, mf_dims *labels) {
    int dots = -1;
    for (size_t i = 0; i < text.length; i++) {
        if (dots < 0 && i + 3 <= text.length && memcmp(text.start + i, "...", 3) == 0) {
            dots = labels->count;
            i += 2;
        } else if (isalpha((unsigned char)text.start[i]) && labels->count < MF_MAX_RANK) {
            mf_dims_push(labels, text.start[i]);
        } else if (text.start[i] != ' ') {
            return false;
        }
    }
    int covered = dots < 0   ? 0
                  : rank < 0 ? *hidden
                             : rank - labels->count,
        total = labels->count + covered;
    for (int d = 1; d <= covered; d++)
        *labels = mf_dims_splice(*labels, dots, 0, MF_DIMS(-d));
    *hidden = MF_MAX(*hidden, covered);
    return covered >= 0 && (rank < 0 ? total <= MF_MAX_RANK : total == rank);
}

/* Under an ellipsis a size of 1 stretches. Gives -1 if no operand has the label, or two disagree.
 */
static int64_t size_of_label(const mf_equation *equation, const mf_dims *shapes, int64_t label) {
    int64_t size = -1;
    for (int i = 0; i < 2; i++) {
        MF_EACH (d, equation->labels[i]) {
            int64_t here = shapes[i].at[d];
            if (equation->labels[i].at[d] != label || (label < 0 && here == 1 && size != -1))
                continue;
            if (size == -1 || size == MF_DYNAMIC || (label < 0 && size == 1))
                size = here;
            else if (here != size && here != MF_DYNAMIC)
                return -1;
        }
    }
    return size;
}

bool mf_read_equation(mf_span text, const mf_dims shapes[2], mf_equation *equation) {
    mf_span inputs = mf_split(&text, '-');
    int hidden = 0;
    *equation = (mf_equation){0};
    bool fits = text.length && text.start[0] == '>';
    for (int i = 0; fits && i < 2; i++)
        fits = read_labels(mf_split(&inputs, ','), shapes[i].count, &hidden, &equation->labels[i]);
    fits =
        fits && !inputs.length &&
        read_labels((mf_span){text.start + 1, text.length - 1}, -1, &hidden, &equation->labels[2]);
    for (int i = 0; fits && i < 3; i++) {
        MF_EACH (d, equation->labels[i])
            mf_dims_push(&equation->sizes[i],
                         size_of_label(equation, shapes, equation->labels[i].at[d]));
        fits = mf_dims_find(equation->sizes[i], -1) < 0;
    }
    return fits;
}

/* The labels of an einsum fall into four sets, as the loops of a contraction do. */
enum { LEFT, RIGHT, BATCH, SUMMED, SETS };

typedef struct {
    mf_dims labels[SETS], sizes[SETS];
    mf_dims strides[2][SETS]; /* in each operand; 0 for a label that it lacks */
} einsum_plan;

static int set_of(const mf_dims labels[3], int64_t label) {
    bool left = mf_dims_find(labels[0], label) >= 0, right = mf_dims_find(labels[1], label) >= 0;
    return mf_dims_find(labels[2], label) < 0 ? SUMMED : !right ? LEFT : !left ? RIGHT : BATCH;
}

/* A label that an operand repeats walks its diagonal, so the strides add up. */
static bool plan_operand(einsum_plan *plan, const mf_equation *equation, int side, mf_dims shape) {
    mf_dims strides = mf_strides(shape);
    MF_EACH (d, shape) {
        int64_t label = equation->labels[side].at[d];
        int set = set_of(equation->labels, label), at = mf_dims_find(plan->labels[set], label);
        if (at < 0) {
            at = plan->labels[set].count;
            if (at == MF_MAX_RANK || (label < 0 && set == SUMMED))
                return false;
            mf_dims_push(&plan->labels[set], label);
            mf_dims_push(&plan->sizes[set], equation->sizes[side].at[d]);
            mf_dims_push(&plan->strides[0][set], 0);
            mf_dims_push(&plan->strides[1][set], 0);
        }
        int64_t *stride = &plan->strides[side][set].at[at];
        *stride = mf_size_add(*stride, shape.at[d] == 1 ? 0 : strides.at[d]);
    }
    return true;
}

static mf_dims in_contraction_order(const mf_dims sets[SETS]) {
    return mf_dims_join(sets[BATCH], mf_dims_join(sets[LEFT], sets[RIGHT]));
}

mf_status mf_einsum(mf_step *s, const mf_equation *equation, mf_term left, mf_term right,
                    mf_term *sums) {
    einsum_plan plan = {0};
    bool planned = plan_operand(&plan, equation, LEFT, left->shape) &&
                   plan_operand(&plan, equation, RIGHT, right->shape);
    mf_dims made = in_contraction_order(plan.labels), order = {0}, shape = equation->sizes[2];
    MF_EACH (d, shape)
        mf_dims_push(&order, mf_dims_find(made, equation->labels[2].at[d]));
    *sums = planned && mf_are_axes(order, made.count) ? zeros(s, left->element, shape) : NULL;
    if (!*sums || !(*sums)->count)
        return MF_OK;
    mf_strided_loops loops = {
        plan.sizes[BATCH], {plan.sizes[LEFT], plan.sizes[RIGHT]}, plan.sizes[SUMMED]};
    int64_t depth = mf_dims_product(loops.depth);
    for (int side = 0; side < 2; side++) {
        loops.batch_strides[side] = plan.strides[side][BATCH];
        loops.line_strides[side] = plan.strides[side][side];
        loops.depth_strides[side] = plan.strides[side][SUMMED];
        MF_TRY(s->afford(s->frame, s->op, left->element,
                         MF_DIMS(mf_dims_product(loops.lines[side]), depth)));
    }
    MF_TRY(s->spend(s->frame, s->op, mf_size_multiply((*sums)->count, depth)));
    mf_term unordered = mf_keep(s, mf_contract_strided(s->numerics, &loops, left, right));
    *sums = transposed(s, reshaped(s, unordered, in_contraction_order(plan.sizes)), order);
    return MF_OK;
}
