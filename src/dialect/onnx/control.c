/* Branches and loops. */
#include "dialect/onnx/generate.h"

/* The most that can be said of a value that has either type. */
static const mf_type *either_type(mf_arena *arena, const mf_type *a, const mf_type *b) {
    if (a->rank != b->rank || a->rank == MF_UNRANKED)
        return mf_unranked_type(arena, a);
    mf_dims shape = mf_shape_of(a);
    MF_EACH (d, shape)
        shape.at[d] = shape.at[d] == b->sizes[d] ? shape.at[d] : MF_DYNAMIC;
    return mf_with_shape(arena, a, shape);
}

static mf_status require_flag(mf_inference *in, const mf_type *type, const char *what) {
    MF_REQUIRE(in,
               mf_is_tensor(type) && mf_is_bool(type->element) &&
                   mf_sizes_compatible(mf_element_count(mf_shape_of(type)), 1),
               "%s must hold one boolean, but is %s", what, mf_type_text(type).text);
    return MF_OK;
}

static mf_status infer_if(mf_inference *in) {
    MF_TRY(require_flag(in, mf_in(in, 0), "its condition"));
    mf_types arms[2];
    for (int i = 0; i < 2; i++) {
        MF_TRY(mf_require_arguments(in, mf_body(in->op, i), (mf_types){0}, "a branch"));
        arms[i] = mf_yield_types(in, mf_body(in->op, i));
    }
    MF_REQUIRE(in, arms[0].count == arms[1].count, "needs as many values from each branch");
    MF_EACH (i, arms[0]) {
        const mf_type *a = arms[0].items[i], *b = arms[1].items[i];
        MF_REQUIRE(in, mf_is_tensor(a) && mf_is_tensor(b) && mf_same_element_type(a, b),
                   "gets %s from one branch and %s from the other", mf_type_text(a).text,
                   mf_type_text(b).text);
        mf_give(in, either_type(in->arena, a, b));
    }
    return MF_OK;
}

static mf_status eval_if(mf_frame *frame, const mf_op *op) {
    if (mf_operand(frame, op, 0)->count != 1)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "needs one boolean as its condition");
    return mf_eval_branch(frame, op);
}

/* The results of the values that go round, which start at these places. */
static mf_status give_carried(mf_inference *in, int count, int operand, int argument, int yield) {
    const mf_block *body = mf_body(in->op, 0);
    for (int i = 0; i < count; i++) {
        const mf_type *first = mf_in(in, operand + i),
                      *next = mf_operand_type(body->last, yield + i);
        MF_REQUIRE(in,
                   mf_is_tensor(first) && mf_is_tensor(next) && mf_same_element_type(first, next) &&
                       mf_types_compatible(first, body->arguments.items[argument + i]->type),
                   "has types for carried value %d that do not agree", i);
        mf_give(in, either_type(in->arena, first, next));
    }
    return MF_OK;
}

/* The result that holds what each trip yields. */
static mf_status give_stacked(mf_inference *in, const mf_type *each, int64_t axis, int64_t trips) {
    MF_REQUIRE(in, mf_is_tensor(each), "must yield tensors");
    if (each->rank == MF_UNRANKED)
        return mf_give(in, each);
    MF_REQUIRE_ROOM(in, each->rank + 1);
    MF_TRY(mf_check_axis(in, &axis, each->rank + 1));
    return mf_give_shaped(in, each,
                          mf_dims_splice(mf_shape_of(each), (int)axis, 0, MF_DIMS(trips)));
}

static mf_status infer_loop(mf_inference *in) {
    const mf_block *body = mf_body(in->op, 0);
    int carried = MF_MAX(in->operands.count - 2, 0);
    MF_REQUIRE(
        in, body->arguments.count == 2 + carried && body->last->operands.count > carried,
        "needs a body that takes a count, a condition and %d values, and yields the last two",
        carried);
    MF_REQUIRE(in,
               mf_same_element(body->arguments.items[0]->type->element, MF_I64) &&
                   (!mf_onnx_has(in->op, 0) || mf_same_element(mf_in(in, 0)->element, MF_I64)),
               "must count in i64");
    MF_TRY(mf_onnx_require_single(in, 0));
    if (mf_onnx_has(in->op, 1))
        MF_TRY(require_flag(in, mf_in(in, 1), "its condition"));
    MF_TRY(require_flag(in, body->arguments.items[1]->type, "its body's condition"));
    MF_TRY(require_flag(in, mf_operand_type(body->last, 0), "the condition that it yields"));
    MF_TRY(give_carried(in, carried, 2, 2, 1));
    for (int i = 1 + carried; i < body->last->operands.count; i++)
        MF_TRY(give_stacked(in, mf_operand_type(body->last, i), 0, MF_DYNAMIC));
    return MF_OK;
}

/* One entry of a list that Scan may have; otherwise 0. */
static int64_t scan_entry(const mf_op *op, const char *name, int index) {
    mf_dims list = mf_dims_of(op, name);
    return index < list.count ? list.at[index] : 0;
}

/* The step's results are the carried values, and its temporaries the rest of each trip's yields. */
static mf_status run_trip(mf_step *s, mf_tensors *values, int skipped, int carried) {
    MF_TRY(mf_run_region(s->frame, s->op->regions.items[0], values));
    mf_tensors_clear(&s->results);
    for (int i = skipped; i < values->count; i++) {
        bool stacked = i >= skipped + carried;
        mf_push(stacked ? &s->temporaries : &s->results, mf_retain(values->items[i]));
        if (stacked)
            mf_count_kept(s->frame, values->items[i]);
    }
    return MF_OK;
}

static mf_status stack(mf_step *s, int which, int count, int64_t trips) {
    const mf_op *yield = mf_body(s->op, 0)->last;
    const mf_type *type = mf_operand_type(yield, yield->operands.count - count + which);
    MF_CHECK(s, trips || mf_is_static(type),
             "makes no trip, so the shape of what it stacks is unknown");
    mf_dims each = trips ? s->temporaries.items[which]->shape : mf_shape_of(type);
    int64_t written = scan_entry(s->op, "scan_output_axes", which);
    MF_CHECK(s, each.count < MF_MAX_RANK && written >= -each.count - 1 && written <= each.count,
             "cannot stack along its axis");
    int axis = mf_wrap_axis(written, each.count + 1);
    mf_dims shape = mf_dims_splice(each, axis, 0, MF_DIMS(trips)),
            at = mf_dims_filled(shape.count, 0);
    MF_TRY(mf_afford(s->frame, s->op, type->element, shape));
    mf_tensor *result = mf_keep(s, mf_tensor_new(type->element, shape));
    for (int64_t trip = 0; trip < trips; trip++) {
        mf_term piece = s->temporaries.items[trip * count + which];
        MF_CHECK(s, mf_dims_equal(piece->shape, each), "yields different shapes to be stacked");
        at.at[axis] = scan_entry(s->op, "scan_output_directions", which) ? trips - 1 - trip : trip;
        mf_update_slice(result, reshaped(s, piece, mf_dims_splice(each, axis, 0, MF_DIMS(1))), at);
    }
    return mf_out(s, result);
}

static mf_status stack_all(mf_step *s, int64_t trips) {
    for (int which = 0, count = s->op->results.count - s->results.count; which < count; which++)
        MF_TRY(stack(s, which, count, trips));
    return MF_OK;
}

static mf_tensor *single(const mf_op *op, int argument, int64_t value) {
    const mf_type *type = mf_body(op, 0)->arguments.items[argument]->type;
    return mf_tensor_filled(type->element, mf_dims_filled(MF_MAX(type->rank, 0), 1),
                            (mf_scalar){.i = value});
}

/* Without a condition of its own, ONNX has a loop ignore its body's. Engines do not. */
static mf_status compute_loop(mf_step *s) {
    const mf_op *op = s->op;
    mf_scalar most = {.i = INT64_MAX}, goes_on = {.u = 1};
    for (int i = 0; i < 2; i++)
        if (mf_onnx_has(op, i))
            MF_TRY(mf_decide(s->frame, op, mf_arg(s, i), i ? "a condition" : "a trip count",
                             i ? &goes_on : &most));
    mf_take_operands(s->frame, op, 2, op->operands.count, &s->results);
    int64_t trip = 0;
    for (int carried = s->results.count; goes_on.u && trip < most.i; trip++) {
        mf_tensors values = {0};
        mf_push(&values, single(op, 0, trip));
        mf_push(&values, single(op, 1, true));
        MF_EACH (i, s->results)
            mf_push(&values, s->results.items[i]);
        s->results.count = 0;
        mf_status status = run_trip(s, &values, 1, carried);
        if (status == MF_OK)
            status = mf_decide(s->frame, op, values.items[0], "a condition", &goes_on);
        mf_tensors_free(&values);
        MF_TRY(status);
        MF_CHECK(s, goes_on.u || mf_onnx_has(op, 1) || trip + 1 == most.i,
                 "has no condition, but its body yields false");
    }
    return stack_all(s, trip);
}

static int count_states(const mf_op *op) {
    return op->operands.count - (int)mf_int_of(op, "num_scan_inputs");
}

static mf_status count_trips(mf_inference *in, int64_t *trips) {
    *trips = MF_DYNAMIC;
    for (int states = count_states(in->op), i = states; i < in->operands.count; i++) {
        int64_t axis = scan_entry(in->op, "scan_input_axes", i - states);
        if (mf_in(in, i)->rank == MF_UNRANKED)
            continue;
        MF_TRY(mf_check_axis(in, &axis, mf_in(in, i)->rank));
        MF_REQUIRE(in, mf_sizes_compatible(*trips, mf_in(in, i)->sizes[axis]),
                   "scans inputs of different lengths");
        *trips = MF_MAX(*trips, mf_in(in, i)->sizes[axis]);
    }
    return MF_OK;
}

static mf_status infer_scan(mf_inference *in) {
    const mf_block *body = mf_body(in->op, 0);
    int64_t scanned = mf_int_of(in->op, "num_scan_inputs"), trips;
    if (mf_onnx_opset(in->op->module) < 9)
        return mf_fail_at(in->error, MF_UNSUPPORTED, in->op, "is unsupported before opset 9");
    MF_REQUIRE(in, scanned > 0 && scanned <= in->operands.count, "cannot scan %lld inputs",
               (long long)scanned);
    int states = count_states(in->op);
    MF_REQUIRE(
        in, body->arguments.count == in->operands.count && body->last->operands.count >= states,
        "needs a body that takes a value for each operand, and yields its %d states", states);
    MF_TRY(count_trips(in, &trips));
    MF_TRY(give_carried(in, states, 0, 0, 0));
    for (int i = states; i < body->last->operands.count; i++)
        MF_TRY(give_stacked(in, mf_operand_type(body->last, i),
                            scan_entry(in->op, "scan_output_axes", i - states), trips));
    return MF_OK;
}

static mf_tensor *scanned_slab(mf_step *s, int which, int64_t trip) {
    mf_term x = mf_arg(s, count_states(s->op) + which);
    int axis = mf_wrap_axis(scan_entry(s->op, "scan_input_axes", which), x->shape.count);
    mf_dims at = mf_dims_filled(x->shape.count, 0);
    at.at[axis] =
        scan_entry(s->op, "scan_input_directions", which) ? x->shape.at[axis] - 1 - trip : trip;
    mf_view view = mf_window(x->shape, at);
    view.strides = mf_dims_splice(view.strides, axis, 1, MF_SCALAR_SHAPE);
    return mf_read_view(x, view, mf_dims_splice(x->shape, axis, 1, MF_SCALAR_SHAPE));
}

static mf_status compute_scan(mf_step *s) {
    mf_inference in = mf_recheck(s);
    int states = count_states(s->op);
    int64_t trips;
    MF_TRY(count_trips(&in, &trips));
    for (int i = 0; i < states; i++)
        mf_out(s, mf_arg(s, i));
    for (int64_t trip = 0; trip < trips; trip++) {
        mf_tensors values = mf_tensors_copy(&s->results);
        for (int i = states; i < s->op->operands.count; i++)
            mf_push(&values, scanned_slab(s, i - states, trip));
        mf_status status = run_trip(s, &values, 0, states);
        mf_tensors_free(&values);
        MF_TRY(status);
    }
    return stack_all(s, trips);
}

#define REPEATS(name, operands, infer, compute)                                                    \
    MF_ONNX_OP(name, operands, MF_MANY, MF_VARIADIC | MF_OWN_SHAPES, NULL, infer, compute),        \
        .regions = 1, .flow = {MF_FLOW_REPEAT}

const mf_op_def mf_onnx_control_ops[] = {
    {"If", .operands = 1, .results = MF_MANY, .regions = 2, .traits = MF_OWN_SHAPES,
     .flow = {MF_FLOW_BRANCH, .choose = mf_choose_if}, .infer = infer_if, .eval = eval_if,
     MF_ONNX_MADE_BY(mf_onnx_generate_if, 3)},
    {REPEATS("Loop", 0, infer_loop, compute_loop), MF_ONNX_MADE_BY(mf_onnx_generate_loop, 2)},
    {REPEATS("Scan", 1, infer_scan, compute_scan),
     .attrs = MF_ATTRS({"num_scan_inputs", MF_AS_INT}, MF_ONNX_INTS("scan_input_axes"),
                       MF_ONNX_INTS("scan_input_directions"), MF_ONNX_INTS("scan_output_axes"),
                       MF_ONNX_INTS("scan_output_directions")),
     MF_ONNX_MADE_BY(mf_onnx_generate_scan, 1)},
    {"Yield", .traits = MF_VARIADIC | MF_TERMINATOR},
    {0},
};
