#include "oracles/run/samples.h"

#include "gen/data.h"

void mf_add_hint(mf_hints *hints, mf_datum number) {
    if (hints->count < MF_MOST_HINTS)
        hints->items[hints->count++] = number;
}

static void add_literals(mf_hints *hints, const mf_expr *expr) {
    if (expr && expr->form == MF_EXPR_LITERAL && expr->sort == MF_SORT_NUMBER)
        mf_add_hint(hints, expr->literal);
    for (int i = 0; expr && i < expr->operands.count; i++)
        add_literals(hints, expr->operands.items[i]);
}

void mf_add_rule_hints(mf_hints *hints, const mf_rule_case *rule) {
    add_literals(hints, rule->condition);
    MF_EACH (i, rule->match)
        add_literals(hints, rule->match.items[i]->number.expr);
}

mf_scalar mf_nth_value(mf_element element, uint64_t number) {
    if (mf_is_inexact(element))
        return (mf_scalar){
            .f = mf_decode_float(mf_format_of(element), number & mf_bit_mask(element))};
    number &= mf_bit_mask(element);
    return mf_wrap(element, mf_is_unsigned(element) ? number
                            : number % 2            ? number / 2 + 1
                                                    : 0 - number / 2);
}

mf_scalar mf_landmark(mf_element element, int number) {
    if (mf_is_inexact(element)) {
        double reals[MF_LANDMARKS] = {0,        1,   -0.0,      -1,
                                      INFINITY, NAN, -INFINITY, mf_highest(element).f};
        return mf_scalar_of(element, reals[number]);
    }
    uint64_t sign = UINT64_C(1) << (element.bits - 1);
    uint64_t integers[MF_LANDMARKS] = {0, 1, UINT64_MAX, 2, 3, sign - 1, sign, element.bits - 1U};
    return mf_wrap(element, integers[number]);
}

/* Just off halfway between two values of some float type, where rounding twice goes wrong. */
static mf_scalar near_tie(mf_choices *choices, mf_element element) {
    int precision = mf_float_formats[mf_choose(choices, MF_FORMAT_TF32)].precision;
    if (mf_is_inexact(element)) {
        double last = 2 * mf_format_of(element)->unit;
        return mf_scalar_of(element,
                            1 + mf_power_of_two(-precision) + last * mf_choose(choices, 2));
    }
    int top = mf_choose(choices, element.bits);
    uint64_t half = top >= precision ? UINT64_C(1) << (top - precision) : 0;
    return mf_wrap(element, (UINT64_C(1) << top) + half + (uint64_t)mf_choose(choices, 2));
}

static mf_scalar near_hint(mf_choices *choices, mf_element element, const mf_datum *hint) {
    mf_scalar value = {0};
    mf_term_scalar(hint, element, &value);
    int offset = mf_chance(choices, 60) ? 0 : (int)mf_choose_between(choices, -1, 1);
    bool negated = mf_chance(choices, 20);
    if (mf_is_integer(element))
        return mf_wrap(element, (negated ? 0 - value.u : value.u) + (uint64_t)offset);
    if (offset && isfinite(value.f))
        value.f += offset * mf_ulp(mf_format_of(element), value.f);
    return mf_scalar_of(element, negated ? -value.f : value.f);
}

mf_scalar mf_sample(mf_choices *choices, mf_element element, const mf_hints *hints) {
    static const mf_data_style styles[] = {MF_DATA_BOUNDARY, MF_DATA_NOTABLE, MF_DATA_ORDINARY,
                                           MF_DATA_EXTREME};
    switch (mf_choose(choices, 10)) {
    case 0: return mf_landmark(element, mf_choose(choices, MF_LANDMARKS));
    case 1: return near_tie(choices, element);
    case 2: return mf_nth_value(element, mf_choose_bits(choices));
    case 3:
        if (mf_is_integer(element))
            return mf_wrap(element, (uint64_t)mf_choose(choices, element.bits + 1));
        return mf_scalar_of(
            element,
            mf_format_of(element)->tiny *
                mf_power_of_two(
                    mf_chance(choices, 50)
                        ? -mf_choose(choices, mf_format_of(element)->precision)
                        : mf_choose(choices, 2 - 2 * mf_format_of(element)->min_exponent)));
    case 4:
    case 5:
        if (hints->count)
            return near_hint(choices, element, &hints->items[mf_choose(choices, hints->count)]);
        break;
    default: break;
    }
    return mf_choose_scalar(choices, element, (mf_recipe){MF_CHOOSE_FROM(choices, styles)});
}
