/* The cf dialect. */
#include "dialect/cf/cf.h"
#include "dialect/arith/arith.h"
#include "dialect/builtin/builtin.h"
#include "ir/segments.h"
#include "text/literal.h"

#define CASE_SEGMENTS "case_operand_segments"

static bool is_switch(const mf_op *op) {
    return op->def->successors == MF_MANY;
}

/* Records how many operands each successor has. */
static void set_passed(mf_op *op, const int *counts) {
    if (!op->def->flow.choose)
        return;
    int sizes[] = {1, counts[0], op->operands.count - 1 - counts[0]};
    mf_set_segment_sizes(op, MF_SEGMENTS, sizes, MF_COUNT(sizes));
    if (is_switch(op))
        mf_set_segment_sizes(op, CASE_SEGMENTS, counts + 1, op->successors.count - 1);
}

static int passed_count(const mf_op *op, int successor) {
    if (!op->def->flow.choose)
        return op->operands.count;
    return is_switch(op) && successor ? mf_segment_size(op, CASE_SEGMENTS, successor - 1)
                                      : mf_segment_size(op, MF_SEGMENTS, successor + 1);
}

static int first_passed(const mf_op *op, int successor) {
    int first = op->def->operands;
    for (int i = 0; i < successor; i++)
        first += passed_count(op, i);
    return first;
}

void mf_cf_add_successor(mf_op *op, mf_block *block, mf_value *const *arguments, int count) {
    int *counts = mf_alloc((size_t)op->successors.count + 1, sizeof *counts);
    MF_EACH (i, op->successors)
        counts[i] = passed_count(op, i);
    counts[op->successors.count] = count;
    mf_push_in(&op->module->arena, &op->successors, block);
    mf_add_operands(op, arguments, count);
    set_passed(op, counts);
    free(counts);
}

/* The values are a dense vector, and absent if there are none. */
void mf_cf_set_cases(mf_op *op, const mf_scalar *values) {
    int count = op->successors.count - 1;
    if (!count) {
        mf_remove_attr(op, "case_values");
        return;
    }
    mf_arena *arena = &op->module->arena;
    const mf_type *selector = mf_operand_type(op, 0);
    mf_tensor *tensor = mf_release_with(arena, mf_tensor_new(selector->element, MF_DIMS(count)));
    mf_store(tensor, 0, count, values);
    mf_type vector = *mf_tensor_type(arena, selector->element, tensor->shape);
    vector.vector = &mf_vector_type;
    mf_set_attr(op, "case_values", mf_dense_attr(arena, mf_copy_type(arena, &vector), tensor));
}

static mf_scalar case_value(const mf_attr *values, int index) {
    return mf_get(values->tensor, values->tensor->shape.count ? index : 0);
}

typedef MF_ARRAY(int) operand_counts;

/* "^block" or "^block(operands : types)". */
static bool parse_target(mf_parser *parser, mf_op *op, operand_counts *counts) {
    int first = op->operands.count;
    if (!mf_parse_successor(parser, op) ||
        (mf_accept(parser, "(") &&
         !(mf_parse_typed_operands(parser, op) && mf_expect(parser, ")"))))
        return false;
    mf_push_in(&parser->scratch, counts, op->operands.count - first);
    return true;
}

/* Moves `first` past the successor's operands. */
static void print_target(mf_printer *printer, const mf_op *op, int successor, int *first) {
    int end = *first + passed_count(op, successor);
    mf_print(printer, " ");
    mf_print_successor(printer, op->successors.items[successor]);
    if (end > *first) {
        mf_print(printer, "(");
        mf_print_typed_operands(printer, op, *first, end);
        mf_print(printer, ")");
    }
    *first = end;
}

static bool parse_br(mf_parser *parser, mf_op *op) {
    return parse_target(parser, op, &(operand_counts){0});
}

static void print_br(mf_printer *printer, const mf_op *op) {
    print_target(printer, op, 0, &(int){0});
}

static bool parse_cond_br(mf_parser *parser, mf_op *op) {
    operand_counts counts = {0};
    mf_dims weights;
    if (mf_accept(parser, "weights")) {
        if (!mf_expect(parser, "(") || !mf_parse_dims(parser, &weights) || !mf_expect(parser, ")"))
            return false;
        mf_set_attr(op, "branch_weights",
                    mf_list_attr(parser->arena, MF_I32, weights.at, weights.count));
    }
    if (!mf_expect(parser, ",") || !parse_target(parser, op, &counts) || !mf_expect(parser, ",") ||
        !parse_target(parser, op, &counts))
        return false;
    set_passed(op, counts.items);
    return true;
}

static void print_cond_br(mf_printer *printer, const mf_op *op) {
    if (mf_attr_of(op, "branch_weights")) {
        mf_print(printer, " weights(");
        mf_append_dims(printer->out, mf_dims_of(op, "branch_weights"));
        mf_print(printer, ")");
    }
    for (int i = 0, first = 1; i < 2; i++) {
        mf_print(printer, ",");
        print_target(printer, op, i, &first);
    }
}

static bool is_selector(const mf_type *type) {
    return type->kind == MF_TYPE_SCALAR && (mf_type_class(type) & MF_BITS);
}

static bool parse_switch(mf_parser *parser, mf_op *op) {
    operand_counts counts = {0};
    MF_ARRAY(mf_scalar) values = {0};
    const mf_type *type = mf_expect(parser, ":") ? mf_parse_type(parser) : NULL;
    if (type && !is_selector(type))
        return mf_parse_error(parser, op->location, "'%s' needs an integer of up to 64 bits",
                              op->name);
    if (!type || !mf_type_operand(parser, op, 0, type) || !mf_expect(parser, ",") ||
        !mf_expect(parser, "[") || !mf_expect(parser, "default") || !mf_expect(parser, ":") ||
        !parse_target(parser, op, &counts))
        return false;
    for (mf_scalar value; mf_accept(parser, ",");) {
        if (!mf_parse_number(parser, MF_I64, &value.u) || !mf_expect(parser, ":") ||
            !parse_target(parser, op, &counts))
            return false;
        mf_push_in(&parser->scratch, &values, value);
    }
    set_passed(op, counts.items);
    mf_cf_set_cases(op, values.items);
    return mf_expect(parser, "]");
}

static void print_switch(mf_printer *printer, const mf_op *op) {
    int first = 1;
    mf_print(printer, " : ");
    mf_print_operand_types(printer, op, 0, 1);
    mf_print(printer, ", [");
    printer->indent++;
    MF_EACH (i, op->successors) {
        mf_print(printer, i ? "," : "");
        mf_print_newline(printer);
        if (i)
            mf_append_int(printer->out, case_value(mf_attr_of(op, "case_values"), i - 1).i);
        mf_print(printer, i ? ":" : "default:");
        print_target(printer, op, i, &first);
    }
    printer->indent--;
    mf_print_newline(printer);
    mf_print(printer, "]");
}

/* MLIR cannot read "%0#1" among the operands of the default destination. */
static bool names_default_operands(const mf_op *op) {
    for (int i = 1; i <= op->successors.items[0]->arguments.count; i++) {
        const mf_op *maker = mf_operand_value(op, i)->op;
        if (maker && maker->results.count > 1)
            return false;
    }
    return true;
}

static mf_status infer_jump(mf_inference *in) {
    const mf_op *op = in->op;
    int first = op->def->operands;
    MF_EACH (i, op->successors) {
        mf_values arguments = op->successors.items[i]->arguments;
        MF_REQUIRE(in, passed_count(op, i) == arguments.count,
                   "passes %d values to successor %d, which takes %d", passed_count(op, i), i,
                   arguments.count);
        MF_EACH (j, arguments) {
            const mf_type *passed = mf_operand_type(op, first++);
            MF_REQUIRE(in, mf_types_equal(passed, arguments.items[j]->type),
                       "passes %s to successor %d, which takes %s", mf_type_text(passed).text, i,
                       mf_type_text(arguments.items[j]->type).text);
        }
    }
    return MF_OK;
}

static mf_status require_selector(mf_inference *in) {
    MF_TRY(mf_require_segments(in, MF_SEGMENTS, 3, in->operands.count));
    MF_REQUIRE(in, mf_segment_size(in->op, MF_SEGMENTS, 0) == 1 && is_selector(mf_in(in, 0)),
               "must choose by one integer of up to 64 bits");
    return MF_OK;
}

static mf_status infer_cond_br(mf_inference *in) {
    MF_TRY(require_selector(in));
    mf_dims weights;
    MF_REQUIRE(in, mf_read_dims(mf_attr_of(in->op, "branch_weights"), &weights),
               "attribute 'branch_weights' must be an array of integers");
    return infer_jump(in);
}

static mf_status infer_switch(mf_inference *in) {
    const mf_op *op = in->op;
    const mf_attr *values = mf_attr_of(op, "case_values");
    int cases = op->successors.count - 1;
    MF_REQUIRE(in, cases >= 0, "must have a default successor");
    MF_TRY(require_selector(in));
    MF_TRY(mf_require_segments(in, CASE_SEGMENTS, cases, mf_segment_size(op, MF_SEGMENTS, 2)));
    MF_REQUIRE(in,
               values ? cases && values->kind == MF_ATTR_DENSE &&
                            mf_same_element(values->tensor->element, mf_in(in, 0)->element) &&
                            (values->tensor->shape.count == 0 || values->tensor->count == cases)
                      : !cases,
               "must have a value of its selector's type for each of its %d cases", cases);
    return infer_jump(in);
}

static int choose_switch(const mf_op *op, mf_scalar selector) {
    const mf_attr *values = mf_attr_of(op, "case_values");
    for (int i = 1; i < op->successors.count; i++)
        if (case_value(values, i - 1).u == selector.u)
            return i;
    return 0;
}

static mf_status eval_jump(mf_frame *frame, const mf_op *op) {
    int successor = 0;
    if (op->def->flow.choose) {
        mf_scalar selector;
        MF_TRY(mf_decide(frame, op, mf_operand(frame, op, 0), "a condition", &selector));
        successor = op->def->flow.choose(op, selector);
    }
    int first = first_passed(op, successor);
    return mf_branch(frame, op, successor, first, first + passed_count(op, successor));
}

static mf_status infer_assert(mf_inference *in) {
    MF_REQUIRE(in, is_selector(mf_in(in, 0)), "its condition must be i1");
    return MF_OK;
}

/* A program that aborts has no results to judge, just as if it were undefined. */
static mf_status eval_assert(mf_frame *frame, const mf_op *op) {
    mf_scalar holds;
    MF_TRY(mf_decide(frame, op, mf_operand(frame, op, 0), "a condition", &holds));
    return holds.u ? MF_OK
                   : mf_fail_at(frame->error, MF_UNDEFINED, op, "fails: %s",
                                mf_attr_of(op, "msg")->text.start);
}

/* Branching on poison is undefined, and a graph of blocks may loop for ever. */
#define JUMPS (MF_VARIADIC | MF_TERMINATOR | MF_MAY_BE_UNDEFINED)

static const mf_op_def ops[] = {
    {"br", .successors = 1, .traits = JUMPS, .flow = {MF_FLOW_JUMP, .first_passed = first_passed},
     .syntax = "@ attrs", .parse = parse_br, .print = print_br, .infer = infer_jump,
     .eval = eval_jump, .generate = mf_cf_generate, .weight = 4},
    {"cond_br", .operands = 1, .successors = 2, .traits = JUMPS, .takes = MF_BOOLS,
     .attrs = MF_ATTRS({MF_SEGMENTS, MF_AS_ANY}, {"branch_weights", MF_AS_ANY, MF_OPTIONAL}),
     .flow = {MF_FLOW_JUMP, .choose = mf_choose_if, .first_passed = first_passed},
     .syntax = "%? @branch_weights," MF_SEGMENTS " attrs", .parse = parse_cond_br,
     .print = print_cond_br, .infer = infer_cond_br, .eval = eval_jump, .generate = mf_cf_generate,
     .weight = 6},
    {"switch", .operands = 1, .successors = MF_MANY, .traits = JUMPS,
     .attrs = MF_ATTRS({MF_SEGMENTS, MF_AS_ANY}, {CASE_SEGMENTS, MF_AS_ANY},
                       {"case_values", MF_AS_ANY, MF_OPTIONAL}),
     .flow = {MF_FLOW_JUMP, .choose = choose_switch, .first_passed = first_passed},
     .syntax = "% @case_values," CASE_SEGMENTS "," MF_SEGMENTS " attrs", .parse = parse_switch,
     .print = print_switch, .fits_syntax = names_default_operands, .infer = infer_switch,
     .eval = eval_jump, .generate = mf_cf_generate, .weight = 4},
    {"assert", .operands = 1, .traits = MF_EFFECTS, .takes = MF_BOOLS,
     .attrs = MF_ATTRS({"msg", MF_AS_STRING}), .syntax = "%? , $msg attrs", .infer = infer_assert,
     .eval = eval_assert},
    {0},
};

extern const char mf_cf_rules[];

const mf_dialect mf_cf_dialect = {.name = "cf",
                                  .constant_for = mf_arith_constant_for,
                                  .rules = mf_cf_rules,
                                  .has_poison = true,
                                  .tables = (const mf_op_table[]){ops, NULL}};
