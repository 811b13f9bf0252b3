/* Ops on strings: joining, cutting, splitting, and conversion to numbers and from them. */
#include "dialect/tf/string/string.h"
#include "eval/edit.h"

#include <ctype.h>
#include <errno.h>

mf_status mf_tf_begin_strings(mf_step *s) {
    MF_TRY(mf_infer_from_values(s->frame, s->op));
    MF_EACH (i, s->op->operands) {
        MF_CHECK(s, !mf_is_tuple(mf_arg(s, i)), "cannot take a handle");
        MF_TRY(mf_decide(s->frame, s->op, mf_arg(s, i), "an operand", &(mf_scalar){0}));
        for (int64_t k = 0; mf_is_string(mf_arg(s, i)->element) && k < mf_arg(s, i)->count; k++)
            MF_TRY(mf_spend(s->frame, s->op, (int64_t)mf_get_string(mf_arg(s, i), k).length));
    }
    return MF_OK;
}

static mf_status afford_text(mf_step *s, size_t length) {
    return mf_afford(s->frame, s->op, MF_UINT(8), MF_DIMS((int64_t)length));
}

mf_status mf_tf_set_string(mf_step *s, mf_tensor *strings, int64_t at, mf_span text) {
    MF_TRY(afford_text(s, text.length));
    s->frame->bytes += (int64_t)text.length;
    mf_set(strings, at, mf_string_value(text));
    return MF_OK;
}

static mf_status new_result(mf_step *s, mf_element element, mf_dims shape, mf_tensor **result) {
    MF_TRY(mf_afford(s->frame, s->op, element, shape));
    return mf_out_new(s, *result = mf_tensor_new(element, shape));
}

static void free_text(void *text) {
    mf_buffer_free(text);
    free(text);
}

/* It goes with the step. */
static mf_buffer *new_text(mf_step *s) {
    mf_buffer *text = mf_alloc(1, sizeof *text);
    mf_arena_defer(&s->arena, free_text, text);
    return text;
}

static mf_status append_part(mf_step *s, mf_buffer *text, bool first, mf_span part) {
    const mf_attr *separator = mf_attr_of(s->op, "separator");
    if (!first && separator && separator->kind == MF_ATTR_STRING)
        mf_append_bytes(text, separator->text.start, separator->text.length);
    mf_append_bytes(text, part.start, part.length);
    return text->length > MF_PIECE ? afford_text(s, text->length) : MF_OK;
}

static mf_status infer_join(mf_inference *in) {
    mf_dims shape = MF_SCALAR_SHAPE;
    MF_EACH (i, in->operands) {
        MF_REQUIRE(in,
                   !shape.count || !mf_in(in, i)->rank ||
                       mf_shapes_compatible(shape, mf_in_shape(in, i)),
                   "needs scalars, or operands of one shape");
        shape = shape.count ? shape : mf_in_shape(in, i);
    }
    return mf_give_port(in, shape);
}

mf_status mf_tf_compute_join(mf_step *s) {
    mf_tensor *result;
    mf_buffer *text = new_text(s);
    mf_term *parts = mf_arena_alloc(&s->arena, (size_t)s->op->operands.count * sizeof(mf_term));
    MF_TRY(mf_tf_begin_strings(s));
    MF_TRY(new_result(s, MF_STRING, mf_out_shape(s, 0), &result));
    MF_EACH (k, s->op->operands)
        parts[k] =
            mf_arg(s, k)->shape.count ? mf_spread(s, mf_arg(s, k), result->shape) : mf_arg(s, k);
    for (int64_t i = 0; i < result->count; i++, text->length = 0) {
        MF_EACH (k, s->op->operands)
            MF_TRY(
                append_part(s, text, !k, mf_get_string(parts[k], parts[k]->shape.count ? i : 0)));
        MF_TRY(mf_tf_set_string(s, result, i, mf_buffer_span(text)));
    }
    return MF_OK;
}

static mf_status read_axes(mf_inference *in, mf_dims *axes) {
    MF_TRY(mf_read_ints(in, 1, 1, axes));
    if (axes->count < 0 || !mf_are_known(*axes)) {
        axes->count = -1;
        return MF_OK;
    }
    MF_EACH (d, *axes)
        MF_TRY(mf_check_axis(in, &axes->at[d], mf_in(in, 0)->rank));
    return mf_require_axes(in, "reduction_indices", *axes, mf_in(in, 0)->rank);
}

static mf_status infer_reduce(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), axes;
    MF_TRY(read_axes(in, &axes));
    MF_EACH (d, axes)
        shape.at[axes.at[d]] = 1;
    return mf_give_port(in, axes.count < 0 ? axes
                            : mf_int_of(in->op, "keep_dims")
                                ? shape
                                : mf_dims_select(shape, mf_dims_others(shape.count, axes)));
}

/* The axis that is listed first is joined first. */
static mf_status compute_reduce(mf_step *s) {
    mf_tensor *result;
    mf_buffer *text = new_text(s);
    MF_TRY(mf_tf_begin_strings(s));
    mf_inference in = mf_recheck(s);
    mf_dims axes;
    MF_TRY(read_axes(&in, &axes));
    MF_TRY(new_result(s, MF_STRING, mf_out_shape(s, 0), &result));
    mf_dims order = mf_dims_others(mf_arg(s, 0)->shape.count, axes);
    while (axes.count)
        mf_dims_push(&order, axes.at[--axes.count]);
    mf_term rows = transposed(s, mf_arg(s, 0), order);
    for (int64_t i = 0, next = 0; i < result->count; i++, text->length = 0) {
        for (int64_t k = 0; k < rows->count / result->count; k++)
            MF_TRY(append_part(s, text, !k, mf_get_string(rows, next++)));
        MF_TRY(mf_tf_set_string(s, result, i, mf_buffer_span(text)));
    }
    return MF_OK;
}

static const mf_attr_def unit = {"unit", MF_SPELL_STRING, MF_WORDS("BYTE", "UTF8_CHAR")};

/* Where the unit after the one at `at` begins. */
static size_t step_over(const mf_step *s, mf_span text, size_t at) {
    for (at++; mf_int_of(s->op, "unit") && at < text.length && (text.start[at] & 0xC0) == 0x80;)
        at++;
    return at;
}

static int64_t count_units(const mf_step *s, mf_span text) {
    int64_t count = 0;
    for (size_t at = 0; at < text.length; at = step_over(s, text, at))
        count++;
    return count;
}

/* Each byte that begins a character says how many follow it. */
static bool is_utf8(mf_span text) {
    int owed = 0;
    for (size_t at = 0; at < text.length; at++) {
        int ones = __builtin_clz(~((unsigned)(unsigned char)text.start[at] << 24));
        if ((ones == 1) != (owed > 0) || ones > 4)
            return false;
        owed = ones == 1 ? owed - 1 : MF_MAX(ones - 1, 0);
    }
    return !owed;
}

static mf_status undecided(mf_step *s, const char *what) {
    return mf_fail_at(s->frame->error, MF_UNDECIDED, s->op,
                      "is given %s, of which TensorFlow says nothing", what);
}

static mf_status require_units(mf_step *s, mf_span text) {
    return !mf_int_of(s->op, "unit") || is_utf8(text) ? MF_OK : undecided(s, "broken UTF-8");
}

/* Sets element `at` of the result from that of operand 0. A row's data is one of these. */
typedef struct {
    mf_status (*set)(mf_step *s, mf_term x, int64_t at, mf_tensor *result);
} each_element;

static mf_status compute_each(mf_step *s) {
    mf_tensor *result;
    MF_TRY(mf_tf_begin_strings(s));
    MF_TRY(new_result(s, mf_result_type(s->op, 0)->element, mf_out_shape(s, 0), &result));
    mf_term x = mf_spread(s, mf_arg(s, 0), result->shape);
    for (int i = 1; i < s->op->operands.count; i++)
        mf_keep(s, mf_broadcast_trailing(mf_arg(s, i), result->shape));
    for (int64_t i = 0; i < result->count; i++)
        MF_TRY(((const each_element *)s->op->def->data)->set(s, x, i, result));
    return MF_OK;
}

static mf_status set_length(mf_step *s, mf_term x, int64_t at, mf_tensor *result) {
    mf_set(result, at, (mf_scalar){.i = count_units(s, mf_get_string(x, at))});
    return require_units(s, mf_get_string(x, at));
}

static mf_status set_case(mf_step *s, mf_term x, int64_t at, mf_tensor *result) {
    mf_span text = mf_get_string(x, at);
    char *bytes = mf_arena_text(&s->arena, text.start, text.length),
         from = s->op->def->variant ? 'a' : 'A';
    for (size_t i = 0; i < text.length; i++) {
        if ((bytes[i] & 0x80) && *mf_text_of(s->op, "encoding"))
            return mf_unsupported(s, "letters beyond ASCII");
        bytes[i] = (char)(bytes[i] ^ (bytes[i] >= from && bytes[i] < from + 26 ? 0x20 : 0));
    }
    return mf_tf_set_string(s, result, at, (mf_span){bytes, text.length});
}

static mf_status set_stripped(mf_step *s, mf_term x, int64_t at, mf_tensor *result) {
    return mf_tf_set_string(s, result, at, mf_trim(mf_get_string(x, at)));
}

static mf_status infer_substring(mf_inference *in) {
    MF_TRY(mf_require_class(in, mf_in(in, 1), MF_SIGNED_INTS, "pos"));
    MF_REQUIRE(in, mf_shapes_compatible(mf_in_shape(in, 1), mf_in_shape(in, 2)),
               "needs pos and len of one shape");
    return mf_tf_infer_broadcast(in);
}

/* A position may count from the end, and a length that is negative takes all the rest. */
static mf_status set_substring(mf_step *s, mf_term x, int64_t at, mf_tensor *result) {
    mf_tensor *const *ends = s->temporaries.items + s->temporaries.count - 2;
    mf_span text = mf_get_string(x, at);
    int64_t count = count_units(s, text), first = mf_get(ends[0], at).i,
            length = mf_get(ends[1], at).i;
    MF_TRY(require_units(s, text));
    MF_CHECK(s, first >= -count && first <= count, "has the position %lld in a string of %lld",
             (long long)first, (long long)count);
    size_t start = 0, end;
    for (first += first < 0 ? count : 0; first > 0; first--)
        start = step_over(s, text, start);
    for (end = start; end < text.length && length; length -= length > 0)
        end = step_over(s, text, end);
    return mf_tf_set_string(s, result, at, (mf_span){text.start + start, end - start});
}

static mf_status set_printed(mf_step *s, mf_term x, int64_t at, mf_tensor *result) {
    enum { LONGEST = 1000 };
    const char *fill = mf_text_of(s->op, "fill");
    int64_t precision = mf_int_of(s->op, "precision"), width = mf_int_of(s->op, "width");
    bool shortest = mf_int_of(s->op, "shortest"), scientific = mf_int_of(s->op, "scientific");
    mf_scalar value = mf_get(x, at);
    MF_CHECK(s,
             !(shortest && scientific) &&
                 (mf_is_inexact(x->element) || !(shortest || scientific || precision >= 0)),
             "has a format that does not suit its operand");
    if ((*fill && !mf_streq(fill, "0")) || MF_MAX(precision, width) > LONGEST)
        return mf_unsupported(s, "this format");
    if (mf_is_inexact(x->element) && s->numerics->latitude != MF_NOMINAL &&
        !(isfinite(value.f) && fabs(value.f) >= mf_format_of(x->element)->tiny) &&
        (value.f != 0 || mf_has_bounds(x)))
        return undecided(s, "a float whose sign or size may be lost");
    if (mf_is_bool(x->element) && width > 0)
        return undecided(s, "a width for a boolean");
    mf_buffer digits = {0}, text = {0};
    if (mf_is_inexact(x->element))
        mf_appendf(&digits,
                   shortest     ? "%.*g"
                   : scientific ? "%.*e"
                                : "%.*f",
                   (int)MF_MAX(precision, -1), value.f);
    else
        mf_append_scalar(&digits, x->element, value);
    bool sign_first = *fill && *digits.bytes == '-';
    mf_append(&text, sign_first ? "-" : "");
    for (; width > (int64_t)digits.length; width--)
        mf_append(&text, *fill ? "0" : " ");
    mf_append(&text, digits.bytes + sign_first);
    mf_status status = mf_tf_set_string(s, result, at, mf_buffer_span(&text));
    mf_buffer_free(&digits);
    mf_buffer_free(&text);
    return status;
}

static mf_status infer_number(mf_inference *in) {
    MF_TRY(mf_require_class(in, mf_declared(in, 0), MF_REALS, "its result"));
    return mf_tf_infer_like_first(in);
}

static mf_status set_number(mf_step *s, mf_term x, int64_t at, mf_tensor *result) {
    mf_span text = mf_trim(mf_get_string(x, at));
    mf_element element = result->element;
    char *start = mf_arena_text(&s->arena, text.start, text.length), *end;
    mf_scalar value;
    errno = 0;
    if (mf_is_inexact(element))
        value.f = element.bits == 32 ? strtof(start, &end) : strtod(start, &end);
    else if (mf_is_unsigned(element))
        value.u = strtoull(start, &end, 10);
    else
        value.i = strtoll(start, &end, 10);
    MF_CHECK(s,
             text.length && end == start + text.length &&
                 (mf_is_inexact(element) || (!errno && mf_wrap(element, value.u).u == value.u &&
                                             !(mf_is_unsigned(element) && *start == '-'))),
             "finds no number of its type in element %lld", (long long)at);
    mf_set(result, at, value);
    return MF_OK;
}

static mf_status infer_raw(mf_inference *in) {
    MF_TRY(mf_require_class(in, mf_declared(in, 0), MF_ANY_ELEMENT, "its result"));
    MF_REQUIRE_ROOM(in, mf_in(in, 0)->rank + 1);
    return mf_give_port(in, mf_dims_join(mf_in_shape(in, 0), MF_DIMS(MF_DYNAMIC)));
}

static mf_status compute_raw(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_element element = mf_result_type(s->op, 0)->element;
    mf_tensor *result;
    MF_TRY(mf_tf_begin_strings(s));
    if (element.bits % 8)
        return mf_unsupported(s, "this type");
    size_t length = x->count ? mf_get_string(x, 0).length : 0, part = mf_part_size(element),
           flip = mf_int_of(s->op, "little_endian") ? 0 : part - 1;
    MF_CHECK(s, length % mf_element_size(element) == 0, "is given part of an element");
    mf_dims row = MF_DIMS((int64_t)(length / mf_element_size(element)));
    MF_TRY(new_result(s, element, mf_dims_join(x->shape, row), &result));
    char *next = result->data;
    for (int64_t i = 0; i < x->count; i++) {
        mf_span text = mf_get_string(x, i);
        MF_CHECK(s, text.length == length, "needs strings of one length");
        for (size_t k = 0; k < length; k++)
            *next++ = text.start[k ^ flip];
    }
    return MF_OK;
}

mf_status mf_tf_sparse_layout(mf_step *s, mf_term lengths, mf_term *indices, mf_term *shape) {
    int64_t total = 0, longest = 0, rank = lengths->shape.count + 1;
    mf_tensor *places;
    for (int64_t row = 0; row < lengths->count; row++) {
        total += places_of(lengths)[row];
        longest = MF_MAX(longest, places_of(lengths)[row]);
    }
    MF_TRY(mf_new_places(s, MF_DIMS(total, rank), &places));
    int64_t *next = places_of(places);
    for (int64_t row = 0; row < lengths->count; row++) {
        for (int64_t i = 0; i < places_of(lengths)[row]; i++, next += rank) {
            next[0] = row;
            next[rank - 1] = i;
        }
    }
    *indices = places;
    *shape = mf_keep(s, mf_tensor_of_dims(MF_I64, mf_dims_join(lengths->shape, MF_DIMS(longest))));
    return MF_OK;
}

static mf_status infer_split(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 1, 1);
    MF_REQUIRE_RANK(in, 1, 0, 0);
    MF_TRY(mf_give_port(in, MF_DIMS(MF_DYNAMIC, 2)));
    MF_TRY(mf_give_port(in, MF_DIMS(MF_DYNAMIC)));
    return mf_give_port(in, MF_DIMS(2));
}

/* How many bytes at the start of `text` are a separator. The first version has a set of bytes, and
 * the second a string, or else space. */
static size_t separator_length(const mf_step *s, mf_span text, mf_span separator) {
    if (!s->op->def->variant)
        return memchr(separator.start, *text.start, separator.length) != NULL;
    if (!separator.length)
        return isspace((unsigned char)*text.start) != 0;
    return text.length >= separator.length && !memcmp(text.start, separator.start, separator.length)
               ? separator.length
               : 0;
}

typedef MF_ARRAY(mf_span) spans;

/* The second version is documented to split as Python does. */
static void split(mf_step *s, mf_span text, mf_span separator, spans *pieces) {
    bool second = s->op->def->variant, bytes = !second && !separator.length;
    bool skips = second ? !separator.length : bytes || mf_int_of(s->op, "skip_empty");
    int64_t cuts = second && mf_int_of(s->op, "maxsplit") > 0 ? mf_int_of(s->op, "maxsplit") : -1;
    size_t start = 0;
    for (size_t at = 0; at < text.length && (cuts || (skips && at == start));) {
        size_t gap = separator_length(s, (mf_span){text.start + at, text.length - at}, separator);
        at += gap ? gap : 1;
        if (!gap && !bytes)
            continue;
        if (at - gap > start || !skips) {
            mf_push_in(&s->arena, pieces, (mf_span){text.start + start, at - gap - start});
            cuts--;
        }
        start = at;
    }
    if (start < text.length || (!skips && (second || text.length)))
        mf_push_in(&s->arena, pieces, (mf_span){text.start + start, text.length - start});
}

static mf_status compute_split(mf_step *s) {
    mf_term x = mf_arg(s, 0), indices, shape;
    mf_tensor *lengths, *values;
    spans pieces = {0};
    MF_TRY(mf_tf_begin_strings(s));
    MF_TRY(mf_new_places(s, x->shape, &lengths));
    mf_span separator = mf_get_string(mf_arg(s, 1), 0);
    for (int64_t i = 0, before = 0; i < x->count; i++, before = pieces.count) {
        int64_t length = (int64_t)mf_get_string(x, i).length;
        MF_TRY(mf_spend(s->frame, s->op, mf_size_multiply(length, (int64_t)separator.length)));
        MF_TRY(mf_afford(s->frame, s->op, MF_STRING, MF_DIMS(length)));
        split(s, mf_get_string(x, i), separator, &pieces);
        places_of(lengths)[i] = pieces.count - before;
        s->frame->bytes += places_of(lengths)[i] * (int64_t)sizeof(mf_span);
    }
    s->frame->bytes -= pieces.count * (int64_t)sizeof(mf_span);
    MF_TRY(mf_tf_sparse_layout(s, lengths, &indices, &shape));
    mf_out(s, indices);
    MF_TRY(new_result(s, MF_STRING, MF_DIMS(pieces.count), &values));
    MF_EACH (i, pieces)
        MF_TRY(mf_tf_set_string(s, values, i, pieces.items[i]));
    return mf_out(s, shape);
}

bool mf_tf_wants_strings(const mf_gen *gen, const mf_op_kind *kind) {
    return (gen->options->habits & MF_TAKES_STRINGS) || gen->options->focus == kind;
}

mf_value *mf_tf_given(mf_gen *gen, mf_tensor *contents) {
    const mf_type *type = mf_tensor_type(gen->arena, contents->element, contents->shape);
    mf_release_with(gen->arena, contents);
    if (gen->scope.closed || mf_gen_chance(gen, gen->config.constant_percent))
        return mf_gen_constant(gen, type, contents);
    mf_value *input = mf_gen_input(gen, type, contents->shape, MF_STYLE(SMALL));
    mf_replace_input(gen->test, 0, input->index, mf_retain(contents));
    mf_bind(&gen->frame, input, mf_retain(contents));
    return input;
}

static mf_value *fresh_strings(mf_gen *gen, mf_dims shape) {
    return mf_gen_fresh(gen, mf_tensor_type(gen->arena, MF_STRING, shape), MF_STYLE(SMALL));
}

static bool holds_strings(mf_gen *gen, const mf_value *value) {
    return mf_is_string(value->type->element);
}

/* NULL unless the case may have them. A rank of -1 is any. */
static mf_value *pick_strings(mf_gen *gen, const mf_op_kind *kind, int rank) {
    if (!mf_tf_wants_strings(gen, kind))
        return NULL;
    mf_value *x = gen->attempt ? NULL : mf_gen_find(gen, holds_strings);
    return x && (rank < 0 || x->type->rank == rank)
               ? x
               : fresh_strings(gen,
                               mf_gen_shape(gen, rank < 0 ? mf_choose(gen->choices, 4) : rank));
}

static const char *any_separator(mf_gen *gen) {
    static const char *const separators[] = {"", "", ",", " ", "ab", ", "};
    return MF_CHOOSE_FROM(gen->choices, separators);
}

static bool generate_join(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = pick_strings(gen, kind, -1);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    if (!op)
        return false;
    for (int more = mf_choose(gen->choices, 3); more > 0; more--)
        mf_add_operand(op, mf_is_static(x->type) && MF_GEN_CHANCE(gen, "tf.string.same_shape", 60)
                               ? mf_gen_typed(gen, x->type)
                               : fresh_strings(gen, MF_SCALAR_SHAPE));
    mf_set_text(op, "separator", any_separator(gen));
    return mf_tf_emit(gen, op);
}

static bool generate_reduce(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = pick_strings(gen, kind, -1);
    if (!x)
        return false;
    mf_dims axes = mf_gen_axes(gen, x->type->rank, mf_choose(gen->choices, x->type->rank + 1));
    MF_EACH (d, axes)
        axes.at[d] = mf_tf_spell_axis(gen, axes.at[d], x->type->rank);
    mf_op *op = MF_GEN_OP(gen, kind, x, mf_gen_ints(gen, MF_I32, axes));
    mf_set_text(op, "separator", any_separator(gen));
    mf_tf_maybe(gen, op, "keep_dims", MF_WEIGHT(gen->choices, "tf.string.keep_dims", 30));
    return mf_tf_emit(gen, op);
}

static bool generate_each(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = pick_strings(gen, kind, -1);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    if (op && kind->def->operands > 1) {
        int reach = 2 - MF_MIN(gen->attempt, 2);
        bool each = mf_is_static(x->type) && MF_GEN_CHANCE(gen, "tf.string.same_shape", 60);
        const mf_type *type = mf_tensor_type(gen->arena, mf_tf_index_element(gen),
                                             each ? mf_value_shape(x) : MF_SCALAR_SHAPE);
        mf_add_operand(op, mf_gen_fresh(gen, type, MF_WHOLE(-reach, reach)));
        mf_add_operand(op, mf_gen_fresh(gen, type, MF_WHOLE(-1, 9)));
    }
    if (op && kind->def->attrs && kind->def->attrs->def == &unit)
        mf_set_int(op, "unit", MF_GEN_CHANCE(gen, "tf.string.characters", 40));
    return mf_tf_emit(gen, op);
}

static mf_value *emit_printed(mf_gen *gen, mf_value *x) {
    mf_op *op = MF_TF_BEGIN(gen, "AsString", x);
    if (mf_is_inexact(x->type->element)) {
        mf_set_int(op, "precision", mf_gen_between(gen, -1, 9));
        mf_tf_maybe(gen, op, mf_choose(gen->choices, 2) ? "shortest" : "scientific",
                    MF_WEIGHT(gen->choices, "tf.string.notation", 50));
    }
    if (MF_GEN_CHANCE(gen, "tf.string.width", 30)) {
        mf_set_int(op, "width", mf_gen_between(gen, 0, 9));
        mf_set_text(op, "fill", mf_choose(gen->choices, 2) ? "0" : "");
    }
    return mf_tf_emit(gen, op);
}

static bool generate_printed(mf_gen *gen, const mf_op_kind *kind) {
    return mf_tf_wants_strings(gen, kind) &&
           emit_printed(gen, mf_gen_pick(gen, kind->def->computes, 0, MF_MAX_RANK));
}

static bool generate_number(mf_gen *gen, const mf_op_kind *kind) {
    const mf_element elements[] = {MF_F32, MF_F64, MF_I32, MF_I64};
    if (!mf_tf_wants_strings(gen, kind))
        return false;
    mf_element element = MF_CHOOSE_FROM(gen->choices, elements);
    mf_value *x = mf_gen_pick(gen, mf_is_inexact(element) ? MF_REALS : MF_INTS, 0, MF_MAX_RANK);
    return mf_tf_emit_as(gen, MF_GEN_OP(gen, kind, emit_printed(gen, x)), 1, element);
}

static bool generate_raw(mf_gen *gen, const mf_op_kind *kind) {
    if (!mf_tf_wants_strings(gen, kind))
        return false;
    mf_element element = mf_gen_element(gen, MF_REALS);
    mf_tensor *strings = mf_tensor_new(MF_STRING, mf_gen_shape(gen, mf_choose(gen->choices, 2)));
    mf_dims row = MF_DIMS(mf_gen_between(gen, 1, 3));
    for (int64_t i = 0; i < strings->count; i++) {
        mf_tensor *data = mf_choose_tensor(gen->choices, element, row, MF_STYLE(ORDINARY));
        mf_set(strings, i, mf_string_value((mf_span){data->data, mf_data_size(data)}));
        mf_release(data);
    }
    mf_op *op = MF_GEN_OP(gen, kind, mf_tf_given(gen, strings));
    mf_set_int(op, "little_endian", MF_GEN_CHANCE(gen, "tf.string.little_endian", 70));
    return mf_tf_emit_as(gen, op, 1, element);
}

static bool generate_split(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = pick_strings(gen, kind, 1);
    if (!x)
        return false;
    mf_scalar separator = mf_string_value(mf_span_of(any_separator(gen)));
    mf_op *op = MF_GEN_OP(
        gen, kind, x,
        mf_gen_splat(gen, mf_tensor_type(gen->arena, MF_STRING, MF_SCALAR_SHAPE), separator));
    if (MF_GEN_CHANCE(gen, "tf.string.split_option", 40))
        mf_set_int(op, kind->def->attrs->name, kind->def->variant ? mf_gen_between(gen, 1, 2) : 0);
    return mf_tf_emit(gen, op);
}

#define S MF_TF_STRING
#define STRINGS (MF_ON_STRINGS | MF_OWN_SHAPES)
#define TEXT(name)                                                                                 \
    { name, MF_AS_STRING, MF_OPTIONAL }
#define UNIT MF_ATTRS({"unit", MF_AS_DEFINED, MF_OPTIONAL, &unit})
#define EACH(name, operands, signature, infer, set, ...)                                           \
    MF_TF_OP(name, operands, 1, signature, infer, compute_each, __VA_ARGS__),                      \
        .data = &(const each_element) {                                                            \
        set                                                                                        \
    }
#define SPLIT(name, second, ...)                                                                   \
    {                                                                                              \
        MF_TF_OP(name, 2, 3, S " " S " > indices:=i64 values:" S " shape:=i64", infer_split,       \
                 compute_split, .variant = (second)),                                              \
            .traits = STRINGS, .attrs = MF_ATTRS(__VA_ARGS__), MF_TF_MADE_BY(generate_split, 1)    \
    }
#define LETTER_CASE(name, upper)                                                                   \
    {                                                                                              \
        EACH(name, 1, S " > output:" S, mf_tf_infer_like_first, set_case, .variant = (upper)),     \
            .traits = STRINGS, .attrs = MF_ATTRS(TEXT("encoding")),                                \
            MF_TF_MADE_BY(generate_each, 0.5)                                                      \
    }

const mf_op_def mf_tf_string_ops[] = {
    {MF_TF_OP("StringJoin", 1, 1, "N*" S " > output:" S, infer_join, mf_tf_compute_join),
     .traits = STRINGS | MF_VARIADIC, .attrs = MF_ATTRS(TEXT("separator")),
     MF_TF_MADE_BY(generate_join, 1)},
    {MF_TF_OP("ReduceJoin", 2, 1, S " =i32 > output:" S, infer_reduce, compute_reduce),
     .traits = STRINGS, .shape_operands = 2,
     .attrs = MF_ATTRS(TEXT("separator"), MF_TF_FLAG("keep_dims", false)),
     MF_TF_MADE_BY(generate_reduce, 1)},
    {EACH("StringLength", 1, S " > output:=i32", mf_tf_infer_like_first, set_length, 0),
     .traits = STRINGS, .attrs = UNIT, MF_TF_MADE_BY(generate_each, 1)},
    LETTER_CASE("StringLower", false),
    LETTER_CASE("StringUpper", true),
    {EACH("StringStrip", 1, S " > output:" S, mf_tf_infer_like_first, set_stripped, 0),
     .traits = STRINGS, MF_TF_MADE_BY(generate_each, 0.5)},
    {EACH("Substr", 3, S " T T > output:" S, infer_substring, set_substring, 0),
     .traits = STRINGS | MF_MAY_BE_UNDEFINED, .attrs = UNIT, MF_TF_MADE_BY(generate_each, 1)},
    {EACH("AsString", 1, "T > output:" S, mf_tf_infer_like_first, set_printed, MF_REALS | MF_BOOLS),
     .traits = STRINGS,
     .attrs = MF_ATTRS(MF_TF_NUMBER("precision", -1), MF_TF_NUMBER("width", -1), TEXT("fill"),
                       MF_TF_FLAG("scientific", false), MF_TF_FLAG("shortest", false)),
     MF_TF_MADE_BY(generate_printed, 1)},
    {EACH("StringToNumber", 1, S " > output:out_type", infer_number, set_number, 0),
     .traits = STRINGS | MF_MAY_BE_UNDEFINED, MF_TF_MADE_BY(generate_number, 1)},
    {MF_TF_OP("DecodeRaw", 1, 1, S " > output:out_type", infer_raw, compute_raw),
     .traits = STRINGS | MF_MAY_BE_UNDEFINED, .attrs = MF_ATTRS(MF_TF_FLAG("little_endian", true)),
     MF_TF_MADE_BY(generate_raw, 0.5)},
    SPLIT("StringSplit", false, MF_TF_FLAG("skip_empty", true)),
    SPLIT("StringSplitV2", true, MF_TF_NUMBER("maxsplit", -1)),
    {0},
};
