#include "rewrite/expression.h"

static bool is_typed(const mf_datum *term) {
    return term->element.kind != MF_KIND_NONE;
}

mf_datum mf_scalar_term(mf_element element, mf_scalar value) {
    if (mf_is_inexact(element))
        return (mf_datum){MF_SORT_NUMBER, element, true, .real = value.f};
    return (mf_datum){MF_SORT_NUMBER, element,
                      .integer = mf_is_unsigned(element) ? (mf_whole)value.u : (mf_whole)value.i};
}

mf_datum mf_integer_term(mf_element element, mf_whole value) {
    return mf_is_integer(element) ? mf_scalar_term(element, mf_wrap(element, (uint64_t)value))
                                  : mf_plain_term(value);
}

mf_datum mf_real_term(mf_element element, double value) {
    return mf_is_inexact(element) ? mf_scalar_term(element, mf_scalar_of(element, value))
                                  : (mf_datum){MF_SORT_NUMBER, .is_real = true, .real = value};
}

bool mf_term_scalar(const mf_datum *number, mf_element element, mf_scalar *value) {
    double real = mf_term_real(number);
    if (element.kind == MF_KIND_FLOAT) {
        *value = mf_scalar_of(element, real);
        return true;
    }
    if (!mf_is_integer(element) ||
        (number->is_real && !(fabs(real) <= 0x1p64 && real == trunc(real))))
        return false;
    *value = mf_wrap(element, (uint64_t)(number->is_real ? (mf_whole)real : number->integer));
    return true;
}

bool mf_is_true(const mf_datum *number) {
    return number->is_real ? number->real != 0 : number->integer != 0;
}

/* The type that an operator computes in: a float's before an integer's, and then the wider. */
static mf_element common_element(const mf_datum *a, const mf_datum *b) {
    if (a->is_real != b->is_real)
        return a->is_real ? a->element : b->element;
    return b->element.bits > a->element.bits ? b->element : a->element;
}

/* Within a type's width the two readings of the same bits are equal: -1 is 255 to an i8. */
static bool integers_equal(const mf_datum *a, const mf_datum *b) {
    mf_element element = common_element(a, b);
    if (!mf_is_integer(element))
        return a->integer == b->integer;
    mf_whole span = (mf_whole)1 << element.bits, low = MF_MIN(a->integer, b->integer),
             high = MF_MAX(a->integer, b->integer);
    return low == high || (low >= -span / 2 && low < 0 && high == low + span);
}

/* A literal with a point is first rounded to the other's type, so that 0.1 means an f32's 0.1. */
static double real_beside(const mf_datum *number, const mf_datum *other) {
    double real = mf_term_real(number);
    if (!number->is_real || is_typed(number) || !mf_is_inexact(other->element))
        return real;
    double rounded = mf_scalar_of(other->element, real).f;
    return isfinite(rounded) && rounded != 0 ? rounded : real;
}

static bool terms_equal(const mf_datum *a, const mf_datum *b) {
    switch (a->sort) {
    case MF_SORT_NUMBER:
        return a->is_real || b->is_real ? real_beside(a, b) == real_beside(b, a)
                                        : integers_equal(a, b);
    case MF_SORT_LIST: return mf_dims_equal(a->list, b->list);
    case MF_SORT_TYPE:
        return a->type && b->type ? mf_types_equal(a->type, b->type)
                                  : is_typed(a) && mf_same_element(a->element, b->element);
    case MF_SORT_VALUE: return a->value == b->value;
    default: return a->attr && b->attr ? mf_attrs_equal(a->attr, b->attr) : a->attr == b->attr;
    }
}

bool mf_terms_match(const mf_datum *found, const mf_datum *wanted) {
    if (found->sort != MF_SORT_NUMBER || !found->is_real)
        return terms_equal(found, wanted);
    double real = mf_term_real(wanted);
    return isnan(real) ? isnan(found->real)
                       : terms_equal(found, wanted) && !signbit(found->real) == !signbit(real);
}

static bool is_ordered(mf_expr_form form, const mf_datum *a, const mf_datum *b) {
    bool less =
        a->is_real || b->is_real ? real_beside(a, b) < real_beside(b, a) : a->integer < b->integer;
    bool same = a->is_real || b->is_real ? terms_equal(a, b) : a->integer == b->integer;
    return less || (same && form == MF_EXPR_AT_MOST);
}

static bool compute_reals(mf_expr_form form, double a, double b, double *result) {
    switch (form) {
    case MF_EXPR_ADD: *result = a + b; return true;
    case MF_EXPR_SUBTRACT: *result = a - b; return true;
    case MF_EXPR_MULTIPLY: *result = a * b; return true;
    case MF_EXPR_DIVIDE: *result = a / b; return true;
    case MF_EXPR_REMAINDER: *result = fmod(a, b); return true;
    default: return false;
    }
}

static bool compute_integers(mf_expr_form form, mf_whole a, mf_whole b, mf_whole *result) {
    enum { WIDE_BITS = 128 };
    mf_whole_bits x = (mf_whole_bits)a, y = (mf_whole_bits)b;
    bool divides = form == MF_EXPR_DIVIDE || form == MF_EXPR_REMAINDER;
    if ((divides && b == 0) || (form >= MF_EXPR_SHIFT_LEFT && b < 0))
        return false;
    switch (form) {
    case MF_EXPR_ADD: x += y; break;
    case MF_EXPR_SUBTRACT: x -= y; break;
    case MF_EXPR_MULTIPLY: x *= y; break;
    case MF_EXPR_DIVIDE: x = b == -1 ? 0 - x : (mf_whole_bits)(a / b); break;
    case MF_EXPR_REMAINDER: x = b == -1 ? 0 : (mf_whole_bits)(a % b); break;
    case MF_EXPR_BIT_OR: x |= y; break;
    case MF_EXPR_BIT_XOR: x ^= y; break;
    case MF_EXPR_BIT_AND: x &= y; break;
    case MF_EXPR_SHIFT_LEFT: x = b < WIDE_BITS ? x << b : 0; break;
    default: x = (mf_whole_bits)(a >> MF_MIN(b, WIDE_BITS - 1)); break;
    }
    *result = (mf_whole)x;
    return true;
}

static bool compute(mf_expr_form form, const mf_datum *a, const mf_datum *b, mf_datum *result) {
    switch (form) {
    case MF_EXPR_EQUAL: *result = mf_plain_term(terms_equal(a, b)); return true;
    case MF_EXPR_LESS:
    case MF_EXPR_AT_MOST: *result = mf_plain_term(is_ordered(form, a, b)); return true;
    case MF_EXPR_GREATER: return compute(MF_EXPR_LESS, b, a, result);
    case MF_EXPR_AT_LEAST: return compute(MF_EXPR_AT_MOST, b, a, result);
    default: break;
    }
    mf_element element = form >= MF_EXPR_SHIFT_LEFT ? a->element : common_element(a, b);
    double real;
    mf_whole integer;
    if (a->is_real || b->is_real) {
        if (!compute_reals(form, real_beside(a, b), real_beside(b, a), &real))
            return false;
        *result = mf_real_term(element, real);
    } else {
        if (!compute_integers(form, a->integer, b->integer, &integer))
            return false;
        *result = mf_integer_term(element, integer);
    }
    return true;
}

static bool push_entry(mf_dims *list, const mf_datum *number) {
    if (number->is_real || number->integer < -MF_HUGE || number->integer > MF_HUGE)
        return false;
    mf_dims_push(list, (int64_t)number->integer);
    return true;
}

static mf_datum entry_of(const mf_datum *term, int index) {
    return term->sort == MF_SORT_LIST ? mf_plain_term(term->list.at[index]) : *term;
}

/* Entry by entry, a number standing for each of its side's. A comparison must hold of them all. */
static bool compute_lists(mf_expr_form form, const mf_datum *a, const mf_datum *b,
                          mf_datum *result) {
    int count = (a->sort == MF_SORT_LIST ? a : b)->list.count;
    if (a->sort == b->sort && b->list.count != count) {
        *result = mf_plain_term(false);
        return form == MF_EXPR_EQUAL;
    }
    mf_dims list = {0};
    for (int i = 0; i < count; i++) {
        mf_datum x = entry_of(a, i), y = entry_of(b, i), entry;
        if (!compute(form, &x, &y, &entry) || !push_entry(&list, &entry))
            return false;
    }
    *result = form <= MF_EXPR_AT_LEAST ? mf_plain_term(mf_dims_find(list, 0) < 0)
                                       : (mf_datum){MF_SORT_LIST, .list = list};
    return true;
}

static bool evaluate_operator(mf_expr_form form, const mf_datum *sides, mf_datum *result) {
    if (form == MF_EXPR_UNEQUAL) {
        bool known = evaluate_operator(MF_EXPR_EQUAL, sides, result);
        *result = mf_plain_term(known && !mf_is_true(result));
        return known;
    }
    return (sides[0].sort | sides[1].sort) & MF_SORT_LIST
               ? compute_lists(form, &sides[0], &sides[1], result)
               : compute(form, &sides[0], &sides[1], result);
}

/* &&, || and ?: look at no more than they need. */
static bool evaluate_lazily(const mf_expr *expr, const mf_datum *names, mf_datum *result) {
    if (!mf_evaluate(expr->operands.items[0], names, result))
        return false;
    bool first = mf_is_true(result);
    if (expr->form == MF_EXPR_CHOICE)
        return mf_evaluate(expr->operands.items[first ? 1 : 2], names, result);
    if (first == (expr->form == MF_EXPR_AND) &&
        !mf_evaluate(expr->operands.items[1], names, result))
        return false;
    *result = mf_plain_term(mf_is_true(result));
    return true;
}

bool mf_evaluate(const mf_expr *expr, const mf_datum *names, mf_datum *result) {
    mf_datum arguments[MF_MOST_ARGUMENTS];
    switch (expr->form) {
    case MF_EXPR_LITERAL: *result = expr->literal; return true;
    case MF_EXPR_NAME: *result = names[expr->name]; return true;
    case MF_EXPR_CHOICE:
    case MF_EXPR_OR:
    case MF_EXPR_AND: return evaluate_lazily(expr, names, result);
    case MF_EXPR_LIST:
        *result = (mf_datum){MF_SORT_LIST, .list = {0}};
        MF_EACH (i, expr->operands)
            if (!mf_evaluate(expr->operands.items[i], names, arguments) ||
                !push_entry(&result->list, arguments))
                return false;
        return true;
    default: break;
    }
    int count = 0;
    do {
        if (!mf_evaluate(expr->operands.items[count], names, &arguments[count]))
            return false;
    } while (++count < expr->operands.count);
    return expr->form == MF_EXPR_CALL
               ? expr->function->apply(arguments, result)
               : count == 2 && evaluate_operator(expr->form, arguments, result);
}
