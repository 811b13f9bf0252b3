/* Words, names and expressions. */
#include "rewrite/rule_reader.h"

#include "text/type_parser.h"

#include <ctype.h>
#include <errno.h>

enum { MOST_EXPRS = 256, MOST_ALTERNATIVES = 64 };

int mf_find_name(const mf_rule_reader *reader, mf_span text) {
    for (int i = 0; i < reader->name_count; i++) {
        mf_span name = reader->names[i].text;
        if (name.length == text.length && memcmp(name.start, text.start, text.length) == 0)
            return i;
    }
    return -1;
}

int mf_find_case(const mf_attr_def *enumeration, mf_span word) {
    for (int i = 0; enumeration && enumeration->words[i]; i++)
        if (mf_span_is(word, enumeration->words[i]))
            return i;
    return -1;
}

const char *mf_sort_name(unsigned sorts) {
    static const char *const names[] = {"a number", "a list",       "a type",
                                        "a value",  "an attribute", "several values",
                                        "a region", "a successor"};
    return names[__builtin_ctz(sorts)];
}

/* What is between the brackets of the group at `at`; empty if there is none. */
static mf_span group_at(const char *at) {
    mf_span inside = {at + 1, 0};
    while (*at == '(' && (mf_is_name_character(inside.start[inside.length]) ||
                          strspn(inside.start + inside.length, "|- \t")))
        inside.length++;
    if (*at != '(' || inside.start[inside.length] != ')' ||
        !memchr(inside.start, '|', inside.length))
        inside.length = 0;
    for (size_t i = 1; i < inside.length; i++)
        if (inside.start[i] == '|' && inside.start[i - 1] == '|')
            inside.length = 0;
    return inside;
}

static void append_alternative(mf_rule_reader *reader, mf_span group, mf_buffer *word) {
    int count = 1;
    for (size_t i = 0; i < group.length; i++)
        count += group.start[i] == '|';
    if (count > MOST_ALTERNATIVES)
        mf_parse_error(reader->parser, mf_here(reader->parser),
                       "a group may have at most %d alternatives", MOST_ALTERNATIVES);
    if (reader->alternatives && count != reader->alternatives)
        mf_parse_error(reader->parser, mf_here(reader->parser),
                       "this group has %d alternatives, but an earlier one in the rule has %d",
                       count, reader->alternatives);
    reader->alternatives = count;
    mf_span chosen = group;
    for (int i = 0; i <= reader->alternative; i++)
        chosen = mf_trim(mf_split(&group, '|'));
    mf_append_bytes(word, chosen.start, chosen.length);
}

/* In an expression, (c|1) with a bound c is the bitwise or. */
static bool has_bound_name(const mf_rule_reader *reader, mf_span group) {
    for (size_t i = 0, length; i < group.length; i += MF_MAX(length, 1)) {
        for (length = 0; mf_is_name_character(group.start[i + length]);)
            length++;
        if (length && mf_find_name(reader, (mf_span){group.start + i, length}) >= 0)
            return true;
    }
    return false;
}

static bool is_exponent_sign(const mf_buffer *word, char next) {
    const char *text = mf_buffer_text(word);
    return (next == '-' || next == '+') && isdigit((unsigned char)*text) && !strpbrk(text, "xX") &&
           tolower((unsigned char)text[word->length - 1]) == 'e';
}

static mf_span read_word(mf_rule_reader *reader, bool in_expression) {
    mf_parser *parser = reader->parser;
    const char *at = parser->cursor.at;
    mf_buffer word = {0};
    for (;;) {
        mf_span group = group_at(at);
        if (group.length && !(in_expression && has_bound_name(reader, group))) {
            append_alternative(reader, group, &word);
            at += group.length + 2;
        } else if (mf_is_name_character(*at) || (in_expression && is_exponent_sign(&word, *at))) {
            mf_append_bytes(&word, at++, 1);
        } else {
            break;
        }
    }
    if (at != parser->cursor.at)
        mf_advance(parser, (size_t)(at - parser->cursor.at));
    mf_span kept = {mf_arena_text(&parser->scratch, word.bytes, word.length), word.length};
    mf_buffer_free(&word);
    return kept;
}

mf_span mf_read_word(mf_rule_reader *reader) {
    return read_word(reader, false);
}

static mf_expr *new_expr(mf_rule_reader *reader, mf_expr_form form, mf_sort sort) {
    int most = reader->pattern ? 4 * MOST_EXPRS : MOST_EXPRS;
    if (++reader->expr_count > most)
        mf_parse_error(reader->parser, mf_here(reader->parser),
                       "a rule's expressions may have at most %d parts", most);
    mf_expr *expr = MF_NEW(reader->parser->arena, mf_expr);
    expr->form = form;
    expr->sort = sort;
    return expr;
}

static const mf_expr *finish(mf_rule_reader *reader, const mf_expr *expr) {
    return reader->parser->failed ? NULL : expr;
}

static const mf_expr *require_sort(mf_rule_reader *reader, const mf_expr *expr, unsigned sorts,
                                   mf_location where) {
    if (expr && !(expr->sort & sorts))
        mf_parse_error(reader->parser, where, "expected %s, but this is %s", mf_sort_name(sorts),
                       mf_sort_name(expr->sort));
    return finish(reader, expr);
}

static void add_operand(mf_rule_reader *reader, mf_expr *expr, const mf_expr *operand) {
    mf_push_in(reader->parser->arena, &expr->operands, operand);
}

const mf_expr *mf_literal_expr(mf_rule_reader *reader, mf_datum literal) {
    mf_expr *expr = new_expr(reader, MF_EXPR_LITERAL, literal.sort);
    expr->literal = literal;
    return finish(reader, expr);
}

const mf_expr *mf_name_expr(mf_rule_reader *reader, mf_span text, unsigned sorts,
                            mf_location where) {
    int name = mf_find_name(reader, text);
    if (name < 0) {
        mf_parse_error(reader->parser, where, "unbound name '%.*s': the match does not bind it%s",
                       MF_SPAN_ARGS(text), reader->in_result ? "" : " before here");
        return NULL;
    }
    mf_expr *expr = new_expr(reader, MF_EXPR_NAME, reader->names[name].sort);
    expr->name = name;
    reader->names[name].uses++;
    return require_sort(reader, expr, sorts, where);
}

static bool read_number(const char *text, mf_datum *number) {
    bool negative = *text == '-', hexadecimal = strpbrk(text, "xX") != NULL;
    char *end = NULL;
    text += negative;
    if (mf_streq(text, "true") || mf_streq(text, "false")) {
        *number = mf_plain_term(*text == 't');
        return !negative;
    }
    errno = 0;
    if (mf_streq(text, "inf") || mf_streq(text, "nan") ||
        (isdigit((unsigned char)*text) && strpbrk(text, hexadecimal ? ".pP" : ".eE"))) {
        *number = mf_real_term((mf_element){0}, (negative ? -1 : 1) * strtod(text, &end));
        return !*end;
    }
    if (isdigit((unsigned char)*text))
        *number = mf_plain_term((negative ? -1 : 1) *
                                (mf_whole)strtoull(text, &end, hexadecimal ? 16 : 10));
    return end && !*end && !errno;
}

static bool read_literal(mf_span word, mf_datum *literal) {
    *literal = (mf_datum){MF_SORT_TYPE, .type = NULL};
    return mf_element_named(word, &literal->element) || read_number(word.start, literal);
}

bool mf_is_literal_word(mf_span word) {
    mf_datum literal;
    return read_literal(word, &literal) || mf_span_is(word, "tensor") ||
           mf_span_is(word, "complex");
}

static mf_expr *new_call(mf_rule_reader *reader, const mf_function_def *function) {
    mf_expr *call = new_expr(reader, MF_EXPR_CALL, function->gives);
    call->function = function;
    return call;
}

/* A pattern may use a name before its match has it, and may have numbers of its own. */
static void declare_early(mf_rule_reader *reader, mf_span word, mf_sort sort) {
    if (reader->pattern && word.length && isalpha((unsigned char)*word.start) &&
        !mf_is_literal_word(word) && mf_find_name(reader, word) < 0 &&
        reader->name_count < MF_MOST_NAMES)
        reader->names[reader->name_count++] = (mf_rule_name){word, sort, .early = true};
}

static const mf_expr *read_argument(mf_rule_reader *reader, unsigned sorts) {
    mf_span word = mf_peek_name(reader->parser);
    if (word.length && word.start[word.length] != '(' && sorts != ~0U && sorts != MF_SORT_NUMBER)
        declare_early(reader, word, sorts & MF_SORT_VALUE ? MF_SORT_VALUE : MF_SORT_LIST);
    return mf_read_expr(reader, sorts);
}

static const mf_expr *read_call(mf_rule_reader *reader, mf_span name, mf_location where) {
    mf_parser *parser = reader->parser;
    const mf_function_def *function = mf_find_function(name);
    if (!function) {
        mf_parse_error(parser, where, "unknown function '%.*s'", MF_SPAN_ARGS(name));
        return NULL;
    }
    mf_expr *call = new_call(reader, function);
    int wanted = 0, given = 0;
    while (wanted < MF_MOST_ARGUMENTS && function->takes[wanted])
        wanted++;
    for (; mf_more(parser, given, ")"); given++)
        add_operand(reader, call,
                    read_argument(reader, given < wanted ? function->takes[given] : ~0U));
    if (given != wanted)
        mf_parse_error(parser, where, "'%s' takes %d argument%s, not %d", function->name, wanted,
                       wanted == 1 ? "" : "s", given);
    return finish(reader, call);
}

static const mf_expr *read_list(mf_rule_reader *reader, mf_location where) {
    mf_expr *list = new_expr(reader, MF_EXPR_LIST, MF_SORT_LIST);
    while (mf_more(reader->parser, list->operands.count, "]"))
        add_operand(reader, list, mf_read_expr(reader, MF_SORT_NUMBER));
    if (list->operands.count > MF_MAX_RANK)
        mf_parse_error(reader->parser, where, "a list may have at most %d entries", MF_MAX_RANK);
    return finish(reader, list);
}

static const mf_expr *read_mlir_type(mf_rule_reader *reader) {
    const mf_type *type = mf_parse_type(reader->parser);
    if (!type)
        return NULL;
    return mf_literal_expr(
        reader, (mf_datum){MF_SORT_TYPE, type->element, .type = mf_is_tensor(type) ? type : NULL});
}

/* A case of any enumeration that the match has bound a name to. */
static int find_any_case(const mf_rule_reader *reader, mf_span word) {
    int found = -1;
    for (int i = 0; i < reader->name_count && found < 0; i++)
        found = mf_find_case(reader->names[i].enumeration, word);
    return found;
}

static const mf_expr *read_atom(mf_rule_reader *reader) {
    mf_parser *parser = reader->parser;
    mf_location where = mf_here(parser);
    if (mf_starts_with(parser->cursor.at, "tensor<") ||
        mf_starts_with(parser->cursor.at, "complex<"))
        return read_mlir_type(reader);
    mf_span word = read_word(reader, true);
    mf_datum literal;
    if (!word.length) {
        if (mf_accept(parser, "["))
            return read_list(reader, where);
        const mf_expr *inner = mf_accept(parser, "(") || mf_expected(parser, "an expression")
                                   ? mf_read_expr(reader, ~0U)
                                   : NULL;
        return inner && mf_expect(parser, ")") ? inner : NULL;
    }
    /* A bracket on a later line begins the next pattern. */
    if ((!reader->pattern || parser->word_end > parser->cursor.line_start) &&
        mf_accept(parser, "("))
        return read_call(reader, word, where);
    bool bound = mf_find_name(reader, word) >= 0;
    if (!bound && read_literal(word, &literal))
        return mf_literal_expr(reader, literal);
    if (!bound && find_any_case(reader, word) >= 0)
        return mf_literal_expr(reader, mf_plain_term(find_any_case(reader, word)));
    if (isdigit((unsigned char)*word.start))
        mf_parse_error(parser, where, "'%.*s' is not a number of up to 64 bits",
                       MF_SPAN_ARGS(word));
    declare_early(reader, word, MF_SORT_NUMBER);
    return mf_name_expr(reader, word, MF_SORT_VALUES - 1, where);
}

const mf_expr *mf_read_primary(mf_rule_reader *reader, unsigned sorts) {
    mf_parser *parser = reader->parser;
    mf_location where = mf_here(parser);
    const mf_function_def *prefix = mf_find_function((mf_span){parser->cursor.at, 1});
    const mf_expr *expr = NULL;
    if (mf_enter(parser) && prefix) {
        mf_expr *call = new_call(reader, prefix);
        mf_advance(parser, 1);
        add_operand(reader, call, parser->failed ? NULL : mf_read_primary(reader, MF_SORT_NUMBER));
        expr = call;
    } else if (!parser->failed) {
        expr = read_atom(reader);
    }
    if (expr && expr->sort == MF_SORT_LIST && mf_accept(parser, "[")) {
        mf_expr *call = new_call(reader, mf_find_function(mf_span_of("[]")));
        add_operand(reader, call, expr);
        add_operand(reader, call, mf_read_expr(reader, MF_SORT_NUMBER));
        mf_expect(parser, "]");
        expr = call;
    }
    mf_leave(parser, true);
    return require_sort(reader, expr, sorts, where);
}

typedef struct {
    const char *text;
    int precedence;
    mf_expr_form form;
} binary_operator;

/* As in C. One that another begins with comes after it. */
static const binary_operator *peek_operator(const mf_parser *parser) {
    /* clang-format off */
    static const binary_operator operators[] = {
        {"||", 1, MF_EXPR_OR},         {"&&", 2, MF_EXPR_AND},
        {"|", 3, MF_EXPR_BIT_OR},      {"^", 4, MF_EXPR_BIT_XOR},   {"&", 5, MF_EXPR_BIT_AND},
        {"==", 6, MF_EXPR_EQUAL},      {"!=", 6, MF_EXPR_UNEQUAL},
        {"<<", 8, MF_EXPR_SHIFT_LEFT}, {">>", 8, MF_EXPR_SHIFT_RIGHT},
        {"<=", 7, MF_EXPR_AT_MOST},    {">=", 7, MF_EXPR_AT_LEAST},
        {"<", 7, MF_EXPR_LESS},        {">", 7, MF_EXPR_GREATER},
        {"+", 9, MF_EXPR_ADD},         {"-", 9, MF_EXPR_SUBTRACT},
        {"*", 10, MF_EXPR_MULTIPLY},   {"/", 10, MF_EXPR_DIVIDE},   {"%", 10, MF_EXPR_REMAINDER},
    };
    /* clang-format on */
    for (int i = 0; i < MF_COUNT(operators); i++)
        if (mf_starts_with(parser->cursor.at, operators[i].text))
            return &operators[i];
    return NULL;
}

static const mf_expr *combine(mf_rule_reader *reader, const binary_operator *sign,
                              const mf_expr *left, const mf_expr *right, mf_location where) {
    unsigned sorts = left->sort | right->sort;
    unsigned allowed = sign->form <= MF_EXPR_AND ? MF_SORT_NUMBER : MF_SORT_NUMBER | MF_SORT_LIST;
    bool equates = sign->form == MF_EXPR_EQUAL || sign->form == MF_EXPR_UNEQUAL;
    if ((sorts & ~allowed) && !(equates && left->sort == right->sort))
        mf_parse_error(reader->parser, where, "'%s' cannot take %s and %s", sign->text,
                       mf_sort_name(left->sort), mf_sort_name(right->sort));
    bool gives_list = (sorts & MF_SORT_LIST) && sign->form > MF_EXPR_AT_LEAST;
    mf_expr *expr = new_expr(reader, sign->form, gives_list ? MF_SORT_LIST : MF_SORT_NUMBER);
    add_operand(reader, expr, left);
    add_operand(reader, expr, right);
    return finish(reader, expr);
}

static const mf_expr *read_binary(mf_rule_reader *reader, int least_precedence) {
    const mf_expr *left = mf_read_primary(reader, ~0U);
    for (const binary_operator *sign;
         left && (sign = peek_operator(reader->parser)) && sign->precedence >= least_precedence;) {
        mf_location where = mf_here(reader->parser);
        mf_advance(reader->parser, strlen(sign->text));
        const mf_expr *right = read_binary(reader, sign->precedence + 1);
        left = right ? combine(reader, sign, left, right, where) : NULL;
    }
    return left;
}

const mf_expr *mf_read_expr(mf_rule_reader *reader, unsigned sorts) {
    mf_location where = mf_here(reader->parser);
    const mf_expr *expr = read_binary(reader, 0);
    if (!expr || !mf_accept(reader->parser, "?"))
        return require_sort(reader, expr, sorts, where);
    mf_expr *choice = new_expr(reader, MF_EXPR_CHOICE, MF_SORT_NUMBER);
    const mf_expr *yes =
        require_sort(reader, expr, MF_SORT_NUMBER, where) ? mf_read_expr(reader, sorts) : NULL;
    if (!yes || !mf_expect(reader->parser, ":"))
        return NULL;
    choice->sort = yes->sort;
    add_operand(reader, choice, expr);
    add_operand(reader, choice, yes);
    add_operand(reader, choice, mf_read_expr(reader, yes->sort));
    return finish(reader, choice);
}
