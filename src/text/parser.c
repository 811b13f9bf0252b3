#include "text/parser.h"

#include "ir/verify.h"
#include "text/names.h"
#include "text/syntax.h"
#include "text/trailer.h"

#include <ctype.h>

bool mf_parse_operand(mf_parser *parser, mf_op *op) {
    mf_location where = mf_here(parser);
    mf_span name;
    int64_t index = 0;
    if (!mf_accept_sigil_name(parser, '%', &name))
        return mf_expected(parser, "an operand such as %0");
    if (mf_peek(parser) == '#' && isdigit((unsigned char)parser->cursor.at[1]) &&
        mf_accept(parser, "#") && !mf_parse_int(parser, &index))
        return false;
    mf_value *value = mf_use_value(parser, name, index, where);
    if (value)
        mf_add_operand(op, value);
    return value != NULL;
}

bool mf_parse_operands(mf_parser *parser, mf_op *op) {
    while (mf_peek(parser) == '%' && mf_parse_operand(parser, op)) {
        mf_cursor before_comma = parser->cursor;
        if (!mf_accept(parser, ",") || mf_peek(parser) != '%') {
            parser->cursor = before_comma;
            break;
        }
    }
    return !parser->failed;
}

bool mf_parse_successor(mf_parser *parser, mf_op *op) {
    mf_location where = mf_here(parser);
    mf_span label;
    if (!mf_accept_sigil_name(parser, '^', &label))
        return mf_expected(parser, "a block such as ^bb1");
    mf_push_in(parser->arena, &op->successors, mf_use_block(parser, label, where));
    return true;
}

static bool parse_attrs_as(mf_parser *parser, mf_op *op, bool properties) {
    mf_named_attrs attrs = {0};
    if (!mf_parse_dictionary(parser, &attrs))
        return false;
    MF_EACH (i, attrs)
        mf_put_attr(parser->arena, &op->attrs, attrs.items[i].name, attrs.items[i].value)
            ->property = properties;
    return true;
}

bool mf_parse_attrs(mf_parser *parser, mf_op *op) {
    return mf_peek(parser) != '{' || mf_starts_with(parser->cursor.at, "{-#") ||
           parse_attrs_as(parser, op, false);
}

bool mf_parse_attrs_or_alias(mf_parser *parser, mf_op *op) {
    mf_location where = mf_here(parser);
    const mf_attr *attr = mf_parse_attr(parser);
    if (!attr || attr->kind != MF_ATTR_DICTIONARY)
        return mf_parse_error(parser, where, "expected a dictionary of attributes");
    MF_EACH (i, attr->fields)
        mf_set_attr(op, attr->fields.items[i].name, attr->fields.items[i].value);
    return true;
}

bool mf_parse_keyword_attrs(mf_parser *parser, mf_op *op) {
    return !mf_accept(parser, "attributes") || parse_attrs_as(parser, op, false);
}

bool mf_type_operand(mf_parser *parser, mf_op *op, int index, const mf_type *type) {
    mf_value *value = mf_operand_value(op, index);
    if (!value->type)
        value->type = type;
    return mf_types_equal(value->type, type) ||
           mf_parse_error(parser, op->location,
                          "operand %d of '%s' is given the type %s, but it has the type %s", index,
                          op->name, mf_type_text(type).text, mf_type_text(value->type).text);
}

bool mf_type_operands(mf_parser *parser, mf_op *op, int first, mf_types types) {
    if (types.count != op->operands.count - first)
        return mf_parse_error(parser, op->location, "'%s' has %d operands but %d operand types",
                              op->name, op->operands.count - first, types.count);
    MF_EACH (i, types)
        if (!mf_type_operand(parser, op, first + i, types.items[i]))
            return false;
    return true;
}

bool mf_type_indices(mf_parser *parser, mf_op *op, int first) {
    for (int i = first; i < op->operands.count; i++)
        if (!mf_type_operand(parser, op, i, mf_scalar_type(parser->arena, MF_INDEX)))
            return false;
    return true;
}

bool mf_parse_signature(mf_parser *parser, mf_op *op) {
    mf_location where = mf_here(parser);
    const mf_type *type = mf_parse_type(parser);
    if (!type || type->kind != MF_TYPE_FUNCTION)
        return mf_parse_error(parser, where,
                              "expected a function type, as in (operand types) -> result types");
    mf_add_results(op, type->results);
    return mf_type_operands(parser, op, 0, type->inputs);
}

bool mf_parse_argument_name(mf_parser *parser, mf_named_arguments *arguments) {
    mf_named_argument argument = {.where = mf_here(parser)};
    if (!mf_accept_sigil_name(parser, '%', &argument.name))
        return mf_expected(parser, "an argument such as %arg0");
    mf_push_in(&parser->scratch, arguments, argument);
    return mf_skip_location(parser);
}

bool mf_parse_argument(mf_parser *parser, mf_named_arguments *arguments) {
    if (!mf_parse_argument_name(parser, arguments) || !mf_expect(parser, ":"))
        return false;
    mf_named_argument *argument = &arguments->items[arguments->count - 1];
    argument->type = mf_parse_type(parser);
    return !parser->failed && mf_parse_location(parser, &argument->origin);
}

/* Without a location, a function's argument goes by its name in the text. */
static const mf_origin *argument_origin(mf_parser *parser, const mf_block *block,
                                        const mf_named_argument *argument) {
    if (argument->origin || !block->region || !mf_has_trait(block->region->op, MF_FUNCTION))
        return argument->origin;
    mf_origin *origin = MF_NEW(parser->arena, mf_origin);
    origin->name =
        mf_arena_text(parser->arena, argument->name.start + 1, argument->name.length - 1);
    return origin;
}

static bool define_arguments(mf_parser *parser, mf_block *block,
                             const mf_named_arguments *arguments) {
    MF_EACH (i, *arguments)
        mf_add_argument(block, arguments->items[i].type)->origin =
            argument_origin(parser, block, &arguments->items[i]);
    MF_EACH (i, *arguments)
        if (!mf_define_values(parser, arguments->items[i].name, &block->arguments.items[i], 1,
                              arguments->items[i].where))
            return false;
    return true;
}

static mf_block *parse_block_header(mf_parser *parser) {
    mf_location where = mf_here(parser);
    mf_named_arguments arguments = {0};
    mf_span label;
    mf_block *block =
        mf_accept_sigil_name(parser, '^', &label) || mf_expected(parser, "a block label")
            ? mf_define_block(parser, label, where)
            : NULL;
    if (block && mf_accept(parser, "("))
        while (mf_more(parser, arguments.count, ")"))
            mf_parse_argument(parser, &arguments);
    return !parser->failed && mf_expect(parser, ":") && define_arguments(parser, block, &arguments)
               ? block
               : NULL;
}

static bool parse_op(mf_parser *parser, mf_block *block);

bool mf_parse_region(mf_parser *parser, mf_op *op, const mf_named_arguments *arguments) {
    mf_region *region = mf_add_region(op);
    if (!mf_enter(parser) || !mf_expect(parser, "{"))
        return false;
    mf_open_scope(parser, region, mf_has_trait(op, MF_ISOLATED));
    bool named = arguments && arguments->count;
    mf_block *block = named || (mf_peek(parser) != '^' && (mf_peek(parser) != '}' || arguments))
                          ? mf_add_block(region)
                          : NULL;
    if (named && !define_arguments(parser, block, arguments))
        return false;
    while (!parser->failed && !mf_accept(parser, "}")) {
        if (mf_peek(parser) == '^')
            block = parse_block_header(parser);
        else
            parse_op(parser, block);
    }
    return mf_leave(parser, !parser->failed && mf_close_scope(parser));
}

bool mf_parse_generic_rest(mf_parser *parser, mf_op *op) {
    if (!mf_expect(parser, "(") || !mf_parse_operands(parser, op) || !mf_expect(parser, ")"))
        return false;
    if (mf_accept(parser, "["))
        while (mf_more(parser, op->successors.count, "]"))
            mf_parse_successor(parser, op);
    if (!parser->failed && mf_accept(parser, "<") && parse_attrs_as(parser, op, true))
        mf_expect(parser, ">");
    if (!parser->failed && mf_accept(parser, "("))
        while (mf_more(parser, op->regions.count, ")"))
            mf_parse_region(parser, op, NULL);
    return !parser->failed && mf_parse_attrs(parser, op) && mf_expect(parser, ":") &&
           mf_parse_signature(parser, op);
}

/* A name without a dialect belongs to that of modules or that of functions. */
static const mf_op_kind *find_custom_kind(const mf_registry *registry, mf_span name) {
    const mf_op_kind *kind = mf_find_kind(registry, name);
    char bare[64];
    if (kind || name.length >= sizeof bare)
        return kind;
    memcpy(bare, name.start, name.length);
    bare[name.length] = '\0';
    kind = mf_kind_in(registry, registry->function->dialect, bare);
    return kind ? kind : mf_kind_in(registry, registry->module->dialect, bare);
}

static void reject_custom_op(mf_parser *parser, mf_span name, const mf_op_kind *kind,
                             mf_location where) {
    mf_span rest = name, dialect = mf_split(&rest, '.');
    const mf_dialect *known = mf_find_dialect(parser->registry, dialect);
    if (kind) {
        mf_parse_error(parser, where, "'%s' has no custom syntax: write it in generic form",
                       kind->name);
    } else if (!rest.length || (known && !known->partial) || mf_at_end(parser)) {
        mf_parse_error(parser, where, "custom op '%.*s' is unknown", MF_SPAN_ARGS(name));
    } else {
        mf_parse_error(parser, where,
                       "custom op '%.*s' is %s that misfold does not know; print the module with "
                       "--mlir-print-op-generic",
                       MF_SPAN_ARGS(name), known ? "one" : "of a dialect");
        parser->error->status = MF_UNSUPPORTED;
    }
}

static mf_op *parse_op_body(mf_parser *parser) {
    mf_location where = mf_here(parser);
    mf_span name;
    bool generic = mf_peek(parser) == '"';
    if (generic ? !mf_parse_string(parser, &name) : !mf_accept_name(parser, &name)) {
        mf_expected(parser, "an operation");
        return NULL;
    }
    const mf_op_kind *kind = generic ? NULL : find_custom_kind(parser->registry, name);
    if (!generic && !(kind && kind->def->syntax)) {
        reject_custom_op(parser, name, kind, where);
        return NULL;
    }
    mf_op *op = kind ? mf_op_new(parser->module, kind) : mf_op_named(parser->module, name);
    op->location = where;
    bool parsed = generic ? mf_parse_generic_rest(parser, op) : mf_parse_syntax(parser, op);
    return parsed && mf_parse_location(parser, &op->origin) ? op : NULL;
}

/* Older and newer versions of a dialect spell lists of dimensions differently; both are read. */
static void respell_dims(mf_op *op) {
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++) {
        const mf_attr *attr = spec->form == MF_AS_DIMS || spec->form == MF_AS_BOOLS
                                  ? mf_attr_of(op, spec->name)
                                  : NULL;
        mf_dims dims;
        const mf_dialect *dialect = op->kind->dialect;
        mf_attr_kind usual = dialect->dense_dims                     ? MF_ATTR_DENSE
                             : dialect->array_dims || spec->as_array ? MF_ATTR_ARRAY
                                                                     : MF_ATTR_LIST;
        if (attr && attr->kind != usual && mf_read_dims(attr, &dims))
            mf_set_dims(op, spec->name, dims);
    }
}

/* MLIR 16 has another name for the sizes of an op's groups of operands. */
static void respell_segments(mf_op *op) {
    const mf_attr *sizes = op->kind ? mf_attr_of(op, "operand_segment_sizes") : NULL;
    if (sizes && mf_find_spec(op->def, mf_span_of("operandSegmentSizes"))) {
        mf_remove_attr(op, "operand_segment_sizes");
        mf_set_attr(op, "operandSegmentSizes", sizes);
    }
}

/* "%a, %b:2 =". They stand before the op but are defined after it, so this runs twice: first with
 * no op, to count them. */
static int64_t parse_result_names(mf_parser *parser, const mf_op *op) {
    int64_t total = 0;
    do {
        mf_location where = mf_here(parser);
        mf_span name;
        int64_t count = 1;
        if (!mf_accept_sigil_name(parser, '%', &name))
            return mf_expected(parser, "a result name such as %0");
        if (mf_accept(parser, ":") && (!mf_parse_int(parser, &count) || count < 1))
            return mf_parse_error(parser, where, "a name must stand for at least one result");
        if (op && !mf_define_values(parser, name, &op->results.items[total], (int)count, where))
            return 0;
        total = mf_size_add(total, count);
    } while (mf_accept(parser, ","));
    return mf_expect(parser, "=") ? total : 0;
}

mf_op *mf_parse_generic_op(mf_parser *parser, mf_block *block) {
    bool parsed = mf_enter(parser) &&
                  (mf_peek(parser) == '"' || mf_expected(parser, "an operation in generic form")) &&
                  parse_op(parser, block);
    return mf_leave(parser, parsed) ? block->last : NULL;
}

static bool parse_op(mf_parser *parser, mf_block *block) {
    mf_cursor start = parser->cursor;
    int64_t named = mf_peek(parser) == '%' ? parse_result_names(parser, NULL) : 0;
    parser->names_results = named > 0;
    mf_op *op = parser->failed ? NULL : parse_op_body(parser);
    if (!op)
        return mf_expected(parser, "an operation");
    respell_dims(op);
    mf_read_cases(op);
    respell_segments(op);
    if (op->def->respell)
        op->def->respell(parser, op);
    mf_insert(block, NULL, op);
    if (!named || parser->failed)
        return !parser->failed;
    if (named != op->results.count)
        return mf_parse_error(parser, op->location, "'%s' gives %d results, but %lld are named",
                              op->name, op->results.count, (long long)named);
    mf_cursor end = parser->cursor;
    parser->cursor = start;
    parse_result_names(parser, op);
    parser->cursor = end;
    return !parser->failed;
}

static bool parse_alias(mf_parser *parser) {
    mf_location where = mf_here(parser);
    const char *start = parser->cursor.at;
    mf_span name;
    if (!mf_accept_sigil_name(parser, *start, &name))
        return mf_expected(parser, "an alias name");
    if (mf_map_get(&parser->aliases, name))
        return mf_parse_error(parser, where, "redefinition of the alias '%.*s'",
                              MF_SPAN_ARGS(name));
    if (!mf_expect(parser, "="))
        return false;
    mf_alias *alias = MF_NEW(&parser->scratch, mf_alias);
    int64_t expanded = parser->expanded;
    parser->deepest = 0;
    mf_define_location(parser, name);
    if (*start == '!')
        alias->type = mf_parse_type(parser);
    else
        alias->attr = mf_parse_attr(parser);
    alias->size = (parser->cursor.at - start) + parser->expanded - expanded;
    alias->depth = parser->deepest;
    *mf_map_slot(&parser->scratch, &parser->aliases, name) = alias;
    return !parser->failed;
}

static bool parse_file(mf_parser *parser) {
    mf_module *module = parser->module;
    mf_block *top = mf_body(module->root, 0);
    mf_open_scope(parser, top->region, true);
    while (!parser->failed && !mf_at_end(parser)) {
        if (mf_peek(parser) == '#' || mf_peek(parser) == '!')
            parse_alias(parser);
        else if (mf_starts_with(parser->cursor.at, "{-#"))
            mf_parse_trailer(parser);
        else
            parse_op(parser, top);
    }
    if (parser->failed || !mf_close_scope(parser))
        return false;
    assert(parser->depth == 0);
    mf_op *only = top->first == top->last ? top->first : NULL;
    if (only && only->kind == module->registry->module) {
        mf_detach(only);
        module->root = only;
    }
    mf_load_resources(module);
    return true;
}

mf_status mf_parse_module(const mf_registry *registry, mf_span text, int first_line,
                          const mf_limits *limits, mf_module **module, mf_error *error) {
    *module = mf_module_new(registry);
    mf_parser parser = {.registry = registry,
                        .limits = limits,
                        .module = *module,
                        .arena = &(*module)->arena,
                        .error = error};
    mf_parser_start(&parser, text, first_line);
    mf_status status = parse_file(&parser) ? MF_OK : error->status;
    mf_arena_free(&parser.scratch);
    if (status == MF_OK)
        status = mf_verify_as_read(*module, error);
    if (status != MF_OK) {
        mf_module_free(*module);
        *module = NULL;
    }
    return status;
}
