/* The ops that stand between tensors and buffers while a module is half bufferized, and those that
 * free buffers by ownership. */
#include "dialect/all.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"

static mf_status infer_alloc_tensor(mf_inference *in) {
    const mf_type *type = mf_declared(in, 0);
    MF_TRY(mf_require_tensor(in, type, "the result"));
    MF_TRY(mf_require_segments(in, MF_SEGMENTS, 3, in->operands.count));
    int sizes = mf_segment_size(in->op, MF_SEGMENTS, 0);
    if (mf_segment_size(in->op, MF_SEGMENTS, 1)) {
        MF_REQUIRE(in, !sizes && mf_types_compatible(mf_in(in, 0), type),
                   "must copy a tensor of its own type, and then needs no sizes");
        return mf_give(in, mf_in(in, 0));
    }
    MF_REQUIRE(in, sizes == mf_count_dynamic(mf_shape_of(type)), "needs each dynamic size");
    MF_TRY(mf_require_indices(in, 0, in->operands.count));
    return mf_give(in, type);
}

/* Like tensor.empty, it is open. */
static mf_status eval_alloc_tensor(mf_frame *frame, const mf_op *op) {
    const mf_type *type = mf_result_type(op, 0);
    if (mf_segment_size(op, MF_SEGMENTS, 1))
        return mf_yield(frame, op, mf_take_operand(frame, op, 0));
    mf_dims shape = mf_shape_of(type);
    MF_TRY(mf_read_entries(frame, op, &shape, &(int){0}));
    MF_TRY(mf_check_sizes(frame, op, shape));
    MF_TRY(mf_afford(frame, op, type->element, shape));
    mf_tensor *result = mf_tensor_new(type->element, shape);
    mf_bound open = mf_open(&frame->numerics, "nothing has been written to it");
    mf_open_all(&frame->numerics, result, &open);
    return mf_yield(frame, op, result);
}

/* Up to MLIR 19 only the memref's type is written, and since then "from to to". */
static bool parse_conversion(mf_parser *parser, mf_op *op) {
    mf_location where = mf_here(parser);
    const mf_type *from = mf_parse_type(parser), *to = from;
    if (from && mf_accept(parser, "to"))
        to = mf_parse_type(parser);
    else if (from && !mf_is_memref(from))
        return mf_parse_error(parser, where, "expected a memref type");
    else if (from)
        *(op->def->variant ? &to : &from) = mf_as_tensor(from);
    return to && mf_type_operand(parser, op, 0, from) && mf_add_result(op, to);
}

static void print_conversion(mf_printer *printer, const mf_op *op) {
    mf_print_first_type(printer, op);
    mf_print(printer, " to ");
    mf_print_result_types(printer, op);
}

/* Only the generic form is read by every version. */
static bool never(const mf_op *op) {
    return false;
}

static mf_status infer_conversion(mf_inference *in) {
    const mf_type *from = mf_in(in, 0), *to = mf_declared(in, 0);
    bool gives_tensor = in->op->def->variant;
    MF_TRY(mf_require_memref(in, gives_tensor ? from : to, "one side"));
    MF_TRY(mf_require_tensor(in, gives_tensor ? to : from, "the other side"));
    MF_TRY(mf_require_alike(in, from, to));
    return mf_infer_declared(in);
}

/* A buffer that is `writable` may be used for any later tensor. */
static mf_status eval_to_tensor(mf_frame *frame, const mf_op *op) {
    const mf_memref *memref = mf_operand_memref(frame, op, 0);
    mf_tensor *contents;
    MF_TRY(mf_read_memref(frame, op, memref, &contents));
    MF_TRY(mf_yield(frame, op, contents));
    if (!mf_attr_of(op, "writable") || frame->numerics.latitude == MF_NOMINAL ||
        mf_is_read_only(frame, memref))
        return MF_OK;
    MF_TRY(mf_read_memref(frame, op, memref, &contents));
    mf_bound open = mf_open(&frame->numerics, "a writable tensor has taken over its buffer");
    mf_open_all(&frame->numerics, contents, &open);
    mf_status status = mf_write_memref(frame, op, memref, contents);
    mf_release(contents);
    return status;
}

/* Gives a new buffer that holds `contents`, which it releases. */
static mf_status yield_buffer(mf_frame *frame, const mf_op *op, mf_tensor *contents,
                              bool may_share) {
    const mf_type *type = mf_result_type(op, 0);
    mf_memref memref = {0};
    mf_status status =
        mf_conforms(contents, type)
            ? mf_allocate(frame, op, MF_ON_HEAP, type, contents->shape, contents, &memref)
            : mf_fail_at(frame->error, MF_UNDEFINED, op, "puts %s in %s",
                         mf_value_type_text(contents).text, mf_type_text(type).text);
    mf_release(contents);
    MF_TRY(status);
    if (may_share)
        mf_may_share(frame, op, &memref);
    return mf_yield(frame, op, mf_memref_value(&memref));
}

/* A round trip is folded to the buffer that it began with. */
static mf_status eval_to_buffer(mf_frame *frame, const mf_op *op) {
    return yield_buffer(frame, op, mf_take_operand(frame, op, 0),
                        mf_attr_of(op, "read_only") ||
                            mf_is_named(mf_operand_value(op, 0)->op, "bufferization.to_tensor"));
}

static mf_status infer_clone(mf_inference *in) {
    MF_TRY(mf_require_memref(in, mf_in(in, 0), "the operand"));
    MF_TRY(mf_require_memref(in, mf_declared(in, 0), "the result"));
    MF_TRY(mf_require_alike(in, mf_in(in, 0), mf_declared(in, 0)));
    return mf_infer_declared(in);
}

static mf_status eval_clone(mf_frame *frame, const mf_op *op) {
    mf_tensor *contents;
    MF_TRY(mf_read_operand(frame, op, 0, &contents));
    mf_may_share(frame, op, mf_operand_memref(frame, op, 0));
    return yield_buffer(frame, op, contents, true);
}

static mf_status infer_materialize(mf_inference *in) {
    bool to_buffer = mf_is_memref(mf_in(in, 1));
    MF_TRY(mf_require_tensor(in, mf_in(in, 0), "the source"));
    MF_TRY(mf_require_alike(in, mf_operand_type(in->op, 0), mf_operand_type(in->op, 1)));
    return to_buffer ? MF_OK : mf_give(in, mf_in(in, 1));
}

static mf_status eval_materialize(mf_frame *frame, const mf_op *op) {
    if (!op->results.count)
        return mf_copy_to_memref(frame, op, 0, 1);
    mf_dims from = mf_operand(frame, op, 0)->shape, to = mf_operand(frame, op, 1)->shape;
    if (!mf_dims_equal(from, to))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "copies %s to %s",
                          mf_dims_text(from).text, mf_dims_text(to).text);
    return mf_yield(frame, op, mf_take_operand(frame, op, 0));
}

/* "(memrefs : types) if (conditions) retain (memrefs : types)", where either half may be absent. */
static bool parse_dealloc(mf_parser *parser, mf_op *op) {
    const mf_type *flag = mf_scalar_type(parser->arena, MF_I1);
    int sizes[3] = {0};
    if (mf_accept(parser, "(")) {
        if (!mf_parse_typed_operands(parser, op) || !mf_expect(parser, ")"))
            return false;
        sizes[0] = op->operands.count;
        if (!mf_expect(parser, "if") || !mf_expect(parser, "(") || !mf_parse_operands(parser, op) ||
            !mf_expect(parser, ")"))
            return false;
        for (; sizes[0] + sizes[1] < op->operands.count; sizes[1]++)
            mf_type_operand(parser, op, sizes[0] + sizes[1], flag);
    }
    if (mf_accept(parser, "retain") &&
        !(mf_expect(parser, "(") && mf_parse_typed_operands(parser, op) && mf_expect(parser, ")")))
        return false;
    for (; sizes[0] + sizes[1] + sizes[2] < op->operands.count; sizes[2]++)
        mf_add_result(op, flag);
    mf_set_segment_sizes(op, MF_SEGMENTS, sizes, MF_COUNT(sizes));
    return !parser->failed;
}

static void print_dealloc(mf_printer *printer, const mf_op *op) {
    int count = mf_segment_size(op, MF_SEGMENTS, 0);
    if (count) {
        mf_print(printer, " (");
        mf_print_typed_operands(printer, op, 0, count);
        mf_print(printer, ") if (");
        mf_print_operands(printer, op, count, 2 * count);
        mf_print(printer, ")");
    }
    if (op->results.count) {
        mf_print(printer, " retain (");
        mf_print_typed_operands(printer, op, 2 * count, op->operands.count);
        mf_print(printer, ")");
    }
}

static mf_status infer_dealloc(mf_inference *in) {
    MF_TRY(mf_require_segments(in, MF_SEGMENTS, 3, in->operands.count));
    int count = mf_segment_size(in->op, MF_SEGMENTS, 0);
    const mf_type *flag = mf_scalar_type(in->arena, MF_I1);
    MF_REQUIRE(in, mf_segment_size(in->op, MF_SEGMENTS, 1) == count,
               "needs a condition for each memref");
    MF_EACH (i, in->operands) {
        if (i >= count && i < 2 * count)
            MF_REQUIRE(in, mf_types_equal(mf_in(in, i), flag), "its conditions must be i1");
        else
            MF_TRY(mf_require_memref(in, mf_in(in, i), "what it frees or retains"));
        if (i >= 2 * count)
            mf_give(in, flag);
    }
    return MF_OK;
}

static bool share_buffer(const mf_frame *frame, const mf_op *op, int a, int b) {
    return mf_operand_memref(frame, op, a)->allocation ==
           mf_operand_memref(frame, op, b)->allocation;
}

/* Whether one of the first `end` memrefs is an alias of the operand, and its condition holds. */
static bool is_owned(const mf_frame *frame, const mf_op *op, int operand, int end) {
    int count = mf_segment_size(op, MF_SEGMENTS, 0);
    for (int i = 0; i < end; i++)
        if (share_buffer(frame, op, i, operand) && mf_get(mf_operand(frame, op, count + i), 0).u)
            return true;
    return false;
}

/* Each buffer that is owned is freed once, unless it is retained. Its ownership then passes on. */
static mf_status eval_dealloc(mf_frame *frame, const mf_op *op) {
    int count = mf_segment_size(op, MF_SEGMENTS, 0);
    MF_TRY(mf_spend(frame, op, (int64_t)count * op->operands.count));
    for (int i = 0; i < count; i++) {
        mf_scalar owned;
        MF_TRY(mf_decide(frame, op, mf_operand(frame, op, count + i), "a condition", &owned));
        bool frees = owned.u && !is_owned(frame, op, i, i);
        MF_EACH (kept, op->results)
            frees &= !share_buffer(frame, op, i, 2 * count + kept);
        if (frees)
            MF_TRY(mf_deallocate(frame, op, mf_operand_memref(frame, op, i)));
    }
    mf_tensors results = {0};
    MF_EACH (kept, op->results)
        mf_push(&results,
                mf_tensor_filled(MF_I1, MF_SCALAR_SHAPE,
                                 (mf_scalar){.u = is_owned(frame, op, 2 * count + kept, count)}));
    return mf_yield_all(frame, op, &results);
}

#define FLAG(name)                                                                                 \
    { name, MF_AS_UNIT, MF_OPTIONAL }
#define PROMISES "[[ restrict $restrict ]] [[ writable $writable ]]"
#define CONVERSION                                                                                 \
    .operands = 1, .results = 1, .traits = MF_TOUCHES | MF_OWN_SHAPES, .parse = parse_conversion,  \
    .print = print_conversion, .infer = infer_conversion
#define TO_BUFFER                                                                                  \
    CONVERSION, .attrs = MF_ATTRS(FLAG("read_only")),                                              \
                .syntax = "% [[ read_only $read_only ]] attrs : @", .eval = eval_to_buffer

static const mf_op_def ops[] = {
    {"alloc_tensor", .results = 1, .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED | MF_OWN_SHAPES,
     .attrs = MF_ATTRS({MF_SEGMENTS, MF_AS_ANY}, {"memory_space", MF_AS_ANY, MF_OPTIONAL}),
     .syntax = "( %* ) [[ copy ( %* ) ]] [[ size_hint = %* ]] attrs : !r,1",
     .infer = infer_alloc_tensor, .eval = eval_alloc_tensor},
    {"dealloc_tensor", .operands = 1, .traits = MF_EFFECTS, .syntax = "% attrs :operands",
     .eval = mf_eval_nothing},
    {"to_tensor", CONVERSION, .attrs = MF_ATTRS(FLAG("restrict"), FLAG("writable")),
     .syntax = "% " PROMISES " attrs : @", .fits_syntax = never, .variant = true,
     .eval = eval_to_tensor},
    {"to_memref", TO_BUFFER, .fits_syntax = never},
    {"to_buffer", TO_BUFFER},
    {"clone", .operands = 1, .results = 1, .traits = MF_TOUCHES, .syntax = "% attrs : !0 to !r",
     .infer = infer_clone, .eval = eval_clone},
    {"materialize_in_destination", .operands = 2, .results = MF_MANY, .traits = MF_TOUCHES,
     .attrs = MF_ATTRS(FLAG("restrict"), FLAG("writable")),
     .syntax = "% in " PROMISES " % attrs :function", .infer = infer_materialize,
     .eval = eval_materialize},
    {"dealloc", .results = MF_MANY, .traits = MF_TOUCHES | MF_VARIADIC,
     .attrs = MF_ATTRS({MF_SEGMENTS, MF_AS_ANY}), .syntax = "@" MF_SEGMENTS " attrs",
     .parse = parse_dealloc, .print = print_dealloc, .infer = infer_dealloc, .eval = eval_dealloc},
    {0},
};

const mf_dialect mf_bufferization_dialect = {.name = "bufferization",
                                             .tables = (const mf_op_table[]){ops, NULL}};
