/* The memref dialect, and its ops that allocate, free, read and write. */
#include "dialect/memref/memref.h"
#include "dialect/all.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"

mf_status mf_require_memref(mf_inference *in, const mf_type *type, const char *what) {
    MF_REQUIRE(in, mf_is_memref(type), "%s must be a memref, but is %s", what,
               mf_type_text(type).text);
    return MF_OK;
}

mf_status mf_require_subscripts(mf_inference *in) {
    int next = in->op->def->operands - 1;
    const mf_type *type = mf_in(in, next);
    MF_TRY(mf_require_memref(in, type, "the buffer"));
    MF_REQUIRE(in, !type->contents || type->contents->rank != MF_UNRANKED, "needs a ranked memref");
    return type->contents ? mf_require_indices(in, next + 1, mf_as_tensor(type)->rank) : MF_OK;
}

mf_status mf_read_indices(mf_frame *frame, const mf_op *op, int first, int count, mf_dims *index) {
    index->count = count;
    MF_EACH (d, *index) {
        mf_scalar entry;
        MF_TRY(mf_decide(frame, op, mf_operand(frame, op, first + d), "an index", &entry));
        index->at[d] = entry.i;
    }
    return MF_OK;
}

static mf_status infer_access(mf_inference *in) {
    int place = in->op->def->operands - 1;
    MF_TRY(mf_require_subscripts(in));
    return place ? mf_require_element_of(in, mf_in(in, 0), mf_as_tensor(mf_in(in, place)))
                 : mf_give(in, mf_element_type(in->arena, mf_in(in, place)));
}

mf_status mf_load_or_store(mf_frame *frame, const mf_op *op, const mf_memref *part) {
    mf_tensor *loaded;
    if (!op->results.count)
        return mf_write_memref(frame, op, part, mf_operand(frame, op, 0));
    MF_TRY(mf_read_memref(frame, op, part, &loaded));
    return mf_yield(frame, op, loaded);
}

mf_status mf_locate_access(mf_frame *frame, const mf_op *op, const char *name, mf_memref *element) {
    int place = op->def->operands - 1;
    mf_dims index;
    MF_TRY(mf_read_subscripts(frame, op, name, &(int){place}, &index));
    return mf_index_memref(frame, op, mf_operand_memref(frame, op, place), &index, element);
}

static mf_status eval_access(mf_frame *frame, const mf_op *op) {
    mf_memref element;
    MF_TRY(mf_locate_access(frame, op, NULL, &element));
    return mf_load_or_store(frame, op, &element);
}

/* The sizes may be followed by the symbols of the layout. */
static mf_status infer_alloc(mf_inference *in) {
    const mf_type *type = mf_declared(in, 0);
    int first = in->op->def->operands, count = in->operands.count - first;
    MF_TRY(mf_require_memref(in, type, "the result"));
    if (mf_attr_of(in->op, MF_SEGMENTS))
        MF_TRY(mf_require_segments(in, MF_SEGMENTS, 2, in->operands.count));
    if (!type->contents)
        return mf_give(in, type);
    int sizes = mf_count_dynamic(mf_shape_of(type->contents));
    MF_REQUIRE(in, type->contents->rank != MF_UNRANKED, "needs a ranked memref");
    MF_TRY(
        mf_require_indices(in, first, mf_has_identity_layout(type) ? sizes : MF_MAX(sizes, count)));
    return mf_give(in, type);
}

static mf_status allocate_result(mf_frame *frame, const mf_op *op, mf_memref *memref) {
    const mf_type *type = mf_result_type(op, 0);
    mf_dims shape = mf_shape_of(type->contents);
    MF_TRY(mf_read_entries(frame, op, &shape, &(int){op->def->operands}));
    MF_TRY(mf_check_sizes(frame, op, shape));
    return mf_allocate(frame, op, (mf_storage)op->def->variant, type, shape, NULL, memref);
}

static mf_status eval_alloc(mf_frame *frame, const mf_op *op) {
    mf_memref memref;
    MF_TRY(allocate_result(frame, op, &memref));
    return mf_yield(frame, op, mf_memref_value(&memref));
}

static mf_status infer_realloc(mf_inference *in) {
    MF_TRY(mf_require_memref(in, mf_in(in, 0), "the operand"));
    MF_TRY(infer_alloc(in));
    const mf_type *from = mf_as_tensor(mf_in(in, 0)), *to = mf_as_tensor(mf_declared(in, 0));
    MF_REQUIRE(in, from->rank == 1 && to->rank == 1 && mf_same_element_type(from, to),
               "needs two memrefs of rank 1 and of one element type");
    return MF_OK;
}

mf_status mf_copy_view(mf_frame *frame, const mf_op *op, const mf_memref *from,
                       const mf_memref *to) {
    mf_tensor *contents;
    MF_TRY(mf_read_memref(frame, op, from, &contents));
    mf_status status = mf_write_memref(frame, op, to, contents);
    mf_release(contents);
    return status;
}

static mf_status eval_realloc(mf_frame *frame, const mf_op *op) {
    mf_memref old = *mf_operand_memref(frame, op, 0), fresh;
    MF_TRY(allocate_result(frame, op, &fresh));
    mf_memref kept = fresh;
    old.shape.at[0] = kept.shape.at[0] = MF_MIN(old.shape.at[0], fresh.shape.at[0]);
    MF_TRY(mf_copy_view(frame, op, &old, &kept));
    MF_TRY(mf_deallocate(frame, op, &old));
    return mf_yield(frame, op, mf_memref_value(&fresh));
}

static mf_status infer_dealloc(mf_inference *in) {
    return mf_require_memref(in, mf_in(in, 0), "the operand");
}

static mf_status eval_dealloc(mf_frame *frame, const mf_op *op) {
    return mf_deallocate(frame, op, mf_operand_memref(frame, op, 0));
}

mf_status mf_require_alike(mf_inference *in, const mf_type *a, const mf_type *b) {
    const mf_type *ours = mf_as_tensor(a), *theirs = mf_as_tensor(b);
    MF_REQUIRE(in, ours && theirs && mf_types_compatible(ours, theirs),
               "needs one shape and element type, but has %s and %s", mf_type_text(a).text,
               mf_type_text(b).text);
    return MF_OK;
}

static mf_status infer_copy(mf_inference *in) {
    MF_TRY(mf_require_memref(in, mf_in(in, 1), "the target"));
    return mf_require_alike(in, mf_in(in, 0), mf_in(in, 1));
}

/* Compiled code copies in no fixed order, so a scalar that is both read and written must stay. The
 * source is marked as another iteration's, for the check for races to find such a scalar. */
static mf_status check_overlap(mf_frame *frame, const mf_op *op, const mf_memref *from,
                               const mf_memref *to, const mf_tensor *contents) {
    if (from->allocation != to->allocation || frame->numerics.latitude == MF_NOMINAL ||
        (from->base == to->base && from->view.offset == to->view.offset &&
         mf_dims_equal(from->view.strides, to->view.strides)))
        return MF_OK;
    mf_tensor *read;
    mf_begin_parallel(frame);
    mf_status status = mf_read_memref(frame, op, from, &read);
    mf_begin_iteration(frame);
    if (status == MF_OK && (status = mf_write_memref(frame, op, to, contents)) == MF_UNDEFINED)
        status = mf_fail_at(frame->error, MF_UNDECIDED, op, "copies between views that overlap");
    mf_end_parallel(frame);
    mf_release(read);
    return status;
}

mf_status mf_copy_to_memref(mf_frame *frame, const mf_op *op, int source, int target) {
    const mf_memref *to = mf_operand_memref(frame, op, target);
    mf_tensor *contents;
    MF_TRY(mf_read_operand(frame, op, source, &contents));
    mf_status status =
        mf_dims_equal(contents->shape, to->shape)
            ? mf_write_memref(frame, op, to, contents)
            : mf_fail_at(frame->error, MF_UNDEFINED, op, "copies %s to %s",
                         mf_dims_text(contents->shape).text, mf_dims_text(to->shape).text);
    if (status == MF_OK && mf_operand_type(op, source)->contents)
        status = check_overlap(frame, op, mf_operand_memref(frame, op, source), to, contents);
    mf_release(contents);
    return status;
}

static mf_status eval_copy(mf_frame *frame, const mf_op *op) {
    return mf_copy_to_memref(frame, op, 0, 1);
}

/* MLIR 16's tensor_store does not write the type of its tensor. */
static bool parse_stored(mf_parser *parser, mf_op *op) {
    const mf_type *type = mf_parse_type(parser);
    return type && mf_type_operand(parser, op, 1, type) &&
           (mf_operand_type(op, 0) ||
            mf_parse_error(parser, op->location, "the tensor must be defined first"));
}

static void print_stored(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_operand_types(printer, op, 1, 2);
}

static bool parse_scope(mf_parser *parser, mf_op *op) {
    return mf_scf_parse_body(parser, op, NULL, "alloca_scope.return");
}

static void print_scope(mf_printer *printer, const mf_op *op) {
    mf_scf_print_body(printer, op, 0);
}

static mf_status infer_scope(mf_inference *in) {
    in->results = mf_result_types(in->arena, in->op);
    MF_TRY(mf_scf_require_end(in, mf_body(in->op, 0), "alloca_scope.return"));
    return mf_require_yields(in, mf_body(in->op, 0), in->results, "its region");
}

static mf_status eval_scope(mf_frame *frame, const mf_op *op) {
    mf_tensors results = {0};
    int mark = mf_stack_mark(frame);
    mf_status status = mf_run_region(frame, op->regions.items[0], &results);
    mf_unwind_stack(frame, mark);
    return mf_finish(frame, op, status, &results);
}

#define ALLOC(name, storage)                                                                       \
    {                                                                                              \
        name, .results = 1, .traits = MF_TOUCHES | MF_VARIADIC, .variant = (storage),              \
              .attrs = MF_ATTRS({MF_SEGMENTS, MF_AS_ANY, MF_OPTIONAL}, MF_ALIGNMENT_ATTR),         \
              .syntax = "( %* ) [[ [ %* ] ]] attrs : !r", .infer = infer_alloc, .eval = eval_alloc \
    }

static const mf_attr_spec access_attrs[] = {MF_ALIGNMENT_ATTR,
                                            {"nontemporal", MF_AS_BOOL, MF_OPTIONAL},
                                            {"invariant", MF_AS_BOOL, MF_OPTIONAL},
                                            {0}};

static const mf_op_def ops[] = {
    ALLOC("alloc", MF_ON_HEAP),
    ALLOC("alloca", MF_ON_STACK),
    {"realloc", .operands = 1, .results = 1, .traits = MF_TOUCHES | MF_VARIADIC,
     .attrs = MF_ATTRS(MF_ALIGNMENT_ATTR), .syntax = "% [[ ( %* ) ]] attrs : !0 to !r",
     .variant = MF_ON_HEAP, .infer = infer_realloc, .eval = eval_realloc},
    {"dealloc", .operands = 1, .traits = MF_TOUCHES, .syntax = "% attrs :operands",
     .infer = infer_dealloc, .eval = eval_dealloc},
    {"load", .operands = 1, .results = 1, .traits = MF_TOUCHES | MF_VARIADIC,
     .syntax = "% [ %* ] attrs : !0,er", .attrs = access_attrs, .infer = infer_access,
     .eval = eval_access},
    {"store", .operands = 2, .traits = MF_TOUCHES | MF_VARIADIC,
     .syntax = "% , % [ %* ] attrs : !1,e0", .attrs = access_attrs, .infer = infer_access,
     .eval = eval_access},
    {"copy", .operands = 2, .traits = MF_TOUCHES, .syntax = "% , % attrs : !0 to !1",
     .infer = infer_copy, .eval = eval_copy},
    {"tensor_store", .operands = 2, .traits = MF_TOUCHES, .syntax = "% , % attrs : @",
     .parse = parse_stored, .print = print_stored, .infer = infer_copy, .eval = eval_copy},
    {"alloca_scope", .results = MF_MANY, .regions = 1, .traits = MF_EFFECTS, .flow = {MF_FLOW_ONCE},
     .syntax = ":arrow @ attrs", .parse = parse_scope, .print = print_scope, .infer = infer_scope,
     .eval = eval_scope},
    {"alloca_scope.return", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "attrs %* :operands"},
    {0},
};

static const mf_op_table tables[] = {
    ops, mf_memref_view_ops, mf_memref_global_ops, mf_memref_atomic_ops, mf_memref_transfer_ops,
    NULL};

const mf_dialect mf_memref_dialect = {.name = "memref", .tables = tables, .partial = true};
