/* The ops that write a map as expressions of values, as in [%i + 1, symbol(%n)]: those on memory,
 * and parallel. */
#include "dialect/affine/affine.h"
#include "dialect/affine/generate.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "text/affine_syntax.h"

/* MLIR's parser takes %0#1 for a repeat of %0#0, and then fails. */
static bool has_plain_names(const mf_op *op) {
    for (int i = op->def->operands; i < op->operands.count; i++)
        if (mf_operand_value(op, i)->op && mf_operand_value(op, i)->op->results.count > 1)
            return false;
    return true;
}

static bool parse_access(mf_parser *parser, mf_op *op) {
    return mf_parse_subscripts(parser, op, "map");
}

static void print_access(mf_printer *printer, const mf_op *op) {
    mf_print_subscripts(printer, op, "map", op->def->operands);
}

static mf_status infer_access(mf_inference *in) {
    int next = in->op->def->operands - 1;
    MF_TRY(mf_require_access(in, "map", &next));
    MF_REQUIRE(in, next == in->operands.count, "has more operands than its map takes");
    const mf_type *value = in->op->def->operands == 2 ? mf_in(in, 0)
                           : in->op->results.count    ? mf_declared(in, 0)
                                                      : NULL,
                  *memref = mf_in(in, in->op->def->operands - 1);
    if (value && in->op->def->variant && memref->contents)
        MF_REQUIRE(in,
                   mf_is_element_type(value, memref) ||
                       (value->vector && mf_same_element_type(value, mf_as_tensor(memref))),
                   "needs a vector of the elements of %s", mf_type_text(memref).text);
    else if (value && !in->op->def->variant)
        MF_TRY(mf_require_element_of(in, value, mf_as_tensor(memref)));
    return mf_infer_declared(in);
}

static mf_status eval_access(mf_frame *frame, const mf_op *op) {
    mf_memref element;
    MF_TRY(mf_locate_access(frame, op, "map", &element));
    return mf_load_or_store(frame, op, &element);
}

/* The vector lies along the memref's last dimensions. */
static mf_status eval_vector_access(mf_frame *frame, const mf_op *op) {
    int place = op->def->operands - 1;
    mf_memref window = *mf_operand_memref(frame, op, place);
    mf_dims shape = mf_shape_of(place ? mf_operand_type(op, 0) : mf_result_type(op, 0)), index;
    if (window.shape.count > window.rank)
        return eval_access(frame, op);
    if (shape.count > window.rank)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported on a vector of a higher rank than its memref");
    MF_TRY(mf_read_subscripts(frame, op, "map", &place, &index));
    int outer = window.rank - shape.count;
    mf_slice_memref(op, &window, index, mf_dims_join(mf_dims_filled(outer, 1), shape),
                    mf_dims_filled(window.rank, 1));
    mf_memref part;
    mf_dims zeros = mf_dims_filled(outer, 0);
    MF_TRY(mf_index_memref(frame, op, &window, &zeros, &part));
    return mf_load_or_store(frame, op, &part);
}

/* The lower bounds, and then the upper. */
static const struct {
    const char *before, *extreme, *map, *groups;
} sides[] = {{"=", "max", "lowerBoundsMap", "lowerBoundsGroups"},
             {"to", "min", "upperBoundsMap", "upperBoundsGroups"}};

static bool parse_bounds(mf_parser *parser, mf_op *op, int side, int count) {
    mf_affine_draft draft = {op};
    mf_dims groups = {0};
    if (mf_expect(parser, sides[side].before))
        mf_expect(parser, "(");
    for (int i = 0; i < count && !parser->failed && (!i || mf_expect(parser, ",")); i++) {
        bool several = mf_accept(parser, sides[side].extreme) && mf_expect(parser, "(");
        if (!several)
            mf_parse_expression(parser, &draft);
        mf_dims_push(&groups, several ? mf_parse_expressions(parser, &draft, ")") : 1);
    }
    mf_tensor *sizes = mf_release_with(parser->arena, mf_tensor_of_dims(MF_I32, groups));
    const mf_type *type = mf_tensor_type(parser->arena, MF_I32, sizes->shape);
    mf_set_attr(op, sides[side].groups, mf_dense_attr(parser->arena, type, sizes));
    return mf_finish_draft(parser, &draft, sides[side].map) && mf_expect(parser, ")");
}

static bool parse_reductions(mf_parser *parser, mf_op *op) {
    mf_attr kinds = {.kind = MF_ATTR_ARRAY, .items = {0}};
    bool any = mf_accept(parser, "reduce") && mf_expect(parser, "(");
    while (any && mf_more(parser, kinds.items.count, ")"))
        mf_push_in(parser->arena, &kinds.items, mf_parse_named(parser, &mf_atomic_kind, MF_I64));
    mf_set_attr(op, "reductions", mf_keep_attr(parser->arena, kinds));
    return !parser->failed;
}

static bool parse_parallel(mf_parser *parser, mf_op *op) {
    mf_named_arguments counters = {0};
    if (!mf_scf_parse_counters(parser, &counters) || !parse_bounds(parser, op, 0, counters.count) ||
        !parse_bounds(parser, op, 1, counters.count))
        return false;
    mf_dims steps = mf_dims_filled(counters.count, 1);
    bool stepped = mf_accept(parser, "step");
    for (int i = 0; stepped && i < steps.count && mf_expect(parser, i ? "," : "("); i++)
        mf_parse_int(parser, &steps.at[i]);
    mf_set_attr(op, "steps", mf_int_array_attr(parser->arena, steps));
    return !parser->failed && (!stepped || mf_expect(parser, ")")) &&
           parse_reductions(parser, op) && mf_parse_arrow(parser, op) &&
           mf_scf_parse_body(parser, op, &counters, "yield");
}

static void print_parallel(mf_printer *printer, const mf_op *op) {
    mf_dims steps = mf_dims_of(op, "steps");
    mf_scf_print_counters(printer, op, steps.count);
    for (int side = 0, inputs = 0; side < 2; side++) {
        const mf_affine_map *map = mf_map_of(op, sides[side].map);
        mf_dims groups = mf_dims_of(op, sides[side].groups);
        mf_appendf(printer->out, " %s (", sides[side].before);
        for (int i = 0, first = 0; i < groups.count; first += (int)groups.at[i++]) {
            bool several = groups.at[i] != 1;
            mf_appendf(printer->out, several ? "%s%s(" : "%s%s", i ? ", " : "",
                       several ? sides[side].extreme : "");
            mf_print_expressions(printer, op, map, inputs, first, first + (int)groups.at[i]);
            mf_print(printer, several ? ")" : "");
        }
        mf_print(printer, ")");
        inputs += mf_affine_inputs(map);
    }
    for (int i = 0; !mf_dims_equal(steps, mf_dims_filled(steps.count, 1)) && i < steps.count; i++)
        mf_appendf(printer->out, "%s%lld%s", i ? ", " : " step (", (long long)steps.at[i],
                   i + 1 < steps.count ? "" : ")");
    mf_attr_list kinds = mf_attr_of(op, "reductions")->items;
    MF_EACH (i, kinds)
        mf_appendf(printer->out, "%s\"%s\"%s", i ? ", " : " reduce (",
                   mf_atomic_kind.words[kinds.items[i]->bits], i + 1 < kinds.count ? "" : ")");
    mf_scf_print_results(printer, op);
    mf_scf_print_body(printer, op, 0);
}

static bool fits_parallel(const mf_op *op) {
    mf_attr_list kinds = mf_attr_of(op, "reductions")->items;
    MF_EACH (i, kinds)
        if (!mf_is_named_atomic_kind(kinds.items[i]))
            return false;
    return has_plain_names(op);
}

static mf_status infer_parallel(mf_inference *in) {
    const mf_op *op = in->op;
    const mf_attr *kinds = mf_attr_of(op, "reductions");
    int rank = mf_body(op, 0)->arguments.count, inputs = 0;
    for (int side = 0; side < 2; side++) {
        mf_dims groups = mf_dims_of(op, sides[side].groups);
        MF_TRY(mf_require_map_inputs(in, sides[side].map, &inputs));
        int64_t left = mf_map_of(op, sides[side].map)->results.count;
        MF_EACH (i, groups)
            left = left >= 0 && groups.at[i] > 0 ? left - groups.at[i] : -1;
        MF_REQUIRE(in, groups.count == rank && left == 0 && mf_dims_of(op, "steps").count == rank,
                   "must have two bounds and a step for each induction variable");
    }
    MF_REQUIRE(in, inputs == op->operands.count, "has more operands than its maps take");
    MF_REQUIRE(in, kinds->kind == MF_ATTR_ARRAY && kinds->items.count == op->results.count,
               "must have a reduction for each result");
    MF_EACH (d, mf_body(op, 0)->arguments)
        MF_REQUIRE(in, mf_is_index(mf_body(op, 0)->arguments.items[d]->type),
                   "its induction variables must be indices");
    MF_TRY(mf_infer_declared(in));
    MF_TRY(mf_scf_require_end(in, mf_body(op, 0), "yield"));
    return mf_require_yields(in, mf_body(op, 0), in->results, "the body");
}

static mf_status read_ranges(mf_frame *frame, const mf_op *op, mf_scf_range *ranges) {
    mf_scalar bounds[MF_MAX_RANK][3];
    mf_dims steps = mf_dims_of(op, "steps");
    for (int side = 0, inputs = 0; side < 2; side++) {
        mf_affine_map group = *mf_map_of(op, sides[side].map);
        mf_dims groups = mf_dims_of(op, sides[side].groups);
        MF_EACH (d, groups) {
            mf_affine_outcome out;
            group.results.count = (int)groups.at[d];
            MF_TRY(mf_affine_decide(frame, op, &group, &(int){inputs}, &out));
            bounds[d][side].i = side ? out.least : out.greatest;
            group.results.items += group.results.count;
        }
        inputs += mf_affine_inputs(&group);
    }
    MF_EACH (d, steps) {
        bounds[d][MF_FOR_STEP].i = steps.at[d];
        MF_TRY(mf_scf_check_range(frame, op, MF_INDEX, bounds[d], &ranges[d]));
    }
    return MF_OK;
}

static mf_status reduce_trip(mf_frame *frame, const mf_op *end, void *context) {
    mf_tensors *totals = context;
    MF_EACH (i, *totals) {
        const mf_attr *kind = mf_attr_of(mf_parent(end), "reductions")->items.items[i];
        mf_tensor *total =
            mf_combine_as(frame, end, kind, true, totals->items[i], mf_operand(frame, end, i));
        mf_release(totals->items[i]);
        totals->items[i] = mf_kind_commutes(kind) ? total : mf_open_by_order(frame, total);
    }
    return MF_OK;
}

static mf_status eval_parallel(mf_frame *frame, const mf_op *op) {
    mf_attr_list kinds = mf_attr_of(op, "reductions")->items;
    mf_scf_range ranges[MF_MAX_RANK];
    mf_tensors totals = {0};
    MF_TRY(read_ranges(frame, op, ranges));
    MF_EACH (i, kinds) {
        const mf_type *type = mf_result_type(op, i);
        if (!mf_is_plain(type))
            return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported on %s",
                              mf_type_text(type).text);
        MF_TRY(mf_check_kind(frame, op, kinds.items[i], type->element));
        MF_TRY(mf_afford(frame, op, type->element, mf_shape_of(type)));
    }
    MF_EACH (i, kinds)
        mf_push(&totals, mf_identity_of(kinds.items[i], mf_result_type(op, i)->element,
                                        mf_shape_of(mf_result_type(op, i))));
    mf_status status = mf_scf_run_parallel(frame, op, ranges, mf_body(op, 0)->arguments.count,
                                           reduce_trip, &totals);
    return mf_finish(frame, op, status, &totals);
}

/* clang-format off */
#define ACCESS(name, operands_, results_, eval_, syntax_, ...)                                     \
    name, .operands = (operands_), .results = (results_), .traits = MF_VARIADIC | MF_TOUCHES,      \
    .attrs = MF_ATTRS({"map", MF_AS_MAP}, __VA_ARGS__), .syntax = (syntax_),                       \
    .parse = parse_access, .print = print_access, .fits_syntax = has_plain_names,                  \
    .infer = infer_access, .eval = (eval_)

const mf_op_def mf_affine_inline_ops[] = {
    {ACCESS("load",         1, 1, eval_access,        "% @map attrs : !0,er",       {0})},
    {ACCESS("store",        2, 0, eval_access,        "% , % @map attrs : !1,e0",   {0})},
    {ACCESS("vector_load",  1, 1, eval_vector_access, "% @map attrs : !0 , !r",     {0}), .variant = true},
    {ACCESS("vector_store", 2, 0, eval_vector_access, "% , % @map attrs : !1 , !0", {0}), .variant = true},
    {ACCESS("prefetch",     1, 0, mf_eval_nothing,    "% @map " MF_PREFETCH_SYNTAX, MF_PREFETCH_ATTRS)},
    {"dma_start", .operands = 4, .traits = MF_VARIADIC | MF_TOUCHES, MF_TRANSFER,
     .attrs = MF_ATTRS({"src_map", MF_AS_MAP}, {"dst_map", MF_AS_MAP}, {"tag_map", MF_AS_MAP}),
     .syntax = "@src_map,dst_map,tag_map"},
    {"dma_wait", .operands = 2, .traits = MF_VARIADIC | MF_TOUCHES, MF_TRANSFER,
     .attrs = MF_ATTRS({"tag_map", MF_AS_MAP}), .syntax = "@tag_map"},
    {"parallel", .results = MF_MANY, .regions = 1, .flow = {MF_FLOW_REPEAT},
     .traits = MF_VARIADIC | MF_PARALLEL | MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS({"lowerBoundsMap", MF_AS_MAP}, {"lowerBoundsGroups", MF_AS_ANY},
                       {"upperBoundsMap", MF_AS_MAP}, {"upperBoundsGroups", MF_AS_ANY},
                       {"steps", MF_AS_ANY}, {"reductions", MF_AS_ANY}),
     .syntax = "@lowerBoundsMap,lowerBoundsGroups,upperBoundsMap,upperBoundsGroups,steps,reductions attrs",
     .parse = parse_parallel, .print = print_parallel, .fits_syntax = fits_parallel,
     .infer = infer_parallel, .eval = eval_parallel, .generate = mf_affine_generate_loop, .weight = 1},
    {0},
};
/* clang-format on */
