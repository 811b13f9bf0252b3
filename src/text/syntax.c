#include "text/syntax.h"

#include "ir/segments.h"
#include "text/groups.h"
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

static const char *after_option(const char *syntax) {
    while (!mf_span_is(next_word(&syntax), "]]"))
        continue;
    return syntax;
}

static bool has_groups(const char *syntax) {
    return strchr(syntax, '!') != NULL;
}

bool mf_syntax_shows(const char *syntax, const char *attr_name) {
    size_t length = strlen(attr_name);
    for (const char *at = syntax; length && (at = strstr(at, attr_name)); at++)
        if (at > syntax && strchr("$@,%0123456789", at[-1]) && strchr(" ,", at[length]))
            return true;
    return has_groups(syntax) && mf_streq(attr_name, MF_SEGMENTS);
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
        if (spec->def)
            return mf_parse_named(parser, spec->def, number.element);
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
    case MF_AS_FLOAT:
        if (spec->def)
            mf_append(out,
                      spec->def->words[spec->form == MF_AS_BOOL ? attr->bits != 0 : attr->bits]);
        else
            mf_append_number(out, attr->element, attr->bits);
        break;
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

bool mf_parse_typed_operands(mf_parser *parser, mf_op *op) {
    int first = op->operands.count;
    mf_types types = {0};
    return mf_parse_operands(parser, op) && mf_expect(parser, ":") &&
           mf_parse_types(parser, &types) && mf_type_operands(parser, op, first, types);
}

void mf_print_typed_operands(mf_printer *printer, const mf_op *op, int first, int end) {
    mf_print_operands(printer, op, first, end);
    mf_print(printer, " : ");
    mf_print_operand_types(printer, op, first, end);
}

void mf_print_first_type(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_operand_types(printer, op, 0, 1);
}

bool mf_parse_arrow(mf_parser *parser, mf_op *op) {
    mf_types types = {0};
    if (mf_accept(parser, "->") && !(mf_peek(parser) == '(' ? mf_parse_type_tuple(parser, &types)
                                                            : mf_parse_types(parser, &types)))
        return false;
    mf_add_results(op, types);
    return true;
}

static int first_typed(const mf_op *op) {
    return strstr(op->def->syntax, "%?") != NULL;
}

static bool parse_type_word(mf_parser *parser, mf_op *op, mf_span word) {
    if (mf_span_is(word, ":arrow"))
        return mf_parse_arrow(parser, op);
    bool pairwise = mf_span_is(word, ":pairwise"),
         of_operands = pairwise || mf_span_is(word, ":operands");
    if (of_operands && op->operands.count == first_typed(op))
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
    return !of_operands || mf_type_operands(parser, op, first_typed(op), types);
}

/* Whether the text goes on with an optional part's first words, up to its first value. */
static bool at_option(mf_parser *parser, const mf_op *op, const char *syntax) {
    mf_cursor start = parser->cursor;
    mf_span word = next_word(&syntax);
    const mf_attr_spec *spec = word.start[0] == '$' ? spec_of(op, word) : NULL;
    bool present = !spec || (spec->def ? mf_accept_one_of(parser, spec->def->words) >= 0
                                       : mf_peek(parser) == '"');
    for (; present && !strchr("$%!", word.start[0]); word = next_word(&syntax))
        present = strchr("_~", word.start[0]) || mf_accept_span(parser, word);
    parser->cursor = start;
    return present;
}

/* After MLIR 22, an op's own attributes stand before the dictionary: as "name(value)", or in a list
 * such as "<name = value, flag>". */
static bool parse_properties(mf_parser *parser, mf_op *op) {
    for (const mf_attr_spec *spec; (spec = mf_find_spec(op->def, mf_peek_name(parser))) &&
                                   parser->cursor.at[strlen(spec->name)] == '(' &&
                                   !mf_syntax_shows(op->def->syntax, spec->name);)
        if (!mf_accept(parser, spec->name) || !mf_expect(parser, "(") ||
            !mf_parse_short_attr(parser, op, spec) || !mf_expect(parser, ")"))
            return false;
    if (mf_peek(parser) != '<' || !mf_is_name_character(parser->cursor.at[1]))
        return true;
    mf_named_attrs properties = {0};
    if (mf_parse_entries(parser, "<", ">", &properties))
        MF_EACH (i, properties)
            mf_set_attr(op, properties.items[i].name, properties.items[i].value);
    return !parser->failed;
}

/* `groups` is NULL if the syntax has none. */
static bool parse_word(mf_parser *parser, mf_op *op, mf_span word, mf_groups *groups) {
    switch (word.start[0]) {
    case '%':
        if (groups)
            return mf_parse_group(parser, op, groups, mf_group_of(groups, word));
        if (word.start[1] == '*')
            return mf_parse_operands(parser, op);
        return mf_parse_operand(parser, op) &&
               (word.length == 1 ||
                mf_type_operand(parser, op, 0, mf_scalar_type(parser->arena, MF_I1)));
    case '!': return mf_parse_group_types(parser, op, groups, word);
    case '$': return mf_parse_short_attr(parser, op, spec_of(op, word));
    case '@': return op->def->parse(parser, op);
    case '_':
    case '~': return true;
    default: break;
    }
    if (word.start[0] == ':' && word.length > 1)
        return parse_type_word(parser, op, word);
    if (mf_span_is(word, "attrs") || mf_span_is(word, "attrs?"))
        return parse_properties(parser, op) && mf_parse_attrs(parser, op);
    if (mf_span_is(word, "types?"))
        return !mf_accept(parser, ",") || mf_parse_types(parser, &(mf_types){0});
    if (mf_span_is(word, "attrs="))
        return !mf_accept(parser, "attrs") ||
               (mf_expect(parser, "=") && mf_parse_attrs(parser, op));
    if (mf_span_is(word, "{}"))
        return mf_parse_region(parser, op, &(mf_named_arguments){0});
    return mf_accept_span(parser, word) ||
           mf_expect(parser, mf_arena_text(&parser->scratch, word.start, word.length));
}

bool mf_parse_syntax(mf_parser *parser, mf_op *op) {
    const char *syntax = op->def->syntax;
    mf_groups *groups = has_groups(syntax) ? (mf_groups[]){mf_list_groups(syntax)} : NULL;
    while (*syntax) {
        mf_span word = next_word(&syntax);
        if (mf_span_is(word, "[["))
            syntax = at_option(parser, op, syntax) ? syntax : after_option(syntax);
        else if (!mf_span_is(word, "]]") && !parse_word(parser, op, word, groups))
            return false;
    }
    return !groups || mf_finish_groups(parser, op, groups);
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
    if (mf_span_is(word, ":arrow")) {
        bool bare = op->results.count == 1 && mf_result_type(op, 0)->kind != MF_TYPE_FUNCTION;
        mf_print(printer, !op->results.count ? "" : bare ? " -> " : " -> (");
        mf_print_result_types(printer, op);
        mf_print(printer, !op->results.count || bare ? "" : ")");
        return;
    }
    bool of_operands = mf_span_is(word, ":pairwise") || mf_span_is(word, ":operands");
    if (of_operands && op->operands.count == first_typed(op))
        return;
    mf_print(printer, " : ");
    if (of_operands)
        mf_print_operand_types(printer, op, first_typed(op), op->operands.count);
    else if (mf_span_is(word, ":results"))
        mf_print_result_types(printer, op);
    else if (mf_span_is(word, ":same") && has_one_type(op))
        mf_append_type(printer->out,
                       op->results.count ? mf_result_type(op, 0) : mf_operand_type(op, 0));
    else
        mf_print_signature(printer, op);
}

/* How far the printing of one op has come. */
typedef struct {
    const mf_groups *groups; /* NULL if its syntax has none */
    int next_operand;
    size_t joined; /* the length of the text at the last "~" */
} progress;

/* Brackets and commas hug what is beside them. */
static void print_space_before(mf_printer *printer, const progress *at, char next) {
    const mf_buffer *out = printer->out;
    if (out->length != at->joined && !strchr("([< ", out->bytes[out->length - 1]) &&
        !strchr(",()[]<>", next))
        mf_print(printer, " ");
}

static void print_operand_word(mf_printer *printer, const mf_op *op, mf_span word, progress *at) {
    int first = at->next_operand;
    at->next_operand = word.start[1] != '*' ? first + 1 : op->operands.count;
    if (at->groups ? mf_group_is_present(op, at->groups, word) : first < at->next_operand)
        print_space_before(printer, at, '%');
    if (!at->groups)
        mf_print_operands(printer, op, first, at->next_operand);
    else if (word.start[0] == '!')
        mf_print_group_types(printer, op, at->groups, word);
    else
        mf_print_group(printer, op, at->groups, mf_group_of(at->groups, word));
}

static void print_word(mf_printer *printer, const mf_op *op, mf_span word, progress *at) {
    char first = word.start[0];
    if (first == '@') {
        if (op->def->print)
            op->def->print(printer, op);
    } else if (first == ':' && word.length > 1) {
        print_type_word(printer, op, word);
    } else if (first == '%' || first == '!') {
        print_operand_word(printer, op, word, at);
    } else if (first == '$') {
        const mf_attr_spec *spec = spec_of(op, word);
        if (spec->form != MF_AS_UNIT && !(spec->def && spec->def->spelling == MF_SPELL_FLAGS))
            print_space_before(printer, at, '$');
        mf_print_short_attr(printer, op, spec);
    } else if (first == '_' || first == '~') {
        mf_print(printer, first == '_' ? " " : "");
        at->joined = printer->out->length;
    } else if (mf_span_is(word, "attrs") || mf_span_is(word, "attrs=")) {
        mf_print_attrs(printer, op, mf_span_is(word, "attrs") ? " " : " attrs = ");
    } else if (mf_span_is(word, "{}")) {
        mf_print(printer, " ");
        mf_print_region(printer, op->regions.items[0],
                        mf_body(op, 0)->arguments.count ? 0 : MF_HIDE_ARGUMENTS);
    } else if (!mf_span_is(word, "attrs?") && !mf_span_is(word, "types?")) {
        print_space_before(printer, at, first);
        mf_append_bytes(printer->out, word.start, word.length);
    }
}

/* An empty set of flags is as good as none. */
static bool option_has_value(const mf_op *op, const char *syntax, const mf_groups *groups) {
    syntax = strpbrk(syntax, "$%!");
    mf_span word = next_word(&syntax);
    if (word.start[0] != '$')
        return mf_group_is_present(op, groups, word);
    const mf_attr *attr = mf_attr_of(op, spec_of(op, word)->name);
    return attr && !(attr->kind == MF_ATTR_ENUM && attr->def->spelling == MF_SPELL_FLAGS &&
                     attr->bits == 0);
}

bool mf_fits_syntax(const mf_op *op) {
    const mf_op_def *def = op->def;
    return def->syntax && !op->kind->dialect->prints_generic && !op->kind->dialect->by_release &&
           (!has_groups(def->syntax) || mf_locate_groups(op, &(mf_groups){0})) &&
           (!def->fits_syntax || def->fits_syntax(op));
}

void mf_print_syntax(mf_printer *printer, const mf_op *op) {
    const char *syntax = op->def->syntax;
    mf_groups groups;
    progress at = {has_groups(syntax) && mf_locate_groups(op, &groups) ? &groups : NULL};
    while (*syntax) {
        mf_span word = next_word(&syntax);
        if (mf_span_is(word, "[["))
            syntax = option_has_value(op, syntax, at.groups) ? syntax : after_option(syntax);
        else if (!mf_span_is(word, "]]"))
            print_word(printer, op, word, &at);
    }
}

void mf_print_value_attr(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_append_attr(printer->out, mf_attr_of(op, "value"));
}
