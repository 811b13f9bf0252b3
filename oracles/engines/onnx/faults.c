/* Trials for faults that lie beneath many of an engine's kernels. */
#include "oracles/engines/onnx/runtime.h"

#include "eval/edit.h"
#include "oracles/run/blame.h"

typedef int64_t milder(int64_t value);

static bool soften(mf_tensor **tensor, int bits, milder *change) {
    bool changed = false;
    if (!mf_same_element((*tensor)->element, MF_INT(bits)))
        return false;
    *tensor = mf_unshare(*tensor);
    for (int64_t i = 0; i < (*tensor)->count; i++) {
        int64_t old = mf_get_index(*tensor, i);
        changed |= change(old) != old;
        mf_set(*tensor, i, (mf_scalar){.i = change(old)});
    }
    return changed;
}

/* An input or a constant, if it has signed integers of that width. */
static bool soften_value(mf_case *test, const mf_value *value, int bits, milder *change) {
    if (!value->op)
        return value->block == mf_entry_block(test) &&
               soften(&test->inputs.items[0].items[value->index], bits, change);
    mf_tensor *values = mf_constant_attr(value) ? mf_attr_tensor(mf_constant_attr(value)) : NULL;
    bool changed = values && soften(&values, bits, change);
    if (changed)
        mf_set_attr(value->op, "value", mf_literal_attr(&test->module->arena, value->type, values));
    mf_release(values);
    return changed;
}

static bool blame_fault(bool guilty, const char *fault, mf_blame *blame) {
    if (guilty) {
        blame->fault = fault;
        mf_add_culprit(blame, fault);
    }
    return guilty;
}

static int64_t in_7_bits(int64_t value) {
    return llabs(value) > 64 ? value / 2 : value;
}

static bool multiplies(const mf_op *op) {
    return mf_has_word("MatMulInteger ConvInteger QLinearMatMul QLinearConv MatMul Conv Gemm",
                       op->def->name);
}

static const mf_value *stored_as(const mf_value *value) {
    return value->op && value->op->operands.count ? stored_as(mf_operand_value(value->op, 0))
                                                  : value;
}

/* Where the weights are unsigned, the other factor takes their part. */
static bool narrow_weights(mf_case *test) {
    bool changed = false;
    MF_WALK (op, test->entry) {
        if (!multiplies(op))
            continue;
        const mf_value *weights =
            stored_as(mf_operand_value(op, mf_starts_with(op->def->name, "QLinear") ? 3 : 1));
        bool swapped = mf_is_unsigned(weights->type->element);
        changed |= soften_value(test, swapped ? stored_as(mf_operand_value(op, 0)) : weights, 8,
                                in_7_bits);
    }
    return changed;
}

static bool may_saturate(void) {
#ifdef __x86_64__
    return !__builtin_cpu_supports("avx512vnni");
#else
    return false;
#endif
}

/* Without VNNI, x86 adds each pair of ui8 by i8 products in 16 bits, which saturate. Weights of 7
 * bits are the documented cure. */
bool mf_onnx_blame_saturation(mf_target *target, const mf_evidence *evidence, const char *cure,
                              mf_blame *blame) {
    if (!may_saturate() || (cure && strstr(evidence->options, cure)))
        return false;
    bool has_product = false;
    MF_WALK (op, evidence->test->entry)
        has_product |= multiplies(op);
    return blame_fault(
        has_product && mf_is_wrong_result(evidence->judgement->verdict) &&
            ((cure && mf_onnx_is_cured_by(target, evidence, cure)) ||
             mf_verdict_after_edit(target, evidence, narrow_weights) == MF_VERDICT_AGREE),
        "8-bit products without VNNI", blame);
}

/* The product of two such is still whole in f32. */
static int64_t in_11_bits(int64_t value) {
    return llabs(value) >= 2048 ? value % 1024 + (value > 0 ? 1024 : -1024) : value;
}

static bool narrow_integers(mf_case *test) {
    bool changed = false;
    MF_WALK (op, test->entry)
        MF_EACH (i, op->operands)
            for (int bits = 32; bits <= 64; bits *= 2)
                changed |= soften_value(test, mf_operand_value(op, i), bits, in_11_bits);
    return changed;
}

/* The wrong element is one that the float type holds, and small integers are right. */
bool mf_onnx_blame_integers_in(mf_element real, mf_target *target, const mf_evidence *evidence,
                               mf_blame *blame) {
    const mf_judgement *judgement = evidence->judgement;
    if (judgement->verdict != MF_VERDICT_MISCOMPILE || judgement->symptom != MF_PLAIN ||
        judgement->lane < 0)
        return false;
    const mf_tensor *observed = judgement->observed.items[judgement->result];
    if (!mf_is_integer(observed->element) || observed->element.bits < real.bits)
        return false;
    int64_t wrong = mf_get_index(observed, judgement->lane);
    bool single = real.bits == 32,
         held = (single ? (long double)(float)wrong : (long double)(double)wrong) ==
                (long double)wrong;
    return blame_fault(held && mf_is_cured_by_edit(target, evidence, narrow_integers),
                       single ? "integers computed in f32" : "integers computed in f64", blame);
}
