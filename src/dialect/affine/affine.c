/* The affine dialect, and its ops that apply a map or a set to a list of operands. */
#include "dialect/affine/affine.h"
#include "dialect/affine/generate.h"
#include "dialect/all.h"
#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"
#include "ir/segments.h"

#define LOWER "lowerBoundMap"
#define UPPER "upperBoundMap"

/* "map(dimensions)[symbols]". */
static bool parse_use(mf_parser *parser, mf_op *op, const char *name) {
    int first = op->operands.count;
    const mf_attr *map = mf_parse_attr(parser);
    if (!map || !mf_expect(parser, "(") || !mf_parse_operands(parser, op) ||
        !mf_expect(parser, ")") ||
        (mf_accept(parser, "[") && !(mf_parse_operands(parser, op) && mf_expect(parser, "]"))))
        return false;
    mf_set_attr(op, name, map);
    return mf_type_indices(parser, op, first);
}

/* `keyword` is for a bound, which may be short. Returns how many operands it takes. */
static int print_use(mf_printer *printer, const mf_op *op, const char *name, int first,
                     const char *keyword) {
    const mf_affine_map *map = mf_map_of(op, name);
    int inputs = mf_affine_inputs(map);
    const mf_affine *only =
        keyword && map->results.count == 1 && !map->dimensions ? map->results.items[0] : NULL;
    mf_print(printer, " ");
    if (only && only->kind == MF_AFFINE_NUMBER && !inputs) {
        mf_append_int(printer->out, only->number);
    } else if (only && only->kind == MF_AFFINE_SYMBOL && inputs == 1) {
        mf_print_value(printer, mf_operand_value(op, first));
    } else {
        if (keyword && map->results.count > 1)
            mf_appendf(printer->out, "%s ", keyword);
        mf_append_attr(printer->out, mf_attr_of(op, name));
        mf_print(printer, "(");
        mf_print_operands(printer, op, first, first + map->dimensions);
        mf_print(printer, map->symbols ? ")[" : ")");
        mf_print_operands(printer, op, first + map->dimensions, first + inputs);
        mf_print(printer, map->symbols ? "]" : "");
    }
    return inputs;
}

static mf_status require_only_inputs(mf_inference *in, const char *name) {
    int count = 0;
    MF_TRY(mf_require_map_inputs(in, name, &count));
    MF_REQUIRE(in, count == in->operands.count,
               "must have an operand for each dimension and symbol");
    return MF_OK;
}

static mf_status evaluate_use(mf_frame *frame, const mf_op *op, const mf_affine_map *map, int first,
                              mf_affine_outcome *out) {
    int64_t *inputs = mf_alloc((size_t)mf_affine_inputs(map) + 1, sizeof *inputs), work = 0;
    for (int i = 0; i < mf_affine_inputs(map); i++)
        inputs[i] = mf_get(mf_operand(frame, op, first + i), 0).i;
    mf_affine_point point = {inputs, inputs + map->dimensions};
    *out = (mf_affine_outcome){INT64_MAX, INT64_MIN, true};
    MF_EACH (i, map->results) {
        int64_t value = mf_affine_value(map->results.items[i], &point);
        out->least = MF_MIN(out->least, value);
        out->greatest = MF_MAX(out->greatest, value);
        out->holds &= map->is_set && map->equalities.items[i] ? value == 0 : value >= 0;
        work += map->results.items[i]->nodes;
    }
    out->overflows = point.overflows;
    free(inputs);
    return point.undefined
               ? mf_fail_at(frame->error, MF_UNDEFINED, op, "has a divisor that is not positive")
               : mf_spend(frame, op, work);
}

mf_status mf_affine_decide(mf_frame *frame, const mf_op *op, const mf_affine_map *map, int *next,
                           mf_affine_outcome *out) {
    MF_TRY(evaluate_use(frame, op, map, *next, out));
    for (int i = 0; i < mf_affine_inputs(map); i++)
        MF_TRY(
            mf_decide(frame, op, mf_operand(frame, op, (*next)++), "an operand", &(mf_scalar){0}));
    return out->overflows && frame->numerics.latitude != MF_NOMINAL
               ? mf_fail_at(frame->error, MF_UNDECIDED, op, "has an expression that overflows")
               : MF_OK;
}

static bool parse_apply(mf_parser *parser, mf_op *op) {
    return parse_use(parser, op, "map") &&
           mf_add_result(op, mf_scalar_type(parser->arena, MF_INDEX));
}

static void print_apply(mf_printer *printer, const mf_op *op) {
    print_use(printer, op, "map", 0, NULL);
}

static mf_status infer_apply(mf_inference *in) {
    int results = mf_map_of(in->op, "map")->results.count;
    MF_TRY(require_only_inputs(in, "map"));
    MF_REQUIRE(in, results > 0, "its map must have a result");
    MF_REQUIRE(in, results == 1 || !mf_streq(in->op->def->name, "apply"),
               "its map must have one result");
    return mf_give(in, mf_scalar_type(in->arena, MF_INDEX));
}

/* Compilers simplify these as if integers had no bounds, so an overflow is open. */
static mf_status eval_apply(mf_frame *frame, const mf_op *op) {
    mf_affine_outcome out;
    MF_TRY(evaluate_use(frame, op, mf_map_of(op, "map"), 0, &out));
    mf_scalar value = {.i = mf_streq(op->def->name, "max") ? out.greatest : out.least};
    mf_tensor *result = mf_tensor_filled(MF_INDEX, MF_SCALAR_SHAPE, value);
    mf_bound open =
        mf_open(&frame->numerics, out.overflows ? "it overflows" : "an operand is inexact");
    if (out.overflows)
        mf_open_all(&frame->numerics, result, &open);
    MF_EACH (i, op->operands) {
        mf_bound least = mf_least_known(mf_operand(frame, op, i));
        if (least.state != MF_EXACT)
            mf_open_all(&frame->numerics, result, mf_is_open(&least) ? &least : &open);
    }
    return mf_yield(frame, op, result);
}

/* A number, a symbol, or a map after `keyword` if it has several results. */
static bool parse_bound(mf_parser *parser, mf_op *op, const char *name, const char *keyword) {
    int first = op->operands.count;
    bool symbol = mf_peek(parser) == '%';
    if (mf_accept(parser, keyword) || mf_peek(parser) == '#' || mf_peek(parser) == 'a')
        return parse_use(parser, op, name);
    int64_t number = 0;
    if (symbol ? !mf_parse_operand(parser, op) : !mf_parse_int(parser, &number))
        return false;
    mf_affine_map map = {.symbols = symbol};
    mf_push_in(parser->arena, &map.results,
               mf_affine_leaf(parser->arena, symbol ? MF_AFFINE_SYMBOL : MF_AFFINE_NUMBER, number));
    mf_set_attr(op, name, mf_affine_attr(parser->arena, map));
    return mf_type_indices(parser, op, first);
}

static bool parse_for(mf_parser *parser, mf_op *op) {
    mf_named_arguments arguments = {0};
    mf_scalar step = {.i = 1};
    if (!mf_parse_argument_name(parser, &arguments) || !mf_expect(parser, "=") ||
        !parse_bound(parser, op, LOWER, "max"))
        return false;
    int lower = op->operands.count;
    if (!mf_expect(parser, "to") || !parse_bound(parser, op, UPPER, "min") ||
        (mf_accept(parser, "step") && !mf_parse_int(parser, &step.i)))
        return false;
    int upper = op->operands.count - lower;
    arguments.items[0].type = mf_scalar_type(parser->arena, MF_INDEX);
    mf_set_attr(op, "step", mf_number_attr(parser->arena, MF_INDEX, step));
    if (!mf_scf_parse_carried(parser, op, "iter_args", &arguments))
        return false;
    mf_set_segment_sizes(op, MF_SEGMENTS, (int[]){lower, upper, op->results.count}, 3);
    return mf_scf_parse_body(parser, op, &arguments, "yield");
}

static void print_for(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_value(printer, mf_body(op, 0)->arguments.items[0]);
    mf_print(printer, " =");
    int lower = print_use(printer, op, LOWER, 0, "max");
    mf_print(printer, " to");
    print_use(printer, op, UPPER, lower, "min");
    if (mf_int_of(op, "step") != 1)
        mf_appendf(printer->out, " step %lld", (long long)mf_int_of(op, "step"));
    mf_scf_print_carried(printer, op, "iter_args");
    mf_scf_print_body(printer, op, 0);
}

/* MLIR 16 has other names for the bounds, and leaves their maps to divide the operands. */
static void respell_for(mf_parser *parser, mf_op *op) {
    const mf_attr *lower = mf_attr_of(op, "lower_bound"), *upper = mf_attr_of(op, "upper_bound");
    if (!lower || !upper || lower->kind != MF_ATTR_AFFINE)
        return;
    mf_remove_attr(op, "lower_bound");
    mf_remove_attr(op, "upper_bound");
    mf_set_attr(op, LOWER, lower);
    mf_set_attr(op, UPPER, upper);
    int first = mf_affine_inputs(lower->map), carried = op->results.count;
    mf_set_segment_sizes(op, MF_SEGMENTS,
                         (int[]){first, op->operands.count - first - carried, carried}, 3);
}

static mf_status infer_for(mf_inference *in) {
    int next = 0;
    MF_TRY(mf_require_segments(in, MF_SEGMENTS, 3, in->operands.count));
    for (int side = 0; side < 2; side++) {
        const mf_affine_map *map = mf_map_of(in->op, side ? UPPER : LOWER);
        MF_TRY(mf_require_map_inputs(in, side ? UPPER : LOWER, &next));
        MF_REQUIRE(in, map->results.count > 0, "its map must have a result");
        MF_REQUIRE(in, mf_segment_size(in->op, MF_SEGMENTS, side) == mf_affine_inputs(map),
                   "must have an operand for each dimension and symbol");
    }
    MF_REQUIRE(in, mf_int_of(in->op, "step") > 0, "its step must be positive");
    return mf_scf_give_carried(in, mf_scalar_type(in->arena, MF_INDEX), next);
}

static mf_status eval_for(mf_frame *frame, const mf_op *op) {
    mf_affine_outcome lower, upper;
    int first = 0;
    MF_TRY(mf_affine_decide(frame, op, mf_map_of(op, LOWER), &first, &lower));
    MF_TRY(mf_affine_decide(frame, op, mf_map_of(op, UPPER), &first, &upper));
    mf_scalar bounds[3] = {[MF_FOR_LOWER].i = lower.greatest,
                           [MF_FOR_UPPER].i = upper.least,
                           [MF_FOR_STEP].i = mf_int_of(op, "step")};
    mf_scf_range range;
    MF_TRY(mf_scf_check_range(frame, op, MF_INDEX, bounds, &range));
    mf_tensors carried = {0};
    mf_take_operands(frame, op, first, op->operands.count, &carried);
    return mf_finish(frame, op, mf_scf_iterate(frame, op, &range, &carried), &carried);
}

static bool parse_if(mf_parser *parser, mf_op *op) {
    return parse_use(parser, op, "condition") && mf_scf_parse_arms(parser, op);
}

static void print_if(mf_printer *printer, const mf_op *op) {
    print_use(printer, op, "condition", 0, NULL);
    mf_scf_print_arms(printer, op);
}

static mf_status infer_if(mf_inference *in) {
    MF_TRY(require_only_inputs(in, "condition"));
    return mf_scf_give_arms(in);
}

static mf_status eval_if(mf_frame *frame, const mf_op *op) {
    mf_affine_outcome out;
    MF_TRY(mf_affine_decide(frame, op, mf_map_of(op, "condition"), &(int){0}, &out));
    const mf_region *arm = op->regions.items[!out.holds];
    mf_tensors results = {0};
    return mf_finish(frame, op, arm->blocks.count ? mf_run_region(frame, arm, &results) : MF_OK,
                     &results);
}

#define APPLY(name)                                                                                \
    {                                                                                              \
        name, .results = 1, .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED,                           \
              .attrs = MF_ATTRS({"map", MF_AS_MAP}), .syntax = "@map attrs", .parse = parse_apply, \
              .print = print_apply, .infer = infer_apply, .eval = eval_apply                       \
    }

static const mf_op_def ops[] = {
    APPLY("apply"),
    APPLY("min"),
    APPLY("max"),
    {"for", .results = MF_MANY, .regions = 1, .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS({LOWER, MF_AS_MAP}, {UPPER, MF_AS_MAP}, {"step", MF_AS_INT},
                       {MF_SEGMENTS, MF_AS_ANY}),
     .flow = {MF_FLOW_REPEAT}, .syntax = "@" LOWER "," UPPER ",step," MF_SEGMENTS " attrs",
     .parse = parse_for, .print = print_for, .respell = respell_for, .infer = infer_for,
     .eval = eval_for, .generate = mf_affine_generate_loop, .weight = 10},
    {"if", .results = MF_MANY, .regions = 2,
     .traits = MF_VARIADIC | MF_EMPTY_REGIONS | MF_MAY_BE_UNDEFINED | MF_MEMORY | MF_OWN_SHAPES,
     .attrs = MF_ATTRS({"condition", MF_AS_SET}), .syntax = "@condition attrs", .parse = parse_if,
     .print = print_if, .infer = infer_if, .eval = eval_if},
    {"yield", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "attrs %* :operands"},
    {0},
};

const mf_dialect mf_affine_dialect = {
    .name = "affine",
    .tables = (const mf_op_table[]){ops, mf_affine_inline_ops, mf_affine_index_ops, NULL},
    .constant_for = mf_arith_constant_for,
    .gen = &mf_affine_gen,
    .partial = true};
