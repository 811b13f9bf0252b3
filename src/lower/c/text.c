/* How values are spelled in C, and how they are moved. */
#include "lower/c/emitter.h"

static const mf_value *owner_of(const mf_emitter *e, const mf_value *value) {
    while ((value->op || value->block) && e->lender[value->id])
        value = e->lender[value->id];
    return value;
}

static void put_bits(mf_emitter *e, uint64_t bits) {
    if (bits >> 63) {
        mf_appendf(e->out, "0x%llxULL", (unsigned long long)bits);
        return;
    }
    mf_append_int(e->out, (long long)bits);
    mf_append(e->out, "ULL");
}

static void put_value(mf_emitter *e, const mf_value *value) {
    const mf_attr *constant = mf_constant_attr(value);
    if (constant && constant->kind == MF_ATTR_NUMBER) {
        put_bits(e, constant->bits & mf_bit_mask(value->type->element));
        return;
    }
    mf_append(e->out, mf_is_tensor(value->type) ? "t" : "v");
    mf_append_int(e->out, owner_of(e, value)->id);
}

static void put_signed(mf_emitter *e, const mf_value *value) {
    int spare = 64 - value->type->element.bits;
    mf_c_put(e, spare ? "((I)(%v << %i) >> %i)" : "(I)%v", value, spare, spare);
}

static const char *format_name(const mf_value *value) {
    return mf_format_of(value->type->element)->name;
}

static void put_float(mf_emitter *e, const mf_value *value) {
    mf_c_put(e, "from_%s(%v)", format_name(value), value);
}

void mf_c_put(mf_emitter *e, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
        mf_append_bytes(e->out, format, (size_t)(mark - format));
        switch (mark[1]) {
        case 'v': put_value(e, va_arg(arguments, const mf_value *)); break;
        case 'S': put_signed(e, va_arg(arguments, const mf_value *)); break;
        case 'F': put_float(e, va_arg(arguments, const mf_value *)); break;
        case 's': mf_append(e->out, va_arg(arguments, const char *)); break;
        case 'u': put_bits(e, va_arg(arguments, uint64_t)); break;
        default:
            mf_append_int(e->out,
                          mark[1] == 'i' ? va_arg(arguments, int) : va_arg(arguments, int64_t));
        }
    }
    mf_append(e->out, format);
    va_end(arguments);
}

/* Returns what follows the word. */
static const char *put_word(mf_emitter *e, const mf_op *op, const char *word) {
    mf_element element = mf_operand_type(op, 0)->element;
    switch (*word) {
    case 's': put_signed(e, mf_operand_value(op, *++word - '0')); break;
    case 'f': put_float(e, mf_operand_value(op, *++word - '0')); break;
    case 'w': mf_append_int(e->out, element.bits); break;
    case 'r': mf_append_int(e->out, mf_result_type(op, 0)->element.bits); break;
    case 'm': put_bits(e, mf_bit_mask(element)); break;
    case 'h': put_bits(e, UINT64_C(1) << (element.bits - 1)); break;
    case 'e': put_bits(e, mf_encode_float(mf_format_of(element), INFINITY)); break;
    default: put_value(e, mf_operand_value(op, *word - '0'));
    }
    return word + 1;
}

void mf_c_compute(mf_emitter *e, const mf_op *op, int result, const char *expression) {
    const mf_value *value = mf_result(op, result);
    mf_element element = value->type->element;
    bool rounds = mf_is_inexact(element) && *expression != '=';
    expression += *expression == '=';
    mf_c_put(e, rounds ? "%v = to_%s(" : "%v = (", value, format_name(value));
    for (const char *mark; (mark = strchr(expression, '$'));) {
        mf_append_bytes(e->out, expression, (size_t)(mark - expression));
        expression = put_word(e, op, mark + 1);
    }
    mf_c_put(e, rounds || element.bits == 64 ? "%s);\n" : "%s) & %u;\n", expression,
             mf_bit_mask(element));
}

static bool needs_copy(const mf_emitter *e, const mf_value *target, const mf_value *source) {
    return owner_of(e, target) != owner_of(e, source);
}

void mf_c_copy(mf_emitter *e, const mf_value *target, const mf_value *source) {
    if (needs_copy(e, target, source))
        mf_c_put(e, mf_is_tensor(target->type) ? "copy(%v, %v, %d);\n" : "%v = %v;\n", target,
                 source, mf_c_count(target));
}

/* Whether an earlier one of the assignments overwrites the source of this one. */
static bool is_overwritten(const mf_emitter *e, mf_values targets, int index,
                           const mf_value *source) {
    for (int i = 0; i < index; i++)
        if (!needs_copy(e, targets.items[i], source))
            return true;
    return false;
}

void mf_c_assign(mf_emitter *e, mf_values targets, const mf_op *op, int first) {
    mf_values sources = {0};
    MF_EACH (i, targets) {
        mf_value *source = mf_operand_value(op, first + i);
        if (is_overwritten(e, targets, i, source)) {
            mf_value *spare = mf_c_variable(e, source->type);
            mf_c_copy(e, spare, source);
            source = spare;
        }
        mf_push_in(&e->arena, &sources, source);
    }
    MF_EACH (i, targets)
        mf_c_copy(e, targets.items[i], sources.items[i]);
}
