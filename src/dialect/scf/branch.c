/* if, index_switch, execute_region and yield. */
#include "dialect/scf/generate.h"
#include "dialect/scf/scf.h"

bool mf_scf_parse_arms(mf_parser *parser, mf_op *op) {
    return mf_parse_arrow(parser, op) && mf_scf_parse_body(parser, op, NULL, "yield") &&
           (mf_accept(parser, "else") ? mf_scf_parse_body(parser, op, NULL, "yield")
                                      : mf_add_region(op) != NULL);
}

void mf_scf_print_arms(mf_printer *printer, const mf_op *op) {
    mf_scf_print_results(printer, op);
    mf_scf_print_body(printer, op, 0);
    if (op->regions.items[1]->blocks.count) {
        mf_print(printer, " else");
        mf_scf_print_body(printer, op, 1);
    }
}

mf_status mf_scf_give_arms(mf_inference *in) {
    const mf_op *op = in->op;
    in->results = mf_result_types(in->arena, in->op);
    MF_EACH (i, op->regions) {
        if (!op->regions.items[i]->blocks.count) {
            MF_REQUIRE(in, i == 1, "must have a then block");
            MF_REQUIRE(in, !op->results.count, "must have an else block if it gives results");
            continue;
        }
        MF_TRY(mf_scf_require_end(in, mf_body(op, i), "yield"));
        MF_TRY(mf_require_arguments(in, mf_body(op, i), (mf_types){0}, "a branch"));
        MF_TRY(mf_require_yields(in, mf_body(op, i), in->results, "every branch"));
    }
    return MF_OK;
}

static mf_status infer_if(mf_inference *in) {
    MF_REQUIRE(in, mf_scf_is_scalar(mf_in(in, 0), MF_I1), "its condition must be i1");
    return mf_scf_give_arms(in);
}

/* The default is written last, but is the first region. */
static bool parse_switch(mf_parser *parser, mf_op *op) {
    MF_ARRAY(int64_t) cases = {0};
    mf_types types = {0};
    if (!mf_type_operand(parser, op, 0, mf_scalar_type(parser->arena, MF_INDEX)) ||
        (mf_accept(parser, "->") && !mf_parse_types(parser, &types)))
        return false;
    mf_add_results(op, types);
    for (int64_t value; mf_accept(parser, "case");) {
        if (!mf_parse_int(parser, &value) || !mf_scf_parse_body(parser, op, NULL, "yield"))
            return false;
        mf_push_in(&parser->scratch, &cases, value);
    }
    if (!mf_expect(parser, "default") || !mf_scf_parse_body(parser, op, NULL, "yield"))
        return false;
    mf_region *fallback = op->regions.items[cases.count];
    for (int i = cases.count; i > 0; i--)
        op->regions.items[i] = op->regions.items[i - 1];
    op->regions.items[0] = fallback;
    mf_set_attr(op, "cases", mf_list_attr(parser->arena, MF_I64, cases.items, cases.count));
    return true;
}

static void print_switch(mf_printer *printer, const mf_op *op) {
    const mf_attr *cases = mf_attr_of(op, "cases");
    mf_print(printer, op->results.count ? " -> " : "");
    mf_print_result_types(printer, op);
    for (int i = 0; i <= cases->count; i++) {
        mf_print_newline(printer);
        if (i < cases->count)
            mf_appendf(printer->out, "case %lld ", (long long)cases->entries[i]);
        else
            mf_print(printer, "default ");
        mf_print_region(printer, op->regions.items[(i + 1) % op->regions.count], 0);
    }
}

static mf_status infer_switch(mf_inference *in) {
    const mf_attr *cases = mf_attr_of(in->op, "cases");
    MF_REQUIRE(in, mf_scf_is_scalar(mf_in(in, 0), MF_INDEX), "its selector must be an index");
    MF_REQUIRE(in, cases->kind == MF_ATTR_LIST && mf_same_element(cases->element, MF_I64),
               "attribute 'cases' must be an array of i64");
    MF_REQUIRE(in, in->op->regions.count == cases->count + 1,
               "must have a default region and one for each of its %d cases", cases->count);
    mf_map seen = {0};
    for (int i = 0; i < cases->count; i++) {
        void **slot = mf_map_slot(in->arena, &seen,
                                  (mf_span){(const char *)&cases->entries[i], sizeof(uint64_t)});
        MF_REQUIRE(in, !*slot, "has the case %lld twice", (long long)cases->entries[i]);
        *slot = in;
    }
    return mf_scf_give_arms(in);
}

static int choose_case(const mf_op *op, mf_scalar selector) {
    const mf_attr *cases = mf_attr_of(op, "cases");
    for (int i = 0; i < cases->count; i++)
        if (cases->entries[i] == selector.u)
            return i + 1;
    return 0;
}

static bool parse_execute(mf_parser *parser, mf_op *op) {
    return mf_parse_arrow(parser, op) &&
           (!mf_accept(parser, "no_inline") || mf_parse_short_attr(parser, op, op->def->attrs)) &&
           mf_parse_region(parser, op, NULL);
}

static void print_execute(mf_printer *printer, const mf_op *op) {
    mf_scf_print_results(printer, op);
    mf_print(printer, mf_attr_of(op, "no_inline") ? " no_inline " : " ");
    mf_print_region(printer, op->regions.items[0], 0);
}

static mf_status infer_execute(mf_inference *in) {
    const mf_region *region = in->op->regions.items[0];
    in->results = mf_result_types(in->arena, in->op);
    MF_EACH (i, region->blocks) {
        const mf_block *block = region->blocks.items[i];
        if (block->last->kind && !block->last->successors.count) {
            MF_TRY(mf_scf_require_end(in, block, "yield"));
            MF_TRY(mf_require_yields(in, block, in->results, "its region"));
        }
    }
    return mf_require_arguments(in, mf_body(in->op, 0), (mf_types){0}, "its region");
}

static mf_status eval_execute(mf_frame *frame, const mf_op *op) {
    mf_tensors results = {0};
    return mf_finish(frame, op, mf_run_region(frame, op->regions.items[0], &results), &results);
}

static mf_status infer_yield(mf_inference *in) {
    const mf_op *parent = mf_parent(in->op);
    MF_REQUIRE(in, !parent || !parent->kind || parent->kind->dialect == in->op->kind->dialect,
               "expects its parent to be an op of scf");
    return MF_OK;
}

/* Branching on poison is undefined. */
const mf_op_def mf_scf_branch_ops[] = {
    {"if", .operands = 1, .results = MF_MANY, .regions = 2,
     .traits = MF_EMPTY_REGIONS | MF_MAY_BE_UNDEFINED,
     .flow = {MF_FLOW_BRANCH, .choose = mf_choose_if}, .syntax = "%? @ attrs",
     .parse = mf_scf_parse_arms, .print = mf_scf_print_arms, .infer = infer_if,
     .eval = mf_eval_branch, .generate = mf_scf_generate_if, .weight = 20},
    {"index_switch", .operands = 1, .results = MF_MANY, .regions = MF_MANY,
     .traits = MF_MAY_BE_UNDEFINED, .attrs = MF_ATTRS({"cases", MF_AS_ANY}),
     .flow = {MF_FLOW_BRANCH, .choose = choose_case}, .syntax = "% attrs @cases",
     .parse = parse_switch, .print = print_switch, .infer = infer_switch, .eval = mf_eval_branch,
     .generate = mf_scf_generate_switch, .weight = 5},
    {"execute_region", .results = MF_MANY, .regions = 1, .traits = MF_MANY_BLOCKS,
     .attrs = MF_ATTRS({"no_inline", MF_AS_UNIT, MF_OPTIONAL}), .flow = {MF_FLOW_ONCE},
     .syntax = "@no_inline attrs", .parse = parse_execute, .print = print_execute,
     .infer = infer_execute, .eval = eval_execute, .generate = mf_scf_generate_execute,
     .weight = 2},
    {"yield", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "attrs %* :operands",
     .infer = infer_yield},
    {0},
};
