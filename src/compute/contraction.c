#include "compute/contraction.h"

#include "number/interval.h"

/* The right operand is unpacked this many elements at a time, so weights are never held twice. */
enum { TILE_ELEMENTS = 1 << 15 };

/* One line of an operand, unpacked for the inner loops. */
typedef struct {
    int64_t *offsets;
    mf_scalar *values;
    double *centres, *radii, *magnitudes; /* only for a float envelope */
    bool regular;                         /* no lane needs the general rules */
    bool exact;
    int quantum;
    int64_t nonzero;
    float steps, up, down;
} line;

typedef struct {
    const mf_contraction *contraction;
    mf_site multiply, add;
    bool with_intervals;
    const mf_tensor *operands[2];
    mf_tensor *result;
} job;

static void describe_lane(const job *work, line *out, int64_t k, const mf_bound *lane) {
    if (mf_is_open(lane) || !mf_is_finite(lane)) {
        out->regular = false;
        return;
    }
    mf_bound bound = mf_as_operand(&work->add, lane);
    out->radii[k] = bound.high.f / 2 - bound.low.f / 2;
    out->centres[k] = bound.low.f + out->radii[k];
    out->magnitudes[k] = mf_magnitude(&bound);
    out->exact &= mf_is_point(&bound);
    out->quantum = MF_MIN(out->quantum, bound.quantum);
    out->nonzero += out->magnitudes[k] != 0;
    out->steps = MF_MAX(out->steps, bound.steps);
    out->up = MF_MAX(out->up, bound.up);
    out->down = MF_MIN(out->down, bound.down);
}

static void unpack(const job *work, int side, int64_t batch, int64_t index, line *out) {
    const mf_contraction *contraction = work->contraction;
    const mf_tensor *operand = work->operands[side];
    contraction->locate(contraction->plan, side, batch, index, out->offsets);
    out->regular = !mf_is_complex(operand->element);
    out->exact = true;
    out->quantum = INT16_MAX;
    out->nonzero = 0;
    out->steps = out->up = out->down = 0;
    for (int64_t k = 0; k < contraction->depth && out->regular; k++) {
        int64_t offset = out->offsets[k];
        bool stored = offset != MF_PADDING && mf_has_bounds(operand);
        out->values[k] = offset == MF_PADDING ? (mf_scalar){0} : mf_get(operand, offset);
        if (work->with_intervals) {
            mf_bound bound =
                stored ? mf_bound_at(operand, offset) : mf_given(operand->element, out->values[k]);
            describe_lane(work, out, k, &bound);
        } else if (stored && mf_state_at(operand, offset) != MF_EXACT) {
            out->regular = false;
        }
    }
}

static mf_scalar nominal_sum(const job *work, const line *a, const line *b, mf_scalar sum) {
    mf_element element = work->result->element;
    /* An f32 sum rounds each step, as the spec's own does. Narrower ones are kept wide, as by
     * every real engine. */
    if (mf_same_element(element, MF_F32)) {
        float single = (float)sum.f;
        for (int64_t k = 0; k < work->contraction->depth; k++)
            single += (float)(a->values[k].f * b->values[k].f);
        return (mf_scalar){.f = single};
    }
    if (mf_is_inexact(element)) {
        for (int64_t k = 0; k < work->contraction->depth; k++)
            sum.f += a->values[k].f * b->values[k].f;
        return sum;
    }
    for (int64_t k = 0; k < work->contraction->depth; k++)
        sum.u += a->values[k].u * b->values[k].u;
    return mf_is_bool(element) ? (mf_scalar){.u = sum.u != 0} : mf_wrap(element, sum.u);
}

/* The sum and product rules, applied to a whole line at once. */
static mf_bound interval_sum(const job *work, const line *a, const line *b) {
    const mf_site *site = &work->add;
    double centre = 0, radius = 0, magnitude = 0;
    for (int64_t k = 0; k < work->contraction->depth; k++) {
        centre += a->centres[k] * b->centres[k];
        radius +=
            fabs(a->centres[k]) * b->radii[k] + a->radii[k] * (fabs(b->centres[k]) + b->radii[k]);
        magnitude += a->magnitudes[k] * b->magnitudes[k];
    }
    float terms = (float)MF_MIN(a->nonzero, b->nonzero), steps = terms + a->steps + b->steps;
    int quantum = a->quantum + b->quantum;
    bool exact = terms == 0 ||
                 (a->exact && b->exact && mf_in_exact_regime(site->format, quantum, magnitude));
    /* The sums above round too, which tells when the format is double itself, or near zero. */
    radius += exact ? 0 : (terms + 4) * 0x1p-53 * magnitude;
    mf_bound sum = mf_real_interval(centre - radius, centre + radius);
    if (exact)
        sum = mf_between(&site->numerics, site->element, sum.low, sum.high);
    sum.excess = fmax(0, magnitude - mf_reach(&sum));
    sum.terms = MF_MAX(terms, 1);
    sum.given = false;
    if (exact) {
        sum.steps = magnitude > 0 ? steps : 0;
        sum.quantum = (int16_t)(magnitude > 0 ? quantum : sum.quantum);
        return sum;
    }
    double error = steps * site->format->unit * magnitude;
    if (a->down + b->down < (float)site->format->min_exponent || site->format->tiny < 1e-30)
        error += terms * (site->relaxed ? site->format->tiny : mf_ulp(site->format, 0));
    return mf_charge(site, sum, error);
}

static bool may_be_special(mf_element element, const mf_cell *cell) {
    for (int part = 0; part < mf_parts(element) && mf_is_inexact(element); part++)
        if (!mf_is_open(&cell->bound[part]) && !mf_is_finite(&cell->bound[part]))
            return true;
    return false;
}

static mf_cell general_sum(const job *work, const line *a, const line *b, mf_cell total) {
    mf_element element = work->result->element;
    const mf_cell zero = mf_given_cell(element, (mf_scalar){0});
    for (int64_t k = 0; k < work->contraction->depth; k++) {
        mf_cell x = zero, y = zero;
        if (a->offsets[k] != MF_PADDING)
            mf_read_cell(work->operands[0], a->offsets[k], &x);
        if (b->offsets[k] != MF_PADDING)
            mf_read_cell(work->operands[1], b->offsets[k], &y);
        bool padded = a->offsets[k] == MF_PADDING || b->offsets[k] == MF_PADDING;
        bool doubtful = padded && (may_be_special(element, &x) || may_be_special(element, &y));
        mf_apply(&work->multiply, &x, &y, &x);
        if (doubtful) {
            mf_bound open = mf_open(&work->add.numerics,
                                    "padding meets a value that is not finite, and may be skipped");
            mf_open_cell(&work->add.numerics, &x, &open);
        }
        mf_apply(&work->add, &total, &x, &total);
    }
    return total;
}

/* Overflow is the implementation's to define. */
static bool overflows(const job *work, const line *a, const line *b) {
    mf_element element = work->result->element;
    if (!mf_is_integer(element) || mf_is_bool(element) ||
        !mf_may(work->add.numerics.latitude, MF_SATURATES_DOTS))
        return false;
    bool is_unsigned = mf_is_unsigned(element);
    long double sum = 0;
    for (int64_t k = 0; k < work->contraction->depth; k++)
        sum += is_unsigned ? (long double)a->values[k].u * b->values[k].u
                           : (long double)a->values[k].i * b->values[k].i;
    return sum > mf_highest(element).u || sum < mf_lowest(element).i;
}

static void contract_lines(const job *work, const line *a, const line *b, int64_t index) {
    mf_tensor *result = work->result;
    /* The factors behind both sides may be regrouped, and only the general rules follow that. */
    bool may_overflow = work->with_intervals && work->add.relaxed &&
                        mf_may_overflow_regrouped(&work->add, a->up + b->up);
    const mf_tensor *start = work->contraction->start;
    if (!a->regular || !b->regular || may_overflow ||
        (start && mf_state_at(start, index) > (work->with_intervals ? MF_BOUNDED : MF_EXACT))) {
        mf_cell cell = mf_given_cell(result->element, (mf_scalar){0});
        if (start)
            mf_read_cell(start, index, &cell);
        cell = general_sum(work, a, b, cell);
        mf_write_cell(result, index, &cell);
        return;
    }
    mf_set(result, index, nominal_sum(work, a, b, start ? mf_get(start, index) : (mf_scalar){0}));
    if (overflows(work, a, b)) {
        mf_bound open = mf_open(&work->add.numerics, "the sum of products does not fit its type");
        mf_set_bound(result, index, &open);
    } else if (work->with_intervals) {
        mf_bound bound = interval_sum(work, a, b);
        if (start) {
            mf_bound first = mf_bound_at(start, index);
            bound = mf_lane_bound(&work->add, &first, &bound, mf_get(result, index));
        }
        mf_set_bound(result, index, &bound);
    }
}

mf_tensor *mf_contract(const mf_numerics *numerics, const mf_contraction *contraction,
                       const mf_tensor *left, const mf_tensor *right) {
    mf_element element = left->element;
    assert(mf_same_element(element, right->element));
    int64_t rows = contraction->lines[0], columns = contraction->lines[1],
            depth = contraction->depth;
    job work = {
        contraction,
        mf_any_order_site(numerics, &mf_kernel_multiply, element),
        mf_any_order_site(numerics, mf_is_bool(element) ? &mf_kernel_or : &mf_kernel_add, element),
        mf_is_inexact(element) && numerics->latitude != MF_NOMINAL,
        {left, right},
        mf_tensor_new(element, MF_DIMS(contraction->batches, rows, columns))};
    if (work.result->count == 0)
        return work.result;

    int64_t tile = MF_CLAMP(TILE_ELEMENTS / (depth + 1), 1, columns);
    size_t room = (size_t)((tile + 1) * depth);
    int64_t *offsets = mf_alloc(room, sizeof *offsets);
    mf_scalar *values = mf_alloc(room, sizeof *values);
    double *numbers = mf_alloc(3 * room, sizeof *numbers);
    line *lines = mf_alloc((size_t)tile + 1, sizeof *lines), *row = &lines[tile];
    /* A tile's centres are one row-major matrix, and so are its radii and its magnitudes. */
    for (int64_t i = 0; i <= tile; i++)
        lines[i] = (line){.offsets = offsets + i * depth,
                          .values = values + i * depth,
                          .centres = numbers + i * depth,
                          .radii = numbers + room + i * depth,
                          .magnitudes = numbers + 2 * room + i * depth};

    for (int64_t batch = 0; batch < contraction->batches; batch++) {
        for (int64_t first = 0; first < columns; first += tile) {
            int64_t count = MF_MIN(tile, columns - first);
            for (int64_t j = 0; j < count; j++)
                unpack(&work, 1, batch, first + j, &lines[j]);
            for (int64_t i = 0; i < rows; i++) {
                unpack(&work, 0, batch, i, row);
                for (int64_t j = 0; j < count; j++)
                    contract_lines(&work, row, &lines[j], (batch * rows + i) * columns + first + j);
            }
        }
    }
    free(lines);
    free(numbers);
    free(values);
    free(offsets);
    return work.result;
}

/* An element's offset in either operand is the sum of one entry from each of its three tables. */
typedef struct {
    int64_t *batches[2], *lines[2], *depths[2];
    int64_t origins[2], depth;
} dot_plan;

static void locate_in_dot(const void *opaque, int side, int64_t batch, int64_t index,
                          int64_t *offsets) {
    const dot_plan *plan = opaque;
    int64_t base = plan->origins[side] + plan->batches[side][batch] + plan->lines[side][index];
    for (int64_t k = 0; k < plan->depth; k++)
        offsets[k] = base + plan->depths[side][k];
}

static int64_t *offsets_along(const mf_strided *side, mf_dims dimensions) {
    return mf_offsets(mf_dims_select(side->shape, dimensions),
                      mf_dims_select(side->view.strides, dimensions));
}

mf_tensor *mf_dot(const mf_numerics *numerics, const mf_dot_dims *dims, const mf_tensor *left,
                  const mf_tensor *right) {
    mf_strided sides[] = {{left, {0, mf_strides(left->shape)}, left->shape},
                          {right, {0, mf_strides(right->shape)}, right->shape}};
    return mf_dot_views(numerics, dims, sides, NULL);
}

mf_tensor *mf_dot_views(const mf_numerics *numerics, const mf_dot_dims *dims,
                        const mf_strided sides[2], const mf_tensor *start) {
    const mf_tensor *left = sides[0].tensor, *right = sides[1].tensor;
    mf_dims shape = mf_dims_select(sides[0].shape, dims->batching[0]), others[2];
    dot_plan plan = {.origins = {sides[0].view.offset, sides[1].view.offset},
                     .depth =
                         mf_dims_product(mf_dims_select(sides[0].shape, dims->contracting[0]))};
    mf_contraction contraction = {.batches = mf_dims_product(shape),
                                  .depth = plan.depth,
                                  .locate = locate_in_dot,
                                  .plan = &plan,
                                  .start = start};
    for (int side = 0; side < 2; side++) {
        others[side] = mf_dims_others(sides[side].shape.count,
                                      mf_dims_join(dims->batching[side], dims->contracting[side]));
        mf_dims sizes = mf_dims_select(sides[side].shape, others[side]);
        contraction.lines[side] = mf_dims_product(sizes);
        shape = mf_dims_join(shape, sizes);
    }
    if (mf_dims_product(shape) == 0)
        return mf_tensor_new(left->element, shape);
    for (int side = 0; side < 2; side++) {
        plan.batches[side] = offsets_along(&sides[side], dims->batching[side]);
        plan.lines[side] = offsets_along(&sides[side], others[side]);
        plan.depths[side] = offsets_along(&sides[side], dims->contracting[side]);
    }
    mf_tensor *result = mf_contract(numerics, &contraction, left, right);
    result->shape = shape;
    for (int side = 0; side < 2; side++) {
        free(plan.batches[side]);
        free(plan.lines[side]);
        free(plan.depths[side]);
    }
    return result;
}
