/* Shardy, as JAX writes it. A sharding says where a value lives and not what it is, so only those
 * of a manual computation bear on a run. */
#include "dialect/sdy/sdy.h"
#include "dialect/all.h"
#include "text/parser.h"

/* Custom syntax leaves out the `prefix` and `suffix` around an attribute's brackets. */
static bool parse_stripped(mf_parser *parser, mf_op *op, const char *name, const char *prefix,
                           const char *suffix) {
    mf_buffer text = {0};
    mf_append(&text, prefix);
    bool parsed = mf_take_group(parser, &text);
    mf_append(&text, suffix);
    mf_set_attr(op, name, mf_text_attr(parser->arena, MF_ATTR_OPAQUE, mf_buffer_span(&text)));
    mf_buffer_free(&text);
    return parsed;
}

static bool parse_mesh(mf_parser *parser, mf_op *op) {
    return parse_stripped(parser, op, "mesh", "#sdy.mesh", "");
}

static bool parse_sharding(mf_parser *parser, mf_op *op) {
    return parse_stripped(parser, op, "sharding", "#sdy.sharding", "");
}

static bool parse_setting(mf_parser *parser, mf_op *op, const char *name, const char *prefix) {
    return mf_expect(parser, name) && mf_expect(parser, "=") &&
           parse_stripped(parser, op, name, prefix, ">");
}

static bool parse_manual_body(mf_parser *parser, mf_op *op) {
    mf_named_arguments arguments = {0};
    if (!parse_setting(parser, op, "in_shardings", "#sdy.sharding_per_value<") ||
        !parse_setting(parser, op, "out_shardings", "#sdy.sharding_per_value<") ||
        !parse_setting(parser, op, "manual_axes", "#sdy<manual_axes") || !mf_expect(parser, "("))
        return false;
    while (mf_more(parser, arguments.count, ")"))
        mf_parse_argument(parser, &arguments);
    return !parser->failed && mf_parse_region(parser, op, &arguments);
}

static mf_status eval_annotation(mf_frame *frame, const mf_op *op) {
    return MF_OK;
}

static mf_status infer_placement(mf_inference *in) {
    mf_shardings list;
    if (mf_read_shardings(in->arena, in->op, mf_attr_of(in->op, "sharding"), &list))
        MF_REQUIRE(in, list.count == 1 && list.items[0].rank == mf_in(in, 0)->rank,
                   "its sharding must have one entry for each dimension of %s",
                   mf_type_text(mf_in(in, 0)).text);
    return mf_infer_operands(in);
}

#define PLACEMENT(name)                                                                            \
    {                                                                                              \
        name, .operands = 1, .results = 1, .attrs = MF_ATTRS({"sharding", MF_AS_ANY}),             \
              .syntax = "% @sharding attrs :same", .parse = parse_sharding,                        \
              .infer = infer_placement, .eval = mf_eval_identity                                   \
    }

/* The dialect prints in generic form, so no row needs a `print`. */
static const mf_op_def ops[] = {
    PLACEMENT("sharding_constraint"),
    PLACEMENT("reshard"),
    {"mesh", .traits = MF_EFFECTS, .attrs = MF_ATTRS({"sym_name", MF_AS_NAME}, {"mesh", MF_AS_ANY}),
     .syntax = "$sym_name = @mesh attrs", .parse = parse_mesh, .eval = eval_annotation},
    {"sharding_group", .operands = 1, .traits = MF_EFFECTS,
     .attrs = MF_ATTRS({"group_id", MF_AS_INT}), .syntax = "% group_id = $group_id attrs :operands",
     .eval = eval_annotation},
    {"manual_computation", .results = MF_MANY, .regions = 1,
     .traits = MF_VARIADIC | MF_EFFECTS | MF_ISOLATED,
     .attrs = MF_ATTRS({"in_shardings", MF_AS_ANY}, {"out_shardings", MF_AS_ANY},
                       {"manual_axes", MF_AS_ANY}),
     .syntax = "( %* ) @in_shardings,out_shardings,manual_axes attrs :function",
     .parse = parse_manual_body, .infer = mf_sdy_infer_manual, .eval = mf_sdy_eval_manual},
    {"return", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "attrs %* :operands"},
    {0},
};

const mf_dialect mf_sdy_dialect = {.name = "sdy",
                                   .tables = (const mf_op_table[]){ops, NULL},
                                   .prints_generic = true,
                                   .partial = true};
