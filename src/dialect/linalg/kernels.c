/* Running a nest on whole tensors. It takes linear maps, which make each operand a view over the
 * loops, and a region of elementwise ops. Then the nest is one of these, whatever its name:
 *
 *   out + f(a) * g(b)    a contraction, of which a convolution is one over overlapping views
 *   combine(out, f(a))   a reduction, or a pooling
 *   anything else        a map over the outputs, once for each point of the other loops; with no
 *                        op in its region it only moves data */
#include "compute/contraction.h"
#include "compute/convert.h"
#include "dialect/arith/arith.h"
#include "dialect/linalg/linalg.h"

/* These bound the region, the operands, and the numbers in a map. */
enum { MOST_OPS = 256, MOST_OPERANDS = 16, LARGEST_FACTOR = 1 << 24 };

typedef struct {
    const mf_value *value;
    mf_tensor *lanes;
} computed;

typedef struct {
    mf_frame *frame;
    const mf_op *op;
    const mf_block *body;
    mf_tensor *const *operands;
    int inputs;
    mf_view views[MOST_OPERANDS];
    mf_dims extents, parallel, reduced; /* the outputs' loops, and the others */
    /* While the region runs on the lanes of `shape`: what is known, and the point of `reduced`. */
    mf_dims shape, point;
    MF_ARRAY(computed) values;
} plan;

/* Adds `scale` times the expression to `sum`, whose strides are its factor for each loop. */
static bool add_linear(const mf_affine *node, int64_t scale, mf_view *sum) {
    if (node->kind == MF_AFFINE_ADD)
        return add_linear(node->left, scale, sum) && add_linear(node->right, scale, sum);
    if (node->kind == MF_AFFINE_DIMENSION) {
        sum->strides.at[node->number] += scale;
        return true;
    }
    const mf_affine *number = node->kind == MF_AFFINE_MULTIPLY ? node->right : node;
    scale = mf_size_multiply(scale, mf_saturate(number->number));
    if (number->kind != MF_AFFINE_NUMBER || llabs(scale) > LARGEST_FACTOR)
        return false;
    sum->offset += number == node ? scale : 0;
    return number == node || add_linear(node->left, scale, sum);
}

/* False unless the map is linear and stays within the shape. */
static bool find_view(const mf_affine_map *map, mf_dims shape, mf_dims extents, mf_view *view) {
    mf_dims strides = mf_strides(shape);
    *view = (mf_view){0, mf_dims_filled(extents.count, 0)};
    MF_EACH (d, shape) {
        mf_view index = {0};
        if (!add_linear(map->results.items[d], 1, &index))
            return false;
        int64_t ends[2] = {index.offset, index.offset};
        MF_EACH (loop, extents) {
            int64_t span = mf_size_multiply(index.strides.at[loop], extents.at[loop] - 1);
            ends[span > 0] = mf_size_add(ends[span > 0], span);
        }
        if (ends[0] < 0 || ends[1] >= shape.at[d])
            return false;
        view->offset += index.offset * strides.at[d];
        MF_EACH (loop, extents)
            if (extents.at[loop] > 1)
                view->strides.at[loop] += index.strides.at[loop] * strides.at[d];
    }
    return true;
}

/* Every output must be indexed by the same loops, one to each dimension. */
static bool find_loops(plan *work, const mf_linalg_nest *nest) {
    for (int i = nest->inputs; i < nest->maps.count; i++) {
        mf_dims loops = {0};
        MF_EACH (d, nest->maps.items[i].results) {
            const mf_affine *index = nest->maps.items[i].results.items[d];
            mf_dims_push(&loops, index->kind == MF_AFFINE_DIMENSION ? index->number : -1);
        }
        if (!mf_are_axes(loops, work->extents.count) ||
            (i > nest->inputs && !mf_dims_equal(mf_dims_sort(loops), work->parallel)))
            return false;
        work->parallel = mf_dims_sort(loops);
    }
    work->reduced = mf_dims_others(work->extents.count, work->parallel);
    return nest->inputs < nest->maps.count;
}

static bool is_loop_index(const mf_op *op) {
    return op->def->eval == mf_linalg_eval_index;
}

static bool runs_on_lanes(const plan *work, const mf_op *op) {
    MF_EACH (i, op->operands)
        if (mf_operand_type(op, i)->kind != MF_TYPE_SCALAR)
            return false;
    if (is_loop_index(op))
        return (uint64_t)mf_int_of(op, "dim") < (uint64_t)work->extents.count;
    return op->def->eval && mf_has_trait(op, MF_ELEMENTWISE | MF_CONSTANT) &&
           !mf_has_trait(op, MF_EFFECTS) && mf_result_type(op, 0)->kind == MF_TYPE_SCALAR;
}

static mf_view view_along(mf_view view, mf_dims loops) {
    return (mf_view){view.offset, mf_dims_select(view.strides, loops)};
}

/* Over the parallel loops, at the current point of the others. */
static mf_tensor *read_lanes(const plan *work, const mf_tensor *tensor, mf_view view) {
    mf_dims steps = mf_dims_select(view.strides, work->reduced);
    view.offset += mf_offset(&work->point, &steps);
    return mf_read_view(tensor, view_along(view, work->parallel), work->shape);
}

static mf_tensor *index_lanes(const plan *work, int64_t loop) {
    int axis = mf_dims_find(work->parallel, loop);
    if (axis >= 0)
        return mf_iota(&work->frame->numerics, MF_INDEX, work->shape, axis);
    mf_scalar index = {.i = work->point.at[mf_dims_find(work->reduced, loop)]};
    return mf_tensor_filled(MF_INDEX, work->shape, index);
}

/* Appends a reference to the lanes of a value, which are computed once. */
static mf_status compute(plan *work, const mf_value *value, mf_tensors *out);

static mf_status compute_op(plan *work, const mf_op *op) {
    mf_tensors operands = {0}, results = {0};
    mf_status status = mf_afford(work->frame, op, mf_result_type(op, 0)->element, work->shape);
    for (int i = 0; status == MF_OK && i < op->operands.count; i++)
        status = compute(work, mf_operand_value(op, i), &operands);
    if (status == MF_OK && is_loop_index(op))
        mf_push(&results, index_lanes(work, mf_int_of(op, "dim")));
    else if (status == MF_OK)
        status = mf_eval_lanes(work->frame, op, &operands, &results);
    MF_EACH (i, results)
        mf_push(&work->values, (computed){mf_result(op, i), mf_retain(results.items[i])});
    mf_tensors_free(&operands);
    mf_tensors_free(&results);
    return status;
}

static mf_status compute(plan *work, const mf_value *value, mf_tensors *out) {
    MF_EACH (i, work->values) {
        computed known = work->values.items[i];
        if (known.value != value)
            continue;
        mf_push(out, mf_broadcast_trailing(known.lanes, work->shape));
        if (!value->uses->next) {
            mf_release(known.lanes);
            mf_remove(&work->values, i);
        }
        return MF_OK;
    }
    if (mf_defining_block(value) != work->body) {
        mf_push(&work->values, (computed){value, mf_retain(mf_contents(work->frame, value))});
    } else if (value->op) {
        MF_TRY(compute_op(work, value->op));
    } else {
        const mf_tensor *operand = work->operands[value->index];
        bool constant = value->index < work->inputs && !operand->shape.count;
        mf_tensor *lanes =
            constant ? mf_retain(operand) : read_lanes(work, operand, work->views[value->index]);
        mf_push(&work->values, (computed){value, lanes});
    }
    return compute(work, value, out);
}

static void forget_values(plan *work) {
    MF_EACH (i, work->values)
        mf_release(work->values.items[i].lanes);
    work->values.count = 0;
}

static bool is_unused(const mf_op *op) {
    MF_EACH (i, op->results)
        if (mf_result(op, i)->uses)
            return false;
    return true;
}

/* Each output element goes through the same steps as in the nest. An op whose results nothing uses
 * still runs, since it may be undefined. */
static mf_status run_maps(plan *work) {
    mf_dims trips = mf_dims_select(work->extents, work->reduced);
    const mf_op *yield = work->body->last;
    mf_tensors results = {0};
    mf_status status = MF_OK;
    work->shape = mf_dims_select(work->extents, work->parallel);
    MF_EACH_INDEX (point, trips) {
        work->point = point;
        status = mf_count_step(work->frame, work->op);
        for (const mf_op *op = work->body->first; status == MF_OK && op != yield; op = op->next)
            status = is_unused(op) ? compute_op(work, op) : MF_OK;
        for (int i = 0; status == MF_OK && i < yield->operands.count; i++)
            status = compute(work, mf_operand_value(yield, i), &results);
        forget_values(work);
        for (int i = 0, out = work->inputs; status == MF_OK && i < results.count; i++)
            mf_copy(work->operands[out + i], view_along(work->views[out + i], work->parallel),
                    results.items[i], (mf_view){0, mf_strides(work->shape)}, work->shape);
        mf_tensors_clear(&results);
        if (status != MF_OK)
            break;
    }
    mf_tensors_free(&results);
    return status;
}

enum { NO_SOURCE = -1, MANY_SOURCES = -2 };

/* The one input, scalars aside, that a term is a function of. `visits` bounds the search. */
static int source_of(const plan *work, const mf_value *term, int *visits) {
    if (mf_defining_block(term) != work->body)
        return NO_SOURCE;
    if (!term->op)
        return term->index >= work->inputs                ? MANY_SOURCES
               : work->operands[term->index]->shape.count ? term->index
                                                          : NO_SOURCE;
    int source = is_loop_index(term->op) || ++*visits > MOST_OPS ? MANY_SOURCES : NO_SOURCE;
    for (int i = 0; source != MANY_SOURCES && i < term->op->operands.count; i++) {
        int other = source_of(work, mf_operand_value(term->op, i), visits);
        source = other == NO_SOURCE || other == source ? source
                 : source == NO_SOURCE                 ? other
                                                       : MANY_SOURCES;
    }
    return source;
}

/* Applies a term to all of its source, so the source's view serves for the result too. */
static mf_status compute_term(plan *work, const mf_value *term, int source, mf_tensors *out) {
    work->shape = work->operands[source]->shape;
    mf_push(&work->values,
            (computed){work->body->arguments.items[source], mf_retain(work->operands[source])});
    mf_status status = compute(work, term, out);
    forget_values(work);
    return status;
}

/* The kernel that an op of the region is, if it may combine in any order; or NULL. A flag may make
 * poison of a partial result, so an op with one is left to run in order. */
static const mf_kernel *combiner(const plan *work, const mf_value *value) {
    static const struct {
        const char *name;
        const mf_kernel *integers, *booleans;
    } rows[] = {
        {"arith.addi", &mf_kernel_add, &mf_kernel_xor},
        {"arith.muli", &mf_kernel_multiply, &mf_kernel_and},
        {"arith.andi", &mf_kernel_and, &mf_kernel_and},
        {"arith.ori", &mf_kernel_or, &mf_kernel_or},
        {"arith.xori", &mf_kernel_xor, &mf_kernel_xor},
        {"arith.maxsi", &mf_kernel_maximum},
        {"arith.minsi", &mf_kernel_minimum},
    };
    const mf_op *op = value->op;
    if (!op || op->block != work->body || mf_arith_has_flags(op))
        return NULL;
    for (int i = 0; i < MF_COUNT(rows); i++)
        if (mf_streq(op->name, rows[i].name))
            return mf_is_bool(value->type->element) ? rows[i].booleans : rows[i].integers;
    bool suits = op->kind->dialect == &mf_arith_dialect && op->def->kernel;
    return suits && op->def->kernel->identity ? op->def->kernel : NULL;
}

static void contract(const plan *work, const mf_numerics *numerics, const mf_tensors *factors,
                     const int *sources) {
    mf_dims batch = {0}, lines[2] = {{0}};
    MF_EACH (i, work->parallel) {
        int64_t loop = work->parallel.at[i];
        mf_dims_push(!work->views[sources[1]].strides.at[loop]   ? &lines[0]
                     : !work->views[sources[0]].strides.at[loop] ? &lines[1]
                                                                 : &batch,
                     loop);
    }
    mf_dot_dims dims;
    mf_strided sides[2];
    for (int i = 0; i < 2; i++) {
        mf_dims kept = mf_dims_join(batch, lines[i]), loops = mf_dims_join(kept, work->reduced);
        sides[i] = (mf_strided){factors->items[i], view_along(work->views[sources[i]], loops),
                                mf_dims_select(work->extents, loops)};
        dims.batching[i] = mf_dims_range(batch.count);
        dims.contracting[i] = mf_dims_others(loops.count, mf_dims_range(kept.count));
    }
    mf_dims order = mf_dims_join(mf_dims_join(batch, lines[0]), lines[1]);
    mf_view view = view_along(work->views[work->inputs], order);
    mf_tensor *out = work->operands[work->inputs],
              *start = mf_read_view(out, view, mf_dims_select(work->extents, order)),
              *sums = mf_dot_views(numerics, &dims, sides, start);
    mf_copy(out, view, sums, (mf_view){0, mf_strides(sums->shape)}, sums->shape);
    mf_release(start);
    mf_release(sums);
}

static void reduce(const plan *work, const mf_numerics *numerics, const mf_kernel *kernel,
                   const mf_tensor *terms, int source) {
    mf_tensor *out = work->operands[work->inputs];
    mf_site site = mf_any_order_site(numerics, kernel, out->element);
    mf_dims shape = mf_dims_select(work->extents, work->parallel),
            window = mf_dims_select(work->extents, work->reduced);
    mf_view from = view_along(work->views[source], work->parallel),
            to = view_along(work->views[work->inputs], work->parallel);
    int64_t *offsets = mf_offsets(window, view_along(work->views[source], work->reduced).strides);
    mf_group group = {0, offsets, mf_dims_product(window)};
    MF_EACH_INDEX (index, shape) {
        mf_cell total;
        group.base = from.offset + mf_offset(&index, &from.strides);
        mf_read_cell(out, mf_offset(&index, &to.strides), &total);
        mf_accumulate(&site, terms, group, &total);
        mf_write_cell(out, mf_offset(&index, &to.strides), &total);
    }
    free(offsets);
}

typedef struct {
    const mf_kernel *kernel;
    int count; /* one term, or the two factors of one */
    const mf_value *terms[2];
    int sources[2];
} accumulation;

/* Terms are computed even for elements that no loop reaches, so none may be undefined. */
static bool find_accumulation(const plan *work, accumulation *sum) {
    if (!work->reduced.count || work->body->last->operands.count != 1)
        return false;
    MF_EACH_OP (op, work->body)
        if (mf_has_trait(op, MF_MAY_BE_UNDEFINED))
            return false;
    const mf_value *total = mf_operand_value(work->body->last, 0),
                   *out = work->body->arguments.items[work->inputs];
    *sum = (accumulation){combiner(work, total), 1};
    int side = sum->kernel && mf_operand_value(total->op, 1) == out;
    if (!sum->kernel || mf_operand_value(total->op, side) != out)
        return false;
    const mf_value *term = sum->terms[0] = mf_operand_value(total->op, !side);
    sum->sources[0] = source_of(work, term, &(int){0});
    bool logical = mf_is_bool(total->type->element);
    if (sum->sources[0] >= 0 || sum->kernel != (logical ? &mf_kernel_or : &mf_kernel_add) ||
        combiner(work, term) != (logical ? &mf_kernel_and : &mf_kernel_multiply))
        return sum->sources[0] >= 0;
    for (sum->count = 0; sum->count < 2; sum->count++) {
        sum->terms[sum->count] = mf_operand_value(term->op, sum->count);
        sum->sources[sum->count] = source_of(work, sum->terms[sum->count], &(int){0});
    }
    return sum->sources[0] >= 0 && sum->sources[1] >= 0;
}

static mf_status accumulate(plan *work, const accumulation *sum) {
    mf_tensors terms = {0};
    mf_status status =
        mf_afford(work->frame, work->op, MF_I64, mf_dims_select(work->extents, work->reduced));
    for (int i = 0; status == MF_OK && i < sum->count; i++)
        status = compute_term(work, sum->terms[i], sum->sources[i], &terms);
    /* arith's integers wrap, whatever an engine's own dots may do. */
    mf_liberties wrapping = {.base = work->frame->options.latitude,
                             .figures[MF_SATURATES_DOTS] = MF_FORGONE};
    mf_numerics numerics = {wrapping.base ? &wrapping : MF_NOMINAL, work->op, true};
    if (status == MF_OK && sum->count == 2)
        contract(work, &numerics, &terms, sum->sources);
    else if (status == MF_OK)
        reduce(work, &numerics, sum->kernel, terms.items[0], sum->sources[0]);
    mf_tensors_free(&terms);
    return status;
}

static bool is_short(const mf_block *body) {
    int count = 0;
    MF_EACH_OP (op, body)
        count++;
    return count <= MOST_OPS;
}

mf_status mf_linalg_run_kernels(mf_frame *frame, const mf_op *op, const mf_linalg_nest *nest,
                                const mf_tensors *operands, mf_dims extents, bool *done) {
    plan work = {frame, op, mf_body(op, 0), operands->items, nest->inputs, .extents = extents};
    *done = operands->count <= MOST_OPERANDS && is_short(work.body) && find_loops(&work, nest);
    for (int i = 0; *done && i < operands->count; i++)
        *done = find_view(&nest->maps.items[i], operands->items[i]->shape, extents, &work.views[i]);
    for (const mf_op *inner = work.body->first; *done && inner->next; inner = inner->next)
        *done = runs_on_lanes(&work, inner);
    if (!*done)
        return MF_OK;
    accumulation sum;
    mf_status status = find_accumulation(&work, &sum) ? accumulate(&work, &sum) : run_maps(&work);
    free(work.values.items);
    return status;
}
