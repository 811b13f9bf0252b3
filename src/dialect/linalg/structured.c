/* Verifying and running a nest of loops. */
#include "dialect/linalg/linalg.h"

static mf_status read_nest(mf_inference *in, mf_linalg_nest *nest) {
    const mf_linalg_row *row = in->op->def->data;
    *nest = (mf_linalg_nest){0};
    return row->nest(in, nest);
}

/* Each loop is as long as the dimensions that it alone indexes. False if they disagree. */
static bool note_extents(const mf_affine_map *map, mf_dims shape, mf_dims *extents) {
    MF_EACH (d, shape) {
        const mf_affine *index = map->results.items[d];
        if (index->kind != MF_AFFINE_DIMENSION)
            continue;
        int64_t *extent = &extents->at[index->number];
        if (!mf_sizes_compatible(*extent, shape.at[d]))
            return false;
        *extent = MF_MAX(*extent, shape.at[d]);
    }
    return true;
}

static bool is_element_of(const mf_type *scalar, const mf_type *operand) {
    return !mf_is_tensor(scalar) && mf_same_element(scalar->element, operand->element);
}

/* Before MLIR 22, the region of a map has no argument for its output. */
static mf_status verify_region(mf_inference *in, int inputs) {
    const mf_op *op = in->op;
    const mf_block *body = mf_body(op, 0);
    MF_REQUIRE(in,
               body->arguments.count == op->operands.count ||
                   (body->arguments.count == inputs && mf_streq(op->def->name, "map")),
               "its region must take an element of each operand");
    MF_EACH (i, body->arguments)
        MF_REQUIRE(in, is_element_of(body->arguments.items[i]->type, mf_operand_type(op, i)),
                   "argument %d of its region must be an element of operand %d", i, i);
    MF_REQUIRE(in,
               mf_streq(body->last->name, "linalg.yield") &&
                   body->last->operands.count == op->operands.count - inputs,
               "its region must yield an element of each output");
    MF_EACH (i, body->last->operands)
        MF_REQUIRE(in,
                   is_element_of(mf_operand_type(body->last, i), mf_operand_type(op, inputs + i)),
                   "value %d that its region yields must be an element of its output", i);
    return MF_OK;
}

static bool has_opaque_operand(const mf_op *op) {
    MF_EACH (i, op->operands) {
        const mf_type *type = mf_operand_type(op, i);
        if (type->kind != MF_TYPE_SCALAR &&
            (!mf_is_tensor(type) || type->vector || type->foreign || type->rank == MF_UNRANKED))
            return true;
    }
    return false;
}

mf_status mf_linalg_infer(mf_inference *in) {
    const mf_op *op = in->op;
    if (has_opaque_operand(op))
        return mf_infer_declared(in);
    mf_linalg_nest nest;
    MF_TRY(read_nest(in, &nest));
    MF_TRY(verify_region(in, nest.inputs));
    mf_dims extents = mf_dims_filled(nest.maps.items[0].dimensions, MF_DYNAMIC);
    MF_EACH (i, nest.maps) {
        mf_dims shape = mf_shape_of(mf_operand_type(op, i));
        MF_REQUIRE(in, nest.maps.items[i].results.count == shape.count,
                   "operand %d must have rank %d", i, nest.maps.items[i].results.count);
        MF_REQUIRE(in, note_extents(&nest.maps.items[i], shape, &extents),
                   "operand %d has the shape %s, which does not suit the others", i,
                   mf_dims_text(shape).text);
        if (i >= nest.inputs) {
            MF_REQUIRE(in, mf_is_tensor(mf_in(in, i)), "its outputs must be tensors");
            mf_give(in, mf_in(in, i));
        }
    }
    return MF_OK;
}

typedef struct {
    mf_linalg_nest nest;
    mf_tensors operands, elements;
    int64_t *offsets; /* in each operand, of the current point */
} run;

static bool locate(const mf_affine_map *map, const mf_dims *point, const mf_dims *shape,
                   int64_t *offset) {
    mf_affine_point at = {point->at};
    *offset = 0;
    MF_EACH (d, *shape) {
        int64_t index = mf_affine_value(map->results.items[d], &at);
        if (index < 0 || index >= shape->at[d])
            return false;
        *offset = *offset * shape->at[d] + index;
    }
    return !at.overflows && !at.undefined;
}

static mf_status run_point(mf_frame *frame, const mf_op *op, run *work, const mf_dims *point) {
    MF_EACH (i, work->operands) {
        const mf_tensor *operand = work->operands.items[i];
        if (!locate(&work->nest.maps.items[i], point, &operand->shape, &work->offsets[i]))
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "reaches outside operand %d at %s", i,
                              mf_dims_text(*point).text);
        if (i < mf_body(op, 0)->arguments.count)
            mf_push(&work->elements, mf_element_at(operand, work->offsets[i]));
    }
    const mf_dims *outer = frame->point;
    frame->point = point;
    mf_status status = mf_run_region(frame, op->regions.items[0], &work->elements);
    frame->point = outer;
    for (int i = 0, out = work->nest.inputs; status == MF_OK && i < work->elements.count; i++)
        mf_copy_element(work->operands.items[out + i], work->offsets[out + i],
                        work->elements.items[i], 0);
    mf_tensors_clear(&work->elements);
    return status;
}

static bool reduces_floats(const run *work, int loops) {
    for (int i = work->nest.inputs; i < work->operands.count; i++)
        if (mf_is_inexact(work->operands.items[i]->element) &&
            work->operands.items[i]->shape.count < loops)
            return true;
    return false;
}

static mf_status run_nest(mf_frame *frame, const mf_op *op, run *work) {
    mf_dims extents = mf_dims_filled(work->nest.maps.items[0].dimensions, MF_DYNAMIC);
    MF_EACH (i, work->operands) {
        if (!note_extents(&work->nest.maps.items[i], work->operands.items[i]->shape, &extents))
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "has operands of unsuited shapes");
        if (i >= work->nest.inputs)
            work->operands.items[i] = mf_unshare(work->operands.items[i]);
    }
    if (mf_dims_find(extents, MF_DYNAMIC) >= 0)
        return mf_fail_at(frame->error, MF_INVALID, op, "has a loop that no dimension bounds");
    MF_TRY(mf_spend(frame, op, mf_dims_product(extents)));
    /* A reduction may be regrouped, and its products fused. */
    mf_latitude latitude = frame->options.latitude;
    bool loosened = mf_is_strict(latitude) && reduces_floats(work, extents.count) &&
                    mf_dims_product(extents) > 0;
    if (loosened)
        frame->options.latitude = MF_RELAXED;
    bool done = mf_dims_product(extents) == 0;
    mf_status status =
        done ? MF_OK
             : mf_linalg_run_kernels(frame, op, &work->nest, &work->operands, extents, &done);
    MF_EACH_INDEX (point, extents) {
        if (done || status != MF_OK)
            break;
        status = run_point(frame, op, work, &point);
    }
    frame->options.latitude = latitude;
    /* What is an exact zero under relaxed has either sign, which strict must be told. */
    for (int i = work->nest.inputs; loosened && i < work->operands.count; i++)
        work->operands.items[i] =
            mf_forget_signs_of_zeros(&frame->numerics, work->operands.items[i]);
    return status;
}

mf_status mf_linalg_eval(mf_frame *frame, const mf_op *op) {
    if (has_opaque_operand(op))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported except on tensors");
    mf_arena arena = {0};
    run work = {.offsets = mf_arena_alloc(&arena, sizeof(int64_t) * (size_t)op->operands.count)};
    mf_tensors results = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &work.operands);
    mf_status status =
        read_nest(&(mf_inference){.op = op, .arena = &arena, .error = frame->error}, &work.nest);
    if (status == MF_OK)
        status = run_nest(frame, op, &work);
    for (int i = work.nest.inputs; status == MF_OK && i < work.operands.count; i++)
        mf_push(&results, mf_retain(work.operands.items[i]));
    mf_tensors_free(&work.operands);
    mf_tensors_free(&work.elements);
    mf_arena_free(&arena);
    return mf_finish(frame, op, status, &results);
}

mf_status mf_linalg_eval_index(mf_frame *frame, const mf_op *op) {
    int64_t loop = mf_int_of(op, "dim");
    if (!frame->point || loop < 0 || loop >= frame->point->count)
        return mf_fail_at(frame->error, MF_INVALID, op, "is within no op that has a loop %lld",
                          (long long)loop);
    return mf_yield(
        frame, op,
        mf_tensor_filled(MF_INDEX, MF_SCALAR_SHAPE, (mf_scalar){.i = frame->point->at[loop]}));
}
