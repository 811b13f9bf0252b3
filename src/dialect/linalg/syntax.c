/* Reading linalg's custom syntax, and building the regions that it leaves out. */
#include "dialect/linalg/linalg.h"

const mf_attr_def mf_linalg_iterator_type = {"iterator_type", MF_SPELL_CASE,
                                             MF_WORDS("parallel", "reduction")};
const mf_attr_def mf_linalg_type_fn = {"type_fn", MF_SPELL_CASE,
                                       MF_WORDS("cast_signed", "cast_unsigned")};

/* "keyword(operands : types)", if it is there. */
static bool parse_group(mf_parser *parser, mf_op *op, const char *keyword) {
    int first = op->operands.count;
    mf_types types = {0};
    return !mf_accept(parser, keyword) ||
           (mf_expect(parser, "(") && mf_parse_operands(parser, op) && mf_expect(parser, ":") &&
            mf_parse_types(parser, &types) && mf_type_operands(parser, op, first, types) &&
            mf_expect(parser, ")"));
}

static bool parse_groups(mf_parser *parser, mf_op *op, int *inputs) {
    if (!mf_parse_attrs(parser, op) || !parse_group(parser, op, "ins"))
        return false;
    *inputs = op->operands.count;
    if (!parse_group(parser, op, "outs"))
        return false;
    if (mf_find_spec(op->def, mf_span_of(MF_SEGMENTS)))
        mf_set_segment_sizes(op, MF_SEGMENTS, (int[]){*inputs, op->operands.count - *inputs}, 2);
    return true;
}

static bool parse_results(mf_parser *parser, mf_op *op) {
    mf_types types = {0};
    if (mf_accept(parser, "->") && !(mf_peek(parser) == '(' ? mf_parse_type_tuple(parser, &types)
                                                            : mf_parse_types(parser, &types)))
        return false;
    mf_add_results(op, types);
    return true;
}

/* Custom syntax spells them as strings. */
static void respell_iterators(mf_parser *parser, mf_op *op) {
    const mf_attr *written = mf_attr_of(op, "iterator_types");
    if (!written || written->kind != MF_ATTR_ARRAY)
        return;
    mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
    MF_EACH (i, written->items) {
        const mf_attr *item = written->items.items[i];
        for (int word = 0; mf_linalg_iterator_type.words[word]; word++)
            if (item->kind == MF_ATTR_STRING &&
                mf_span_is(item->text, mf_linalg_iterator_type.words[word]))
                item = mf_enum_attr(parser->arena, "linalg", &mf_linalg_iterator_type, word);
        mf_push_in(parser->arena, &array.items, item);
    }
    mf_set_attr(op, "iterator_types", mf_keep_attr(parser->arena, array));
}

bool mf_linalg_parse_generic(mf_parser *parser, mf_op *op) {
    if (!parse_groups(parser, op, &(int){0}) ||
        (mf_accept(parser, "attrs") && !(mf_expect(parser, "=") && mf_parse_attrs(parser, op))))
        return false;
    respell_iterators(parser, op);
    return mf_parse_region(parser, op, NULL) && parse_results(parser, op);
}

static mf_value *append(mf_block *body, mf_op *op, mf_value *const *operands, int count,
                        const mf_type *type) {
    op->location = body->region->op->location;
    for (int i = 0; i < count; i++)
        mf_add_operand(op, operands[i]);
    mf_insert(body, NULL, op);
    return type ? mf_add_result(op, type) : NULL;
}

static mf_value *compute(mf_block *body, const char *name, mf_value *const *operands, int count,
                         const mf_type *type) {
    return append(body, mf_op_named(body->region->op->module, mf_span_of(name)), operands, count,
                  type);
}

static mf_value *cast(mf_block *body, mf_value *value, const mf_type *type) {
    const mf_op *op = body->region->op;
    mf_element from = value->type->element, to = type->element;
    if (mf_same_element(from, to))
        return value;
    bool is_unsigned = mf_ends_with(op->name, "unsigned") ||
                       (mf_attr_of(op, "cast") && mf_attr_of(op, "cast")->bits == 1);
    const char *name;
    if (from.kind == MF_KIND_INDEX || to.kind == MF_KIND_INDEX)
        name = "arith.index_cast";
    else if (mf_is_integer(from) && mf_is_integer(to))
        name = to.bits < from.bits ? "arith.trunci" : is_unsigned ? "arith.extui" : "arith.extsi";
    else if (mf_is_integer(from))
        name = is_unsigned ? "arith.uitofp" : "arith.sitofp";
    else if (mf_is_integer(to))
        name = is_unsigned ? "arith.fptoui" : "arith.fptosi";
    else
        name = to.bits < from.bits ? "arith.truncf" : "arith.extf";
    return compute(body, name, &value, 1, type);
}

/* On i1 a sum is an or, and a product an and. */
static const char *op_for(mf_element element, const char *on_floats, const char *on_integers) {
    if (mf_is_inexact(element) || !on_integers)
        return on_floats ? on_floats : on_integers;
    if (mf_is_bool(element) && mf_streq(on_integers, "arith.addi"))
        return "arith.ori";
    return mf_is_bool(element) && mf_streq(on_integers, "arith.muli") ? "arith.andi" : on_integers;
}

static mf_value *build_result(mf_block *body, const mf_linalg_row *row) {
    mf_value **arguments = body->arguments.items;
    int inputs = body->arguments.count - 1;
    const mf_type *type = arguments[inputs]->type;
    const char *name = op_for(type->element, row->on_floats, row->on_integers);
    if (row->body == MF_LINALG_APPLY)
        return compute(body, name, arguments, inputs, type);
    mf_value *term = cast(body, arguments[0], type);
    if (row->body == MF_LINALG_CONTRACT)
        term = compute(body, op_for(type->element, "arith.mulf", "arith.muli"),
                       (mf_value *[]){term, cast(body, arguments[1], type)}, 2, type);
    return row->body == MF_LINALG_COPY
               ? term
               : compute(body, name, (mf_value *[]){arguments[inputs], term}, 2, type);
}

/* Adds a region that takes an element of each operand. NULL on failure. */
static mf_block *begin_body(mf_parser *parser, mf_op *op) {
    int count = op->operands.count;
    if (mf_has_trait(op, MF_VARIADIC) ? count < op->def->operands : count != op->def->operands) {
        mf_parse_error(parser, op->location, "'%s' op expected %d operands, but found %d", op->name,
                       op->def->operands, count);
        return NULL;
    }
    mf_block *body = mf_add_block(mf_add_region(op));
    MF_EACH (i, op->operands) {
        mf_element element = mf_operand_type(op, i)->element;
        if (element.kind == MF_KIND_NONE || mf_is_complex(element)) {
            mf_parse_error(parser, op->location, "'%s' on %s is read only in generic form",
                           op->name, mf_type_text(mf_operand_type(op, i)).text);
            parser->error->status = MF_UNSUPPORTED;
            return NULL;
        }
        mf_add_argument(body, mf_scalar_type(parser->arena, element));
    }
    return body;
}

static bool add_implied_body(mf_parser *parser, mf_op *op) {
    mf_block *body = begin_body(parser, op);
    if (body)
        compute(body, "linalg.yield", (mf_value *[]){build_result(body, op->def->data)}, 1, NULL);
    return body != NULL;
}

bool mf_linalg_parse_named(mf_parser *parser, mf_op *op) {
    if (mf_accept(parser, "indexing_maps")) {
        const mf_attr *maps = mf_expect(parser, "=") ? mf_parse_attr(parser) : NULL;
        if (!maps)
            return false;
        mf_set_attr(op, "indexing_maps", maps);
    }
    return parse_groups(parser, op, &(int){0}) && mf_parse_attrs(parser, op) &&
           parse_results(parser, op) && add_implied_body(parser, op);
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

/* A map's payload takes the inputs. A reduction's takes the output first. */
static bool add_payload_body(mf_parser *parser, mf_op *op, mf_op *payload) {
    mf_block *body = begin_body(parser, op);
    if (!body)
        return false;
    int inputs = body->arguments.count - 1;
    mf_value *out = body->arguments.items[inputs];
    if (mf_streq(op->def->name, "reduce"))
        mf_add_operand(payload, out);
    mf_value *result = append(body, payload, body->arguments.items, inputs, out->type);
    compute(body, "linalg.yield", &result, 1, NULL);
    return true;
}

bool mf_linalg_parse_primitive(mf_parser *parser, mf_op *op) {
    const mf_attr_spec *dims = op->def->attrs;
    bool has_body = mf_has_trait(op, MF_VARIADIC);
    mf_op *payload = has_body && mf_accept(parser, "{") ? parse_payload(parser) : NULL;
    int inputs;
    if (parser->failed || !parse_groups(parser, op, &inputs) ||
        (dims && !(mf_expect(parser, dims->name) && mf_expect(parser, "=") &&
                   mf_parse_short_attr(parser, op, dims))) ||
        !mf_parse_attrs(parser, op))
        return false;
    for (int i = inputs; i < op->operands.count; i++)
        if (mf_is_tensor(mf_operand_type(op, i)))
            mf_add_result(op, mf_operand_type(op, i));
    if (payload || !has_body)
        return payload ? add_payload_body(parser, op, payload) : add_implied_body(parser, op);
    mf_named_arguments arguments = {0};
    mf_expect(parser, "(");
    while (mf_more(parser, arguments.count, ")"))
        mf_parse_argument(parser, &arguments);
    return !parser->failed && mf_parse_region(parser, op, &arguments);
}
