/* Verifying and running a nest of loops. */
#include "dialect/linalg/linalg.h"
#include "eval/memref.h"

/* A memref goes by the tensor that it is like. */
static const mf_type *as_value(const mf_type *type) {
    return mf_is_memref(type) ? mf_as_tensor(type) : type;
}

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
    return !mf_is_tensor(scalar) && mf_same_element(scalar->element, as_value(operand)->element);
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
        const mf_type *type = as_value(mf_operand_type(op, i));
        if (type->kind != MF_TYPE_SCALAR &&
            (!mf_is_tensor(type) || type->vector || type->foreign || type->rank == MF_UNRANKED))
            return true;
    }
    return false;
}

/* For map, reduce, broadcast and transpose, whose maps are projections. */
static bool is_as_static(const mf_op *op, const mf_linalg_nest *nest, int operand) {
    mf_dims first, own,
        shapes[2] = {mf_shape_of(as_value(mf_operand_type(op, 0))),
                     mf_shape_of(as_value(mf_operand_type(op, operand)))};
    mf_read_projection(&nest->maps.items[0], &first);
    mf_read_projection(&nest->maps.items[operand], &own);
    MF_EACH (d, own) {
        int same = mf_dims_find(first, own.at[d]);
        if (same >= 0 && shapes[0].at[same] != shapes[1].at[d])
            return false;
    }
    return true;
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
        mf_dims shape = mf_shape_of(as_value(mf_operand_type(op, i)));
        MF_REQUIRE(in, nest.maps.items[i].results.count == shape.count,
                   "operand %d must have rank %d", i, nest.maps.items[i].results.count);
        MF_REQUIRE(in, note_extents(&nest.maps.items[i], shape, &extents),
                   "operand %d has the shape %s, which does not suit the others", i,
                   mf_dims_text(shape).text);
        MF_REQUIRE(in, mf_attr_of(op, MF_SEGMENTS) || is_as_static(op, &nest, i),
                   "operand %d must have just the dynamic sizes that the first has", i);
        if (i >= nest.inputs) {
            MF_REQUIRE(in, mf_as_tensor(mf_in(in, i)), "its outputs must be tensors or memrefs");
            if (mf_is_tensor(mf_in(in, i)))
                mf_give(in, mf_in(in, i));
        }
    }
    return MF_OK;
}

/* Memrefs are read before the loops and written after them, unless the loops could tell. */
typedef struct {
    mf_linalg_nest nest;
    bool in_place; /* then a memref's entry in `operands` is NULL */
    mf_tensors operands, elements;
    mf_tensors before;         /* of a reduction in place: each input buffer as it was, or NULL */
    mf_dims *shapes, *indices; /* of each operand, and in it of the current point */
} run;

static bool is_buffer(const mf_op *op, int operand) {
    return mf_operand_type(op, operand)->contents;
}

/* Whether an output shares its allocation with another operand, or the region could touch it. */
static bool may_alias(const mf_frame *frame, const mf_op *op, int inputs) {
    bool writes = false;
    for (int out = inputs; out < op->operands.count; out++) {
        writes |= is_buffer(op, out);
        for (int i = 0; i < out && is_buffer(op, out); i++)
            if (is_buffer(op, i) && mf_operand_memref(frame, op, i)->allocation ==
                                        mf_operand_memref(frame, op, out)->allocation)
                return true;
    }
    MF_WALK (inner, op)
        MF_EACH (i, inner->operands)
            if (writes && is_buffer(inner, i))
                return true;
    return false;
}

static bool locate(const mf_affine_map *map, const mf_dims *point, const mf_dims *shape,
                   mf_dims *index) {
    mf_affine_point at = {point->at};
    index->count = shape->count;
    MF_EACH (d, *shape) {
        index->at[d] = mf_affine_value(map->results.items[d], &at);
        if (index->at[d] < 0 || index->at[d] >= shape->at[d])
            return false;
    }
    return !at.overflows && !at.undefined;
}

static int64_t offset_in(const run *work, int operand) {
    mf_dims strides = mf_strides(work->shapes[operand]);
    return mf_offset(&work->indices[operand], &strides);
}

/* Memory is not read for an argument that the region has no use for. */
static mf_status fetch(mf_frame *frame, const mf_op *op, run *work, const mf_value *argument) {
    int i = argument->index;
    if (work->operands.items[i]) {
        mf_push(&work->elements, mf_element_at(work->operands.items[i], offset_in(work, i)));
        return MF_OK;
    }
    mf_push(&work->elements, mf_tensor_new(argument->type->element, MF_SCALAR_SHAPE));
    if (!argument->uses)
        return MF_OK;
    MF_TRY(mf_load_element(frame, op, mf_operand_memref(frame, op, i), &work->indices[i],
                           work->elements.items[i], 0));
    const mf_tensor *before = i < work->before.count ? work->before.items[i] : NULL;
    if (before && mf_get(before, offset_in(work, i) * mf_parts(before->element)).u !=
                      mf_get(work->elements.items[i], 0).u)
        return mf_fail_at(frame->error, MF_UNDECIDED, op,
                          "reads an input that it has overwritten, in an order that is open");
    return MF_OK;
}

static mf_status run_point(mf_frame *frame, const mf_op *op, run *work, const mf_dims *point) {
    MF_EACH (i, work->operands)
        if (!locate(&work->nest.maps.items[i], point, &work->shapes[i], &work->indices[i]))
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "reaches outside operand %d at %s", i,
                              mf_dims_text(*point).text);
    MF_EACH (i, mf_body(op, 0)->arguments)
        MF_TRY(fetch(frame, op, work, mf_body(op, 0)->arguments.items[i]));
    const mf_dims *outer = frame->point;
    frame->point = point;
    mf_status status = mf_run_region(frame, op->regions.items[0], &work->elements);
    frame->point = outer;
    for (int i = 0, out = work->nest.inputs; status == MF_OK && i < work->elements.count;
         i++, out++) {
        if (work->operands.items[out])
            mf_copy_element(work->operands.items[out], offset_in(work, out),
                            work->elements.items[i], 0);
        else
            status = mf_store_element(frame, op, mf_operand_memref(frame, op, out),
                                      &work->indices[out], work->elements.items[i], 0);
    }
    mf_tensors_clear(&work->elements);
    return status;
}

/* The loops that index the first output are parallel, so their iterations may not race. */
static mf_status run_in_place(mf_frame *frame, const mf_op *op, run *work, mf_dims extents) {
    mf_dims indexing;
    mf_read_projection(&work->nest.maps.items[work->nest.inputs], &indexing);
    mf_dims reduced = mf_dims_others(extents.count, indexing),
            parallel = mf_dims_others(extents.count, reduced),
            order = mf_dims_join(parallel, reduced), shape = mf_dims_select(extents, order),
            back = mf_dims_inverse(order);
    int64_t trip = 0, trips = mf_dims_product(mf_dims_select(extents, reduced));
    /* A pass may read all of an input first. A variant is run as it stands. */
    for (int i = 0; i < work->nest.inputs && trips > 1 && frame->options.latitude != MF_NOMINAL;
         i++) {
        mf_push(&work->before, NULL);
        if (is_buffer(op, i) && mf_body(op, 0)->arguments.items[i]->uses)
            MF_TRY(mf_read_operand(frame, op, i, &work->before.items[i]));
    }
    mf_status status = MF_OK;
    mf_begin_parallel(frame);
    MF_EACH_INDEX (index, shape) {
        mf_dims point = mf_dims_select(index, back);
        if (trip++ % trips == 0)
            mf_begin_iteration(frame);
        if ((status = run_point(frame, op, work, &point)) != MF_OK)
            break;
    }
    mf_end_parallel(frame);
    return status;
}

static mf_status run_on_values(mf_frame *frame, const mf_op *op, run *work, mf_dims extents) {
    bool done = false;
    MF_TRY(mf_linalg_run_kernels(frame, op, &work->nest, &work->operands, extents, &done));
    MF_EACH_INDEX (point, extents) {
        if (done)
            break;
        MF_TRY(run_point(frame, op, work, &point));
    }
    return MF_OK;
}

static bool reduces_floats(const mf_op *op, const run *work, int loops) {
    for (int i = work->nest.inputs; i < op->operands.count; i++)
        if (mf_is_inexact(as_value(mf_operand_type(op, i))->element) &&
            work->shapes[i].count < loops)
            return true;
    return false;
}

static mf_status gather_operands(mf_frame *frame, const mf_op *op, run *work, mf_dims *extents) {
    *extents = mf_dims_filled(work->nest.maps.items[0].dimensions, MF_DYNAMIC);
    MF_EACH (i, op->operands) {
        work->shapes[i] = mf_operand_shape(frame, op, i);
        if (!note_extents(&work->nest.maps.items[i], work->shapes[i], extents))
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "has operands of unsuited shapes");
    }
    if (mf_dims_find(*extents, MF_DYNAMIC) >= 0)
        return mf_fail_at(frame->error, MF_INVALID, op, "has a loop that no dimension bounds");
    work->in_place = may_alias(frame, op, work->nest.inputs);
    MF_EACH (i, op->operands) {
        mf_push(&work->operands, is_buffer(op, i) ? NULL : mf_take_operand(frame, op, i));
        mf_tensor **operand = &work->operands.items[i];
        if (is_buffer(op, i) && !work->in_place && mf_dims_product(*extents))
            MF_TRY(mf_read_operand(frame, op, i, operand));
        if (*operand && i >= work->nest.inputs)
            *operand = mf_unshare(*operand);
    }
    return MF_OK;
}

static mf_status run_nest(mf_frame *frame, const mf_op *op, run *work) {
    mf_dims extents;
    MF_TRY(gather_operands(frame, op, work, &extents));
    MF_TRY(mf_spend(frame, op, mf_dims_product(extents)));
    if (mf_dims_product(extents) == 0)
        return MF_OK;
    /* A reduction may be regrouped, and its products fused. */
    mf_latitude latitude = frame->options.latitude;
    bool loosened = mf_is_strict(latitude) && reduces_floats(op, work, extents.count);
    if (loosened)
        frame->options.latitude = MF_RELAXED;
    mf_status status = (work->in_place ? run_in_place : run_on_values)(frame, op, work, extents);
    frame->options.latitude = latitude;
    for (int i = work->nest.inputs; status == MF_OK && i < work->operands.count; i++) {
        mf_tensor **output = &work->operands.items[i];
        if (loosened && !*output)
            MF_TRY(mf_read_operand(frame, op, i, output));
        /* What is an exact zero under relaxed has either sign, which strict must be told. */
        if (loosened)
            *output = mf_forget_signs_of_zeros(&frame->numerics, *output);
        if (*output && is_buffer(op, i))
            status = mf_write_memref(frame, op, mf_operand_memref(frame, op, i), *output);
    }
    return status;
}

mf_status mf_linalg_eval(mf_frame *frame, const mf_op *op) {
    if (has_opaque_operand(op))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported on these types");
    mf_arena arena = {0};
    size_t size = sizeof(mf_dims) * (size_t)op->operands.count;
    run work = {.shapes = mf_arena_alloc(&arena, size), .indices = mf_arena_alloc(&arena, size)};
    mf_tensors results = {0};
    mf_status status =
        read_nest(&(mf_inference){.op = op, .arena = &arena, .error = frame->error}, &work.nest);
    if (status == MF_OK)
        status = run_nest(frame, op, &work);
    for (int i = work.nest.inputs; status == MF_OK && i < work.operands.count; i++)
        if (!is_buffer(op, i))
            mf_push(&results, mf_retain(work.operands.items[i]));
    mf_tensors_free(&work.operands);
    mf_tensors_free(&work.elements);
    mf_tensors_free(&work.before);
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
