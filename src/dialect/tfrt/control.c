/* Calls, branches and loops. The region of an `if` or a `repeat` is isolated: it takes the operands
 * after the first, and in custom syntax knows them by the same names. */
#include "dialect/tfrt/tfrt.h"
#include "text/syntax.h"

static bool are_equal(mf_arena *arena, mf_types a, mf_types b) {
    return mf_types_equal(mf_tuple_type(arena, a), mf_tuple_type(arena, b));
}

/* A row's data is the type of its first operand, if that steers it. */
static mf_status require_selector(mf_inference *in) {
    const mf_element *element = in->op->def->data;
    MF_REQUIRE(in, !element || mf_types_equal(mf_in(in, 0), mf_scalar_type(in->arena, *element)),
               "needs an i%d as its first operand", element->bits);
    return MF_OK;
}

static mf_status infer_return(mf_inference *in) {
    const mf_op *parent = mf_parent(in->op);
    if (!mf_has_trait(parent, MF_FUNCTION)) {
        MF_REQUIRE(in,
                   !parent->kind || parent->kind->dialect != in->op->kind->dialect ||
                       are_equal(in->arena, in->operands, mf_result_types(in->arena, parent)),
                   "operand types don't match '%s' result", parent->name);
        return MF_OK;
    }
    mf_types wanted = mf_signature(parent)->kind == MF_TYPE_FUNCTION ? mf_signature(parent)->results
                                                                     : in->operands;
    MF_REQUIRE(in, in->operands.count == wanted.count,
               "has %d operands, but enclosing function returns %d", in->operands.count,
               wanted.count);
    MF_EACH (i, wanted)
        MF_REQUIRE(in, mf_types_equal(mf_in(in, i), wanted.items[i]),
                   "type of return operand %d ('%s') doesn't match function result type ('%s')", i,
                   mf_type_text(mf_in(in, i)).text, mf_type_text(wanted.items[i]).text);
    return MF_OK;
}

static mf_status infer_regions(mf_inference *in) {
    const mf_op *op = in->op;
    MF_TRY(require_selector(in));
    MF_REQUIRE(in, op->regions.items[0]->blocks.count || op->regions.count > 1, "needs a body");
    MF_EACH (i, op->regions) {
        MF_REQUIRE(in, op->regions.items[i]->blocks.count || !op->results.count,
                   "needs both regions, as it has results");
        if (op->regions.items[i]->blocks.count)
            MF_TRY(mf_require_arguments(in, mf_body(op, i), mf_operand_types(in->arena, in->op, 1),
                                        "a region"));
    }
    return op->regions.count == 1 ? (in->results = mf_operand_types(in->arena, in->op, 1), MF_OK)
                                  : mf_infer_declared(in);
}

/* The functions that an op names, in the order of its row's attributes; NULL where there is none.
 */
static const mf_op *function_at(const mf_op *op, int index) {
    const mf_attr *name = op->def->attrs->form == MF_AS_SYMBOLS
                              ? mf_attr_of(op, "branches")->items.items[index]
                              : mf_attr_of(op, op->def->attrs[index].name);
    const mf_op *function = mf_find_symbol(op, name->text.start);
    return function && mf_has_trait(function, MF_FUNCTION) &&
                   mf_signature(function)->kind == MF_TYPE_FUNCTION
               ? function
               : NULL;
}

static int count_functions(const mf_op *op) {
    return op->def->attrs->form == MF_AS_SYMBOLS ? mf_attr_of(op, "branches")->items.count
                                                 : 1 + (op->def->attrs[1].form == MF_AS_SYMBOL);
}

static mf_status eval_while(mf_frame *frame, const mf_op *op);

/* A loop's body gives its next condition last. */
static mf_status infer_calls(mf_inference *in) {
    const mf_op *op = in->op;
    mf_types gives = mf_result_types(in->arena, op),
             takes = mf_operand_types(in->arena, in->op, op->def->operands);
    MF_TRY(require_selector(in));
    MF_REQUIRE(in, count_functions(op) > 0, "needs at least one branch");
    if (op->def->eval == eval_while) {
        MF_REQUIRE(in, are_equal(in->arena, takes, gives), "must give the types that it carries");
        mf_push_in(in->arena, &gives, mf_in(in, 0));
    }
    for (int i = 0; i < count_functions(op); i++) {
        MF_REQUIRE(in, function_at(op, i), "names a function that the module lacks");
        MF_REQUIRE(in,
                   mf_types_equal(mf_signature(function_at(op, i)),
                                  mf_function_type(in->arena, takes, gives)),
                   "does not have the types of @%s", mf_symbol_name(function_at(op, i)));
    }
    return mf_infer_declared(in);
}

static mf_status begin(mf_frame *frame, const mf_op *op, mf_scalar *selector, mf_tensors *values) {
    MF_TRY(mf_decide(frame, op, mf_operand(frame, op, 0), "a condition", selector));
    mf_take_operands(frame, op, 1, op->operands.count, values);
    return MF_OK;
}

static mf_status eval_if(mf_frame *frame, const mf_op *op) {
    mf_tensors values = {0};
    mf_scalar holds;
    MF_TRY(begin(frame, op, &holds, &values));
    const mf_region *region = op->regions.items[!holds.u];
    if (!region->blocks.count)
        mf_tensors_clear(&values);
    return mf_finish(frame, op,
                     region->blocks.count ? mf_run_region(frame, region, &values) : MF_OK, &values);
}

static mf_status eval_repeat(mf_frame *frame, const mf_op *op) {
    mf_tensors values = {0};
    mf_scalar count;
    mf_status status = begin(frame, op, &count, &values);
    for (int64_t i = 0; status == MF_OK && i < count.i; i++)
        status = mf_run_region(frame, op->regions.items[0], &values);
    return mf_finish(frame, op, status, &values);
}

/* For `cond` and `case`. An index out of range means the last branch. */
static mf_status eval_choice(mf_frame *frame, const mf_op *op) {
    mf_tensors values = {0};
    mf_scalar chosen;
    MF_TRY(begin(frame, op, &chosen, &values));
    int last = count_functions(op) - 1;
    int index = mf_is_bool(mf_operand_type(op, 0)->element) ? !chosen.u
                : chosen.i >= 0 && chosen.i < last          ? (int)chosen.i
                                                            : last;
    return mf_finish(frame, op, mf_call(frame, function_at(op, index), &values), &values);
}

static mf_status eval_while(mf_frame *frame, const mf_op *op) {
    mf_tensors values = {0};
    mf_scalar holds;
    mf_status status = begin(frame, op, &holds, &values);
    while (status == MF_OK && holds.u &&
           (status = mf_call(frame, function_at(op, 0), &values)) == MF_OK) {
        if (values.count != op->results.count + 1)
            break;
        status = mf_decide(frame, op, values.items[values.count - 1], "a condition", &holds);
        mf_release(values.items[--values.count]);
    }
    return mf_finish(frame, op, status, &values);
}

/* Each function runs once in a run, and later calls get the same results. */
static mf_status eval_once(mf_frame *frame, const mf_op *op) {
    const mf_op *function = function_at(op, 0);
    mf_tensors values = {0};
    MF_EACH (i, frame->kept) {
        const mf_tensor *earlier = frame->kept.items[i].contents;
        if (frame->kept.items[i].op != function)
            continue;
        for (int64_t k = 0; k < earlier->count; k++)
            mf_push(&values, mf_retain(mf_tuple_item(earlier, k)));
        return mf_yield_all(frame, op, &values);
    }
    mf_take_operands(frame, op, 0, op->operands.count, &values);
    mf_status status = mf_call(frame, function, &values);
    mf_tensors copy = mf_tensors_copy(&values);
    mf_tensor *all = mf_tensor_tuple(&copy);
    mf_keep_value(frame, function, all);
    mf_release(all);
    return mf_finish(frame, op, status, &values);
}

/* ": (types) -> (types)", without that of the first operand if it steers. */
static bool parse_types(mf_parser *parser, mf_op *op) {
    const mf_element *element = op->def->data;
    mf_location where = mf_here(parser);
    const mf_type *type = mf_expect(parser, ":") ? mf_parse_type(parser) : NULL;
    if (!type || type->kind != MF_TYPE_FUNCTION)
        return mf_parse_error(parser, where, "expected a function type");
    mf_add_results(op, type->results);
    return (!element || mf_type_operand(parser, op, 0, mf_scalar_type(parser->arena, *element))) &&
           mf_type_operands(parser, op, element != NULL, type->inputs);
}

static void print_types(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " : (");
    mf_print_operand_types(printer, op, op->def->operands, op->operands.count);
    mf_print(printer, ") -> (");
    mf_print_result_types(printer, op);
    mf_print(printer, ")");
}

static bool parse_passed(mf_parser *parser, mf_op *op, mf_named_arguments *arguments) {
    if (!mf_parse_operand(parser, op))
        return false;
    while (mf_accept(parser, ",")) {
        __typeof__(parser->cursor) start = parser->cursor;
        if (!mf_parse_argument_name(parser, arguments))
            return false;
        parser->cursor = start;
        mf_parse_operand(parser, op);
    }
    return !parser->failed && mf_parse_keyword_attrs(parser, op);
}

static bool parse_regions(mf_parser *parser, mf_op *op) {
    mf_named_arguments arguments = {0};
    mf_types carried = {0};
    if (!parse_passed(parser, op, &arguments))
        return false;
    if (op->def->regions == 2) {
        parse_types(parser, op);
    } else if (mf_type_operand(parser, op, 0, mf_scalar_type(parser->arena, MF_I32)) &&
               (!mf_accept(parser, ":") || mf_parse_types(parser, &carried))) {
        mf_type_operands(parser, op, 1, carried);
        mf_add_results(op, carried);
    }
    for (int i = 0; !parser->failed && i < arguments.count; i++)
        arguments.items[i].type = mf_operand_type(op, i + 1);
    if (parser->failed || !mf_parse_region(parser, op, &arguments))
        return false;
    return op->def->regions == 1 ||
           (mf_accept(parser, "else") ? mf_parse_region(parser, op, &arguments)
                                      : mf_add_region(op) != NULL);
}

/* The names that the regions take over must be plain, and differ. */
static bool can_share_names(const mf_op *op) {
    for (int i = 1; i < op->operands.count; i++) {
        const mf_value *value = mf_operand_value(op, i);
        if (value->op && value->op->results.count > 1)
            return false;
        for (int k = 1; k < i; k++)
            if (mf_operand_value(op, k) == value)
                return false;
    }
    return op->regions.items[0]->blocks.count > 0;
}

static void print_regions(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_operands(printer, op, 0, op->operands.count);
    mf_print_attrs(printer, op, " attributes ");
    if (op->regions.count == 2) {
        print_types(printer, op);
    } else {
        mf_print(printer, op->results.count ? " : " : "");
        mf_print_result_types(printer, op);
    }
    for (int i = 0; i < op->regions.count && op->regions.items[i]->blocks.count; i++) {
        MF_EACH (k, mf_body(op, i)->arguments)
            mf_print_as(printer, mf_body(op, i)->arguments.items[k], mf_operand_value(op, k + 1));
        mf_print(printer, i ? " else " : " ");
        mf_print_region(printer, op->regions.items[i], MF_HIDE_ARGUMENTS);
    }
}

static const mf_element truth = {MF_KIND_SIGNLESS, 1, 0}, number = {MF_KIND_SIGNLESS, 32, 0};

#define CALLS(selectors, evaluator, syntax_, ...)                                                  \
    .operands = (selectors), .results = MF_MANY,                                                   \
    .traits = MF_VARIADIC | MF_EFFECTS | MF_OWN_SHAPES, .attrs = MF_ATTRS(__VA_ARGS__),            \
    .syntax = syntax_ " attrs @", .parse = parse_types, .print = print_types,                      \
    .infer = infer_calls, .eval = (evaluator)
#define REGIONS(name, regions_, selector, evaluator)                                               \
    {                                                                                              \
        name, 1, MF_MANY, regions_,                                                                \
            .traits = MF_VARIADIC | MF_ISOLATED | MF_EMPTY_REGIONS | MF_OWN_SHAPES, .syntax = "@", \
            .parse = parse_regions, .print = print_regions, .fits_syntax = can_share_names,        \
            .infer = infer_regions, .eval = (evaluator), .data = (selector)                        \
    }

const mf_op_def mf_tfrt_control_ops[] = {
    {"return", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "attrs %* :operands",
     .infer = infer_return},
    {"call", CALLS(0, mf_eval_call, "$callee ( %* )", {"callee", MF_AS_SYMBOL}),
     .flow = {MF_FLOW_CALL, "callee"}},
    {"once", CALLS(0, eval_once, "$function ( %* )", {"function", MF_AS_SYMBOL})},
    {"cond",
     CALLS(1, eval_choice, "% $a_true_fn $b_false_fn ( %* )", {"a_true_fn", MF_AS_SYMBOL},
           {"b_false_fn", MF_AS_SYMBOL}),
     .data = &truth},
    {"case", CALLS(1, eval_choice, "% $branches ( %* )", {"branches", MF_AS_SYMBOLS}),
     .data = &number},
    {"while",
     CALLS(1, eval_while, "% $body_fn ( %* ) [[ parallel_iterations ( $parallel_iterations ) ]]",
           {"body_fn", MF_AS_SYMBOL}, {"parallel_iterations", MF_AS_INT, MF_OPTIONAL}),
     .data = &truth},
    REGIONS("if", 2, &truth, eval_if),
    REGIONS("repeat.i32", 1, &number, eval_repeat),
    {0},
};
