#include "text/affine_syntax.h"

#include <ctype.h>

/* The leaf for the value that stands next, which becomes an input if it is new. */
static const mf_affine *read_value(mf_parser *parser, mf_affine_draft *draft, bool symbol) {
    const char *start = parser->cursor.at;
    int last = draft->op->operands.count;
    if (!mf_parse_operand(parser, draft->op) || !mf_type_indices(parser, draft->op, last))
        return NULL;
    void **leaf = mf_map_slot(&parser->scratch, &draft->leaves[symbol],
                              (mf_span){start, (size_t)(parser->word_end - start)});
    if (!*leaf) {
        *leaf = (void *)mf_affine_leaf(parser->arena, MF_AFFINE_DIMENSION + symbol,
                                       draft->inputs[symbol].count);
        mf_push_in(&parser->scratch, &draft->inputs[symbol], mf_operand_value(draft->op, last));
    }
    mf_remove_operand(draft->op, last);
    return *leaf;
}

static const mf_affine *read_sum(mf_parser *parser, mf_affine_draft *draft);

/* After an error these give some node, and the caller looks at `failed`. */
static const mf_affine *read_factor(mf_parser *parser, mf_affine_draft *draft) {
    static const mf_affine zero = {MF_AFFINE_NUMBER, 1, 1};
    const mf_affine *node = NULL;
    mf_location where = mf_here(parser);
    mf_span name;
    int64_t number = 0;
    if (!mf_enter(parser))
        return &zero;
    if (isdigit((unsigned char)parser->cursor.at[mf_peek(parser) == '-'])) {
        mf_parse_int(parser, &number);
        node = mf_affine_leaf(parser->arena, MF_AFFINE_NUMBER, number);
    } else if (mf_accept(parser, "-")) {
        node = mf_affine_times(parser->arena, read_factor(parser, draft), -1);
    } else if (mf_accept(parser, "(")) {
        node = read_sum(parser, draft);
        mf_expect(parser, ")");
    } else if (draft->op && mf_accept(parser, "symbol") && mf_expect(parser, "(")) {
        node = read_value(parser, draft, true);
        mf_expect(parser, ")");
    } else if (draft->op && mf_peek(parser) == '%') {
        node = read_value(parser, draft, false);
    } else if (mf_accept_name(parser, &name)) {
        node = mf_map_get(&draft->leaves[0], name);
    }
    if (!node)
        mf_parse_error(parser, where, "expected a number, a dimension or a symbol");
    mf_leave(parser, true);
    return node ? node : &zero;
}

static const mf_affine *join(mf_parser *parser, mf_affine_kind kind, const mf_affine *left,
                             const mf_affine *right) {
    const mf_affine *node = mf_affine_binary(parser->arena, kind, left, right);
    if (node->depth > MF_AFFINE_DEEPEST)
        mf_parse_error(parser, mf_here(parser),
                       "misfold takes affine expressions at most %d operators deep",
                       MF_AFFINE_DEEPEST);
    return node;
}

static const mf_affine *read_product(mf_parser *parser, mf_affine_draft *draft) {
    static const char *const operators[] = {"*", "floordiv", "ceildiv", "mod", NULL};
    const mf_affine *node = read_factor(parser, draft);
    for (int which; !parser->failed && (which = mf_accept_one_of(parser, operators)) >= 0;)
        node = join(parser, (mf_affine_kind)(MF_AFFINE_MULTIPLY + which), node,
                    read_factor(parser, draft));
    return node;
}

static const mf_affine *read_sum(mf_parser *parser, mf_affine_draft *draft) {
    const mf_affine *node = read_product(parser, draft);
    for (int sign; !parser->failed && (sign = mf_accept_one_of(parser, MF_WORDS("+", "-"))) >= 0;) {
        const mf_affine *term = read_product(parser, draft);
        node = join(parser, MF_AFFINE_ADD, node,
                    sign ? mf_affine_times(parser->arena, term, -1) : term);
    }
    return node;
}

/* Brings it to the form "expression >= 0", or "== 0". */
static const mf_affine *read_constraint(mf_parser *parser, mf_affine_draft *draft) {
    const mf_affine *sides[2] = {read_sum(parser, draft)};
    int relation = mf_accept_one_of(parser, MF_WORDS("==", ">=", "<="));
    if (relation < 0)
        mf_expected(parser, "==, >= or <=");
    sides[1] = read_sum(parser, draft);
    mf_push_in(parser->arena, &draft->map.equalities, relation == 0);
    const mf_affine *greater = sides[relation == 2], *lesser = sides[relation != 2];
    return lesser->kind == MF_AFFINE_NUMBER && lesser->number == 0
               ? greater
               : join(parser, MF_AFFINE_ADD, greater, mf_affine_times(parser->arena, lesser, -1));
}

void mf_parse_expression(mf_parser *parser, mf_affine_draft *draft) {
    mf_push_in(parser->arena, &draft->map.results,
               (draft->map.is_set ? read_constraint : read_sum)(parser, draft));
}

int mf_parse_expressions(mf_parser *parser, mf_affine_draft *draft, const char *close) {
    int count = 0;
    for (; mf_more(parser, count, close); count++)
        mf_parse_expression(parser, draft);
    return count;
}

static int read_names(mf_parser *parser, mf_affine_draft *draft, mf_affine_kind kind,
                      const char *close) {
    int count = 0;
    for (mf_span name; mf_more(parser, count, close); count++)
        if (mf_accept_name(parser, &name) || mf_expected(parser, "a name"))
            *mf_map_slot(&parser->scratch, &draft->leaves[0], name) =
                (void *)mf_affine_leaf(parser->arena, kind, count);
    return count;
}

const mf_attr *mf_parse_affine(mf_parser *parser, bool is_set) {
    mf_affine_draft draft = {.map.is_set = is_set};
    if (mf_expect(parser, "("))
        draft.map.dimensions = read_names(parser, &draft, MF_AFFINE_DIMENSION, ")");
    if (mf_accept(parser, "["))
        draft.map.symbols = read_names(parser, &draft, MF_AFFINE_SYMBOL, "]");
    if (mf_expect(parser, is_set ? ":" : "->") && mf_expect(parser, "("))
        mf_parse_expressions(parser, &draft, ")");
    return parser->failed ? NULL : mf_affine_attr(parser->arena, draft.map);
}

bool mf_finish_draft(mf_parser *parser, const mf_affine_draft *draft, const char *name) {
    for (int symbols = 0; symbols < 2; symbols++)
        mf_add_operands(draft->op, draft->inputs[symbols].items, draft->inputs[symbols].count);
    mf_affine_map map = draft->map;
    map.dimensions = draft->inputs[0].count;
    map.symbols = draft->inputs[1].count;
    mf_set_attr(draft->op, name, mf_affine_attr(parser->arena, map));
    return !parser->failed;
}

typedef struct {
    mf_printer *printer;
    const mf_op *op;
    int first[2]; /* the operands of the first dimension and of the first symbol */
} use;

static void name_by_value(mf_buffer *out, const mf_affine *input, const void *context) {
    const use *at = context;
    bool symbol = input->kind == MF_AFFINE_SYMBOL;
    mf_append(out, symbol ? "symbol(" : "");
    mf_print_value(at->printer, mf_operand_value(at->op, at->first[symbol] + (int)input->number));
    mf_append(out, symbol ? ")" : "");
}

void mf_print_expressions(mf_printer *printer, const mf_op *op, const mf_affine_map *map,
                          int inputs, int first, int end) {
    for (int i = first; i < end; i++) {
        mf_print(printer, i > first ? ", " : "");
        mf_append_expression(printer->out, map->results.items[i], name_by_value,
                             &(use){printer, op, {inputs, inputs + map->dimensions}});
    }
}

bool mf_parse_subscripts(mf_parser *parser, mf_op *op, const char *name) {
    mf_affine_draft draft = {op};
    if (mf_expect(parser, "["))
        mf_parse_expressions(parser, &draft, "]");
    return mf_finish_draft(parser, &draft, name);
}

int mf_print_subscripts(mf_printer *printer, const mf_op *op, const char *name, int first) {
    const mf_affine_map *map = mf_map_of(op, name);
    mf_print(printer, "[");
    mf_print_expressions(printer, op, map, first, 0, map->results.count);
    mf_print(printer, "]");
    return mf_affine_inputs(map);
}
