/* Matches, results and whole files of rules. */
#include "ir/segments.h"
#include "rewrite/rule_reader.h"
#include "text/attr_parser.h"

#include <ctype.h>

/* Each rule is held against all earlier ones of its root, so their number is bounded. */
enum { MOST_CASES = 10000 };

static bool is_name(mf_span word) {
    for (size_t i = 0; i < word.length; i++)
        if (!isalnum((unsigned char)word.start[i]) && word.start[i] != '_')
            return false;
    return word.length && !isdigit((unsigned char)*word.start);
}

/* A name's first use in the match binds it, and any other asks for or gives the same term. */
static bool name_hole(mf_rule_reader *reader, mf_span word, unsigned sorts, mf_location where,
                      mf_hole *hole) {
    if (!is_name(word))
        return mf_parse_error(reader->parser, where, "'%.*s' is not a name", MF_SPAN_ARGS(word));
    if (!reader->in_result && mf_span_is(word, "_"))
        return true;
    if (mf_find_name(reader, word) >= 0)
        reader->names[mf_find_name(reader, word)].early = false;
    if (reader->in_result || mf_find_name(reader, word) >= 0)
        return (hole->expr = mf_name_expr(reader, word, sorts, where)) != NULL;
    if (reader->name_count == MF_MOST_NAMES)
        return mf_parse_error(reader->parser, where, "a rule may bind at most %d names",
                              MF_MOST_NAMES);
    *hole = (mf_hole){true, reader->name_count};
    reader->names[reader->name_count++] = (mf_rule_name){word, (mf_sort)sorts, .uses = 1};
    return true;
}

/* A lone name, or else an expression. */
static bool read_hole(mf_rule_reader *reader, mf_sort sort, mf_hole *hole) {
    mf_parser *parser = reader->parser;
    mf_cursor start = parser->cursor;
    mf_location where = mf_here(parser);
    mf_span word = mf_peek(parser) == '(' ? mf_span_of("") : mf_read_word(reader);
    bool alone = mf_peek(parser) && strchr(sort == MF_SORT_TYPE ? ">" : "],}", mf_peek(parser));
    if (alone && is_name(word) && !mf_is_literal_word(word))
        return name_hole(reader, word, sort, where, hole);
    parser->cursor = start;
    hole->expr = sort == MF_SORT_TYPE ? mf_read_primary(reader, sort) : mf_read_expr(reader, sort);
    return hole->expr != NULL;
}

mf_sort mf_attr_sort(const mf_attr_spec *spec) {
    switch (spec->form) {
    case MF_AS_UNIT:
    case MF_AS_INT:
    case MF_AS_I32:
    case MF_AS_BOOL: return MF_SORT_NUMBER;
    case MF_AS_DIMS:
    case MF_AS_BOOLS: return MF_SORT_LIST;
    case MF_AS_DEFINED:
        return spec->def->spelling == MF_SPELL_RECORD ? MF_SORT_ATTR : MF_SORT_NUMBER;
    default: return MF_SORT_ATTR;
    }
}

const mf_hole *mf_find_attr_hole(const mf_node *node, const mf_attr_spec *spec) {
    MF_EACH (i, node->attrs)
        if (node->attrs.items[i].spec == spec)
            return &node->attrs.items[i].hole;
    return NULL;
}

/* The value that one word of an enumeration has, or -1. */
static int64_t value_of_word(const mf_attr_def *def, mf_span word) {
    int found = mf_find_case(def, word);
    if (def->spelling != MF_SPELL_FLAGS)
        return found;
    if (def->all_flags && mf_span_is(word, def->all_flags))
        return mf_count_cases(def) - 1;
    return found >= 0 ? INT64_C(1) << found : mf_span_is(word, "none") ? 0 : -1;
}

static bool read_mlir_attr(mf_rule_reader *reader, const mf_node *node, mf_attr_hole *attr) {
    mf_parser *parser = reader->parser;
    mf_location where = mf_here(parser);
    const mf_attr_def *def = attr->spec->form == MF_AS_DEFINED ? attr->spec->def : NULL;
    const mf_attr *value = def && mf_peek(parser) == '<'
                               ? mf_parse_defined(parser, node->kind->dialect->name, def)
                               : mf_parse_attr(parser);
    if (!value)
        return false;
    mf_datum term = {mf_attr_sort(attr->spec), .attr = value};
    if (term.sort == MF_SORT_NUMBER && value->def == def)
        term = mf_plain_term(value->bits);
    else if (term.sort != MF_SORT_ATTR && (def || !mf_read_dims(value, &term.list)))
        return mf_parse_error(parser, where, "this is no value of '%s'", attr->spec->name);
    return (attr->hole.expr = mf_literal_expr(reader, term)) != NULL;
}

static bool read_attr_value(mf_rule_reader *reader, const mf_node *node, mf_attr_hole *attr) {
    mf_parser *parser = reader->parser;
    mf_sort sort = mf_attr_sort(attr->spec);
    const mf_attr_def *enumeration = sort == MF_SORT_NUMBER ? attr->spec->def : NULL;
    mf_cursor start = parser->cursor;
    mf_span word = enumeration ? mf_read_word(reader) : mf_peek_name(parser);
    int64_t value = enumeration ? value_of_word(enumeration, word) : -1;
    if (value >= 0)
        return (attr->hole.expr = mf_literal_expr(reader, mf_plain_term(value))) != NULL;
    parser->cursor = start;
    bool typed = mf_span_is(word, "dense") || mf_span_is(word, "array");
    if (enumeration            ? mf_peek(parser) == '<' || mf_peek(parser) == '#'
        : sort == MF_SORT_ATTR ? typed || !word.length || mf_is_literal_word(word)
                               : typed && sort == MF_SORT_LIST)
        return read_mlir_attr(reader, node, attr);
    if (!read_hole(reader, sort, &attr->hole))
        return false;
    if (attr->hole.binds)
        reader->names[attr->hole.name].enumeration = enumeration;
    return true;
}

static bool read_attrs(mf_rule_reader *reader, mf_node *node) {
    mf_parser *parser = reader->parser;
    for (int i = 0; mf_more(parser, i, "}"); i++) {
        mf_location where = mf_here(parser);
        mf_span name = mf_read_word(reader);
        if (!name.length)
            return mf_expected(parser, "the name of an attribute");
        mf_attr_hole attr = {mf_find_spec(node->kind->def, name)};
        if (!attr.spec || mf_find_attr_hole(node, attr.spec))
            return mf_parse_error(parser, where, "'%s' has no %sattribute '%.*s'", node->kind->name,
                                  attr.spec ? "second " : "", MF_SPAN_ARGS(name));
        if (attr.spec->form == MF_AS_UNIT && mf_peek(parser) != '=')
            attr.hole.expr = mf_literal_expr(reader, mf_plain_term(true));
        else if (!mf_expect(parser, "=") || !read_attr_value(reader, node, &attr))
            return false;
        mf_push_in(parser->arena, &node->attrs, attr);
    }
    return !parser->failed;
}

/* In a pattern, a constant may be a list. */
static bool read_contents(mf_rule_reader *reader, mf_hole *hole) {
    mf_parser *parser = reader->parser;
    mf_span word = mf_peek_name(parser);
    bool fresh = word.length && word.start[word.length] == ']' && mf_find_name(reader, word) < 0;
    if (!reader->pattern || reader->in_result || fresh)
        return read_hole(reader, MF_SORT_NUMBER, hole);
    return (hole->expr = mf_read_expr(reader, MF_SORT_NUMBER | MF_SORT_LIST)) != NULL;
}

/* <type>, [number] and {attrs}, in any order. */
static bool read_qualifiers(mf_rule_reader *reader, mf_node *node) {
    mf_parser *parser = reader->parser;
    bool typed = node->form > MF_NODE_OP, numbered = node->form != MF_NODE_CONST;
    while (!parser->failed) {
        if (!typed && mf_accept(parser, "<"))
            typed = read_hole(reader, MF_SORT_TYPE, &node->type) && mf_expect(parser, ">");
        else if (!numbered && mf_accept(parser, "["))
            numbered = read_contents(reader, &node->number) && mf_expect(parser, "]");
        else if (node->form == MF_NODE_OP && mf_accept(parser, "{"))
            read_attrs(reader, node);
        else
            return numbered || !reader->in_result || mf_expected(parser, "the constant's [value]");
    }
    return false;
}

static bool read_head(mf_rule_reader *reader, mf_node *node) {
    mf_location where = mf_here(reader->parser);
    mf_span word = mf_read_word(reader);
    if (!word.length)
        return mf_expected(reader->parser, "the name of an op");
    node->kind = mf_find_kind(reader->parser->registry, word);
    if (!node->kind && reader->pattern && reader->pattern->dialect && !mf_span_is(word, "yield") &&
        !mf_span_is(word, "const"))
        node->kind = mf_kind_in(reader->parser->registry, reader->pattern->dialect, word.start);
    if (node->kind ? node->kind->def->traits & MF_CONSTANT : mf_span_is(word, "const"))
        node->form = MF_NODE_CONST;
    else if (node->kind)
        node->form = MF_NODE_OP;
    else if (!reader->in_result && mf_span_is(word, "yield"))
        node->form = MF_NODE_YIELD;
    else if (reader->in_result && mf_span_is(word, "inline"))
        node->form = MF_NODE_INLINE;

    else
        return mf_parse_error(reader->parser, where, "unknown op '%.*s'", MF_SPAN_ARGS(word));
    node->sort = node->form == MF_NODE_YIELD ? MF_SORT_REGION
                 : node->form > MF_NODE_OP   ? MF_SORT_VALUES
                                             : MF_SORT_VALUE;
    return true;
}

/* Only now is it known whether a name among the children stands for a value. */
static bool settle_child(mf_rule_reader *reader, const mf_node *parent, mf_node *child,
                         mf_sort sort, bool last, bool nested) {
    mf_parser *parser = reader->parser;
    if (child->form == MF_NODE_REST) {
        if (sort == MF_SORT_VALUE && parent->form == MF_NODE_OP && !reader->pattern &&
            (!(parent->kind->def->traits & MF_VARIADIC) || parent->kind->def->successors))
            return mf_parse_error(parser, child->location, "expected a value, but this is several");
        if (sort != MF_SORT_VALUE && (child->self.binds || child->self.expr))
            return mf_parse_error(parser, child->location, "expected %s, or ___",
                                  mf_sort_name(sort));
        return last || reader->in_result ||
               mf_parse_error(parser, child->location, "only the last operands can be matched so");
    }
    mf_rule_name *name = child->self.binds ? &reader->names[child->self.name] : NULL;
    if (child->form == MF_NODE_NAME && !child->self.expr && (!name || name->uses == 1))
        child->sort = sort;
    if (child->sort != sort)
        return mf_parse_error(parser, child->location, "expected %s, but this is %s",
                              mf_sort_name(sort), mf_sort_name(child->sort));
    if (name) {
        name->sort = sort;
        name->nested = nested;
    }
    if (child->form == MF_NODE_TAKEN && sort == MF_SORT_REGION && parent->form != MF_NODE_INLINE)
        return mf_parse_error(parser, child->location, "the region taken can only be inlined");
    if (sort == MF_SORT_VALUE || !child->self.expr)
        return true;
    name = &reader->names[child->self.expr->name];
    return (reader->in_result && !nested && !name->nested &&
            (sort == MF_SORT_SUCCESSOR || name->uses == 2)) ||
           mf_parse_error(parser, child->location,
                          "%s of the root can only be handed, once, to the root of the result",
                          mf_sort_name(sort));
}

/* An op's successors carry their own operands, so a rule lists only those before them. */
static bool check_arity(mf_rule_reader *reader, mf_node *node) {
    const mf_op_def *def = node->kind->def;
    int count = node->children.count, trailing = def->successors ? def->successors : def->regions;
    bool variadic = (def->traits & MF_VARIADIC) && !def->successors && trailing != MF_MANY;
    bool rest = false, open = variadic || trailing == MF_MANY;
    MF_EACH (i, node->children)
        rest |= node->children.items[i]->form == MF_NODE_REST;
    int least = def->operands + MF_MAX(trailing, 0);
    /* The generator supplies the operands and regions that a pattern leaves out. */
    if (reader->pattern && (rest || count < least)) {
        node->operands = 0;
        while (node->operands < count &&
               node->children.items[node->operands]->form != MF_NODE_YIELD)
            node->operands++;
        return true;
    }
    node->operands = trailing == MF_MANY ? def->operands : count - trailing;
    /* ___ may stand for all the regions or successors, unless it could be operands. */
    if (rest && !variadic && trailing && count > def->operands)
        node->operands = def->operands;
    if (rest   ? (variadic ? node->operands > 0
                           : trailing && count > def->operands && (open || count <= least))
        : open ? count >= least
               : count == least)
        return true;
    char *others =
        trailing > 0 ? mf_format(" and %d %s%s", trailing, def->successors ? "successor" : "region",
                                 trailing == 1 ? "" : "s")
                     : mf_strdup("");
    mf_parse_error(reader->parser, node->location,
                   "wrong arity: '%s' takes %s%d operand%s%s, but has %s%d here", node->kind->name,
                   variadic ? "at least " : "", def->operands, def->operands == 1 ? "" : "s",
                   others, rest ? "a list among " : "", count);
    free(others);
    return false;
}

static bool settle_children(mf_rule_reader *reader, mf_node *node, bool nested) {
    int count = node->operands = node->children.count;
    if (node->form == MF_NODE_OP && !check_arity(reader, node))
        return false;
    if (node->form == (count ? MF_NODE_CONST : MF_NODE_INLINE))
        return mf_parse_error(reader->parser, node->location, "wrong arity: this takes %s",
                              count ? "no operands" : "a region");
    MF_EACH (i, node->children) {
        mf_sort sort = node->form == MF_NODE_INLINE && i == 0 ? MF_SORT_REGION
                       : i < node->operands                   ? MF_SORT_VALUE
                       : node->kind->def->successors          ? MF_SORT_SUCCESSOR
                                                              : MF_SORT_REGION;
        mf_node *child = node->children.items[i];
        if (sort != MF_SORT_VALUE && child->form == MF_NODE_REST && reader->in_result)
            return mf_parse_error(reader->parser, child->location, "expected %s",
                                  mf_sort_name(sort));
        if (!settle_child(reader, node, child, sort, i == count - 1 || i == node->operands - 1,
                          nested))
            return false;
    }
    for (const mf_attr_spec *spec = node->form == MF_NODE_OP ? node->kind->def->attrs : NULL;
         reader->in_result && spec && spec->name; spec++)
        if (!spec->optional && !mf_find_attr_hole(node, spec) && !mf_streq(spec->name, MF_SEGMENTS))
            return mf_parse_error(reader->parser, node->location, "'%s' needs the attribute '%s'",
                                  node->kind->name, spec->name);
    return true;
}

static bool read_leaf(mf_rule_reader *reader, mf_span word, mf_node *node) {
    bool skips_rest = mf_span_is(word, "___") || mf_span_is(word, "...");
    if (skips_rest || mf_ends_with(word.start, "...")) {
        node->form = MF_NODE_REST;
        node->sort = MF_SORT_VALUES;
        word = skips_rest ? mf_span_of("_") : (mf_span){word.start, word.length - 3};
        if (!reader->in_result && mf_find_name(reader, word) >= 0)
            return mf_parse_error(reader->parser, node->location, "'%.*s' is bound already",
                                  MF_SPAN_ARGS(word));
    }
    bool any = reader->in_result && node->form == MF_NODE_NAME;
    if (!name_hole(reader, word, node->sort | (any ? MF_SORT_REGION | MF_SORT_SUCCESSOR : 0),
                   node->location, &node->self))
        return false;
    node->sort = node->self.expr ? node->self.expr->sort : node->sort;
    return true;
}

static mf_node *read_taken(mf_rule_reader *reader, const mf_op_kind *root, mf_node *node) {
    node->form = MF_NODE_TAKEN;
    node->sort = root->def->successors ? MF_SORT_SUCCESSOR : MF_SORT_REGION;
    if (!root->def->flow.choose)
        mf_parse_error(reader->parser, node->location, "'%s' takes no branch", root->name);
    return reader->parser->failed ? NULL : node;
}

static mf_node *read_node(mf_rule_reader *reader, mf_rule_case *rule, bool nested) {
    mf_parser *parser = reader->parser;
    mf_node *node = MF_NEW(parser->arena, mf_node);
    *node = (mf_node){MF_NODE_NAME, MF_SORT_VALUE, rule->match.count, mf_here(parser)};
    int most = reader->pattern ? MF_MOST_PATTERN_NODES : MF_MOST_NODES;
    if (++reader->node_count > most) {
        mf_parse_error(parser, node->location, "a match or a result may have at most %d parts",
                       most);
        return NULL;
    }
    if (!reader->in_result)
        mf_push_in(parser->arena, &rule->match, node);
    mf_span word = mf_read_word(reader);
    if (reader->in_result && mf_span_is(word, "taken") && mf_find_name(reader, word) < 0)
        return read_taken(reader, rule->match.items[0]->kind, node);
    if (word.length && !read_leaf(reader, word, node))
        return NULL;
    if (word.length && (reader->in_result || node->form == MF_NODE_REST || !mf_accept(parser, ":")))
        return node;
    if (!mf_accept(parser, "("))
        mf_expected(parser, word.length || !(nested || reader->in_result) ? "'('"
                            : nested                                      ? "a name, '(' or ')'"
                                                                          : "a name or '('");
    if (parser->failed || !read_head(reader, node) || !read_qualifiers(reader, node))
        return NULL;
    while (!mf_accept(parser, ")")) {
        mf_node *child = read_node(reader, rule, true);
        if (!child)
            return NULL;
        mf_push_in(parser->arena, &node->children, child);
    }
    return settle_children(reader, node, nested) ? node : NULL;
}

static bool is_used_once(const mf_rule_reader *reader, const mf_node *node) {
    return node->form == MF_NODE_NAME && !node->self.expr &&
           (!node->self.binds || reader->names[node->self.name].uses == 1);
}

static void mark_swaps(const mf_rule_reader *reader, mf_rule_case *rule) {
    MF_EACH (i, rule->match) {
        mf_node *node = rule->match.items[i], **children = node->children.items;
        node->swaps = node->form == MF_NODE_OP && (node->kind->def->traits & MF_COMMUTATIVE) &&
                      node->operands == 2 && children[1]->form != MF_NODE_REST &&
                      !(is_used_once(reader, children[0]) && is_used_once(reader, children[1]));
    }
}

static bool read_result(mf_rule_reader *reader, mf_rule_case *rule) {
    reader->in_result = true;
    reader->node_count = 0;
    for (int i = 0; i < reader->name_count; i++)
        reader->names[i].uses = 1;
    const mf_node *result = rule->result = read_node(reader, rule, false);
    if (!result)
        return false;
    if (result->sort & (MF_SORT_REGION | MF_SORT_SUCCESSOR))
        return mf_parse_error(reader->parser, result->location, "expected a value, but this is %s",
                              mf_sort_name(result->sort));
    return true;
}

static bool is_compared(const mf_expr *condition, int name) {
    for (int i = 0; condition && i < condition->operands.count; i++) {
        const mf_expr *side = condition->operands.items[i];
        if (condition->form == MF_EXPR_AND
                ? is_compared(side, name)
                : condition->form >= MF_EXPR_EQUAL && condition->form <= MF_EXPR_AT_LEAST &&
                      side->form == MF_EXPR_NAME && side->name == name)
            return true;
    }
    return false;
}

/* So that a misspelt name is no number of the pattern's own. */
static void check_early_names(mf_rule_reader *reader, const mf_rule_case *rule) {
    for (int i = 0; i < reader->name_count && !reader->parser->failed; i++)
        if (reader->names[i].early &&
            (reader->names[i].sort != MF_SORT_NUMBER || !is_compared(rule->condition, i)))
            mf_parse_error(reader->parser, rule->match.items[0]->location,
                           "unbound name '%.*s': the match does not bind it, and the condition "
                           "gives it no bounds",
                           MF_SPAN_ARGS(reader->names[i].text));
}

static mf_rule_case *read_case(mf_rule_reader *reader, int written) {
    mf_parser *parser = reader->parser;
    mf_rule_case *rule = MF_NEW(parser->arena, mf_rule_case);
    const mf_node *root = read_node(reader, rule, false);
    if (root && (root->form != MF_NODE_OP ||
                 (root->kind->def->traits &
                  (reader->pattern ? MF_FUNCTION | MF_SYMBOL_TABLE : MF_ISOLATED))))
        mf_parse_error(
            parser, root->location,
            "a rule must start with an op, in brackets, that is no constant, function or module");
    if (!parser->failed && mf_accept(parser, "&&"))
        rule->condition = mf_read_expr(reader, MF_SORT_NUMBER);
    rule->names = reader->name_count;
    rule->written = written;
    if (reader->pattern) {
        rule->weight = reader->pattern->weight;
        rule->large = reader->pattern->large;
        check_early_names(reader, rule);
        if (mf_peek(parser) != '=')
            return parser->failed ? NULL : rule;
    }
    if (parser->failed || !mf_expect(parser, "=>"))
        return NULL;
    mark_swaps(reader, rule);
    return read_result(reader, rule) && !parser->failed ? rule : NULL;
}

/* A rule may hide one in a later file, since that is how to override it. */
static bool add_case(mf_rules *rules, mf_parser *parser, const mf_rule_case *rule) {
    const mf_written_rule *own = &rules->written.items[rule->written];
    mf_rule_cases *rivals = &rules->by_root[rule->match.items[0]->kind->index];
    if (rules->cases.count == MOST_CASES)
        return mf_parse_error(parser, own->location,
                              "there may be at most %d rules, counting alternatives", MOST_CASES);
    MF_EACH (i, *rivals) {
        const mf_written_rule *other = &rules->written.items[rivals->items[i]->written];
        if (!rules->are_patterns && other->file == own->file && mf_shadows(rivals->items[i], rule))
            return mf_parse_error(parser, own->location,
                                  "unreachable rule: the one on line %d always matches first",
                                  other->location.line);
    }
    mf_push_in(&rules->arena, rivals, rule);
    mf_push_in(&rules->arena, &rules->cases, rule);
    return true;
}

/* A line of a file of patterns: "dialect NAME", "weight N" or "weight N large". */
static bool read_setting(mf_parser *parser, mf_pattern_settings *settings) {
    mf_location where = mf_here(parser);
    if (mf_accept(parser, "dialect")) {
        mf_span name = mf_read_word(&(mf_rule_reader){parser});
        settings->dialect = mf_find_dialect(parser->registry, name);
        if (!settings->dialect)
            mf_parse_error(parser, where, "unknown dialect '%.*s'", MF_SPAN_ARGS(name));
        return true;
    }
    if (!mf_accept(parser, "weight"))
        return false;
    char *end;
    long weight = strtol(mf_read_word(&(mf_rule_reader){parser}).start, &end, 10);
    if (*end || weight < 1 || weight > 100)
        mf_parse_error(parser, where, "a weight is a number from 1 to 100");
    settings->weight = (int)MF_CLAMP(weight, 1, 100);
    settings->large = mf_accept(parser, "large");
    return true;
}

static void read_rule(mf_rules *rules, mf_parser *parser, const char *file,
                      const mf_pattern_settings *pattern) {
    mf_cursor start = parser->cursor;
    char *label = mf_format("%s:%d", file, start.line);
    mf_push_in(&rules->arena, &rules->written,
               (mf_written_rule){mf_arena_text(&rules->arena, label, strlen(label)), file, "",
                                 mf_here(parser), rules->cases.count});
    free(label);
    mf_written_rule *written = &rules->written.items[rules->written.count - 1];
    for (int alternatives = 0; written->cases < MF_MAX(alternatives, 1); written->cases++) {
        mf_rule_reader reader = {parser, written->cases, alternatives, pattern};
        parser->cursor = start;
        mf_rule_case *rule = read_case(&reader, rules->written.count - 1);
        if (!rule || !add_case(rules, parser, rule))
            return;
        rule->hash = mf_hash_text(written->label, (uint64_t)written->cases);
        alternatives = reader.alternatives;
    }
    written->text = mf_arena_text(&rules->arena, start.at, (size_t)(parser->word_end - start.at));
    if (!mf_at_end(parser) && parser->word_end > parser->cursor.line_start)
        mf_expected(parser, "the end of the line");
}

mf_status mf_add_rules(mf_rules *rules, const char *file, mf_span text, const mf_limits *limits,
                       mf_error *error) {
    mf_parser parser = {
        .registry = rules->registry, .limits = limits, .arena = &rules->arena, .error = error};
    if (!rules->by_root)
        rules->by_root = mf_arena_alloc(&rules->arena, (size_t)rules->registry->kinds.count *
                                                           sizeof *rules->by_root);
    file = mf_arena_text(&rules->arena, file, strlen(file));
    mf_parser_start(&parser, text, 1);
    mf_pattern_settings settings = {.weight = 10};
    while (!parser.failed && !mf_at_end(&parser))
        if (!rules->are_patterns || !read_setting(&parser, &settings))
            read_rule(rules, &parser, file, rules->are_patterns ? &settings : NULL);
    mf_arena_free(&parser.scratch);
    return parser.failed ? error->status : MF_OK;
}

mf_status mf_add_builtin_rules(mf_rules *rules, mf_error *error) {
    mf_limits limits = mf_default_limits();
    mf_status status = MF_OK;
    for (int i = 0; i < rules->registry->dialects.count && status == MF_OK; i++) {
        const mf_dialect *dialect = rules->registry->dialects.items[i];
        if (!dialect->rules)
            continue;
        char *file = mf_format("%s.rules", dialect->name);
        status = mf_add_rules(rules, file, mf_span_of(dialect->rules), &limits, error);
        if (status != MF_OK)
            mf_fail(error, status, MF_NOWHERE, "%s:%d: %s", file, error->location.line,
                    error->message);
        free(file);
    }
    return status;
}

void mf_rules_free(mf_rules *rules) {
    mf_arena_free(&rules->arena);
    *rules = (mf_rules){rules->registry};
}
