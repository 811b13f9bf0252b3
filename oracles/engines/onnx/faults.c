/* Trials for faults that lie beneath many of an engine's kernels. */
#include "oracles/engines/onnx/runtime.h"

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

/* Its inputs and its constants of signed integers of that width. */
static bool soften_case(mf_case *test, int bits, milder *change) {
    bool changed = false;
    MF_EACH (i, test->inputs.items[0])
        changed |= soften(&test->inputs.items[0].items[i], bits, change);
    MF_WALK (op, test->entry) {
        mf_tensor *values =
            mf_has_trait(op, MF_CONSTANT) ? mf_attr_tensor(mf_attr_of(op, "value")) : NULL;
        if (values && soften(&values, bits, change)) {
            mf_set_attr(op, "value",
                        mf_literal_attr(&test->module->arena, mf_result_type(op, 0), values));
            changed = true;
        }
        mf_release(values);
    }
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

static bool narrow_weights(mf_case *test) {
    return soften_case(test, 8, in_7_bits);
}

/* Without VNNI, x86 adds each pair of ui8 by i8 products in 16 bits, which saturate. Weights of 7
 * bits are the documented cure. */
bool mf_onnx_blame_saturation(mf_target *target, const mf_evidence *evidence, const char *cure,
                              mf_blame *blame) {
    bool multiplies = false;
    MF_WALK (op, evidence->test->entry)
        multiplies |= mf_has_word(
            "MatMulInteger ConvInteger QLinearMatMul QLinearConv MatMul Conv Gemm", op->def->name);
    return blame_fault(multiplies && mf_is_wrong_result(evidence->judgement->verdict) &&
                           ((cure && mf_onnx_is_cured_by(target, evidence, cure)) ||
                            mf_is_cured_by_edit(target, evidence, narrow_weights)),
                       "8-bit products without VNNI", blame);
}

/* The product of two such is still whole in f32. */
static int64_t in_11_bits(int64_t value) {
    return llabs(value) >= 2048 ? value % 1024 + (value > 0 ? 1024 : -1024) : value;
}

static bool narrow_integers(mf_case *test) {
    bool changed = soften_case(test, 32, in_11_bits);
    return soften_case(test, 64, in_11_bits) || changed;
}

/* The wrong element is one that an f32 holds, and small integers are right. */
bool mf_onnx_blame_integers_in_f32(mf_target *target, const mf_evidence *evidence,
                                   mf_blame *blame) {
    const mf_judgement *judgement = evidence->judgement;
    if (judgement->verdict != MF_VERDICT_MISCOMPILE || judgement->symptom != MF_PLAIN ||
        judgement->lane < 0)
        return false;
    const mf_tensor *observed = judgement->observed.items[judgement->result];
    if (!mf_is_integer(observed->element) || observed->element.bits < 32)
        return false;
    double wrong = (double)mf_get_index(observed, judgement->lane);
    return blame_fault((float)wrong == wrong &&
                           mf_is_cured_by_edit(target, evidence, narrow_integers),
                       "integers computed in f32", blame);
}
