/* The func dialect. */
#include "dialect/all.h"
#include "gen/generator.h"
#include "text/syntax.h"

/* One side of a signature: its types, and a dictionary for each. */
typedef struct {
    mf_types types;
    mf_attr_list attrs;
    bool any_attrs;
} side;

static bool parse_entry(mf_parser *parser, side *out, bool with_attrs) {
    mf_attr dictionary = {.kind = MF_ATTR_DICTIONARY, .fields = {0}};
    const mf_type *type = mf_parse_type(parser);
    if (!type ||
        (with_attrs && mf_peek(parser) == '{' && !mf_parse_dictionary(parser, &dictionary.fields)))
        return false;
    mf_push_in(parser->arena, &out->types, type);
    mf_push_in(parser->arena, &out->attrs, mf_keep_attr(parser->arena, dictionary));
    out->any_attrs |= dictionary.fields.count > 0;
    return true;
}

static bool parse_inputs(mf_parser *parser, side *inputs, mf_named_arguments *names) {
    bool named = mf_expect(parser, "(") && mf_peek(parser) == '%';
    while (mf_more(parser, inputs->types.count, ")")) {
        if ((named && !(mf_parse_argument_name(parser, names) && mf_expect(parser, ":"))) ||
            !parse_entry(parser, inputs, true))
            return false;
        mf_named_argument *argument =
            named ? &names->items[names->count - 1] : &(mf_named_argument){0};
        argument->type = inputs->types.items[inputs->types.count - 1];
        mf_parse_location(parser, &argument->origin);
    }
    return !parser->failed;
}

static bool parse_results(mf_parser *parser, side *results) {
    if (!mf_accept(parser, "->"))
        return true;
    if (!mf_accept(parser, "("))
        return parse_entry(parser, results, false);
    while (mf_more(parser, results->types.count, ")"))
        if (parse_entry(parser, results, true))
            mf_skip_location(parser);
    return !parser->failed;
}

static bool parse_function(mf_parser *parser, mf_op *op) {
    static const char *const visibilities[] = {"public", "private", "nested", NULL};
    int visibility = mf_accept_one_of(parser, visibilities);
    side inputs = {0}, results = {0};
    mf_named_arguments names = {0};
    if (!mf_parse_short_attr(parser, op, &op->def->attrs[0]) ||
        !parse_inputs(parser, &inputs, &names) || !parse_results(parser, &results) ||
        !mf_parse_keyword_attrs(parser, op))
        return false;
    mf_arena *arena = parser->arena;
    mf_set_attr(op, "function_type",
                mf_type_attr(arena, mf_function_type(arena, inputs.types, results.types)));
    if (visibility >= 0)
        mf_set_attr(op, "sym_visibility",
                    mf_text_attr(arena, MF_ATTR_STRING, mf_span_of(visibilities[visibility])));
    if (inputs.any_attrs)
        mf_set_attr(op, "arg_attrs",
                    mf_keep_attr(arena, (mf_attr){.kind = MF_ATTR_ARRAY, .items = inputs.attrs}));
    if (results.any_attrs)
        mf_set_attr(op, "res_attrs",
                    mf_keep_attr(arena, (mf_attr){.kind = MF_ATTR_ARRAY, .items = results.attrs}));
    if (mf_peek(parser) == '{' && !mf_starts_with(parser->cursor.at, "{-#"))
        return mf_parse_region(parser, op, &names);
    return mf_add_region(op) != NULL;
}

static bool has_entry_attrs(const mf_attr *attrs, int index) {
    return attrs && attrs->items.items[index]->fields.count > 0;
}

static void print_side(mf_printer *printer, mf_types types, const mf_attr *attrs,
                       const mf_block *block) {
    MF_EACH (i, types) {
        mf_print(printer, i ? ", " : "");
        if (block)
            mf_print_argument(printer, block->arguments.items[i]);
        else
            mf_append_type(printer->out, types.items[i]);
        if (has_entry_attrs(attrs, i)) {
            mf_print(printer, " ");
            mf_append_attr(printer->out, attrs->items.items[i]);
        }
        if (block)
            mf_print_origin(printer, block->arguments.items[i]->origin);
    }
}

static void print_function(mf_printer *printer, const mf_op *op) {
    const mf_attr *visibility = mf_attr_of(op, "sym_visibility"),
                  *result_attrs = mf_attr_of(op, "res_attrs");
    mf_types results = mf_signature(op)->results;
    if (visibility)
        mf_appendf(printer->out, " %s", visibility->text.start);
    mf_print(printer, " ");
    mf_print_short_attr(printer, op, &op->def->attrs[0]);
    mf_print(printer, "(");
    print_side(printer, mf_signature(op)->inputs, mf_attr_of(op, "arg_attrs"),
               mf_has_body(op) ? mf_body(op, 0) : NULL);
    mf_print(printer, ")");
    if (results.count) {
        bool bare = results.count == 1 && results.items[0]->kind != MF_TYPE_FUNCTION &&
                    !has_entry_attrs(result_attrs, 0);
        mf_print(printer, bare ? " -> " : " -> (");
        print_side(printer, results, result_attrs, NULL);
        mf_print(printer, bare ? "" : ")");
    }
    mf_print_attrs(printer, op, " attributes ");
    if (mf_has_body(op)) {
        mf_print(printer, " ");
        mf_print_region(printer, op->regions.items[0], MF_HIDE_ARGUMENTS);
    }
}

static mf_status require_dictionaries(mf_inference *in, const char *name, int count) {
    const mf_attr *attrs = mf_attr_of(in->op, name);
    bool valid = !attrs || (attrs->kind == MF_ATTR_ARRAY && attrs->items.count == count);
    for (int i = 0; attrs && valid && i < count; i++)
        valid = attrs->items.items[i]->kind == MF_ATTR_DICTIONARY;
    MF_REQUIRE(in, valid, "attribute '%s' must be an array of %d dictionaries", name, count);
    return MF_OK;
}

/* Unlike most of StableHLO, functions want equal types and not just compatible ones. */
static mf_status require_equal(mf_inference *in, const char *what, int index, const mf_type *found,
                               const mf_type *wanted) {
    MF_REQUIRE(in, mf_types_equal(found, wanted),
               "%s %d has the type %s, but the function's signature says %s", what, index,
               mf_type_text(found).text, mf_type_text(wanted).text);
    return MF_OK;
}

static mf_status require_operands(mf_inference *in, mf_types wanted) {
    MF_REQUIRE(in, in->operands.count == wanted.count,
               "has %d operands, but the function's signature says %d", in->operands.count,
               wanted.count);
    MF_EACH (i, wanted)
        MF_TRY(require_equal(in, "operand", i, mf_operand_type(in->op, i), wanted.items[i]));
    return MF_OK;
}

static mf_status infer_function(mf_inference *in) {
    const mf_op *op = in->op;
    const mf_type *signature = mf_signature(op);
    const mf_attr *visibility = mf_attr_of(op, "sym_visibility");
    MF_REQUIRE(in, signature->kind == MF_TYPE_FUNCTION,
               "attribute 'function_type' must be a function type");
    MF_REQUIRE(in,
               mf_is_public(op) || mf_span_is(visibility->text, "private") ||
                   mf_span_is(visibility->text, "nested"),
               "must be public, private or nested");
    MF_TRY(require_dictionaries(in, "arg_attrs", signature->inputs.count));
    MF_TRY(require_dictionaries(in, "res_attrs", signature->results.count));
    if (!mf_has_body(op))
        return mf_is_public(op)
                   ? mf_reject(in, "has no body, and a declaration cannot have public visibility")
                   : MF_OK;
    mf_values arguments = mf_body(op, 0)->arguments;
    MF_REQUIRE(in, arguments.count == signature->inputs.count,
               "entry block must have %d arguments to match the signature",
               signature->inputs.count);
    MF_EACH (i, arguments)
        MF_TRY(
            require_equal(in, "argument", i, arguments.items[i]->type, signature->inputs.items[i]));
    return MF_OK;
}

static mf_status infer_return(mf_inference *in) {
    const mf_op *function = mf_parent(in->op);
    MF_REQUIRE(in,
               function && mf_has_trait(function, MF_FUNCTION) &&
                   mf_signature(function)->kind == MF_TYPE_FUNCTION,
               "expects parent op 'func.func'");
    return require_operands(in, mf_signature(function)->results);
}

static mf_status infer_call(mf_inference *in) {
    const mf_op *callee = mf_callee(in->op);
    MF_REQUIRE(in, callee && mf_signature(callee)->kind == MF_TYPE_FUNCTION,
               "'%s' does not reference a valid function",
               mf_attr_of(in->op, "callee")->text.start);
    mf_types results = mf_signature(callee)->results;
    MF_TRY(require_operands(in, mf_signature(callee)->inputs));
    for (int i = 0; i < results.count && i < in->op->results.count; i++)
        MF_TRY(require_equal(in, "result", i, mf_declared(in, i), results.items[i]));
    in->results = results;
    return MF_OK;
}

/* No custom spelling of these suits both MLIR 22 and what came after it. */
static bool is_plain_call(const mf_op *op) {
    return !mf_attr_of(op, "arg_attrs") && !mf_attr_of(op, "res_attrs") &&
           !mf_attr_of(op, "no_inline");
}

/* The type of the callee, which gives all the others. */
static bool parse_callee_type(mf_parser *parser, mf_op *op) {
    const mf_type *type = mf_parse_type(parser);
    if (!type || type->kind != MF_TYPE_FUNCTION)
        return mf_parse_error(parser, op->location, "the callee must have a function type");
    mf_add_results(op, type->results);
    return mf_type_operand(parser, op, 0, type) && mf_type_operands(parser, op, 1, type->inputs);
}

static mf_status infer_call_indirect(mf_inference *in) {
    const mf_type *callee = mf_in(in, 0);
    MF_REQUIRE(in,
               callee->kind == MF_TYPE_FUNCTION && callee->inputs.count == in->operands.count - 1,
               "must call a function that takes its other operands");
    MF_EACH (i, callee->inputs)
        MF_TRY(require_equal(in, "operand", i + 1, mf_in(in, i + 1), callee->inputs.items[i]));
    in->results = callee->results;
    return MF_OK;
}

/* An existing function on new operands, so that one body has two callers. */
static bool call_again(mf_gen *gen) {
    mf_op *function = mf_body(gen->module->root, 0)->last;
    if (mf_is_public(function) || !mf_return_of(function) ||
        mf_is_within(gen->scope.block->region->op, function) || gen->scope.closed)
        return false;
    /* In a module that is being mutated, a function may take anything. */
    mf_types inputs = mf_signature(function)->inputs;
    MF_EACH (i, inputs)
        if (!mf_is_plain(inputs.items[i]) ||
            mf_dims_product(mf_shape_of(inputs.items[i])) > gen->config.most_elements)
            return false;
    mf_op *call = mf_call_new(function);
    MF_EACH (i, inputs)
        mf_add_operand(call, mf_gen_typed(gen, inputs.items[i]));
    return mf_gen_emit(gen, call);
}

static bool generate_call(mf_gen *gen, const mf_op_kind *kind) {
    if (MF_GEN_CHANCE(gen, "func.call_again", 40) && call_again(gen))
        return true;
    mf_value *operands[2];
    int count = (int)mf_gen_between(gen, 1, MF_COUNT(operands));
    for (int i = 0; i < count; i++)
        operands[i] = mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK);
    mf_op *function = mf_function_new(gen->module, "helper", false);
    mf_scope outer = mf_gen_enter(gen, function, operands, count);
    mf_gen_steps(gen, (int)mf_gen_between(gen, 1, 4));
    mf_value *result = mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK);
    mf_gen_leave(gen, outer, MF_GEN_OP(gen, gen->module->registry->function_return, result));
    mf_update_signature(function);
    mf_op *call = mf_call_new(function);
    mf_add_operands(call, operands, count);
    return mf_gen_emit(gen, call);
}

static const mf_op_def ops[] = {
    {"func", .regions = 1,
     .traits = MF_FUNCTION | MF_ISOLATED | MF_EFFECTS | MF_MANY_BLOCKS | MF_EMPTY_REGIONS,
     .attrs =
         MF_ATTRS({"sym_name", MF_AS_NAME}, {"function_type", MF_AS_TYPE},
                  {"sym_visibility", MF_AS_STRING, MF_OPTIONAL},
                  {"arg_attrs", MF_AS_ANY, MF_OPTIONAL}, {"res_attrs", MF_AS_ANY, MF_OPTIONAL}),
     .syntax = "@sym_name,function_type,sym_visibility,arg_attrs,res_attrs",
     .parse = parse_function, .print = print_function, .infer = infer_function},
    {"return", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "attrs %* :operands",
     .infer = infer_return},
    {"call", .results = MF_MANY, .traits = MF_VARIADIC,
     .attrs =
         MF_ATTRS({"callee", MF_AS_SYMBOL}, {"arg_attrs", MF_AS_ANY, MF_OPTIONAL},
                  {"res_attrs", MF_AS_ANY, MF_OPTIONAL}, {"no_inline", MF_AS_UNIT, MF_OPTIONAL}),
     .fits_syntax = is_plain_call, .flow = {MF_FLOW_CALL, "callee"},
     .syntax = "$callee ( %* ) attrs :function", .infer = infer_call, .eval = mf_eval_call,
     .generate = generate_call, .weight = 6},
    {"call_indirect", .operands = 1, .results = MF_MANY, .traits = MF_VARIADIC | MF_EFFECTS,
     .syntax = "% ( %* ) attrs : @", .parse = parse_callee_type, .print = mf_print_first_type,
     .infer = infer_call_indirect},
    {"constant", .results = 1, .attrs = MF_ATTRS({"value", MF_AS_SYMBOL}),
     .syntax = "attrs $value :results"},
    {0},
};

const mf_dialect mf_func_dialect = {.name = "func", .tables = (const mf_op_table[]){ops, NULL}};
