/* The functions that rules may call. docs/rules.md lists them. */
#include "rewrite/expression.h"

/* Defines a function of the terms `a` and `b` that has a value wherever `domain` holds. */
#define DEFINE(name, domain, value)                                                                \
    static bool call_##name(const mf_datum *a, mf_datum *result) {                                 \
        const mf_datum *b = a + 1;                                                                 \
        (void)b;                                                                                   \
        if (!(domain))                                                                             \
            return false;                                                                          \
        *result = (value);                                                                         \
        return true;                                                                               \
    }
#define PLAIN(name, domain, value) DEFINE(name, domain, mf_plain_term(value))

static const mf_type *type_of(const mf_datum *term) {
    return term->sort == MF_SORT_VALUE ? term->value->type : term->type;
}

static bool is_int(const mf_datum *term) {
    return mf_is_integer(term->element);
}

static bool is_float(const mf_datum *term) {
    return term->element.kind == MF_KIND_FLOAT;
}

static bool has_shape(const mf_datum *term) {
    return type_of(term) && mf_is_plain(type_of(term));
}

static uint64_t bits_of(const mf_datum *number) {
    return (uint64_t)number->integer & (is_int(number) ? mf_bit_mask(number->element) : UINT64_MAX);
}

static int width_of(const mf_datum *number) {
    return is_int(number) ? number->element.bits : 64;
}

static bool is_power_of_two(const mf_datum *number) {
    int exponent;
    return number->is_real ? isfinite(number->real) && frexp(number->real, &exponent) == 0.5
                           : number->integer > 0 && !(number->integer & (number->integer - 1));
}

static bool has_logarithm(const mf_datum *number) {
    return number->is_real ? number->real > 0 && isfinite(number->real) : bits_of(number) != 0;
}

static bool is_negative(const mf_datum *number) {
    return number->is_real ? signbit(number->real) != 0 : number->integer < 0;
}

static mf_datum negated(const mf_datum *number) {
    return number->is_real
               ? mf_real_term(number->element, -number->real)
               : mf_integer_term(number->element, (mf_whole)(0 - (mf_whole_bits)number->integer));
}

static bool is_less(const mf_datum *a, const mf_datum *b) {
    return a->is_real || b->is_real ? mf_term_real(a) < mf_term_real(b) : a->integer < b->integer;
}

static mf_datum end_of(mf_element element, mf_scalar (*end)(mf_element element)) {
    return mf_scalar_term(element, end(element));
}

/* Whether converting from `inner` to `outer` keeps every value, infinities and -0.0 too. */
static bool holds(mf_element outer, mf_element inner) {
    mf_datum low = end_of(inner, mf_lowest), high = end_of(inner, mf_highest),
             outer_low = end_of(outer, mf_lowest), outer_high = end_of(outer, mf_highest);
    if (is_less(&low, &outer_low) || is_less(&outer_high, &high))
        return false;
    if (mf_is_integer(outer) || mf_same_element(outer, inner))
        return mf_is_integer(outer) == mf_is_integer(inner);
    const mf_float_format *format = mf_format_of(outer);
    return format->specials == MF_SPECIALS_IEEE &&
           (mf_is_integer(inner) ? mf_term_real(&high) * format->unit <= 1
                                 : format->unit <= mf_format_of(inner)->unit &&
                                       format->tiny <= mf_format_of(inner)->tiny);
}

static bool are_places_in(mf_dims places, mf_dims list) {
    MF_EACH (i, places)
        if (places.at[i] < 0 || places.at[i] >= list.count)
            return false;
    return true;
}

static mf_datum list_term(mf_dims list) {
    return (mf_datum){MF_SORT_LIST, .list = list};
}

static bool is_count(const mf_datum *number, int most) {
    return !number->is_real && number->integer >= 0 && number->integer <= most;
}

static bool is_permutation(mf_dims list) {
    return mf_dims_equal(mf_dims_range(list.count), list) ||
           (are_places_in(list, list) && !mf_dims_others(list.count, list).count);
}

static mf_datum with_entry(const mf_datum *arguments) {
    mf_dims list = arguments[0].list;
    list.at[(int)arguments[1].integer] = (int64_t)MF_CLAMP(arguments[2].integer, -MF_HUGE, MF_HUGE);
    return list_term(list);
}

/* clang-format off */
PLAIN(is_int,      true, is_int(a))
PLAIN(is_float,    true, is_float(a))
PLAIN(is_bool,     true, mf_is_bool(a->element))
PLAIN(is_signed,   true, is_int(a) && !mf_is_unsigned(a->element))
PLAIN(is_unsigned, true, a->element.kind == MF_KIND_UNSIGNED)
PLAIN(is_index,    true, a->element.kind == MF_KIND_INDEX)
PLAIN(is_complex,  true, mf_is_complex(a->element))
PLAIN(width,       a->element.bits, (mf_whole)a->element.bits * mf_parts(a->element))
PLAIN(holds,       true, (is_int(a) || is_float(a)) && (is_int(b) || is_float(b)) && holds(a->element, b->element))
DEFINE(lowest,     is_int(a) || is_float(a), end_of(a->element, mf_lowest))
DEFINE(highest,    is_int(a) || is_float(a), end_of(a->element, mf_highest))
DEFINE(smin,       is_int(a), end_of(mf_as_kind(a->element, MF_KIND_SIGNED), mf_lowest))
DEFINE(smax,       is_int(a), end_of(mf_as_kind(a->element, MF_KIND_SIGNED), mf_highest))
DEFINE(element,    a->element.bits, ((mf_datum){MF_SORT_TYPE, a->element, .type = NULL}))

DEFINE(type,       true, mf_type_term(a->value->type))
PLAIN(one_use,     true, a->value->uses && !a->value->uses->next)
PLAIN(is_const,    true, mf_constant_attr(a->value) != NULL)
PLAIN(is_tensor,   type_of(a), mf_is_tensor(type_of(a)))
PLAIN(is_static,   type_of(a), has_shape(a))
PLAIN(rank,        type_of(a) && type_of(a)->rank >= 0, type_of(a)->rank)
PLAIN(size,        has_shape(a), mf_dims_product(mf_shape_of(type_of(a))))
DEFINE(shape,      has_shape(a), list_term(mf_shape_of(type_of(a))))

PLAIN(not,         true, !mf_is_true(a))
DEFINE(negate,     true, negated(a))
DEFINE(invert,     !a->is_real, mf_integer_term(a->element, ~a->integer))
DEFINE(abs,        true, is_negative(a) ? negated(a) : *a)
DEFINE(min,        true, is_less(b, a) ? *b : *a)
DEFINE(max,        true, is_less(a, b) ? *b : *a)
DEFINE(signed,     is_int(a), mf_integer_term(mf_as_kind(a->element, MF_KIND_SIGNED), a->integer))
DEFINE(unsigned,   is_int(a), mf_integer_term(mf_as_kind(a->element, MF_KIND_UNSIGNED), a->integer))
PLAIN(wide,        !a->is_real, a->integer)
PLAIN(is_pow2,     true, is_power_of_two(a))
PLAIN(log2,        has_logarithm(a), a->is_real ? ilogb(a->real) : 63 - __builtin_clzll(bits_of(a)))
PLAIN(popcount,    !a->is_real, __builtin_popcountll(bits_of(a)))
PLAIN(ctz,         !a->is_real, bits_of(a) ? __builtin_ctzll(bits_of(a)) : width_of(a))
PLAIN(is_negative, true, is_negative(a))
PLAIN(is_nan,      true, a->is_real && isnan(a->real))
PLAIN(is_finite,   true, !a->is_real || isfinite(a->real))

PLAIN(len,         true, a->list.count)
PLAIN(entry,       !b->is_real && b->integer >= 0 && b->integer < a->list.count, a->list.at[(int)b->integer])
PLAIN(is_iota,     true, mf_dims_equal(a->list, mf_dims_range(a->list.count)))
DEFINE(pick,       are_places_in(b->list, a->list), list_term(mf_dims_select(a->list, b->list)))
DEFINE(iota,       is_count(a, MF_MAX_RANK), list_term(mf_dims_range((int)a->integer)))
DEFINE(inverse,    is_permutation(a->list), list_term(mf_dims_inverse(a->list)))
DEFINE(join,       a->list.count + b->list.count <= MF_MAX_RANK, list_term(mf_dims_join(a->list, b->list)))
DEFINE(with,       is_count(b, a->list.count - 1) && !a[2].is_real, with_entry(a))
DEFINE(without,    is_count(b, a->list.count - 1), list_term(mf_dims_splice(a->list, (int)b->integer, 1, MF_SCALAR_SHAPE)))

enum {
    NUMBER = MF_SORT_NUMBER, LIST = MF_SORT_LIST, VALUE = MF_SORT_VALUE,
    SHAPED = MF_SORT_TYPE | MF_SORT_VALUE, TYPED = SHAPED | MF_SORT_NUMBER,
};

#define ROW(name, gives, ...) {#name, {__VA_ARGS__}, MF_SORT_##gives, call_##name}

static const mf_function_def functions[] = {
    ROW(is_int, NUMBER, TYPED),        ROW(is_float, NUMBER, TYPED),
    ROW(is_bool, NUMBER, TYPED),       ROW(is_signed, NUMBER, TYPED),
    ROW(is_unsigned, NUMBER, TYPED),   ROW(is_index, NUMBER, TYPED),
    ROW(is_complex, NUMBER, TYPED),    ROW(width, NUMBER, TYPED),
    ROW(holds, NUMBER, TYPED, TYPED),  ROW(element, TYPE, TYPED),
    ROW(lowest, NUMBER, TYPED),        ROW(highest, NUMBER, TYPED),
    ROW(smin, NUMBER, TYPED),          ROW(smax, NUMBER, TYPED),

    ROW(type, TYPE, VALUE),            ROW(one_use, NUMBER, VALUE),
    ROW(is_const, NUMBER, VALUE),      ROW(is_tensor, NUMBER, SHAPED),
    ROW(is_static, NUMBER, SHAPED),    ROW(rank, NUMBER, SHAPED),
    ROW(size, NUMBER, SHAPED),         ROW(shape, LIST, SHAPED),

    ROW(abs, NUMBER, NUMBER),          ROW(wide, NUMBER, NUMBER),
    ROW(min, NUMBER, NUMBER, NUMBER),  ROW(max, NUMBER, NUMBER, NUMBER),
    ROW(signed, NUMBER, NUMBER),       ROW(unsigned, NUMBER, NUMBER),
    ROW(is_pow2, NUMBER, NUMBER),      ROW(log2, NUMBER, NUMBER),
    ROW(popcount, NUMBER, NUMBER),     ROW(ctz, NUMBER, NUMBER),
    ROW(is_nan, NUMBER, NUMBER),       ROW(is_finite, NUMBER, NUMBER),
    ROW(is_negative, NUMBER, NUMBER),

    ROW(len, NUMBER, LIST),            ROW(is_iota, NUMBER, LIST),
    ROW(pick, LIST, LIST, LIST),       ROW(iota, LIST, NUMBER),
    ROW(inverse, LIST, LIST),          ROW(join, LIST, LIST, LIST),
    ROW(without, LIST, LIST, NUMBER),  ROW(with, LIST, LIST, NUMBER, NUMBER),

    {"!", {NUMBER}, MF_SORT_NUMBER, call_not},
    {"-", {NUMBER}, MF_SORT_NUMBER, call_negate},
    {"~", {NUMBER}, MF_SORT_NUMBER, call_invert},
    {"[]", {LIST, NUMBER}, MF_SORT_NUMBER, call_entry},
};
/* clang-format on */

const mf_function_def *mf_find_function(mf_span name) {
    for (int i = 0; i < MF_COUNT(functions); i++)
        if (mf_span_is(name, functions[i].name))
            return &functions[i];
    return NULL;
}
