/* The core of the memref dialect: buffers without a layout. The value of a memref is a tensor that
 * all its users share and that changes in place (see mf_as_buffer). An access out of range or to
 * a freed buffer is undefined behaviour. */
#include "dialect/memref/memref.h"
#include "dialect/all.h"
#include "dialect/tensor/tensor.h"

static mf_status require_memref(mf_inference *in, int place) {
    MF_REQUIRE(in, mf_is_memref(mf_in(in, place)), "operand %d must be a memref, but is %s", place,
               mf_type_text(mf_in(in, place)).text);
    return MF_OK;
}

/* An op on a memref that misfold does not compute on is taken as it is declared. */
static mf_status infer_access(mf_inference *in) {
    int place = in->op->def->operands - 1;
    const mf_type *type = mf_in(in, place);
    MF_TRY(require_memref(in, place));
    if (!type->contents)
        return mf_infer_declared(in);
    MF_TRY(mf_require_indices(in, place + 1, type->contents->rank));
    return place ? mf_require_element_of(in, mf_in(in, 0), type->contents)
                 : mf_give(in, mf_scalar_type(in->arena, type->contents->element));
}

static mf_status infer_alloc(mf_inference *in) {
    const mf_type *type = mf_declared(in, 0);
    MF_REQUIRE(in, mf_is_memref(type), "must give a memref, not %s", mf_type_text(type).text);
    if (mf_attr_of(in->op, MF_SEGMENTS))
        MF_TRY(mf_require_segments(in, MF_SEGMENTS, 2, in->operands.count));
    if (type->contents)
        MF_TRY(mf_require_indices(in, 0, mf_count_dynamic(mf_shape_of(type->contents))));
    return mf_give(in, type);
}

static mf_status eval_alloc(mf_frame *frame, const mf_op *op) {
    const mf_type *contents = mf_result_type(op, 0)->contents;
    mf_dims shape = mf_shape_of(contents);
    MF_TRY(mf_read_entries(frame, op, &shape, &(int){0}));
    MF_TRY(mf_check_sizes(frame, op, shape));
    MF_TRY(mf_afford_buffer(frame, op, contents->element, shape));
    mf_tensor *buffer = mf_as_buffer(mf_tensor_new(contents->element, shape));
    mf_bound open = mf_open(&frame->numerics, "nothing has been written to it");
    mf_open_all(&frame->numerics, buffer, &open);
    return mf_yield(frame, op, buffer);
}

static mf_status eval_dealloc(mf_frame *frame, const mf_op *op);

/* A freed buffer is all poison, of the op that freed it. */
static mf_status reach(mf_frame *frame, const mf_op *op, int operand, mf_tensor **buffer) {
    *buffer = mf_contents(frame, mf_operand_value(op, operand));
    bool poisoned = (*buffer)->count && mf_state_at(*buffer, 0) == MF_POISON;
    const mf_op *origin = poisoned ? mf_bound_at(*buffer, 0).origin : NULL;
    if (origin && origin->def->eval == eval_dealloc)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "uses a buffer that has been freed");
    return MF_OK;
}

static mf_status infer_dealloc(mf_inference *in) {
    return require_memref(in, 0);
}

static mf_status eval_dealloc(mf_frame *frame, const mf_op *op) {
    mf_tensor *buffer;
    MF_TRY(reach(frame, op, 0, &buffer));
    MF_TRY(mf_spend(frame, op, buffer->count));
    frame->numerics.poisons = true;
    mf_bound freed = mf_undefined(&frame->numerics, "it has been freed");
    for (int64_t lane = 0; lane < mf_lanes(buffer); lane++)
        mf_set_bound(buffer, lane, &freed);
    frame->effects++;
    return MF_OK;
}

static mf_status eval_load(mf_frame *frame, const mf_op *op) {
    mf_tensor *buffer;
    int64_t offset;
    MF_TRY(reach(frame, op, 0, &buffer));
    MF_TRY(mf_locate_element(frame, op, 0, &offset));
    return mf_yield(frame, op, mf_element_at(buffer, offset));
}

static mf_status eval_store(mf_frame *frame, const mf_op *op) {
    mf_tensor *buffer;
    int64_t offset;
    MF_TRY(reach(frame, op, 1, &buffer));
    MF_TRY(mf_locate_element(frame, op, 1, &offset));
    mf_copy_element(buffer, offset, mf_operand(frame, op, 0), 0);
    frame->effects++;
    return MF_OK;
}

static mf_status require_alike(mf_inference *in, const mf_type *a, const mf_type *b) {
    MF_REQUIRE(in, mf_is_memref(a) && mf_is_memref(b), "needs two memrefs");
    MF_REQUIRE(in, !a->contents || !b->contents || mf_types_compatible(a->contents, b->contents),
               "needs one shape and element type, but has %s and %s", mf_type_text(a).text,
               mf_type_text(b).text);
    return MF_OK;
}

static mf_status infer_copy(mf_inference *in) {
    return require_alike(in, mf_in(in, 0), mf_in(in, 1));
}

static mf_status eval_copy(mf_frame *frame, const mf_op *op) {
    mf_tensor *from, *to;
    MF_TRY(reach(frame, op, 0, &from));
    MF_TRY(reach(frame, op, 1, &to));
    if (!mf_dims_equal(from->shape, to->shape))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "copies %s to %s",
                          mf_dims_text(from->shape).text, mf_dims_text(to->shape).text);
    MF_TRY(mf_spend(frame, op, from->count));
    for (int64_t i = 0; from != to && i < from->count; i++)
        mf_copy_element(to, i, from, i);
    frame->effects++;
    return MF_OK;
}

static mf_status infer_cast(mf_inference *in) {
    MF_TRY(require_alike(in, mf_in(in, 0), mf_declared(in, 0)));
    return mf_infer_declared(in);
}

static mf_status infer_dim(mf_inference *in) {
    MF_TRY(require_memref(in, 0));
    MF_TRY(mf_require_indices(in, 1, 1));
    return mf_give(in, mf_scalar_type(in->arena, MF_INDEX));
}

enum { TOUCHES = MF_MEMORY | MF_EFFECTS | MF_MAY_BE_UNDEFINED };

#define ALLOC(name)                                                                                \
    {                                                                                              \
        name, .results = 1, .traits = TOUCHES | MF_VARIADIC,                                       \
              .attrs = MF_ATTRS({MF_SEGMENTS, MF_AS_ANY, MF_OPTIONAL}, MF_ALIGNMENT_ATTR),         \
              .syntax = "( %* ) [[ [ %* ] ]] attrs : !r", .infer = infer_alloc, .eval = eval_alloc \
    }

static const mf_attr_spec access_attrs[] = {MF_ALIGNMENT_ATTR,
                                            {"nontemporal", MF_AS_BOOL, MF_OPTIONAL},
                                            {"invariant", MF_AS_BOOL, MF_OPTIONAL},
                                            {0}};

static const mf_op_def ops[] = {
    ALLOC("alloc"),
    ALLOC("alloca"),
    {"dealloc", .operands = 1, .traits = TOUCHES, .syntax = "% attrs :operands",
     .infer = infer_dealloc, .eval = eval_dealloc},
    {"load", .operands = 1, .results = 1, .traits = TOUCHES | MF_VARIADIC,
     .syntax = "% [ %* ] attrs : !0,er", .attrs = access_attrs, .infer = infer_access,
     .eval = eval_load},
    {"store", .operands = 2, .traits = TOUCHES | MF_VARIADIC,
     .syntax = "% , % [ %* ] attrs : !1,e0", .attrs = access_attrs, .infer = infer_access,
     .eval = eval_store},
    {"copy", .operands = 2, .traits = TOUCHES, .syntax = "% , % attrs : !0 to !1",
     .infer = infer_copy, .eval = eval_copy},
    {"cast", .operands = 1, .results = 1, .traits = TOUCHES, .syntax = "% attrs : !0 to !r",
     .infer = infer_cast, .eval = mf_eval_shape_cast},
    {"dim", .operands = 2, .results = 1, .traits = TOUCHES, .syntax = "attrs % , % : !0,ir",
     .infer = infer_dim, .eval = mf_eval_dim},
    {0},
};

const mf_dialect mf_memref_dialect = {.name = "memref",
                                      .tables =
                                          (const mf_op_table[]){ops, mf_memref_view_ops, NULL},
                                      .partial = true};
