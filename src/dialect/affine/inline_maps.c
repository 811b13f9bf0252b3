/* The ops that write a map as expressions of values, as in [%i + 1, symbol(%n)]: those on memory,
 * and parallel. misfold reads and prints them, but does not run them. */
#include "dialect/affine/affine.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"

/* A map as it is being read. Index 0 is for dimensions, and 1 for symbols. */
typedef struct {
    mf_buffer results;
    mf_values inputs[2];
    mf_map positions[2]; /* by the value's name */
} draft;

static void take_input(mf_parser *parser, mf_op *op, draft *map, bool symbol) {
    const char *start = parser->cursor.at;
    if (!mf_parse_operand(parser, op) || !mf_type_indices(parser, op, op->operands.count - 1))
        return;
    mf_span name = {start, (size_t)(parser->word_end - start)};
    void **position = mf_map_slot(&parser->scratch, &map->positions[symbol], name);
    if (!*position) {
        *position = mf_arena_copy(&parser->scratch, &map->inputs[symbol].count, sizeof(int));
        mf_push_in(&parser->scratch, &map->inputs[symbol],
                   mf_operand_value(op, op->operands.count - 1));
    }
    mf_remove_operand(op, op->operands.count - 1);
    mf_appendf(&map->results, "%c%d", symbol ? 's' : 'd', *(int *)*position);
}

/* Copies one expression, with its values renamed. The verifier checks its grammar. */
static void take_expression(mf_parser *parser, mf_op *op, draft *map) {
    mf_append(&map->results, map->results.length ? ", " : "");
    for (int64_t depth = 0; !parser->failed && (depth || !strchr(",)]", mf_peek(parser)));) {
        size_t length = MF_MAX(mf_peek_name(parser).length, 1);
        if (mf_peek(parser) == '%') {
            take_input(parser, op, map, false);
        } else if (mf_accept(parser, "symbol") && mf_expect(parser, "(")) {
            take_input(parser, op, map, true);
            mf_expect(parser, ")");
        } else if (!mf_peek(parser) || !strchr("0123456789+-*()cfm", mf_peek(parser))) {
            mf_expected(parser, "an affine expression");
        } else {
            depth += (mf_peek(parser) == '(') - (mf_peek(parser) == ')');
            mf_append_bytes(&map->results, parser->cursor.at, length);
            mf_advance(parser, length);
        }
        if (parser->cursor.at != parser->word_end && (depth || !strchr(",)]", mf_peek(parser))))
            mf_append(&map->results, " ");
    }
}

/* Returns how many there are. */
static int take_expressions(mf_parser *parser, mf_op *op, draft *map, const char *close) {
    int count = 0;
    for (; mf_more(parser, count, close); count++)
        take_expression(parser, op, map);
    return count;
}

static bool finish_map(mf_parser *parser, mf_op *op, draft *map, const char *name) {
    mf_buffer text = {0};
    mf_append(&text, "affine_map<(");
    for (int symbols = 0; symbols < 2; symbols++) {
        MF_EACH (i, map->inputs[symbols]) {
            mf_appendf(&text, "%s%c%d", i ? ", " : symbols ? "[" : "", "ds"[symbols], i);
            mf_add_operand(op, map->inputs[symbols].items[i]);
        }
        mf_append(&text, !symbols ? ")" : map->inputs[symbols].count ? "]" : "");
    }
    mf_appendf(&text, " -> (%s)>", mf_buffer_text(&map->results));
    mf_set_attr(op, name, mf_text_attr(parser->arena, MF_ATTR_OPAQUE, mf_buffer_span(&text)));
    mf_buffer_free(&text);
    mf_buffer_free(&map->results);
    return !parser->failed;
}

/* The results from `first` up to `end`, of a map whose inputs start at operand `inputs`. */
static void print_expressions(mf_printer *printer, const mf_op *op, const mf_affine_map *map,
                              int inputs, int first, int end) {
    for (int i = first; i < end; i++) {
        mf_span text = map->texts.items[i];
        mf_print(printer, i > first ? ", " : "");
        for (mf_span word = {text.start}; (word.start += word.length) < text.start + text.length;) {
            word.length = MF_MAX(mf_peek_name(&(mf_parser){{word.start}}).length, 1);
            const int *input = mf_map_get(&map->positions, word);
            if (!input) {
                mf_append_bytes(printer->out, word.start, word.length);
                continue;
            }
            mf_print(printer, *input < map->dimensions ? "" : "symbol(");
            mf_print_value(printer, mf_operand_value(op, inputs + *input));
            mf_print(printer, *input < map->dimensions ? "" : ")");
        }
    }
}

static bool parse_subscripts(mf_parser *parser, mf_op *op, const char *name) {
    draft map = {0};
    if (mf_expect(parser, "["))
        take_expressions(parser, op, &map, "]");
    return finish_map(parser, op, &map, name);
}

/* Returns how many operands they take. */
static int print_subscripts(mf_printer *printer, const mf_op *op, const char *name, int first) {
    mf_arena arena = {0};
    mf_affine_map map = mf_affine_use(&arena, op, name, first);
    mf_print(printer, "[");
    print_expressions(printer, op, &map, first, 0, map.results.count);
    mf_print(printer, "]");
    mf_arena_free(&arena);
    return mf_affine_inputs(&map);
}

/* Moves `*next` from a memref to the operand after its subscripts, which have the map `name` if
 * that is not NULL. */
static mf_status require_access(mf_inference *in, const char *name, int *next) {
    MF_REQUIRE(in, *next < in->operands.count && mf_is_memref(mf_in(in, *next)),
               "operand %d must be a memref", *next);
    int rank = mf_written_rank(mf_in(in, (*next)++));
    mf_affine_map map = {.dimensions = rank, .results.count = rank};
    if (name)
        MF_TRY(mf_affine_read_use(in, name, *next, &map));
    *next += mf_affine_inputs(&map);
    MF_REQUIRE(in, map.results.count == rank && *next <= in->operands.count,
               "must have a subscript for each of a memref's %d dimensions", rank);
    return MF_OK;
}

/* MLIR's parser takes %0#1 for a repeat of %0#0, and then fails. */
static bool has_plain_names(const mf_op *op) {
    for (int i = op->def->operands; i < op->operands.count; i++)
        if (mf_operand_value(op, i)->op && mf_operand_value(op, i)->op->results.count > 1)
            return false;
    return true;
}

static bool parse_access(mf_parser *parser, mf_op *op) {
    return parse_subscripts(parser, op, "map");
}

static void print_access(mf_printer *printer, const mf_op *op) {
    print_subscripts(printer, op, "map", op->def->operands);
}

static mf_status infer_access(mf_inference *in) {
    int next = in->op->def->operands - 1;
    MF_TRY(require_access(in, "map", &next));
    MF_REQUIRE(in, next == in->operands.count, "has more operands than its map takes");
    return mf_infer_declared(in);
}

static const char *map_name(const mf_op *op, int memref) {
    return op->def->attrs ? op->def->attrs[memref].name : NULL;
}

static int count_memrefs(const mf_op *op) {
    return mf_streq(op->def->name, "dma_start") ? 3 : 1;
}

bool mf_parse_transfer(mf_parser *parser, mf_op *op) {
    int places[3], count = 0;
    do {
        if (!mf_parse_operand(parser, op))
            return false;
        int last = op->operands.count - 1;
        if (mf_peek(parser) != '[' || count == count_memrefs(op)) {
            mf_type_indices(parser, op, last);
            continue;
        }
        places[count++] = last;
        if (op->def->attrs)
            parse_subscripts(parser, op, map_name(op, count - 1));
        else if (mf_accept(parser, "[") && mf_parse_operands(parser, op) && mf_expect(parser, "]"))
            mf_type_indices(parser, op, last + 1);
    } while (!parser->failed && mf_accept(parser, ","));
    for (int i = 0; i < count; i++) {
        const mf_type *type = mf_parse_attrs(parser, op) && mf_expect(parser, i ? "," : ":")
                                  ? mf_parse_type(parser)
                                  : NULL;
        if (!type || !mf_type_operand(parser, op, places[i], type))
            return false;
    }
    return !parser->failed;
}

void mf_print_transfer(mf_printer *printer, const mf_op *op) {
    mf_types types = {0};
    for (int i = 0; i < op->operands.count;) {
        const mf_type *type = mf_operand_type(op, i);
        mf_print(printer, i ? ", " : " ");
        mf_print_value(printer, mf_operand_value(op, i++));
        if (!mf_is_memref(type))
            continue;
        mf_push(&types, type);
        if (op->def->attrs) {
            i += print_subscripts(printer, op, map_name(op, types.count - 1), i);
            continue;
        }
        mf_print(printer, "[");
        mf_print_operands(printer, op, i, i + mf_written_rank(type));
        mf_print(printer, "]");
        i += mf_written_rank(type);
    }
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " : ");
    mf_append_types(printer->out, types);
    free(types.items);
}

mf_status mf_infer_transfer(mf_inference *in) {
    int memrefs = 0, wanted = count_memrefs(in->op);
    MF_EACH (i, in->operands) {
        memrefs += !mf_is_index(mf_in(in, i));
        if (!mf_is_index(mf_in(in, i)) && memrefs <= wanted)
            MF_TRY(require_access(in, map_name(in->op, memrefs - 1), &(int){i}));
    }
    MF_REQUIRE(in, memrefs == wanted, "must have %d memrefs, and otherwise indices", wanted);
    return MF_OK;
}

/* The lower bounds, and then the upper. */
static const struct {
    const char *before, *extreme, *map, *groups;
} sides[] = {{"=", "max", "lowerBoundsMap", "lowerBoundsGroups"},
             {"to", "min", "upperBoundsMap", "upperBoundsGroups"}};

static bool parse_bounds(mf_parser *parser, mf_op *op, int side, int count) {
    draft map = {0};
    mf_dims groups = {0};
    if (mf_expect(parser, sides[side].before))
        mf_expect(parser, "(");
    for (int i = 0; i < count && !parser->failed && (!i || mf_expect(parser, ",")); i++) {
        bool several = mf_accept(parser, sides[side].extreme) && mf_expect(parser, "(");
        if (!several)
            take_expression(parser, op, &map);
        mf_dims_push(&groups, several ? take_expressions(parser, op, &map, ")") : 1);
    }
    mf_tensor *sizes = mf_release_with(parser->arena, mf_tensor_of_dims(MF_I32, groups));
    const mf_type *type = mf_tensor_type(parser->arena, MF_I32, sizes->shape);
    mf_set_attr(op, sides[side].groups, mf_dense_attr(parser->arena, type, sizes));
    return finish_map(parser, op, &map, sides[side].map) && mf_expect(parser, ")");
}

static bool parse_reductions(mf_parser *parser, mf_op *op) {
    mf_attr kinds = {.kind = MF_ATTR_ARRAY, .items = {0}};
    bool any = mf_accept(parser, "reduce") && mf_expect(parser, "(");
    while (any && mf_more(parser, kinds.items.count, ")"))
        mf_push_in(parser->arena, &kinds.items, mf_parse_named(parser, &mf_atomic_kind, MF_I64));
    mf_set_attr(op, "reductions", mf_keep_attr(parser->arena, kinds));
    return !parser->failed;
}

static bool parse_parallel(mf_parser *parser, mf_op *op) {
    mf_named_arguments counters = {0};
    if (!mf_scf_parse_counters(parser, &counters) || !parse_bounds(parser, op, 0, counters.count) ||
        !parse_bounds(parser, op, 1, counters.count))
        return false;
    mf_dims steps = mf_dims_filled(counters.count, 1);
    bool stepped = mf_accept(parser, "step");
    for (int i = 0; stepped && i < steps.count && mf_expect(parser, i ? "," : "("); i++)
        mf_parse_int(parser, &steps.at[i]);
    mf_set_attr(op, "steps", mf_int_array_attr(parser->arena, steps));
    return !parser->failed && (!stepped || mf_expect(parser, ")")) &&
           parse_reductions(parser, op) && mf_scf_parse_results(parser, op) &&
           mf_scf_parse_body(parser, op, &counters, "yield");
}

static void print_parallel(mf_printer *printer, const mf_op *op) {
    mf_arena arena = {0};
    mf_dims steps = mf_dims_of(op, "steps");
    mf_scf_print_counters(printer, op, steps.count);
    for (int side = 0, inputs = 0; side < 2; side++) {
        mf_affine_map map = mf_affine_use(&arena, op, sides[side].map, inputs);
        mf_dims groups = mf_dims_of(op, sides[side].groups);
        mf_appendf(printer->out, " %s (", sides[side].before);
        for (int i = 0, first = 0; i < groups.count; first += (int)groups.at[i++]) {
            bool several = groups.at[i] != 1;
            mf_appendf(printer->out, several ? "%s%s(" : "%s%s", i ? ", " : "",
                       several ? sides[side].extreme : "");
            print_expressions(printer, op, &map, inputs, first, first + (int)groups.at[i]);
            mf_print(printer, several ? ")" : "");
        }
        mf_print(printer, ")");
        inputs += mf_affine_inputs(&map);
    }
    mf_arena_free(&arena);
    for (int i = 0; !mf_dims_equal(steps, mf_dims_filled(steps.count, 1)) && i < steps.count; i++)
        mf_appendf(printer->out, "%s%lld%s", i ? ", " : " step (", (long long)steps.at[i],
                   i + 1 < steps.count ? "" : ")");
    mf_attr_list kinds = mf_attr_of(op, "reductions")->items;
    MF_EACH (i, kinds)
        mf_appendf(printer->out, "%s\"%s\"%s", i ? ", " : " reduce (",
                   mf_atomic_kind.words[kinds.items[i]->bits], i + 1 < kinds.count ? "" : ")");
    mf_scf_print_results(printer, op);
    mf_scf_print_body(printer, op, 0);
}

static bool fits_parallel(const mf_op *op) {
    mf_attr_list kinds = mf_attr_of(op, "reductions")->items;
    MF_EACH (i, kinds)
        if (!mf_is_named_atomic_kind(kinds.items[i]))
            return false;
    return has_plain_names(op);
}

static mf_status infer_parallel(mf_inference *in) {
    const mf_op *op = in->op;
    const mf_attr *kinds = mf_attr_of(op, "reductions");
    int rank = mf_body(op, 0)->arguments.count, inputs = 0;
    for (int side = 0; side < 2; side++) {
        mf_affine_map map;
        mf_dims groups = mf_dims_of(op, sides[side].groups);
        MF_TRY(mf_affine_read_use(in, sides[side].map, inputs, &map));
        inputs += mf_affine_inputs(&map);
        int64_t left = map.results.count;
        MF_EACH (i, groups)
            left = left >= 0 && groups.at[i] > 0 ? left - groups.at[i] : -1;
        MF_REQUIRE(in, groups.count == rank && left == 0 && mf_dims_of(op, "steps").count == rank,
                   "must have two bounds and a step for each induction variable");
    }
    MF_REQUIRE(in, inputs == op->operands.count, "has more operands than its maps take");
    MF_REQUIRE(in, kinds->kind == MF_ATTR_ARRAY && kinds->items.count == op->results.count,
               "must have a reduction for each result");
    return mf_infer_declared(in);
}

/* clang-format off */
#define ACCESS(name, operands_, results_, syntax_, ...)                                            \
    {name, .operands = (operands_), .results = (results_), .traits = MF_VARIADIC | MF_EFFECTS,     \
     .attrs = MF_ATTRS({"map", MF_AS_ANY}, __VA_ARGS__), .syntax = (syntax_),                      \
     .parse = parse_access, .print = print_access, .fits_syntax = has_plain_names,                \
     .infer = infer_access}

const mf_op_def mf_affine_inline_ops[] = {
    ACCESS("load",         1, 1, "% @map attrs : !0,er",       {0}),
    ACCESS("store",        2, 0, "% , % @map attrs : !1,e0",   {0}),
    ACCESS("vector_load",  1, 1, "% @map attrs : !0 , !r",     {0}),
    ACCESS("vector_store", 2, 0, "% , % @map attrs : !1 , !0", {0}),
    ACCESS("prefetch",     1, 0, "% @map " MF_PREFETCH_SYNTAX, MF_PREFETCH_ATTRS),
    {"dma_start", .operands = 4, .traits = MF_VARIADIC | MF_EFFECTS, MF_TRANSFER,
     .attrs = MF_ATTRS({"src_map", MF_AS_ANY}, {"dst_map", MF_AS_ANY}, {"tag_map", MF_AS_ANY}),
     .syntax = "@src_map,dst_map,tag_map"},
    {"dma_wait", .operands = 2, .traits = MF_VARIADIC | MF_EFFECTS, MF_TRANSFER,
     .attrs = MF_ATTRS({"tag_map", MF_AS_ANY}), .syntax = "@tag_map"},
    {"parallel", .results = MF_MANY, .regions = 1, .traits = MF_VARIADIC | MF_EFFECTS,
     .attrs = MF_ATTRS({"lowerBoundsMap", MF_AS_ANY}, {"lowerBoundsGroups", MF_AS_ANY},
                       {"upperBoundsMap", MF_AS_ANY}, {"upperBoundsGroups", MF_AS_ANY},
                       {"steps", MF_AS_ANY}, {"reductions", MF_AS_ANY}),
     .syntax = "@lowerBoundsMap,lowerBoundsGroups,upperBoundsMap,upperBoundsGroups,steps,reductions attrs",
     .parse = parse_parallel, .print = print_parallel, .fits_syntax = fits_parallel,
     .infer = infer_parallel},
    {0},
};
/* clang-format on */
