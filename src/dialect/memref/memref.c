/* The core of the memref dialect: buffers without a layout. The value of a memref is a tensor that
 * all its users share and that changes in place (see mf_as_buffer). An access out of range or to
 * a freed buffer is undefined behaviour. */
#include "dialect/all.h"
#include "dialect/tensor/tensor.h"
#include "ir/segments.h"

/* An op on a memref that misfold does not compute on is taken as it is declared. */
static mf_status infer_access(mf_inference *in, int place) {
    const mf_type *type = mf_in(in, place);
    MF_REQUIRE(in, mf_is_memref(type), "operand %d must be a memref, but is %s", place,
               mf_type_text(type).text);
    if (!type->contents)
        return mf_infer_declared(in);
    MF_TRY(mf_require_indices(in, place + 1, type->contents->rank));
    return place ? mf_require_element_of(in, mf_in(in, 0), type->contents)
                 : mf_give(in, mf_scalar_type(in->arena, type->contents->element));
}

static mf_status require_memrefs(mf_inference *in, int count) {
    for (int i = 0; i < count; i++)
        MF_REQUIRE(in, mf_is_memref(mf_in(in, i)), "operand %d must be a memref, but is %s", i,
                   mf_type_text(mf_in(in, i)).text);
    return MF_OK;
}

static bool parse_alloc(mf_parser *parser, mf_op *op) {
    int sizes = op->operands.count;
    if (mf_accept(parser, "[") && !(mf_parse_operands(parser, op) && mf_expect(parser, "]")))
        return false;
    const mf_type *type = mf_parse_attrs(parser, op) ? mf_parse_colon_type(parser) : NULL;
    mf_set_segment_sizes(op, MF_SEGMENTS, (int[]){sizes, op->operands.count - sizes}, 2);
    return type && mf_add_result(op, type) && mf_type_indices(parser, op, 0);
}

static void print_alloc(mf_printer *printer, const mf_op *op) {
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " : ");
    mf_print_result_types(printer, op);
}

static bool has_no_symbols(const mf_op *op) {
    const mf_attr *segments = mf_attr_of(op, MF_SEGMENTS);
    return !segments || mf_segment_size(op, MF_SEGMENTS, 1) == 0;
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
    const mf_bound *first = (*buffer)->count ? (*buffer)->bounds : NULL;
    const mf_op *origin = first && first->state == MF_POISON ? first->origin : NULL;
    if (origin && origin->def->eval == eval_dealloc)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "uses a buffer that has been freed");
    return MF_OK;
}

static mf_status infer_dealloc(mf_inference *in) {
    return require_memrefs(in, 1);
}

static mf_status eval_dealloc(mf_frame *frame, const mf_op *op) {
    mf_tensor *buffer;
    MF_TRY(reach(frame, op, 0, &buffer));
    MF_TRY(mf_spend(frame, op, buffer->count));
    frame->numerics.poisons = true;
    for (int64_t lane = 0; lane < mf_lanes(buffer); lane++)
        buffer->bounds[lane] = mf_undefined(&frame->numerics, "it has been freed");
    frame->effects++;
    return MF_OK;
}

/* The spelling of a memref's element type is what follows its sizes, up to any layout. */
static const mf_type *element_of(mf_parser *parser, const mf_type *memref) {
    if (memref->contents)
        return mf_scalar_type(parser->arena, memref->contents->element);
    const char *name = mf_is_memref(memref) ? strchr(memref->text, '<') : NULL;
    name = name ? name + 1 + strspn(name + 1, "0123456789?*x ") : "";
    mf_element element;
    if (mf_element_named((mf_span){name, strcspn(name, ", >")}, &element))
        return mf_scalar_type(parser->arena, element);
    mf_parse_error(parser, mf_here(parser), "misfold does not read accesses to %s",
                   mf_type_text(memref).text);
    parser->error->status = mf_is_memref(memref) ? MF_UNSUPPORTED : MF_INVALID;
    return NULL;
}

/* The last of the row's fixed operands is the memref, and its indices follow. */
static bool parse_access(mf_parser *parser, mf_op *op) {
    int place = op->def->operands - 1;
    const mf_type *type = mf_parse_colon_type(parser);
    const mf_type *element = type ? element_of(parser, type) : NULL;
    return element && mf_type_operand(parser, op, place, type) &&
           mf_type_indices(parser, op, place + 1) &&
           (place ? mf_type_operand(parser, op, 0, element) : mf_add_result(op, element) != NULL);
}

static mf_status infer_load(mf_inference *in) {
    return infer_access(in, 0);
}

static mf_status eval_load(mf_frame *frame, const mf_op *op) {
    mf_tensor *buffer;
    int64_t offset;
    MF_TRY(reach(frame, op, 0, &buffer));
    MF_TRY(mf_locate_element(frame, op, 0, &offset));
    return mf_yield(frame, op, mf_element_at(buffer, offset));
}

static mf_status infer_store(mf_inference *in) {
    return infer_access(in, 1);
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

static bool parse_copy(mf_parser *parser, mf_op *op) {
    const mf_type *from = mf_parse_colon_type(parser),
                  *to = from && mf_expect(parser, "to") ? mf_parse_type(parser) : NULL;
    return to && mf_type_operand(parser, op, 0, from) && mf_type_operand(parser, op, 1, to);
}

static void print_copy(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " : ");
    mf_print_operand_types(printer, op, 0, 1);
    mf_print(printer, " to ");
    mf_print_operand_types(printer, op, 1, 2);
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

static mf_status eval_cast(mf_frame *frame, const mf_op *op) {
    if (!mf_conforms(mf_operand(frame, op, 0), mf_result_type(op, 0)))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "casts a buffer of shape %s to %s",
                          mf_dims_text(mf_operand(frame, op, 0)->shape).text,
                          mf_type_text(mf_result_type(op, 0)).text);
    return mf_eval_identity(frame, op);
}

static bool parse_dim(mf_parser *parser, mf_op *op) {
    const mf_type *type = mf_parse_colon_type(parser);
    return type && mf_type_operand(parser, op, 0, type) && mf_type_indices(parser, op, 1) &&
           mf_add_result(op, mf_scalar_type(parser->arena, MF_INDEX));
}

static void print_dim(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " : ");
    mf_print_operand_types(printer, op, 0, 1);
}

static mf_status infer_dim(mf_inference *in) {
    MF_TRY(require_memrefs(in, 1));
    MF_TRY(mf_require_indices(in, 1, 1));
    return mf_give(in, mf_scalar_type(in->arena, MF_INDEX));
}

static mf_status eval_dim(mf_frame *frame, const mf_op *op) {
    const mf_dims *shape = &mf_operand(frame, op, 0)->shape;
    mf_scalar dimension;
    MF_TRY(mf_decide(frame, op, mf_operand(frame, op, 1), "a dimension", &dimension));
    if (dimension.i < 0 || dimension.i >= shape->count)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "asks for dimension %lld of %s",
                          (long long)dimension.i, mf_dims_text(*shape).text);
    return mf_yield(
        frame, op,
        mf_tensor_filled(MF_INDEX, MF_SCALAR_SHAPE, (mf_scalar){.i = shape->at[dimension.i]}));
}

enum { TOUCHES = MF_MEMORY | MF_EFFECTS | MF_MAY_BE_UNDEFINED };

#define ALLOC(name)                                                                                \
    {                                                                                              \
        name, .results = 1, .traits = TOUCHES | MF_VARIADIC,                                       \
              .attrs = MF_ATTRS({MF_SEGMENTS, MF_AS_ANY, MF_OPTIONAL}),                            \
              .syntax = "( %* ) @" MF_SEGMENTS, .parse = parse_alloc, .print = print_alloc,        \
              .fits_syntax = has_no_symbols, .infer = infer_alloc, .eval = eval_alloc              \
    }

static const mf_op_def ops[] = {
    ALLOC("alloc"),
    ALLOC("alloca"),
    {"dealloc", .operands = 1, .traits = TOUCHES, .syntax = "% attrs :operands",
     .infer = infer_dealloc, .eval = eval_dealloc},
    {"load", .operands = 1, .results = 1, .traits = TOUCHES | MF_VARIADIC,
     .syntax = "% [ %* ] attrs @", .parse = parse_access, .print = mf_print_access_type,
     .infer = infer_load, .eval = eval_load},
    {"store", .operands = 2, .traits = TOUCHES | MF_VARIADIC, .syntax = "% , % [ %* ] attrs @",
     .parse = parse_access, .print = mf_print_access_type, .infer = infer_store,
     .eval = eval_store},
    {"copy", .operands = 2, .traits = TOUCHES, .syntax = "% , % attrs @", .parse = parse_copy,
     .print = print_copy, .infer = infer_copy, .eval = eval_copy},
    {"cast", .operands = 1, .results = 1, .traits = TOUCHES, .syntax = "% attrs @",
     .parse = mf_parse_conversion, .print = mf_print_conversion, .infer = infer_cast,
     .eval = eval_cast, .data = "to"},
    {"dim", .operands = 2, .results = 1, .traits = TOUCHES, .syntax = "attrs % , % @",
     .parse = parse_dim, .print = print_dim, .infer = infer_dim, .eval = eval_dim},
    {0},
};

const mf_dialect mf_memref_dialect = {
    .name = "memref", .tables = (const mf_op_table[]){ops, NULL}, .partial = true};
