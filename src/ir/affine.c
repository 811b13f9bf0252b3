#include "ir/affine.h"

#include <assert.h>

const mf_affine *mf_affine_leaf(mf_arena *arena, mf_affine_kind kind, int64_t number) {
    assert(kind == MF_AFFINE_NUMBER || (kind < MF_AFFINE_ADD && number >= 0));
    return mf_arena_copy(arena, &(mf_affine){kind, 1, 1, number}, sizeof(mf_affine));
}

/* The number that it is, or 0 if it is none or cannot be negated. */
static int64_t number_in(const mf_affine *expression) {
    bool suits = expression->kind == MF_AFFINE_NUMBER && expression->number != INT64_MIN;
    return suits ? expression->number : 0;
}

/* Likewise the number by which it multiplies. */
static int64_t factor_in(const mf_affine *expression) {
    return expression->kind == MF_AFFINE_MULTIPLY ? number_in(expression->right) : 0;
}

const mf_affine *mf_affine_binary(mf_arena *arena, mf_affine_kind kind, const mf_affine *left,
                                  const mf_affine *right) {
    assert(kind >= MF_AFFINE_ADD);
    if (kind <= MF_AFFINE_MULTIPLY && left->kind == MF_AFFINE_NUMBER &&
        right->kind != MF_AFFINE_NUMBER)
        return mf_affine_binary(arena, kind, right, left);
    /* A sign joins the number that it prints with, so that the text reads back as the same tree. */
    bool negates = kind == MF_AFFINE_MULTIPLY && number_in(right) == -1;
    if (negates && left->kind == MF_AFFINE_NUMBER && left->number != INT64_MIN)
        return mf_affine_leaf(arena, MF_AFFINE_NUMBER, -left->number);
    if (negates && factor_in(left) > 1)
        return mf_affine_times(arena, left->left, -factor_in(left));
    mf_affine node = {kind, MF_MAX(left->depth, right->depth) + 1, left->nodes + right->nodes + 1,
                      .left = left, .right = right};
    return mf_arena_copy(arena, &node, sizeof node);
}

const mf_affine *mf_affine_times(mf_arena *arena, const mf_affine *expression, int64_t factor) {
    return mf_affine_binary(arena, MF_AFFINE_MULTIPLY, expression,
                            mf_affine_leaf(arena, MF_AFFINE_NUMBER, factor));
}

static const mf_affine *copy(mf_arena *arena, const mf_affine *node) {
    return node->left ? mf_affine_binary(arena, node->kind, copy(arena, node->left),
                                         copy(arena, node->right))
                      : mf_affine_leaf(arena, node->kind, node->number);
}

const mf_affine_map *mf_copy_affine(mf_arena *arena, const mf_affine_map *map) {
    mf_affine_map same = {map->dimensions, map->symbols, .is_set = map->is_set};
    MF_EACH (i, map->results)
        mf_push_in(arena, &same.results, copy(arena, map->results.items[i]));
    MF_EACH (i, map->equalities)
        mf_push_in(arena, &same.equalities, map->equalities.items[i]);
    return mf_arena_copy(arena, &same, sizeof same);
}

static bool equal(const mf_affine *a, const mf_affine *b) {
    return a->kind == b->kind && a->number == b->number &&
           (!a->left || (equal(a->left, b->left) && equal(a->right, b->right)));
}

bool mf_affine_equal(const mf_affine_map *a, const mf_affine_map *b) {
    bool same = a->dimensions == b->dimensions && a->symbols == b->symbols &&
                a->is_set == b->is_set && a->results.count == b->results.count;
    for (int i = 0; same && i < a->results.count; i++)
        same = equal(a->results.items[i], b->results.items[i]) &&
               (!a->is_set || a->equalities.items[i] == b->equalities.items[i]);
    return same;
}

static int64_t divide(mf_affine_kind kind, int64_t dividend, int64_t divisor) {
    int64_t quotient = dividend / divisor, rest = dividend % divisor;
    return kind == MF_AFFINE_FLOORDIV  ? quotient - (rest < 0)
           : kind == MF_AFFINE_CEILDIV ? quotient + (rest > 0)
           : rest < 0                  ? rest + divisor
                                       : rest;
}

int64_t mf_affine_value(const mf_affine *expression, mf_affine_point *point) {
    mf_affine_kind kind = expression->kind;
    if (kind == MF_AFFINE_NUMBER)
        return expression->number;
    if (!expression->left)
        return (kind == MF_AFFINE_SYMBOL ? point->symbols : point->dimensions)[expression->number];
    int64_t left = mf_affine_value(expression->left, point),
            right = mf_affine_value(expression->right, point), value = 0;
    if (kind == MF_AFFINE_ADD)
        point->overflows |= __builtin_add_overflow(left, right, &value);
    else if (kind == MF_AFFINE_MULTIPLY)
        point->overflows |= __builtin_mul_overflow(left, right, &value);
    else if (right > 0)
        value = divide(kind, left, right);
    else
        point->undefined = true;
    return value;
}

typedef struct {
    mf_buffer *out;
    mf_affine_namer *name;
    const void *context;
} writer;

/* Writes `before`, and then the expression: in parentheses, if it is `tight` and no leaf. */
static void write_node(const writer *to, const char *before, const mf_affine *node, bool tight) {
    static const char *const signs[] = {" + ", " * ", " floordiv ", " ceildiv ", " mod "};
    const mf_affine *left = node->left, *right = node->right;
    bool sum = node->kind == MF_AFFINE_ADD;
    mf_appendf(to->out, "%s%s", before, tight && left ? "(" : "");
    if (left)
        write_node(to, factor_in(node) == -1 ? "-" : "", left, !sum);
    if (node->kind == MF_AFFINE_NUMBER) {
        mf_append_int(to->out, node->number);
    } else if (!left) {
        to->name(to->out, node, to->context);
    } else if (sum && number_in(right) < 0) {
        mf_appendf(to->out, " - %lld", (long long)-right->number);
    } else if (sum && factor_in(right) == -1) {
        write_node(to, " - ", right->left, right->left->kind == MF_AFFINE_ADD);
    } else if (sum && factor_in(right) < 0) {
        write_node(to, " - ", right->left, true);
        mf_appendf(to->out, " * %lld", (long long)-factor_in(right));
    } else if (factor_in(node) != -1) {
        write_node(to, signs[node->kind - MF_AFFINE_ADD], right,
                   !sum || right->kind == MF_AFFINE_ADD);
    }
    mf_append(to->out, tight && left ? ")" : "");
}

void mf_append_expression(mf_buffer *out, const mf_affine *expression, mf_affine_namer *name,
                          const void *context) {
    write_node(&(writer){out, name, context}, "", expression, false);
}

static void name_by_position(mf_buffer *out, const mf_affine *input, const void *context) {
    mf_append(out, input->kind == MF_AFFINE_SYMBOL ? "s" : "d");
    mf_append_int(out, input->number);
}

void mf_append_affine(mf_buffer *out, const mf_affine_map *map) {
    mf_append(out, "(");
    for (int i = 0; i < map->dimensions; i++)
        mf_appendf(out, "%sd%d", i ? ", " : "", i);
    for (int i = 0; i < map->symbols; i++)
        mf_appendf(out, "%ss%d", i ? ", " : ")[", i);
    mf_appendf(out, "%s %s (", map->symbols ? "]" : ")", map->is_set ? ":" : "->");
    MF_EACH (i, map->results) {
        write_node(&(writer){out, name_by_position}, i ? ", " : "", map->results.items[i], false);
        mf_append(out, !map->is_set ? "" : map->equalities.items[i] ? " == 0" : " >= 0");
    }
    mf_append(out, ")");
}

mf_affine_map mf_projection(mf_arena *arena, int dimensions, mf_dims picked) {
    mf_affine_map map = {.dimensions = dimensions};
    MF_EACH (d, picked)
        mf_push_in(arena, &map.results,
                   mf_affine_leaf(arena, picked.at[d] < 0 ? MF_AFFINE_NUMBER : MF_AFFINE_DIMENSION,
                                  MF_MAX(picked.at[d], 0)));
    return map;
}

bool mf_read_projection(const mf_affine_map *map, mf_dims *picked) {
    *picked = MF_SCALAR_SHAPE;
    MF_EACH (d, map->results)
        if (map->results.items[d]->kind == MF_AFFINE_DIMENSION)
            mf_dims_push(picked, map->results.items[d]->number);
    return picked->count == map->results.count;
}
