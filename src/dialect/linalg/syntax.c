/* What the rows of linalg cannot say of their custom syntax. */
#include "dialect/linalg/linalg.h"

const mf_attr_def mf_linalg_iterator_type = {"iterator_type", MF_SPELL_CASE,
                                             MF_WORDS("parallel", "reduction")};
const mf_attr_def mf_linalg_type_fn = {"type_fn", MF_SPELL_CASE,
                                       MF_WORDS("cast_signed", "cast_unsigned")};

static const mf_attr *iterator_attr(const mf_op *op, int word) {
    return mf_enum_attr(&op->module->arena, op->kind->dialect->name,
                        mf_find_spec(op->def, mf_span_of("iterator_types"))->def, word);
}

void mf_set_iterator_types(mf_op *op, int loops, mf_dims parallel) {
    mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
    for (int loop = 0; loop < loops; loop++)
        mf_push_in(&op->module->arena, &array.items,
                   iterator_attr(op, mf_dims_find(parallel, loop) < 0));
    mf_set_attr(op, "iterator_types", mf_keep_attr(&op->module->arena, array));
}

void mf_set_indexing_maps(mf_op *op, const mf_affine_map *maps, int count) {
    mf_arena *arena = &op->module->arena;
    mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
    for (int i = 0; i < count; i++)
        mf_push_in(arena, &array.items, mf_affine_attr(arena, maps[i]));
    mf_set_attr(op, "indexing_maps", mf_keep_attr(arena, array));
}

/* Custom syntax spells iterator types as strings. */
bool mf_linalg_parse_traits(mf_parser *parser, mf_op *op) {
    mf_parse_attrs_or_alias(parser, op);
    const mf_attr *written = mf_attr_of(op, "iterator_types");
    if (!written || written->kind != MF_ATTR_ARRAY)
        return !parser->failed;
    mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
    MF_EACH (i, written->items) {
        const mf_attr *item = written->items.items[i];
        for (int word = 0; mf_linalg_iterator_type.words[word]; word++)
            if (item->kind == MF_ATTR_STRING &&
                mf_span_is(item->text, mf_linalg_iterator_type.words[word]))
                item = iterator_attr(op, word);
        mf_push_in(parser->arena, &array.items, item);
    }
    mf_set_attr(op, "iterator_types", mf_keep_attr(parser->arena, array));
    return !parser->failed;
}

void mf_linalg_print_traits(mf_printer *printer, const mf_op *op) {
    mf_attr_list iterators = mf_attr_of(op, "iterator_types")->items;
    mf_print(printer, " {indexing_maps = ");
    mf_append_attr(printer->out, mf_attr_of(op, "indexing_maps"));
    mf_print(printer, ", iterator_types = [");
    MF_EACH (i, iterators)
        mf_appendf(printer->out, "%s\"%s\"", i ? ", " : "",
                   mf_linalg_iterator_type.words[iterators.items[i]->bits]);
    mf_print(printer, "]");
    if (mf_attr_of(op, "kind") && mf_syntax_shows(op->def->syntax, "kind")) {
        mf_print(printer, ", kind = ");
        mf_append_attr(printer->out, mf_attr_of(op, "kind"));
    }
    mf_print(printer, "}");
}

/* Adds a region that takes an element of each operand. NULL on failure. */
static mf_block *begin_body(mf_parser *parser, mf_op *op) {
    int count = op->operands.count, least = op->def->operands;
    if (mf_has_trait(op, MF_VARIADIC) ? count < least : count != least) {
        mf_parse_error(parser, op->location, "'%s' op expected %d operands, but found %d", op->name,
                       least, count);
        return NULL;
    }
    mf_block *body = mf_add_block(mf_add_region(op));
    MF_EACH (i, op->operands) {
        const mf_type *type = mf_operand_type(op, i);
        bool shaped = (mf_is_tensor(type) && !type->vector) || mf_is_memref(type);
        mf_add_argument(body, shaped ? mf_element_type(parser->arena, type) : type);
    }
    return parser->failed ? NULL : body;
}

bool mf_linalg_parse_body(mf_parser *parser, mf_op *op) {
    mf_block *body = begin_body(parser, op);
    return body &&
           (mf_linalg_fill_body(op, body) ||
            mf_parse_error(parser, op->location, "'%s' op has an unknown function", op->name));
}

/* "keyword(operands : types)", if it is there. */
static bool parse_group(mf_parser *parser, mf_op *op, const char *keyword) {
    return !mf_accept(parser, keyword) ||
           (mf_expect(parser, "(") && mf_parse_typed_operands(parser, op) &&
            mf_expect(parser, ")"));
}

static void print_group(mf_printer *printer, const mf_op *op, const char *keyword, int first,
                        int end) {
    if (first == end)
        return;
    mf_appendf(printer->out, " %s(", keyword);
    mf_print_typed_operands(printer, op, first, end);
    mf_print(printer, ")");
}

/* After the "{" of "{ arith.addf {attributes} }". The op is detached. */
static mf_op *parse_payload(mf_parser *parser) {
    mf_span name;
    if (!mf_accept_name(parser, &name)) {
        mf_expected(parser, "the name of an op");
        return NULL;
    }
    mf_op *payload = mf_op_named(parser->module, name);
    return mf_parse_attrs(parser, payload) && mf_expect(parser, "}") ? payload : NULL;
}

static bool is_reduce(const mf_op *op) {
    return mf_streq(op->def->name, "reduce");
}

/* A map's payload takes the inputs. A reduction's takes the output first. */
static int payload_argument(const mf_op *op, int operand) {
    return is_reduce(op) ? (operand + op->operands.count - 1) % op->operands.count : operand;
}

static bool add_payload_body(mf_parser *parser, mf_op *op, mf_op *payload) {
    mf_block *body = begin_body(parser, op);
    if (!body)
        return false;
    mf_op *yield = mf_op_named(op->module, mf_span_of("linalg.yield"));
    for (int i = 0; i < op->operands.count - !is_reduce(op); i++)
        mf_add_operand(payload, body->arguments.items[payload_argument(op, i)]);
    mf_add_operand(yield,
                   mf_add_result(payload, body->arguments.items[op->operands.count - 1]->type));
    payload->location = yield->location = op->location;
    mf_insert(body, NULL, payload);
    mf_insert(body, NULL, yield);
    return true;
}

const mf_op *mf_linalg_payload(const mf_op *op) {
    const mf_block *body = mf_body(op, 0);
    const mf_op *payload = body->first;
    bool fits = payload->next == body->last && body->last->operands.count == 1 &&
                mf_operand_value(body->last, 0)->op == payload && payload->results.count == 1 &&
                payload->kind && !payload->regions.count && payload->operands.count &&
                payload->operands.count == op->operands.count - !is_reduce(op);
    for (int i = 0; fits && i < payload->operands.count; i++)
        fits = mf_operand_value(payload, i)->block == body &&
               mf_operand_value(payload, i)->index == payload_argument(op, i);
    return fits ? payload : NULL;
}

bool mf_linalg_parse_primitive(mf_parser *parser, mf_op *op) {
    const mf_attr_spec *dims = op->def->attrs;
    bool has_body = mf_has_trait(op, MF_VARIADIC);
    mf_op *payload = has_body && mf_accept(parser, "{") ? parse_payload(parser) : NULL;
    if (parser->failed || !mf_parse_attrs(parser, op) || !parse_group(parser, op, "ins"))
        return false;
    int inputs = op->operands.count;
    if (!parse_group(parser, op, "outs") ||
        (dims && !(mf_expect(parser, dims->name) && mf_expect(parser, "=") &&
                   mf_parse_short_attr(parser, op, dims))) ||
        !mf_parse_attrs(parser, op))
        return false;
    for (int i = inputs; i < op->operands.count; i++)
        if (mf_is_tensor(mf_operand_type(op, i)))
            mf_add_result(op, mf_operand_type(op, i));
    if (payload || !has_body)
        return payload ? add_payload_body(parser, op, payload) : mf_linalg_parse_body(parser, op);
    mf_named_arguments arguments = {0};
    mf_expect(parser, "(");
    while (mf_more(parser, arguments.count, ")"))
        mf_parse_argument(parser, &arguments);
    return !parser->failed && mf_parse_region(parser, op, &arguments);
}

void mf_linalg_print_primitive(mf_printer *printer, const mf_op *op) {
    const mf_attr_spec *dims = op->def->attrs;
    const mf_op *payload = mf_has_trait(op, MF_VARIADIC) ? mf_linalg_payload(op) : NULL;
    int inputs = is_reduce(op) ? op->operands.count / 2 : op->operands.count - 1;
    if (payload) {
        mf_appendf(printer->out, " { %s ", payload->name);
        if (payload->attrs.count)
            mf_append_attr(printer->out, &(mf_attr){MF_ATTR_DICTIONARY, .fields = payload->attrs});
        mf_print(printer, payload->attrs.count ? " }" : "}");
    }
    print_group(printer, op, "ins", 0, inputs);
    print_group(printer, op, "outs", inputs, op->operands.count);
    if (dims) {
        mf_appendf(printer->out, " %s = ", dims->name);
        mf_print_short_attr(printer, op, dims);
    }
    mf_print_attrs(printer, op, " ");
    if (payload || !mf_has_trait(op, MF_VARIADIC))
        return;
    mf_print(printer, " (");
    MF_EACH (i, mf_body(op, 0)->arguments) {
        mf_print(printer, i ? ", " : "");
        mf_print_argument(printer, mf_body(op, 0)->arguments.items[i]);
    }
    mf_print(printer, ") ");
    mf_print_region(printer, op->regions.items[0], MF_HIDE_ARGUMENTS);
}
