/* The kernels on numbers and chains. Each name ends in the type that it computes on. */
#include "compute/compare.h"
#include "compute/convert.h"
#include "compute/elementwise.h"
#include "dialect/all.h"
#include "dialect/tfrt/tfrt.h"
#include "text/literal.h"
#include "text/syntax.h"

const mf_type_def mf_tfrt_chain = {"!tfrt.chain", MF_TOKEN};

/* A row's data. Each letter is a type: T that of its name, U the one after "_to_", b an i1 and c a
 * chain. */
typedef struct {
    const char *takes, *gives;
    mf_relations holds;
} form;

static const mf_type *type_for(mf_arena *arena, const mf_op *op, char letter) {
    const char *name = letter == 'U' ? strrchr(op->name, '_') + 1 : strrchr(op->name, '.') + 1;
    mf_element element = MF_I1;
    if (letter == 'T' || letter == 'U')
        mf_element_named((mf_span){name, strcspn(name, "_")}, &element);
    return letter == 'c' ? mf_bare_type(arena, &mf_tfrt_chain) : mf_scalar_type(arena, element);
}

static const form *form_of(const mf_op *op) {
    return op->def->data;
}

/* Any kernel may take further chains to wait for. */
static char letter_at(const mf_op *op, int operand) {
    return operand < op->def->operands ? form_of(op)->takes[operand] : 'c';
}

static mf_status infer_kernel(mf_inference *in) {
    MF_EACH (i, in->operands) {
        const mf_type *wanted = type_for(in->arena, in->op, letter_at(in->op, i));
        MF_REQUIRE(in, mf_types_equal(mf_in(in, i), wanted), "operand %d must be %s, but is %s", i,
                   mf_type_text(wanted).text, mf_type_text(mf_in(in, i)).text);
    }
    for (const char *letter = form_of(in->op)->gives; *letter; letter++)
        mf_give(in, type_for(in->arena, in->op, *letter));
    return MF_OK;
}

static bool parse_kernel(mf_parser *parser, mf_op *op) {
    for (int i = 0; i < op->def->operands; i++)
        if ((i && !mf_expect(parser, ",")) || !mf_parse_operand(parser, op) ||
            !mf_type_operand(parser, op, i, type_for(parser->arena, op, letter_at(op, i))))
            return false;
    for (const char *letter = form_of(op)->gives; *letter; letter++)
        mf_add_result(op, type_for(parser->arena, op, *letter));
    return true;
}

static void print_kernel(mf_printer *printer, const mf_op *op) {
    mf_print(printer, op->operands.count ? " " : "");
    mf_print_operands(printer, op, 0, op->operands.count);
}

static bool has_no_more_chains(const mf_op *op) {
    return op->operands.count == op->def->operands;
}

static bool parse_constant(mf_parser *parser, mf_op *op) {
    mf_attr value = {.kind = MF_ATTR_NUMBER,
                     .element = mf_add_result(op, type_for(parser->arena, op, 'T'))->type->element};
    if (!mf_parse_number(parser, value.element, &value.bits))
        return false;
    mf_set_attr(op, "value", mf_keep_attr(parser->arena, value));
    return true;
}

static void print_constant(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_append_number(printer->out, mf_attr_of(op, "value")->element, mf_attr_of(op, "value")->bits);
}

static mf_status infer_constant(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "value");
    const mf_type *type = type_for(in->arena, in->op, 'T');
    MF_REQUIRE(in, value->kind == MF_ATTR_NUMBER && mf_same_element(value->element, type->element),
               "needs a value of the type %s", mf_type_text(type).text);
    return mf_give(in, type);
}

static mf_status eval_chain(mf_frame *frame, const mf_op *op) {
    return mf_give_chain(frame, op, NULL, 0, false);
}

static mf_status infer_merge(mf_inference *in) {
    return mf_give(in, mf_bare_type(in->arena, &mf_tfrt_chain));
}

static bool parse_merge(mf_parser *parser, mf_op *op) {
    return mf_add_result(op, mf_bare_type(parser->arena, &mf_tfrt_chain));
}

/* It gives the quotient and the remainder. */
static mf_status eval_division(mf_frame *frame, const mf_op *op) {
    const mf_tensor *x = mf_operand(frame, op, 0), *y = mf_operand(frame, op, 1);
    mf_scalar divisor;
    MF_TRY(mf_decide(frame, op, y, "a divisor", &divisor));
    const char *why = mf_kernel_divide.undefined(x->element, mf_get(x, 0), divisor);
    if (why)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "fails, because %s", why);
    mf_tensors results = {0};
    mf_push(&results, mf_elementwise(&frame->numerics, &mf_kernel_divide, x, y));
    mf_push(&results, mf_elementwise(&frame->numerics, &mf_kernel_remainder, x, y));
    return mf_yield_all(frame, op, &results);
}

static mf_status eval_comparison(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_compare(&frame->numerics, (mf_predicate){form_of(op)->holds},
                               mf_operand(frame, op, 0), mf_operand(frame, op, 1)));
}

static mf_status eval_cast(mf_frame *frame, const mf_op *op) {
    return mf_yield(
        frame, op,
        mf_convert(&frame->numerics, mf_operand(frame, op, 0), mf_result_type(op, 0)->element));
}

static mf_status eval_print(mf_frame *frame, const mf_op *op) {
    const mf_tensor *x = mf_operand(frame, op, 0);
    mf_buffer *console = frame->options.console;
    frame->effects++;
    if (console && mf_is_integer(x->element))
        mf_appendf(console, "int%d = %lld\n", x->element.bits, (long long)mf_get(x, 0).i);
    else if (console)
        mf_appendf(console, "f%d = %f\n", x->element.bits, mf_get(x, 0).f);
    return eval_chain(frame, op);
}

static mf_status eval_hello(mf_frame *frame, const mf_op *op) {
    if (frame->options.console)
        mf_append(frame->options.console, "hello host executor!\n");
    return eval_chain(frame, op);
}

#define KERNEL(name, takes, gives, evaluator, traits_, kernel_, holds)                             \
    {                                                                                              \
        name, sizeof(takes) - 1, sizeof(gives) - 1,                                                \
            .traits = MF_VARIADIC | (traits_), .syntax = "@ attrs", .parse = parse_kernel,         \
            .print = print_kernel, .fits_syntax = has_no_more_chains, .infer = infer_kernel,       \
            .eval = (evaluator), .kernel = (kernel_), .data = &(const form) {                      \
            takes, gives, holds                                                                    \
        }                                                                                          \
    }
#define CONSTANT(type)                                                                             \
    {                                                                                              \
        "constant." type, .results = 1, .traits = MF_CONSTANT,                                     \
                          .attrs = MF_ATTRS({"value", MF_AS_LITERAL}), .syntax = "@value attrs",   \
                          .parse = parse_constant, .print = print_constant,                        \
                          .infer = infer_constant, .eval = mf_eval_constant                        \
    }
#define ARITHMETIC(name, kernel) KERNEL(name, "TT", "T", mf_eval_kernel, 0, &mf_kernel_##kernel, 0)
#define CAST(name) KERNEL(name, "T", "U", eval_cast, 0, NULL, 0)
#define PRINT(type) KERNEL("print." type, "Tc", "c", eval_print, MF_EFFECTS, NULL, 0)
#define INTEGER_KERNELS(type)                                                                      \
    CONSTANT(type), PRINT(type), ARITHMETIC("add." type, add),                                     \
        ARITHMETIC("minus." type, subtract), ARITHMETIC("mul." type, multiply),                    \
        KERNEL("div." type, "TT", "TT", eval_division, MF_MAY_BE_UNDEFINED, NULL, 0),              \
        KERNEL("equal." type, "TT", "b", eval_comparison, 0, NULL, MF_EQUAL),                      \
        KERNEL("lessequal." type, "TT", "b", eval_comparison, 0, NULL, MF_LESS | MF_EQUAL)
#define FLOAT_KERNELS(type)                                                                        \
    CONSTANT(type), PRINT(type), ARITHMETIC("add." type, add),                                     \
        ARITHMETIC("multiply." type, multiply), ARITHMETIC("div." type, divide),                   \
        ARITHMETIC("minimum." type, minimum), CAST("cast.i64_to_" type),                           \
        CAST("cast." type "_to_i64")

static const mf_op_def ops[] = {
    CONSTANT("i1"),
    CONSTANT("ui32"),
    CONSTANT("ui64"),
    PRINT("i1"),
    INTEGER_KERNELS("i32"),
    INTEGER_KERNELS("i64"),
    FLOAT_KERNELS("f32"),
    FLOAT_KERNELS("f64"),
    KERNEL("new.chain", "", "c", eval_chain, 0, NULL, 0),
    {"merge.chains", 1, 1, .traits = MF_VARIADIC, .syntax = "%* attrs :operands @",
     .parse = parse_merge, .infer = infer_merge, .eval = eval_chain},
    {0},
};

/* The runtime's own examples use these two beside the basic kernels. */
static const mf_op_def test_ops[] = {
    KERNEL("print_hello", "c", "c", eval_hello, MF_EFFECTS, NULL, 0),
    ARITHMETIC("async_add.i32", add),
    {0},
};

const mf_dialect mf_tfrt_dialect = {.name = "tfrt",
                                    .types = (const mf_type_def *const[]){&mf_tfrt_chain, NULL},
                                    .tables = (const mf_op_table[]){ops, mf_tfrt_control_ops, NULL},
                                    .passes = (const mf_pass *const[]){&mf_tf_to_tfrt_pass, NULL},
                                    .partial = true};
const mf_dialect mf_tfrt_test_dialect = {
    .name = "tfrt_test", .tables = (const mf_op_table[]){test_ops, NULL}, .partial = true};
