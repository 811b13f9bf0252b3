/* select_and_scatter. Each window picks one element of the operand, and each result then reduces
 * the source elements of the windows that picked it. */
#include "dialect/stablehlo/movement/slice.h"
#include "dialect/stablehlo/predicate.h"
#include "dialect/stablehlo/reduction/reduce.h"
#include "dialect/stablehlo/reduction/sliding.h"

enum { OPERAND, SOURCE, INIT };
enum { SELECT, SCATTER };

static const mf_hlo_sliding_names window_names = {.strides = "window_strides"};

static mf_status infer_select_and_scatter(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, OPERAND), sizes = mf_dims_of(in->op, "window_dimensions");
    mf_sliding sliding;
    MF_TRY(mf_hlo_require_rank(in, "window_dimensions", sizes, shape.count));
    MF_EACH (d, sizes)
        MF_REQUIRE(in, sizes.at[d] > 0, "window_dimensions must be positive");
    MF_TRY(mf_hlo_read_sliding(in->op, &window_names, sizes, &sliding, in->error));
    mf_dims windows = mf_window_counts(&sliding, shape);
    MF_REQUIRE(in, mf_shapes_compatible(windows, mf_in_shape(in, SOURCE)),
               "the source must have the shape %s, one element for each window, but is %s",
               mf_dims_text(windows).text, mf_type_text(mf_in(in, SOURCE)).text);
    MF_REQUIRE(in, mf_in(in, INIT)->rank == 0, "the init value must have rank 0");
    MF_TRY(mf_require_same_element(in, OPERAND, SOURCE));
    const mf_type *scalar = mf_with_shape(in->arena, mf_in(in, OPERAND), MF_SCALAR_SHAPE);
    MF_TRY(mf_hlo_require_predicate(in, mf_body(in->op, SELECT),
                                    (mf_types){(const mf_type *[]){scalar, scalar}, 2},
                                    "the select region"));
    /* Both the source and the init must suit the scatter region. */
    MF_TRY(mf_hlo_give_combined(in, mf_body(in->op, SCATTER), SOURCE, 1, shape));
    in->results.count = 0;
    return mf_hlo_give_combined(in, mf_body(in->op, SCATTER), INIT, 1, shape);
}

typedef struct {
    mf_frame *frame;
    const mf_op *op;
    const mf_tensor *operand;
    mf_sliding sliding;
    mf_dims counts;
    mf_tensors scalars;
    int64_t *window;
    int64_t *latest;  /* for each result, the last window that picks it, counted from 1 */
    int64_t *earlier; /* for each window, the one before it with the same pick, likewise */
    int64_t *group;
    bool *doubtful; /* for each result, whether other windows could pick it */
    bool met_empty_window;
} selection;

static mf_status keeps_left(selection *work, int64_t left, int64_t right, mf_hlo_answer *answer) {
    mf_tensors_clear(&work->scalars);
    mf_push(&work->scalars, mf_element_at(work->operand, left));
    mf_push(&work->scalars, mf_element_at(work->operand, right));
    return mf_hlo_ask(work->frame, work->op->regions.items[SELECT], &work->scalars, answer);
}

/* A schedule keeps the elements in order, so one that beats each other wins in every schedule. */
static mf_status wins_in_any_schedule(selection *work, int64_t size, int64_t pick, bool *wins) {
    const int64_t *window = work->window;
    *wins = true;
    for (int64_t i = 0; i < size && *wins; i++) {
        mf_hlo_answer answer;
        if (i == pick)
            continue;
        MF_TRY(keeps_left(work, window[MF_MIN(i, pick)], window[MF_MAX(i, pick)], &answer));
        *wins = answer.certain && answer.yes == (pick < i);
    }
    return MF_OK;
}

static mf_status select_in_window(selection *work, int64_t number) {
    mf_dims position = mf_index_at(work->counts, number),
            strides = mf_strides(work->operand->shape);
    int64_t *window = work->window, size = 0, pick = 0;
    mf_window_offsets(&work->sliding, &work->operand->shape, &strides, &position, window);
    for (int64_t i = 0, end = mf_dims_product(work->sliding.sizes); i < end; i++)
        if (window[i] != MF_PADDING)
            window[size++] = window[i];
    work->met_empty_window |= size == 0;
    if (size == 0)
        return MF_OK;
    for (int64_t i = 1; i < size; i++) {
        mf_hlo_answer answer;
        MF_TRY(keeps_left(work, window[pick], window[i], &answer));
        pick = answer.yes ? pick : i;
    }
    work->earlier[number] = work->latest[window[pick]];
    work->latest[window[pick]] = number + 1;
    bool settled = true;
    if (work->frame->numerics.latitude != MF_NOMINAL)
        MF_TRY(wins_in_any_schedule(work, size, pick, &settled));
    for (int64_t i = 0; i < size && !settled; i++)
        work->doubtful[window[i]] = true;
    return MF_OK;
}

static mf_group locate_sources(void *opaque, int64_t result) {
    selection *work = opaque;
    int64_t *end = work->group + mf_dims_product(work->counts), *first = end;
    for (int64_t number = work->latest[result]; number; number = work->earlier[number - 1])
        *--first = number - 1;
    return (mf_group){0, first, end - first};
}

static mf_status select_and_scatter(selection *work, mf_tensors *results) {
    const mf_numerics *numerics = &work->frame->numerics;
    for (int64_t i = 0, end = mf_dims_product(work->counts); i < end; i++)
        MF_TRY(select_in_window(work, i));
    MF_TRY(mf_hlo_reduce_into(work->frame, work->op, work->operand->shape, locate_sources, work,
                              results));
    mf_tensor *result = results->items[0];
    mf_bound open = mf_open(numerics, work->met_empty_window
                                          ? "a window holds only padding"
                                          : "a window's choice depends on rounding or on order");
    for (int64_t i = 0; i < result->count; i++) {
        if (work->met_empty_window || work->doubtful[i]) {
            mf_cell cell;
            mf_read_cell(result, i, &cell);
            mf_open_cell(numerics, &cell, &open);
            mf_write_cell(result, i, &cell);
        }
    }
    return MF_OK;
}

static mf_status eval_select_and_scatter(mf_frame *frame, const mf_op *op) {
    mf_dims sizes = mf_dims_of(op, "window_dimensions");
    selection work = {frame, op, .counts = mf_operand(frame, op, SOURCE)->shape};
    int64_t windows = mf_dims_product(work.counts), size = mf_dims_product(sizes);
    MF_TRY(mf_hlo_read_sliding(op, &window_names, sizes, &work.sliding, frame->error));
    MF_TRY(mf_afford(frame, op, MF_I64, sizes));
    MF_TRY(mf_spend(frame, op, mf_size_multiply(windows, size)));
    mf_tensor *operand = mf_take_operand(frame, op, OPERAND);
    work.operand = operand;
    work.window = mf_alloc((size_t)(size + operand->count + 2 * windows), sizeof *work.window);
    work.latest = work.window + size;
    work.earlier = work.latest + operand->count;
    work.group = work.earlier + windows;
    work.doubtful = mf_alloc((size_t)operand->count, sizeof *work.doubtful);
    mf_tensors results = {0};
    mf_status status = select_and_scatter(&work, &results);
    free(work.doubtful);
    free(work.window);
    mf_tensors_free(&work.scalars);
    mf_release(operand);
    return mf_finish(frame, op, status, &results);
}

static bool generate_select_and_scatter(mf_gen *gen, const mf_op_kind *kind) {
    static const mf_hlo_direction directions[] = {MF_HLO_GE, MF_HLO_GE, MF_HLO_LE, MF_HLO_GT,
                                                  MF_HLO_LT};
    enum { MOST_COMPARISONS = 1000 };
    mf_value *operand = mf_gen_pick(gen, MF_INTS | MF_FLOATS, 1, 4);
    mf_element element = operand->type->element;
    mf_sliding sliding = mf_hlo_choose_sliding(gen, &window_names, mf_shape_of(operand->type));
    mf_dims windows = mf_window_counts(&sliding, mf_shape_of(operand->type));
    int64_t count = mf_dims_product(windows);
    if ((count == 0 && !gen->config.empties) ||
        count * mf_dims_product(sliding.sizes) > MOST_COMPARISONS)
        return false;
    const mf_op_kind *combiner = MF_GEN_CHANCE(gen, "hlo.window.scatter_adds", 60)
                                     ? mf_gen_kind(gen, "add")
                                     : mf_hlo_choose_combiner(gen, element);
    mf_value *source = mf_gen_typed(gen, mf_with_shape(gen->arena, operand->type, windows)),
             *init = mf_hlo_choose_init(gen, combiner, element);
    mf_op *op = MF_GEN_OP(gen, kind, operand, source, init);
    if (!op)
        return false;
    mf_set_dims(op, "window_dimensions", sliding.sizes);
    mf_hlo_set_sliding(op, &window_names, &sliding);
    mf_scope outer = mf_gen_enter(gen, op, (mf_value *[]){init, init}, 2);
    mf_value **x = gen->scope.block->arguments.items;
    mf_value *keep = mf_hlo_compare(gen, MF_CHOOSE_FROM(gen->choices, directions), x[0], x[1]);
    if (!mf_hlo_leave(gen, outer, &keep, 1))
        return false;
    mf_hlo_add_combiner(op, &combiner, &element, 1);
    return mf_gen_emit(gen, op);
}

const mf_op_def mf_hlo_select_and_scatter_ops[] = {
    {"select_and_scatter", .operands = 3, .results = 1, .regions = 2, .traits = MF_CLOSED_REGIONS,
     .attrs = MF_ATTRS({"window_dimensions", MF_AS_DIMS, MF_OPTIONAL},
                       {"window_strides", MF_AS_DIMS, MF_OPTIONAL},
                       {"padding", MF_AS_LITERAL, MF_OPTIONAL}),
     .infer = infer_select_and_scatter, .eval = eval_select_and_scatter,
     .generate = generate_select_and_scatter, .weight = 3},
    {0},
};
