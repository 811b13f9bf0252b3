#include "dialect/stablehlo/predicate.h"

mf_status mf_hlo_require_predicate(mf_inference *in, const mf_block *body, mf_types arguments,
                                   const char *what) {
    const mf_type *answer = mf_tensor_type(in->arena, MF_I1, MF_SCALAR_SHAPE);
    MF_TRY(mf_require_arguments(in, body, arguments, what));
    return mf_require_yields(in, body, (mf_types){&answer, 1}, what);
}

mf_status mf_hlo_ask(mf_frame *frame, const mf_region *region, mf_tensors *scalars,
                     mf_hlo_answer *answer) {
    MF_TRY(mf_run_region(frame, region, scalars));
    const mf_tensor *result = scalars->items[0];
    if (result->count != 1)
        return mf_fail_at(frame->error, MF_INVALID, region->op, "needs one answer, but got %s",
                          mf_value_type_text(result).text);
    *answer = (mf_hlo_answer){mf_get_bits(result, 0) != 0, mf_is_exact(result)};
    return MF_OK;
}
