/* Ops that look at how a number is held: its complex parts, its bits and its precision. */
#include "compute/precision.h"
#include "dialect/stablehlo/runtime/custom_call.h"
#include "dialect/stablehlo/stablehlo.h"

static bool parse_complex_type(mf_parser *parser, mf_op *op) {
    if (mf_peek(parser) == '(')
        return mf_parse_signature(parser, op);
    mf_location where = mf_here(parser);
    const mf_type *type = mf_parse_type(parser);
    if (!type)
        return false;
    if (!mf_is_tensor(type) || !mf_is_complex(type->element))
        return mf_parse_error(parser, where, "expected a tensor of complex numbers");
    const mf_type *part = mf_with_element(parser->arena, type, mf_part_element(type->element));
    return mf_type_operand(parser, op, 0, part) && mf_type_operand(parser, op, 1, part) &&
           mf_add_result(op, type);
}

static void print_complex_type(mf_printer *printer, const mf_op *op) {
    const mf_type *type = mf_result_type(op, 0),
                  *part =
                      mf_with_element(&op->module->scratch, type, mf_part_element(type->element));
    mf_print(printer, " ");
    if (mf_types_equal(mf_operand_type(op, 0), part) &&
        mf_types_equal(mf_operand_type(op, 1), part))
        mf_print_result_types(printer, op);
    else
        mf_print_signature(printer, op);
}

static mf_status infer_complex(mf_inference *in) {
    mf_element part = mf_in(in, 0)->element;
    mf_dims shape;
    MF_REQUIRE(in, mf_same_element(part, MF_F32) || mf_same_element(part, MF_F64),
               "operands must hold f32 or f64");
    MF_TRY(mf_require_same_element(in, 0, 1));
    MF_TRY(mf_common_shape(in, 0, 2, &shape));
    return mf_give(in, mf_tensor_type(in->arena, mf_as_kind(part, MF_KIND_COMPLEX), shape));
}

static mf_status eval_complex(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op, mf_join_parts(mf_operand(frame, op, 0), mf_operand(frame, op, 1)));
}

/* Complex numbers would otherwise spread into most cases, and few targets take them. */
static bool wants_complex(const mf_gen *gen) {
    for (int i = 0; i < MF_COUNT(gen->config.palette); i++)
        if (mf_is_complex(gen->config.palette[i]))
            return true;
    return false;
}

static bool generate_complex(mf_gen *gen, const mf_op_kind *kind) {
    if (!wants_complex(gen))
        return false;
    mf_value *real = mf_gen_pick(gen, MF_INEXACT, 0, MF_MAX_RANK);
    if (mf_is_complex(real->type->element))
        real = MF_GEN(gen, MF_GEN_CHANCE(gen, "hlo.real_part", 50) ? "real" : "imag", real);
    return real && mf_gen_emit(gen, MF_GEN_OP(gen, kind, real, mf_gen_typed(gen, real->type)));
}

static mf_status eval_part(mf_frame *frame, const mf_op *op) {
    const mf_tensor *whole = mf_operand(frame, op, 0);
    if (op->def->variant && whole->element.kind == MF_KIND_FLOAT &&
        mf_format_of(whole->element)->specials == MF_SPECIALS_POWERS_OF_TWO)
        return mf_hlo_yield_unknown(frame, op, "its result is a zero, which the type lacks");
    return mf_yield(frame, op, mf_complex_part(whole, op->def->variant));
}

static bool generate_part(mf_gen *gen, const mf_op_kind *kind) {
    return (wants_complex(gen) || MF_GEN_CHANCE(gen, "hlo.part_of_real", 5)) &&
           mf_hlo_generate_unary(gen, kind);
}

static int width_of(mf_element element) {
    return element.bits * mf_parts(element);
}

static mf_status infer_bitcast(mf_inference *in) {
    const mf_type *from = mf_in(in, 0), *to = mf_declared(in, 0);
    if (from->foreign || to->foreign)
        return mf_give(in, to);
    int have = width_of(from->element), want = width_of(to->element);
    MF_REQUIRE(in, mf_is_complex(from->element) == mf_is_complex(to->element),
               "cannot convert between real and complex types");
    MF_REQUIRE(in, MF_MAX(have, want) % MF_MIN(have, want) == 0,
               "requires one element's width to be a multiple of the other's");
    return mf_give_bitcast(in, have, want);
}

static mf_status eval_bitcast(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_bitcast(&frame->numerics, mf_operand(frame, op, 0),
                               mf_result_type(op, 0)->element, mf_result_shape(frame, op, 0)));
}

/* How elements of less than a byte are packed is the implementation's choice, so those keep their
 * width. */
static bool generate_bitcast(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_INTS | MF_FLOATS, 0, MF_MAX_RANK - 1);
    mf_element from = operand->type->element, to = mf_gen_element(gen, MF_INTS | MF_FLOATS);
    mf_dims shape = mf_shape_of(operand->type);
    if (mf_same_element(from, to) || MF_MIN(from.bits, to.bits) < 8 ||
        MF_GEN_CHANCE(gen, "hlo.bitcast_sign", 30))
        to = from.kind == MF_KIND_SIGNLESS ? MF_UINT(from.bits) : MF_INT(from.bits);
    if (from.bits > to.bits) {
        mf_dims_push(&shape, from.bits / to.bits);
    } else if (from.bits < to.bits) {
        shape.count -= shape.count > 0;
        mf_dims pieces = mf_dims_join(shape, MF_DIMS(to.bits / from.bits));
        operand = mf_gen_typed(gen, mf_tensor_type(gen->arena, from, pieces));
    }
    return mf_gen_emit_as(gen, MF_GEN_OP(gen, kind, operand),
                          mf_tensor_type(gen->arena, to, shape));
}

/* Takes the digits after `letter`, and gives -1 if there are none or too many. */
static int64_t take_bits(const char **at, char letter) {
    if (**at != letter || !strspn(*at + 1, "0123456789"))
        return -1;
    char *end;
    long long bits = strtoll(*at + 1, &end, 10);
    *at = end;
    return bits <= INT32_MAX ? bits : -1;
}

static bool parse_format(mf_parser *parser, mf_op *op) {
    mf_span word = mf_peek_name(parser);
    const char *at = word.start;
    int64_t exponent = word.length ? take_bits(&at, 'e') : -1;
    int64_t mantissa = exponent < 0 ? -1 : take_bits(&at, 'm');
    if (mantissa < 0 || at != word.start + word.length)
        return mf_expected(parser, "a format such as e5m10");
    mf_advance(parser, word.length);
    mf_set_int(op, "exponent_bits", exponent);
    mf_set_int(op, "mantissa_bits", mantissa);
    return true;
}

static void print_format(mf_printer *printer, const mf_op *op) {
    mf_appendf(printer->out, " e%dm%d", (int)mf_int_of(op, "exponent_bits"),
               (int)mf_int_of(op, "mantissa_bits"));
}

static mf_status infer_reduce_precision(mf_inference *in) {
    int64_t exponent = mf_int_of(in->op, "exponent_bits"),
            mantissa = mf_int_of(in->op, "mantissa_bits");
    MF_REQUIRE(in, exponent >= 1 && exponent <= INT32_MAX, "exponent_bits must be a positive i32");
    MF_REQUIRE(in, mantissa >= 0 && mantissa <= INT32_MAX,
               "mantissa_bits must be an i32 that is not negative");
    return mf_infer_same(in);
}

static mf_status eval_reduce_precision(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_reduce_precision(&frame->numerics, mf_operand(frame, op, 0),
                                        (int)mf_int_of(op, "exponent_bits"),
                                        (int)mf_int_of(op, "mantissa_bits")));
}

static bool generate_reduce_precision(mf_gen *gen, const mf_op_kind *kind) {
    static const int formats[][2] = {{5, 10}, {8, 7}, {8, 23}, {11, 52}, {4, 3}, {5, 2}};
    const int *usual = formats[mf_choose(gen->choices, MF_COUNT(formats))];
    bool odd = MF_GEN_CHANCE(gen, "hlo.odd_precision", 40);
    mf_op *op = MF_GEN_OP(gen, kind, mf_gen_pick(gen, MF_FLOATS, 0, MF_MAX_RANK));
    mf_set_int(op, "exponent_bits", odd ? mf_gen_between(gen, 2, 12) : usual[0]);
    mf_set_int(op, "mantissa_bits", odd ? mf_gen_between(gen, 0, 12) : usual[1]);
    return mf_gen_emit(gen, op);
}

#define PART(name, part)                                                                           \
    {                                                                                              \
        name, .operands = 1, .results = 1, .traits = MF_ELEMENTWISE, .takes = MF_INEXACT,          \
              .syntax = "% attrs :same", .infer = mf_infer_part, .eval = eval_part,                \
              .variant = (part), .generate = generate_part, .weight = 4                            \
    }

const mf_op_def mf_hlo_representation_ops[] = {
    {"complex", .operands = 2, .results = 1, .traits = MF_ELEMENTWISE, .takes = MF_FLOATS,
     .syntax = "% , % attrs : @", .parse = parse_complex_type, .print = print_complex_type,
     .infer = infer_complex, .eval = eval_complex, .generate = generate_complex, .weight = 5},
    PART("real", 0),
    PART("imag", 1),
    {"bitcast_convert", .operands = 1, .results = 1, .takes = MF_ANY_ELEMENT | MF_QUANTIZED,
     .syntax = "% attrs :function", .infer = infer_bitcast, .eval = eval_bitcast,
     .generate = generate_bitcast, .weight = 4},
    {"reduce_precision", .operands = 1, .results = 1, .traits = MF_ELEMENTWISE,
     .takes = MF_FLOATS | MF_QUANTIZED,
     .attrs = MF_ATTRS({"exponent_bits", MF_AS_I32}, {"mantissa_bits", MF_AS_I32}),
     .syntax = "% , format = @exponent_bits,mantissa_bits attrs :same", .parse = parse_format,
     .print = print_format, .infer = infer_reduce_precision, .eval = eval_reduce_precision,
     .generate = generate_reduce_precision, .weight = 2},
    {0},
};
