#include "dialect/affine/map.h"

#include "text/scanner.h"

#include <ctype.h>

typedef struct {
    mf_parser parser;
    mf_affine_map *map;
} reader;

int mf_affine_add(mf_arena *arena, mf_affine_map *map, mf_affine_kind kind, int64_t left,
                  int64_t right) {
    mf_push_in(arena, &map->nodes, (mf_affine_node){kind, left, right, 0});
    return map->nodes.count - 1;
}

static int add(reader *text, mf_affine_kind kind, int64_t left, int64_t right) {
    return mf_affine_add(text->parser.arena, text->map, kind, left, right);
}

static int negate(reader *text, int node) {
    return add(text, MF_AFFINE_MULTIPLY, node, add(text, MF_AFFINE_NUMBER, -1, 0));
}

static int read_sum(reader *text);

/* After an error these give some node, and the caller looks at `failed`. */
static int read_factor(reader *text) {
    mf_parser *parser = &text->parser;
    mf_span name;
    int64_t number = 0;
    int node = 0;
    if (!mf_enter(parser))
        return 0;
    if (isdigit((unsigned char)parser->cursor.at[mf_peek(parser) == '-'])) {
        mf_parse_int(parser, &number);
        node = add(text, MF_AFFINE_NUMBER, number, 0);
    } else if (mf_accept(parser, "-")) {
        node = negate(text, read_factor(text));
    } else if (mf_accept(parser, "(")) {
        node = read_sum(text);
        mf_expect(parser, ")");
    } else {
        const int *input =
            mf_accept_name(parser, &name) ? mf_map_get(&text->map->positions, name) : NULL;
        if (input)
            node = add(text, MF_AFFINE_INPUT, *input, 0);
        else
            mf_parse_error(parser, mf_here(parser), "expected a number, a dimension or a symbol");
    }
    mf_leave(parser, true);
    return node;
}

static int read_product(reader *text) {
    static const char *const operators[] = {"*", "floordiv", "ceildiv", "mod", NULL};
    int node = read_factor(text), which;
    while (!text->parser.failed && (which = mf_accept_one_of(&text->parser, operators)) >= 0)
        node = add(text, (mf_affine_kind)(MF_AFFINE_MULTIPLY + which), node, read_factor(text));
    return node;
}

static int read_sum(reader *text) {
    int node = read_product(text), sign;
    while (!text->parser.failed &&
           (sign = mf_accept_one_of(&text->parser, MF_WORDS("+", "-"))) >= 0) {
        int term = read_product(text);
        node = add(text, MF_AFFINE_ADD, node, sign ? negate(text, term) : term);
    }
    return node;
}

static int read_constraint(reader *text) {
    int left = read_sum(text),
        relation = mf_accept_one_of(&text->parser, MF_WORDS("==", ">=", "<="));
    if (relation < 0)
        mf_expected(&text->parser, "==, >= or <=");
    int difference = add(text, MF_AFFINE_ADD, left, negate(text, read_sum(text)));
    mf_push_in(text->parser.arena, &text->map->equalities, relation == 0);
    return relation == 2 ? negate(text, difference) : difference;
}

static int read_names(reader *text, int first, const char *close) {
    mf_parser *parser = &text->parser;
    int count = 0;
    for (mf_span name; mf_more(parser, count, close); count++) {
        int position = first + count;
        if (mf_accept_name(parser, &name) || mf_expected(parser, "a name"))
            *mf_map_slot(parser->arena, &text->map->positions, name) =
                mf_arena_copy(parser->arena, &position, sizeof position);
    }
    return count;
}

mf_status mf_read_affine(mf_inference *in, const mf_attr *attr, const char *keyword,
                         mf_affine_map *map) {
    MF_REQUIRE(in,
               attr && attr->kind == MF_ATTR_OPAQUE && mf_starts_with(attr->text.start, keyword),
               "requires an %s", keyword);
    mf_limits limits = mf_default_limits();
    mf_error error;
    reader text = {{.limits = &limits, .arena = in->arena, .error = &error}, map};
    mf_parser *parser = &text.parser;
    bool is_set = mf_streq(keyword, "affine_set");
    *map = (mf_affine_map){0};
    mf_parser_start(parser, attr->text, 1);
    if (mf_expect(parser, keyword) && mf_expect(parser, "<") && mf_expect(parser, "("))
        map->dimensions = read_names(&text, 0, ")");
    if (mf_accept(parser, "["))
        map->symbols = read_names(&text, map->dimensions, "]");
    if (mf_expect(parser, is_set ? ":" : "->"))
        mf_expect(parser, "(");
    while (mf_more(parser, map->results.count, ")")) {
        const char *start = parser->cursor.at;
        int result = is_set ? read_constraint(&text) : read_sum(&text);
        mf_push_in(in->arena, &map->results, result);
        mf_push_in(in->arena, &map->texts, (mf_span){start, (size_t)(parser->word_end - start)});
    }
    mf_expect(parser, ">");
    MF_REQUIRE(in, !parser->failed, "has a malformed %s: %s", keyword, error.message);
    return MF_OK;
}

static int64_t divide(mf_affine_kind kind, int64_t dividend, int64_t divisor) {
    int64_t quotient = dividend / divisor, rest = dividend % divisor;
    return kind == MF_AFFINE_FLOORDIV  ? quotient - (rest < 0)
           : kind == MF_AFFINE_CEILDIV ? quotient + (rest > 0)
           : rest < 0                  ? rest + divisor
                                       : rest;
}

bool mf_affine_evaluate(mf_affine_map *map, const int64_t *inputs, bool *overflows) {
    mf_affine_node *nodes = map->nodes.items;
    MF_EACH (i, map->nodes) {
        mf_affine_node *node = &nodes[i];
        if (node->kind <= MF_AFFINE_INPUT) {
            node->value = node->kind == MF_AFFINE_INPUT ? inputs[node->left] : node->left;
            continue;
        }
        int64_t left = nodes[node->left].value, right = nodes[node->right].value;
        if (node->kind == MF_AFFINE_ADD)
            *overflows |= __builtin_add_overflow(left, right, &node->value);
        else if (node->kind == MF_AFFINE_MULTIPLY)
            *overflows |= __builtin_mul_overflow(left, right, &node->value);
        else if (right > 0)
            node->value = divide(node->kind, left, right);
        else
            return false;
    }
    return true;
}
