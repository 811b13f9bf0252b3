/* The builder. Each op is verified as it is added, so the first error is about the call at fault. A
 * misfold_value is an mf_value under another name. */
#include "api/api.h"

#include "ir/verify.h"
#include "text/attr_parser.h"
#include "text/printer.h"

/* The region that is being filled, or the function's body. */
typedef struct {
    mf_block *block;
    bool yielded;
    mf_values yields;
} scope;

struct misfold_builder {
    misfold_context *context;
    const mf_dialect *dialect;
    mf_module *module;
    mf_op *function;
    scope scope;
    mf_error failure; /* the first */
};

misfold_builder *misfold_builder_new(misfold_context *context) {
    misfold_builder *builder = mf_alloc(1, sizeof *builder);
    mf_module *module = mf_module_new(&context->registry);
    mf_op *function = mf_function_new(module, "main", true);
    *builder =
        (misfold_builder){context, api_dialect(context), module, function, {mf_body(function, 0)}};
    return builder;
}

static bool is_sound(const misfold_builder *builder) {
    return builder->failure.status == MF_OK;
}

/* Keeps the context's error if it is the first, and says whether all is still well. */
static bool note(misfold_builder *builder, mf_status status) {
    if (status != MF_OK && is_sound(builder))
        builder->failure = builder->context->error;
    return is_sound(builder);
}

static bool is_visible(const misfold_builder *builder, const mf_value *value) {
    const mf_block *block = builder->scope.block;
    while (block && block != mf_defining_block(value))
        block = block->region->op->block;
    return block != NULL;
}

/* `what` is the word for one of the values, and `owner` for what they are given to. */
static mf_status read_values(misfold_builder *builder, misfold_value *const *given, size_t count,
                             const char *what, const char *owner, mf_values *values) {
    for (size_t i = 0; i < count; i++) {
        mf_value *value = (mf_value *)given[i];
        if (!value || !is_visible(builder, value))
            return API_REFUSE(builder->context, "%s %zu of %s %s", what, i, owner,
                              value ? "belongs to another region or builder" : "is NULL");
        mf_push_in(&builder->module->arena, values, value);
    }
    return MF_OK;
}

/* An op is in its place before its regions are filled, so that they can see what is round it. */
static mf_status place(misfold_builder *builder, mf_op *op) {
    if (builder->scope.yielded)
        return API_REFUSE(builder->context, "'%s' is added after misfold_yield", op->name);
    mf_insert(builder->scope.block, NULL, op);
    return MF_OK;
}

static mf_status begin_op(misfold_builder *builder, mf_op *op, misfold_value *const *operands,
                          size_t count) {
    mf_values values = {0};
    MF_TRY(read_values(builder, operands, count, "operand", op->name, &values));
    mf_add_operands(op, values.items, values.count);
    return place(builder, op);
}

static misfold_value *first_result(misfold_builder *builder, const mf_op *op, mf_status status) {
    return note(builder, status) && op->results.count ? (misfold_value *)mf_result(op, 0) : NULL;
}

misfold_value *misfold_argument(misfold_builder *builder, const char *type) {
    API_ENTER(builder->context);
    mf_types types = {0};
    mf_status status = api_parse_types(builder->context, type, &builder->module->arena, &types);
    if (status == MF_OK && types.count != 1)
        status = API_REFUSE(builder->context, "an argument has one type, not %d", types.count);
    return note(builder, status)
               ? (misfold_value *)mf_add_argument(mf_body(builder->function, 0), types.items[0])
               : NULL;
}

static mf_status add_constant(misfold_builder *builder, const char *literal, mf_op **op) {
    const mf_type *type;
    mf_tensor *value;
    MF_TRY(api_parse_literal(builder->context, literal, &builder->module->arena, &type, &value));
    *op = mf_constant_new(builder->module, builder->dialect, type, value);
    mf_release(value);
    return *op ? place(builder, *op)
               : API_REFUSE(builder->context, "there is no constant of the type %s",
                            mf_type_text(type).text);
}

misfold_value *misfold_constant(misfold_builder *builder, const char *literal) {
    API_ENTER(builder->context);
    mf_op *op = NULL;
    mf_status status = add_constant(builder, literal, &op);
    return first_result(builder, op, status);
}

misfold_value *misfold_nth_result(misfold_builder *builder, const misfold_value *value,
                                  size_t index) {
    const mf_op *op = value ? ((const mf_value *)value)->op : NULL;
    if (!op)
        note(builder, API_REFUSE(builder->context, "misfold_nth_result needs the result of an op"));
    else if (index >= (size_t)op->results.count)
        note(builder, API_REFUSE(builder->context, "'%s' has %d results, so none has the index %zu",
                                 op->name, op->results.count, index));
    return op && is_sound(builder) ? (misfold_value *)mf_result(op, (int)index) : NULL;
}

const char *misfold_value_type(misfold_builder *builder, const misfold_value *value) {
    if (!value)
        note(builder, API_REFUSE(builder->context, "misfold_value_type is given NULL"));
    if (!value || !is_sound(builder))
        return NULL;
    mf_buffer text = {0};
    mf_append_type(&text, ((const mf_value *)value)->type);
    const char *kept = mf_arena_text(&builder->module->arena, text.bytes, text.length);
    mf_buffer_free(&text);
    return kept;
}

void misfold_yield(misfold_builder *builder, misfold_value *const *values, size_t count) {
    scope *open = &builder->scope;
    if (open->yielded || open->block->region->op == builder->function)
        note(builder, API_REFUSE(builder->context, "misfold_yield is called %s",
                                 open->yielded ? "twice in one region" : "outside any region"));
    else if (note(builder, read_values(builder, values, count, "value", "a yield", &open->yields)))
        open->yielded = true;
}

/* Adds a region and has the caller fill it, in the host's own environment. */
static mf_status fill_region(misfold_builder *builder, mf_op *op, mf_types arguments,
                             misfold_fill *fill, void *user, api_host *host, mf_values *yields) {
    scope outer = builder->scope;
    mf_block *block = mf_add_block(mf_add_region(op));
    misfold_value **handles = mf_alloc((size_t)arguments.count + 1, sizeof(misfold_value *));
    MF_EACH (i, arguments)
        handles[i] = (misfold_value *)mf_add_argument(block, arguments.items[i]);
    builder->scope = (scope){block};
    api_leave(host);
    fill(builder, handles, (size_t)arguments.count, user);
    *host = api_enter(builder->context);
    bool yielded = builder->scope.yielded;
    *yields = builder->scope.yields;
    builder->scope = outer;
    free(handles);
    if (!is_sound(builder))
        return builder->failure.status;
    return yielded ? MF_OK
                   : API_REFUSE(builder->context, "region %d of '%s' does not call misfold_yield",
                                op->regions.count - 1, op->name);
}

/* Ends the op's last region with the first of these terminators that its dialect has. */
static mf_status end_region(misfold_builder *builder, const mf_op *op, const char *const *names,
                            mf_values yields) {
    const mf_op_kind *kind = NULL;
    for (; op->kind && *names && !kind; names++)
        kind = mf_kind_in(&builder->context->registry, op->kind->dialect, *names);
    if (!kind)
        return mf_fail(&builder->context->error, MF_UNSUPPORTED, MF_NOWHERE,
                       "misfold does not know what ends a region of '%s'", op->name);
    mf_op *end = mf_op_new(builder->module, kind);
    mf_add_operands(end, yields.items, yields.count);
    mf_insert(mf_body(op, op->regions.count - 1), NULL, end);
    return mf_verify_structure(end, &builder->context->error);
}

#define USUAL_TERMINATORS MF_WORDS("return", "yield")

static mf_status check_yields(misfold_builder *builder, const char *part, mf_values yields,
                              mf_types wanted) {
    if (yields.count != wanted.count)
        return API_REFUSE(builder->context, "the loop's %s must yield %d value%s, not %d", part,
                          wanted.count, wanted.count == 1 ? "" : "s", yields.count);
    MF_EACH (i, wanted)
        if (!mf_types_equal(yields.items[i]->type, wanted.items[i]))
            return API_REFUSE(builder->context, "the loop's %s must yield %s as value %d, not %s",
                              part, mf_type_text(wanted.items[i]).text, i,
                              mf_type_text(yields.items[i]->type).text);
    return MF_OK;
}

static mf_status fill_loop(misfold_builder *builder, mf_op *op, misfold_fill *condition,
                           misfold_fill *body, void *user, api_host *host) {
    mf_arena *arena = &builder->module->arena;
    bool relays = op->def->flow.kind == MF_FLOW_RELAY;
    const mf_type *truth =
        relays ? mf_scalar_type(arena, MF_I1) : mf_tensor_type(arena, MF_I1, MF_SCALAR_SHAPE);
    mf_types carried = {0};
    MF_EACH (i, op->operands)
        mf_push_in(arena, &carried, mf_add_result(op, mf_operand_type(op, i))->type);

    mf_values yields;
    MF_TRY(fill_region(builder, op, carried, condition, user, host, &yields));
    MF_TRY(check_yields(builder, "condition", yields, (mf_types){&truth, 1}));
    for (int i = 0; relays && i < carried.count; i++)
        mf_push_in(arena, &yields, mf_body(op, 0)->arguments.items[i]);
    MF_TRY(end_region(builder, op, relays ? MF_WORDS("condition") : USUAL_TERMINATORS, yields));

    MF_TRY(fill_region(builder, op, carried, body, user, host, &yields));
    MF_TRY(check_yields(builder, "body", yields, carried));
    MF_TRY(end_region(builder, op, USUAL_TERMINATORS, yields));
    return mf_verify_op(op, &builder->context->error);
}

/* Among the dialects that programs in the builder's own draw on. */
static const mf_op_kind *find_while(const misfold_builder *builder) {
    const mf_registry *registry = &builder->context->registry;
    const mf_op_kind *kind = NULL;
    for (const char *const *name = builder->dialect->gen->dialects; *name && !kind; name++)
        kind = mf_kind_in(registry, mf_find_dialect(registry, mf_span_of(*name)), "while");
    return kind;
}

misfold_value *misfold_while(misfold_builder *builder, misfold_value *const *initial, size_t count,
                             misfold_fill *condition, misfold_fill *body, void *user) {
    API_ENTER(builder->context);
    const mf_op_kind *kind = find_while(builder);
    if (!kind)
        note(builder, mf_fail(&builder->context->error, MF_UNSUPPORTED, MF_NOWHERE,
                              "misfold builds no loops in '%s'", builder->dialect->name));
    if (!is_sound(builder))
        return NULL;
    mf_op *op = mf_op_new(builder->module, kind);
    mf_status status = begin_op(builder, op, initial, count);
    if (status == MF_OK)
        status = fill_loop(builder, op, condition, body, user, &host);
    return first_result(builder, op, status);
}

static mf_status read_attributes(misfold_builder *builder, mf_op *op, const char *attributes) {
    misfold_context *context = builder->context;
    char *dictionary = mf_format("{%s}", attributes ? attributes : "");
    const mf_attr *attr;
    mf_status status = mf_parse_lone_attr(&context->registry, dictionary, &context->limits,
                                          &builder->module->arena, &attr, &context->error);
    free(dictionary);
    if (status != MF_OK)
        return mf_fail(&context->error, status, MF_NOWHERE, "in the attributes of '%s': %s",
                       op->name, context->error.message);
    op->attrs = attr->fields;
    return MF_OK;
}

static mf_status infer_from_guess(mf_op *op, const mf_type *guess, mf_types *types,
                                  mf_error *error) {
    MF_EACH (i, op->results)
        mf_result(op, i)->type = guess;
    MF_TRY(mf_verify_structure(op, error));
    return mf_infer(op, &op->module->arena, types, error);
}

/* A row reads what only the op's own text can say from its declared results. So if two unlike
 * guesses at those come to different ends, the caller must give them. */
static mf_status infer_results(misfold_builder *builder, mf_op *op) {
    mf_arena *arena = &builder->module->arena;
    mf_error *error = &builder->context->error, other_error;
    const mf_type *near = op->operands.count && mf_is_tensor(mf_operand_type(op, 0))
                              ? mf_operand_type(op, 0)
                              : mf_tensor_type(arena, MF_I32, MF_SCALAR_SHAPE),
                  *far = mf_tensor_type(arena, mf_is_inexact(near->element) ? MF_I64 : MF_F64,
                                        mf_dims_filled(near->rank > 0 ? 0 : 1, 2));
    for (int i = 0; i < op->def->results; i++)
        mf_add_result(op, near);
    mf_types types = {0}, others = {0};
    mf_status status = infer_from_guess(op, near, &types, error);
    bool settled =
        infer_from_guess(op, far, &others, &other_error) == status &&
        (status == MF_OK ? mf_types_equal(mf_tuple_type(arena, types), mf_tuple_type(arena, others))
                         : mf_streq(error->message, other_error.message));
    if (!settled)
        return API_REFUSE(builder->context, "'%s' needs its result types to be given", op->name);
    MF_TRY(status);
    op->results.count = 0;
    mf_add_results(op, types);
    return MF_OK;
}

static mf_status add_region(misfold_builder *builder, mf_op *op, const misfold_region *region,
                            api_host *host) {
    mf_types arguments;
    mf_values yields;
    MF_TRY(api_parse_types(builder->context, region->types, &builder->module->arena, &arguments));
    MF_TRY(fill_region(builder, op, arguments, region->fill, region->user, host, &yields));
    return end_region(builder, op, USUAL_TERMINATORS, yields);
}

static mf_status finish_op(misfold_builder *builder, mf_op *op, const char *types) {
    mf_types given;
    MF_TRY(api_parse_types(builder->context, types, &builder->module->arena, &given));
    mf_add_results(op, given);
    if (!types)
        MF_TRY(infer_results(builder, op));
    return mf_verify_op(op, &builder->context->error);
}

/* A slip in a name must not pass for an op that misfold has no row for. */
static mf_status check_name(misfold_builder *builder, const mf_op *op) {
    mf_span rest = mf_span_of(op->name);
    const mf_dialect *dialect = mf_find_dialect(&builder->context->registry, mf_split(&rest, '.'));
    if (!op->kind && (!rest.length || (dialect && !dialect->partial)))
        return API_REFUSE(builder->context, "there is no op '%s'", op->name);
    if (mf_has_trait(op, MF_TERMINATOR))
        return API_REFUSE(builder->context, "'%s' is for misfold_yield or misfold_finish to add",
                          op->name);
    return MF_OK;
}

misfold_value *misfold_op_with_regions(misfold_builder *builder, const char *name,
                                       misfold_value *const *operands, size_t count,
                                       const char *attributes, const char *types,
                                       const misfold_region *regions, size_t region_count) {
    API_ENTER(builder->context);
    mf_op *op = mf_op_named(builder->module, mf_span_of(name));
    bool sound = note(builder, check_name(builder, op)) &&
                 note(builder, read_attributes(builder, op, attributes)) &&
                 note(builder, begin_op(builder, op, operands, count));
    for (size_t i = 0; i < region_count && sound; i++)
        sound = note(builder, add_region(builder, op, &regions[i], &host));
    return sound ? first_result(builder, op, finish_op(builder, op, types)) : NULL;
}

misfold_value *misfold_op(misfold_builder *builder, const char *name,
                          misfold_value *const *operands, size_t count, const char *attributes,
                          const char *types) {
    return misfold_op_with_regions(builder, name, operands, count, attributes, types, NULL, 0);
}

/* The module goes through its text, since the parser is what applies the limits, and what brings
 * attributes to their one spelling. */
misfold_case *misfold_finish(misfold_builder *builder, misfold_value *const *results,
                             size_t count) {
    misfold_context *context = builder->context;
    API_ENTER(context);
    if (builder->scope.block->region->op != builder->function) {
        note(builder, API_REFUSE(context, "misfold_finish is called inside a region"));
        return NULL;
    }
    mf_values values = {0};
    misfold_case *test = NULL;
    if (note(builder, read_values(builder, results, count, "result", "@main", &values))) {
        mf_finish_function(builder->function, values);
        mf_buffer text = {0};
        mf_print_module(&text, builder->module, (mf_print_options){.generic = true});
        test = misfold_parse(context, text.bytes, text.length);
        mf_buffer_free(&text);
    } else {
        context->error = builder->failure;
        api_report(context, context->error.status, NULL);
    }
    mf_module_free(builder->module);
    free(builder);
    return test;
}
