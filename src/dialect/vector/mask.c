/* Ops that make masks, and the one that puts a mask on another op. That op reads the mask itself.
 */
#include "compute/compare.h"
#include "dialect/vector/vector.h"
#include "ir/verify.h"

static const mf_op *outer_mask(const mf_op *op) {
    return mf_is_named(mf_parent(op), "vector.mask") ? mf_parent(op) : NULL;
}

mf_status mf_read_mask(mf_frame *frame, const mf_op *op, int index, const mf_tensor **mask) {
    *mask = index >= 0       ? mf_operand(frame, op, index)
            : outer_mask(op) ? mf_operand(frame, outer_mask(op), 0)
                             : NULL;
    return *mask ? mf_decide(frame, op, *mask, "a mask", &(mf_scalar){0}) : MF_OK;
}

mf_status mf_require_outer_mask(mf_inference *in, mf_dims shape) {
    const mf_op *outer = outer_mask(in->op);
    return outer ? mf_require_lanes(in, mf_operand_type(outer, 0), MF_I1, shape) : MF_OK;
}

/* A vector of rank 0 has one bound too. */
static mf_status infer_maker(mf_inference *in) {
    const mf_type *type = mf_declared(in, 0);
    mf_dims bounds = mf_dims_of(in->op, "mask_dim_sizes");
    int count = MF_MAX(type->rank, 1);
    MF_TRY(mf_require_lanes(in, type, MF_I1, mf_shape_of(type)));
    MF_TRY(mf_require_indices(in, 0, in->op->def->attrs ? 0 : count));
    MF_REQUIRE(in, !in->op->def->attrs || bounds.count == count, "must have %d sizes", count);
    MF_EACH (d, bounds)
        MF_REQUIRE(in,
                   bounds.at[d] >= 0 && bounds.at[d] <= (type->rank ? type->sizes[d] : 1) &&
                       (bounds.at[d] == 0) == (bounds.at[0] == 0),
                   "its sizes must lie within the vector's, and all be zero if one is");
    return mf_give(in, type);
}

static mf_status eval_maker(mf_frame *frame, const mf_op *op) {
    const mf_type *type = mf_result_type(op, 0);
    mf_dims shape = mf_shape_of(type), bounds = mf_dims_of(op, "mask_dim_sizes");
    MF_EACH (d, bounds)
        bounds.at[d] *= type->scalable >> d & 1 ? MF_VSCALE : 1;
    if (op->operands.count) {
        bounds = mf_dims_filled(op->operands.count, MF_DYNAMIC);
        MF_TRY(mf_read_entries(frame, op, &bounds, &(int){0}));
    }
    mf_tensor *mask = mf_tensor_new(MF_I1, shape);
    int64_t lane = 0;
    MF_EACH_INDEX (index, shape) {
        bool on = true;
        MF_EACH (d, bounds)
            on &= index.at[d] < bounds.at[d];
        mf_set_bits(mask, lane++, on);
    }
    return mf_yield(frame, op, mask);
}

/* A created mask's bounds may lie past either end. */
static mf_value *make_mask(mf_gen *gen, const mf_op_kind *kind, mf_dims shape) {
    mf_op *op = mf_gen_op_of(gen, kind, NULL, 0);
    bool empty = MF_GEN_CHANCE(gen, "vector.empty_mask", 6),
         full = MF_GEN_CHANCE(gen, "vector.full_mask", 12);
    mf_dims bounds = {0};
    MF_EACH (d, shape) {
        int64_t bound = empty ? 0 : full ? shape.at[d] : mf_gen_between(gen, 1, shape.at[d]);
        mf_dims_push(&bounds, bound);
        if (kind->def->attrs)
            continue;
        bound = MF_GEN_CHANCE(gen, "vector.wild_bound", 15)
                    ? mf_gen_between(gen, -1, shape.at[d] + 2)
                    : bound;
        mf_add_operand(op, mf_gen_start_index(gen, bound, shape.at[d] + 1));
    }
    if (kind->def->attrs)
        mf_set_dims(op, "mask_dim_sizes", bounds);
    return mf_gen_emit_as(gen, op, mf_vector_of(gen->arena, MF_I1, shape));
}

mf_value *mf_gen_mask(mf_gen *gen, mf_dims shape) {
    const char *maker = MF_GEN_CHANCE(gen, "vector.created_mask", 55) ? "vector.create_mask"
                                                                      : "vector.constant_mask";
    mf_value *mask = MF_GEN_CHANCE(gen, "vector.any_mask", 25)
                         ? NULL
                         : make_mask(gen, mf_gen_kind(gen, maker), shape);
    return mask ? mask : mf_gen_lanes(gen, MF_I1, shape);
}

static bool generate_maker(mf_gen *gen, const mf_op_kind *kind) {
    return make_mask(gen, kind, mf_shape_of(mf_gen_vector(gen, 1, 3)->type));
}

static void end_region(mf_op *op) {
    mf_block *body = mf_body(op, 0);
    mf_op *yield = mf_op_named(op->module, mf_span_of("vector.yield"));
    yield->location = op->location;
    if (body->last)
        mf_add_operands(yield, body->last->results.items, body->last->results.count);
    mf_insert(body, NULL, yield);
}

static bool parse_mask(mf_parser *parser, mf_op *op) {
    const mf_type *mask = NULL;
    if (mf_parse_region(parser, op, &(mf_named_arguments){0}) && mf_parse_attrs(parser, op) &&
        mf_expect(parser, ":"))
        mask = mf_parse_type(parser);
    if (!mask || !mf_parse_arrow(parser, op))
        return false;
    if (!op->operands.count || op->operands.count > 1 + MF_MIN(op->results.count, 1))
        return mf_parse_error(parser, op->location,
                              "'%s' takes a mask, and may take a value for its result", op->name);
    if (!mf_is_named(mf_body(op, 0)->last, "vector.yield"))
        end_region(op);
    return mf_type_operand(parser, op, 0, mask) &&
           (op->operands.count == 1 || mf_type_operand(parser, op, 1, mf_result_type(op, 0)));
}

static void print_mask(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " { ");
    mf_print_unnamed_op(printer, mf_body(op, 0)->first);
    mf_print(printer, " }");
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " : ");
    mf_print_operand_types(printer, op, 0, 1);
    mf_print(printer, op->results.count > 1 ? " -> (" : op->results.count ? " -> " : "");
    mf_print_result_types(printer, op);
    mf_print(printer, op->results.count > 1 ? ")" : "");
}

static mf_status infer_mask(mf_inference *in) {
    const mf_block *body = mf_body(in->op, 0);
    const mf_op *masked = body->first, *yield = body->last;
    MF_TRY(mf_require_lanes(in, mf_in(in, 0), MF_I1, mf_in_shape(in, 0)));
    bool fits = masked == yield ||
                (masked->next == yield && masked->results.count == yield->operands.count);
    for (int i = 0; fits && i < masked->results.count; i++)
        fits = mf_operand_value(yield, i) == mf_result(masked, i);
    MF_REQUIRE(in, fits && !body->arguments.count && mf_is_named(yield, "vector.yield"),
               "its region must have at most one op, and yield that op's results");
    in->results = mf_yield_types(in, body);
    if (in->operands.count == 1)
        return MF_OK;
    MF_REQUIRE(in,
               in->operands.count == 2 && in->results.count == 1 &&
                   mf_types_equal(mf_in(in, 1), in->results.items[0]),
               "what it passes through must be like its one result");
    return MF_OK;
}

static mf_status eval_mask(mf_frame *frame, const mf_op *op) {
    const mf_op *masked = mf_body(op, 0)->first;
    const mf_tensor *mask = mf_operand(frame, op, 0),
                    *passed = op->operands.count == 2 ? mf_operand(frame, op, 1) : NULL;
    if (!masked->kind || masked->kind->dialect != op->kind->dialect ||
        (passed && !mf_dims_equal(passed->shape, mask->shape)))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported on this '%s'",
                          masked->name);
    mf_tensors results = {0};
    mf_status status = mf_run_region(frame, op->regions.items[0], &results);
    if (status == MF_OK && passed) {
        mf_tensor *computed = results.items[0];
        results.items[0] = mf_select(&frame->numerics, mask, computed, passed);
        mf_release(computed);
    }
    return mf_finish(frame, op, status, &results);
}

bool mf_gen_maskable(mf_gen *gen, mf_op *op, mf_dims mask_shape) {
    if (!mask_shape.count || !MF_GEN_CHANCE(gen, "vector.masked", 22))
        return mf_gen_emit_first(gen, op, op->results.count);
    if (mf_verify_op(op, &gen->error) != MF_OK)
        return false;
    mf_op *outer = MF_GEN_OP(gen, mf_gen_kind(gen, "vector.mask"), mf_gen_mask(gen, mask_shape));
    mf_insert(mf_add_block(mf_add_region(outer)), NULL, op);
    end_region(outer);
    mf_add_results(outer, mf_result_types(gen->arena, op));
    return mf_gen_emit_first(gen, outer, outer->results.count);
}

#define MAKER                                                                                      \
    .results = 1, .infer = infer_maker, .eval = eval_maker, .generate = generate_maker, .weight = 5

const mf_op_def mf_vector_mask_ops[] = {
    {"constant_mask", MAKER, .attrs = MF_ATTRS({"mask_dim_sizes", MF_AS_DIMS}),
     .syntax = "_ $mask_dim_sizes attrs :results"},
    {"create_mask", MAKER, .traits = MF_VARIADIC, .syntax = "%* attrs : !r"},
    {"mask", .operands = 1, .results = MF_MANY, .regions = 1,
     .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED | MF_OWN_SHAPES | MF_MASKS, .syntax = "%* @",
     .parse = parse_mask, .print = print_mask, .infer = infer_mask, .eval = eval_mask},
    {"yield", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "attrs %* :operands"},
    {0},
};
