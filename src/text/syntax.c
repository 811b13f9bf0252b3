#include "text/syntax.h"

#include "text/literal.h"

static mf_span next_word(const char **syntax) {
    mf_span word = {*syntax, 0};
    while (word.start[word.length] && word.start[word.length] != ' ')
        word.length++;
    *syntax += word.length + (word.start[word.length] == ' ');
    return word;
}

static const mf_attr_spec *spec_of(const mf_op *op, mf_span word) {
    return mf_find_spec(op->def, (mf_span){word.start + 1, word.length - 1});
}

static const char *after_group(const char *syntax) {
    while (!mf_span_is(next_word(&syntax), "]]"))
        continue;
    return syntax;
}

bool mf_syntax_shows(const char *syntax, const char *attr_name) {
    size_t length = strlen(attr_name);
    for (const char *at = syntax; length && (at = strstr(at, attr_name)); at++)
        if (at > syntax && strchr("$@,", at[-1]) && strchr(" ,", at[length]))
            return true;
    return false;
}

static const mf_attr *parse_cases(mf_parser *parser, const char *dialect, const mf_attr_def *def) {
    mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
    mf_expect(parser, "[");
    while (mf_more(parser, array.items.count, "]"))
        mf_push_in(parser->arena, &array.items, mf_parse_defined(parser, dialect, def));
    return mf_keep_attr(parser->arena, array);
}

static const mf_attr *parse_short_value(mf_parser *parser, const mf_op *op,
                                        const mf_attr_spec *spec) {
    const char *dialect = op->kind->dialect->name;
    mf_attr number = {.kind = MF_ATTR_NUMBER,
                      .element = spec->form == MF_AS_INT    ? MF_I64
                                 : spec->form == MF_AS_I32  ? MF_I32
                                 : spec->form == MF_AS_BOOL ? MF_I1
                                                            : MF_F64};
    mf_span name;
    mf_dims dims;
    switch (spec->form) {
    case MF_AS_UNIT: return mf_keep_attr(parser->arena, (mf_attr){.kind = MF_ATTR_UNIT});
    case MF_AS_INT:
    case MF_AS_I32:
    case MF_AS_BOOL:
    case MF_AS_FLOAT:
        return mf_parse_number(parser, number.element, &number.bits)
                   ? mf_keep_attr(parser->arena, number)
                   : NULL;
    case MF_AS_STRING:
        return mf_parse_string(parser, &name) ? mf_text_attr(parser->arena, MF_ATTR_STRING, name)
                                              : NULL;
    case MF_AS_SYMBOL:
    case MF_AS_NAME:
        return mf_parse_symbol(parser, &name)
                   ? mf_text_attr(parser->arena,
                                  spec->form == MF_AS_NAME ? MF_ATTR_STRING : MF_ATTR_SYMBOL, name)
                   : NULL;
    case MF_AS_DIMS:
    case MF_AS_BOOLS:
        return mf_parse_dims(parser, &dims)
                   ? mf_list_attr(parser->arena, spec->form == MF_AS_DIMS ? MF_I64 : MF_I1, dims.at,
                                  dims.count)
                   : NULL;
    case MF_AS_DEFINED:
        return mf_peek(parser) == '#' ? mf_parse_attr(parser)
                                      : mf_parse_defined(parser, dialect, spec->def);
    case MF_AS_CASES: return parse_cases(parser, dialect, spec->def);
    default: return mf_parse_attr(parser);
    }
}

bool mf_parse_short_attr(mf_parser *parser, mf_op *op, const mf_attr_spec *spec) {
    const mf_attr *value = parse_short_value(parser, op, spec);
    if (!parser->failed)
        mf_set_attr(op, spec->name, value);
    return !parser->failed;
}

void mf_print_short_attr(mf_printer *printer, const mf_op *op, const mf_attr_spec *spec) {
    const mf_attr *attr = mf_attr_of(op, spec->name);
    mf_buffer *out = printer->out;
    switch (spec->form) {
    case MF_AS_UNIT: break;
    case MF_AS_INT:
    case MF_AS_I32:
    case MF_AS_BOOL:
    case MF_AS_FLOAT: mf_append_number(out, attr->element, attr->bits); break;
    case MF_AS_NAME: mf_append_symbol(out, attr->text); break;
    case MF_AS_DEFINED: mf_append_defined(out, spec->def, attr); break;
    case MF_AS_DIMS:
    case MF_AS_BOOLS:
    case MF_AS_CASES: {
        mf_dims dims = mf_attr_dims(attr);
        mf_append(out, "[");
        for (int i = 0; i < (spec->def ? attr->items.count : dims.count); i++) {
            mf_append(out, i ? ", " : "");
            if (spec->def)
                mf_append_defined(out, spec->def, attr->items.items[i]);
            else
                mf_append_number(out, spec->form == MF_AS_DIMS ? MF_I64 : MF_I1,
                                 (uint64_t)dims.at[i]);
        }
        mf_append(out, "]");
        break;
    }
    default: mf_append_attr(out, attr);
    }
}

static bool parse_same_type(mf_parser *parser, mf_op *op) {
    if (mf_peek(parser) == '(')
        return mf_parse_signature(parser, op);
    const mf_type *type = mf_parse_type(parser);
    for (int i = 0; type && i < op->operands.count; i++)
        mf_type_operand(parser, op, i, type);
    for (int i = 0; i < op->def->results; i++)
        mf_add_result(op, type);
    return !parser->failed;
}

static bool parse_type_word(mf_parser *parser, mf_op *op, mf_span word) {
    bool pairwise = mf_span_is(word, ":pairwise"),
         of_operands = pairwise || mf_span_is(word, ":operands");
    if (of_operands && op->operands.count == 0)
        return true;
    if (!mf_expect(parser, ":"))
        return false;
    if (mf_span_is(word, ":same"))
        return parse_same_type(parser, op);
    if (mf_span_is(word, ":function"))
        return mf_parse_signature(parser, op);
    mf_types types = {0};
    if (!mf_parse_types(parser, &types))
        return false;
    if (pairwise || !of_operands)
        mf_add_results(op, types);
    return !of_operands || mf_type_operands(parser, op, 0, types);
}

/* Whether the text goes on with an optional group's first words, up to its first attribute. */
static bool at_group(mf_parser *parser, const mf_op *op, const char *syntax) {
    mf_cursor start = parser->cursor;
    mf_span word = next_word(&syntax);
    bool present =
        word.start[0] != '$' || mf_accept_one_of(parser, spec_of(op, word)->def->words) >= 0;
    for (; present && word.start[0] != '$'; word = next_word(&syntax))
        present = mf_accept_span(parser, word);
    parser->cursor = start;
    return present;
}

static bool parse_word(mf_parser *parser, mf_op *op, mf_span word) {
    switch (word.start[0]) {
    case '%':
        return word.length == 1 ? mf_parse_operand(parser, op) : mf_parse_operands(parser, op);
    case '$': return mf_parse_short_attr(parser, op, spec_of(op, word));
    case '@': return op->def->parse(parser, op);
    default: break;
    }
    if (word.start[0] == ':' && word.length > 1)
        return parse_type_word(parser, op, word);
    if (mf_span_is(word, "attrs"))
        return mf_parse_attrs(parser, op);
    return mf_accept_span(parser, word) ||
           mf_expect(parser, mf_arena_text(&parser->scratch, word.start, word.length));
}

bool mf_parse_syntax(mf_parser *parser, mf_op *op) {
    for (const char *syntax = op->def->syntax; *syntax;) {
        mf_span word = next_word(&syntax);
        if (mf_span_is(word, "[["))
            syntax = at_group(parser, op, syntax) ? syntax : after_group(syntax);
        else if (!mf_span_is(word, "]]") && !parse_word(parser, op, word))
            return false;
    }
    return true;
}

static bool has_one_type(const mf_op *op) {
    const mf_type *type = op->results.count    ? mf_result_type(op, 0)
                          : op->operands.count ? mf_operand_type(op, 0)
                                               : NULL;
    MF_EACH (i, op->operands)
        if (!mf_types_equal(type, mf_operand_type(op, i)))
            return false;
    MF_EACH (i, op->results)
        if (!mf_types_equal(type, mf_result_type(op, i)))
            return false;
    return type && type->kind != MF_TYPE_FUNCTION;
}

static void print_type_word(mf_printer *printer, const mf_op *op, mf_span word) {
    bool of_operands = mf_span_is(word, ":pairwise") || mf_span_is(word, ":operands");
    if (of_operands && op->operands.count == 0)
        return;
    mf_print(printer, " : ");
    if (of_operands)
        mf_print_operand_types(printer, op, 0, op->operands.count);
    else if (mf_span_is(word, ":results"))
        mf_print_result_types(printer, op);
    else if (mf_span_is(word, ":same") && has_one_type(op))
        mf_append_type(printer->out,
                       op->results.count ? mf_result_type(op, 0) : mf_operand_type(op, 0));
    else
        mf_print_signature(printer, op);
}

/* Brackets and commas hug what is beside them. */
static void print_space_before(mf_printer *printer, char next) {
    if (!strchr("([<", printer->out->bytes[printer->out->length - 1]) && !strchr(",()[]<>", next))
        mf_print(printer, " ");
}

static void print_word(mf_printer *printer, const mf_op *op, mf_span word, int *next_operand) {
    if (word.start[0] == '@') {
        op->def->print(printer, op);
    } else if (word.start[0] == ':' && word.length > 1) {
        print_type_word(printer, op, word);
    } else if (mf_span_is(word, "attrs")) {
        mf_print_attrs(printer, op, " ");
    } else if (word.start[0] == '%') {
        int first = *next_operand;
        *next_operand = word.length == 1 ? first + 1 : op->operands.count;
        if (first < *next_operand)
            print_space_before(printer, '%');
        mf_print_operands(printer, op, first, *next_operand);
    } else if (word.start[0] == '$') {
        const mf_attr_spec *spec = spec_of(op, word);
        if (spec->form != MF_AS_UNIT && !(spec->def && spec->def->spelling == MF_SPELL_FLAGS))
            print_space_before(printer, '$');
        mf_print_short_attr(printer, op, spec);
    } else {
        print_space_before(printer, word.start[0]);
        mf_append_bytes(printer->out, word.start, word.length);
    }
}

/* An empty set of flags is as good as none. */
static bool group_has_value(const mf_op *op, const char *syntax) {
    syntax = strchr(syntax, '$');
    const mf_attr *attr = mf_attr_of(op, spec_of(op, next_word(&syntax))->name);
    return attr && !(attr->kind == MF_ATTR_ENUM && attr->def->spelling == MF_SPELL_FLAGS &&
                     attr->bits == 0);
}

void mf_print_syntax(mf_printer *printer, const mf_op *op) {
    int next_operand = 0;
    for (const char *syntax = op->def->syntax; *syntax;) {
        mf_span word = next_word(&syntax);
        if (mf_span_is(word, "[["))
            syntax = group_has_value(op, syntax) ? syntax : after_group(syntax);
        else if (!mf_span_is(word, "]]"))
            print_word(printer, op, word, &next_operand);
    }
}
