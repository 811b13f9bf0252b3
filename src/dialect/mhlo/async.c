/* Calls that run on another thread. Their state is a bundle: the inputs, the results, and any
 * context. Several inputs or results are packed as a tuple. */
#include "dialect/mhlo/mhlo.h"
#include "dialect/stablehlo/types.h"

const mf_type_def mf_mhlo_async_bundle = {"!mhlo.async_bundle", MF_HAS_MEMBERS};

static mf_status read_bundle(mf_inference *in, const mf_type *type, mf_types *parts) {
    MF_TRY(mf_hlo_read_members(in, type, &mf_mhlo_async_bundle, parts));
    MF_REQUIRE(in, parts->count >= 2,
               "bundle is expected to have at least 2 components, but got %d", parts->count);
    return MF_OK;
}

static bool packs(mf_inference *in, const mf_type *packed, mf_types types) {
    return (types.count == 1 && mf_types_equal(packed, types.items[0])) ||
           mf_types_equal(packed, mf_tuple_type(in->arena, types));
}

static mf_status infer_start(mf_inference *in) {
    const char *name = mf_attr_of(in->op, "called_computation")->text.start;
    const mf_op *callee = mf_find_symbol(in->op, name);
    MF_REQUIRE(in,
               callee && mf_has_trait(callee, MF_FUNCTION) &&
                   mf_signature(callee)->kind == MF_TYPE_FUNCTION,
               "can't find function: %s", name);
    const mf_attr *thread = mf_attr_of(callee, "execution_thread");
    MF_REQUIRE(in, thread, "callee must have execution_thread attribute");
    MF_REQUIRE(in, mf_attrs_equal(thread, mf_attr_of(in->op, "execution_thread")),
               "execution_thread does not match the execution_thread of %s", name);
    const mf_type *signature = mf_signature(callee);
    MF_REQUIRE(in,
               mf_types_equal(mf_tuple_type(in->arena, in->operands),
                              mf_tuple_type(in->arena, signature->inputs)),
               "operands do not match the arguments of %s", name);
    mf_types parts = {0};
    MF_TRY(read_bundle(in, mf_declared(in, 0), &parts));
    MF_REQUIRE(in, packs(in, parts.items[0], signature->inputs),
               "component #0 of async bundle doesn't match callee input types");
    MF_REQUIRE(in, packs(in, parts.items[1], signature->results),
               "component #1 of async bundle doesn't match callee result types");
    return mf_infer_declared(in);
}

static mf_status infer_update(mf_inference *in) {
    MF_TRY(read_bundle(in, mf_in(in, 0), &(mf_types){0}));
    return mf_infer_operands(in);
}

static mf_status infer_done(mf_inference *in) {
    mf_types parts = {0};
    MF_TRY(read_bundle(in, mf_in(in, 0), &parts));
    mf_infer_declared(in);
    MF_REQUIRE(in, packs(in, parts.items[1], in->results),
               "results do not match component #1 of the async bundle");
    return MF_OK;
}

#define ASYNC (MF_ANY_TYPES | MF_EFFECTS)

const mf_op_def mf_mhlo_async_ops[] = {
    {"async_start", .results = 1, .traits = ASYNC | MF_VARIADIC,
     .attrs = MF_ATTRS({"called_computation", MF_AS_SYMBOL}, {"execution_thread", MF_AS_STRING}),
     .infer = infer_start},
    {"async_update", .operands = 1, .results = 1, .traits = ASYNC, .infer = infer_update},
    {"async_done", .operands = 1, .results = MF_MANY, .traits = ASYNC, .infer = infer_done},
    {0},
};
