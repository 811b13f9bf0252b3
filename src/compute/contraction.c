#include "compute/contraction.h"

#include "compute/shake.h"
#include "compute/tiled.h"

/* The right operand is unpacked this many elements at a time, so weights are never held twice. */
enum { TILE_ELEMENTS = 1 << 15 };

/* One line of an operand, unpacked for the inner loops. */
typedef struct {
    int64_t *offsets;
    mf_scalar *values;
    double *centres, *radii, *magnitudes; /* only for a float envelope */
    bool regular;                         /* no lane needs the general rules */
    mf_line_summary summary;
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
    mf_line_summary *summary = &out->summary;
    summary->exact &= mf_is_point(&bound);
    summary->quantum = MF_MIN(summary->quantum, bound.quantum);
    summary->nonzero += out->magnitudes[k] != 0;
    summary->steps = MF_MAX(summary->steps, bound.steps);
    summary->up = MF_MAX(summary->up, bound.up);
    summary->down = MF_MIN(summary->down, bound.down);
}

static void unpack(const job *work, int side, int64_t batch, int64_t index, line *out) {
    const mf_contraction *contraction = work->contraction;
    const mf_tensor *operand = work->operands[side];
    contraction->locate(contraction->plan, side, batch, index, out->offsets);
    out->regular = !mf_is_complex(operand->element);
    out->summary = (mf_line_summary){.exact = true, .quantum = INT16_MAX};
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

static mf_bound interval_sum(const job *work, const line *a, const line *b) {
    double centre = 0, radius = 0, magnitude = 0;
    for (int64_t k = 0; k < work->contraction->depth; k++) {
        centre += a->centres[k] * b->centres[k];
        radius +=
            fabs(a->centres[k]) * b->radii[k] + a->radii[k] * (fabs(b->centres[k]) + b->radii[k]);
        magnitude += a->magnitudes[k] * b->magnitudes[k];
    }
    return mf_sum_of_products_rule(&work->add, &a->summary, &b->summary, centre, radius, magnitude);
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
    const mf_tabled_product *tables = work->contraction->tables;
    for (int64_t k = 0; k < work->contraction->depth; k++) {
        mf_cell x = zero, y = zero;
        if (a->offsets[k] != MF_PADDING)
            mf_read_cell(work->operands[0], a->offsets[k], &x);
        if (b->offsets[k] != MF_PADDING)
            mf_read_cell(work->operands[1], b->offsets[k], &y);
        bool padded =
            a->offsets[k] == MF_PADDING || b->offsets[k] == MF_PADDING ||
            (tables && tables->factors[0].padded && x.bound[0].given && x.value[0].u == 0);
        bool doubtful = padded && (may_be_special(element, &x) || may_be_special(element, &y));
        mf_apply(&work->multiply, &x, &y, &x);
        if (doubtful) {
            mf_bound open = mf_open(&work->add.numerics,
                                    "padding meets a value that is not finite, and may be skipped");
            mf_open_cell(&work->add.numerics, &x, &open);
        }
        mf_apply(&work->add, &total, &x, &total);
    }
    /* Libraries scale a sum by 1 + 0i, which spreads an infinity to the other part as a NaN. */
    if (work->with_intervals && mf_is_complex(element) &&
        (mf_is_open(&total.bound[0]) || mf_is_open(&total.bound[1]) ||
         may_be_special(element, &total))) {
        mf_bound open = mf_open(&work->add.numerics, "a part of its complex sum is not finite");
        mf_open_cell(&work->add.numerics, &total, &open);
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
                        mf_may_overflow_regrouped(&work->add, a->summary.up + b->summary.up);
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

/* NULL unless it is large. Adding the start last is one of the orders that the sum rule covers. */
static mf_tensor *contract_in_tiles(const mf_numerics *numerics, const mf_contraction *contraction,
                                    const mf_tensor *left, const mf_tensor *right) {
    const mf_tensor *start = contraction->start;
    if (!contraction->tables || !mf_suits_tiles(contraction->tables, left->element))
        return NULL;
    if (start && !mf_has_bounds(start) && mf_is_splat(start) && mf_get(start, 0).f == 0)
        start = NULL;
    if (start && mf_is_strict(numerics->latitude))
        return NULL;
    mf_tabled_product product = *contraction->tables;
    product.factors[0].tensor = left;
    product.factors[1].tensor = right;
    mf_tensor *sums = mf_multiply_in_tiles(numerics, &product);
    if (!sums || !start)
        return sums;
    mf_tensor *total = mf_elementwise(numerics, &mf_kernel_add, sums, start);
    total->shape = sums->shape;
    mf_release(sums);
    return total;
}

mf_tensor *mf_contract(const mf_numerics *numerics, const mf_contraction *contraction,
                       const mf_tensor *left, const mf_tensor *right) {
    mf_element element = left->element;
    assert(mf_same_element(element, right->element));
    mf_tensor *shaken = mf_is_shaken(numerics->latitude)
                            ? mf_shaken_contract(numerics, contraction, left, right)
                            : NULL;
    if (shaken)
        return shaken;
    int64_t rows = contraction->lines[0], columns = contraction->lines[1],
            depth = contraction->depth;
    mf_tensor *tiled = contract_in_tiles(numerics, contraction, left, right);
    if (tiled)
        return tiled;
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

static void locate_in_tables(const void *opaque, int side, int64_t batch, int64_t index,
                             int64_t *offsets) {
    const mf_tabled_product *product = opaque;
    const mf_tabled_factor *factor = &product->factors[side];
    int64_t base = factor->batches[batch] + factor->lines[index];
    for (int64_t k = 0; k < product->depth; k++)
        offsets[k] = base + factor->depths[k];
}

mf_tensor *mf_contract_strided(const mf_numerics *numerics, const mf_strided_loops *loops,
                               const mf_tensor *left, const mf_tensor *right) {
    mf_tabled_product product = {
        mf_dims_product(loops->batch),
        {mf_dims_product(loops->lines[0]), mf_dims_product(loops->lines[1])},
        mf_dims_product(loops->depth)};
    if (!product.batches || !product.lines[0] || !product.lines[1])
        return mf_tensor_new(left->element,
                             MF_DIMS(product.batches, product.lines[0], product.lines[1]));
    for (int side = 0; side < 2; side++) {
        product.factors[side] = (mf_tabled_factor){
            NULL, mf_offsets(loops->batch, loops->batch_strides[side]),
            mf_offsets(loops->lines[side], loops->line_strides[side]),
            mf_offsets(loops->depth, loops->depth_strides[side]), side == 0 && loops->padded};
        for (int64_t batch = 0; batch < product.batches; batch++)
            product.factors[side].batches[batch] += loops->origins[side];
    }
    mf_contraction contraction = {product.batches, {product.lines[0], product.lines[1]},
                                  product.depth,   locate_in_tables,
                                  &product,        loops->start,
                                  &product};
    mf_tensor *result = mf_contract(numerics, &contraction, left, right);
    for (int side = 0; side < 2; side++) {
        free(product.factors[side].batches);
        free(product.factors[side].lines);
        free(product.factors[side].depths);
    }
    return result;
}

mf_tensor *mf_dot(const mf_numerics *numerics, const mf_dot_dims *dims, const mf_tensor *left,
                  const mf_tensor *right) {
    mf_strided sides[] = {{left, {0, mf_strides(left->shape)}, left->shape},
                          {right, {0, mf_strides(right->shape)}, right->shape}};
    return mf_dot_views(numerics, dims, sides, NULL);
}

mf_tensor *mf_dot_views(const mf_numerics *numerics, const mf_dot_dims *dims,
                        const mf_strided sides[2], const mf_tensor *start) {
    mf_strided_loops loops = {.batch = mf_dims_select(sides[0].shape, dims->batching[0]),
                              .depth = mf_dims_select(sides[0].shape, dims->contracting[0]),
                              .start = start};
    for (int side = 0; side < 2; side++) {
        mf_dims strides = sides[side].view.strides,
                others =
                    mf_dims_others(sides[side].shape.count,
                                   mf_dims_join(dims->batching[side], dims->contracting[side]));
        loops.lines[side] = mf_dims_select(sides[side].shape, others);
        loops.origins[side] = sides[side].view.offset;
        loops.batch_strides[side] = mf_dims_select(strides, dims->batching[side]);
        loops.line_strides[side] = mf_dims_select(strides, others);
        loops.depth_strides[side] = mf_dims_select(strides, dims->contracting[side]);
    }
    mf_tensor *result = mf_contract_strided(numerics, &loops, sides[0].tensor, sides[1].tensor);
    result->shape = mf_dims_join(loops.batch, mf_dims_join(loops.lines[0], loops.lines[1]));
    return result;
}
