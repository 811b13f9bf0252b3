/* Atomic updates, and the kinds of them, which are also those of affine's reductions. Parallel
 * iterations may update one element: what each then finds there is open. */
#include "compute/elementwise.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"

/* As MLIR 22 numbers them; earlier versions differ. The last two are words of MLIR 16. */
const mf_attr_def mf_atomic_kind = {
    "kind", MF_SPELL_INTEGER,
    MF_WORDS("addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf",
             "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori", "maxf", "minf")};

typedef enum { ZERO, ONE, ALL_ONES, LOWEST, HIGHEST, NOT_A_NUMBER } identity;

/* In the order of the words. A kind without a kernel has that of arith's op of its name. */
static const struct {
    const mf_kernel *kernel;
    identity identity;
    bool is_unsigned;
} kinds[] = {{NULL, ZERO},
             {&mf_kernel_add, ZERO},
             {&mf_kernel_and, ALL_ONES},
             {NULL, ZERO},
             {NULL, LOWEST},
             {NULL, NOT_A_NUMBER},
             {&mf_kernel_maximum, LOWEST},
             {&mf_kernel_maximum, ZERO, true},
             {NULL, HIGHEST},
             {NULL, NOT_A_NUMBER},
             {&mf_kernel_minimum, HIGHEST},
             {&mf_kernel_minimum, ALL_ONES, true},
             {NULL, ONE},
             {&mf_kernel_multiply, ONE},
             {&mf_kernel_or, ZERO},
             {&mf_kernel_xor, ZERO},
             {NULL, LOWEST},
             {NULL, HIGHEST}};

enum { ASSIGN = 3 };

mf_status mf_check_kind(mf_frame *frame, const mf_op *op, const mf_attr *kind, mf_element element) {
    if (!mf_is_named_atomic_kind(kind))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported in generic form: versions of MLIR number its kinds "
                          "differently");
    if (kind->bits != ASSIGN &&
        (kinds[kind->bits].kernel ? !mf_is_integer(element) : element.kind != MF_KIND_FLOAT))
        return mf_fail_at(frame->error, MF_INVALID, op, "cannot apply '%s' to its element type",
                          mf_atomic_kind.words[kind->bits]);
    return MF_OK;
}

mf_tensor *mf_identity_of(const mf_attr *kind, mf_element element, mf_dims shape) {
    identity which = kinds[kind->bits].identity;
    const double reals[] = {0, 1, 0, -INFINITY, INFINITY, NAN};
    uint64_t sign = UINT64_C(1) << (element.bits - 1);
    const uint64_t integers[] = {0, 1, UINT64_MAX, sign, sign - 1, 0};
    return mf_tensor_filled(element, shape,
                            mf_is_integer(element) ? mf_wrap(element, integers[which])
                                                   : mf_scalar_of(element, reals[which]));
}

/* Takes over the reference. This turns one order of integers into the other. */
static mf_tensor *flip_sign(const mf_numerics *numerics, mf_tensor *value) {
    mf_element element = value->element;
    mf_tensor *sign = mf_tensor_filled(element, MF_SCALAR_SHAPE,
                                       mf_wrap(element, UINT64_C(1) << (element.bits - 1)));
    mf_tensor *flipped = mf_elementwise(numerics, &mf_kernel_xor, value, sign);
    mf_release(sign);
    mf_release(value);
    return flipped;
}

mf_tensor *mf_combine_as(mf_frame *frame, const mf_op *op, const mf_attr *kind, bool any_order,
                         const mf_tensor *total, const mf_tensor *item) {
    const mf_numerics *numerics = &frame->numerics;
    const mf_kernel *kernel = kinds[kind->bits].kernel;
    if (kind->bits == ASSIGN)
        return mf_retain(item);
    if (!kernel) {
        const mf_registry *registry = op->module->registry;
        kernel = mf_kind_in(registry, mf_find_dialect(registry, mf_span_of("arith")),
                            mf_atomic_kind.words[kind->bits])
                     ->def->kernel;
        if (any_order && (kernel == &mf_kernel_add || kernel == &mf_kernel_multiply))
            return mf_scf_regroup(frame, kernel, total, item);
    }
    /* A bool is unsigned to a kernel, and any other signless integer is signed. */
    bool orders = kernel == &mf_kernel_maximum || kernel == &mf_kernel_minimum;
    if (mf_is_bool(item->element) && kernel == &mf_kernel_add)
        kernel = &mf_kernel_xor;
    if (!orders || !mf_is_integer(item->element) ||
        kinds[kind->bits].is_unsigned == mf_is_unsigned(item->element))
        return mf_elementwise(numerics, kernel, total, item);
    mf_tensor *a = flip_sign(numerics, mf_retain(total)), *b = flip_sign(numerics, mf_retain(item));
    mf_tensor *result = flip_sign(numerics, mf_elementwise(numerics, kernel, a, b));
    mf_release(a);
    mf_release(b);
    return result;
}

bool mf_kind_commutes(const mf_attr *kind) {
    return kind->bits != ASSIGN;
}

mf_tensor *mf_open_by_order(mf_frame *frame, mf_tensor *value) {
    mf_bound open = mf_open(&frame->numerics, "the order of parallel iterations decides it");
    value = mf_unshare(value);
    mf_open_all(&frame->numerics, value, &open);
    return value;
}

static mf_status infer_update(mf_inference *in) {
    const mf_type *memref = mf_in(in, in->op->def->operands - 1);
    MF_TRY(mf_require_subscripts(in));
    const mf_type *element = mf_element_type(in->arena, memref);
    if (in->op->regions.count) {
        MF_TRY(mf_require_arguments(in, mf_body(in->op, 0), (mf_types){&element, 1}, "the body"));
        MF_TRY(mf_scf_require_end(in, mf_body(in->op, 0), "atomic_yield"));
        MF_TRY(mf_require_yields(in, mf_body(in->op, 0), (mf_types){&element, 1}, "the body"));
    } else {
        MF_TRY(mf_require_element_of(in, mf_in(in, 0), mf_as_tensor(memref)));
    }
    return mf_give(in, element);
}

/* Leaves in `values` what was there, and then what is there now. */
static mf_status update(mf_frame *frame, const mf_op *op, const mf_memref *element, bool unordered,
                        mf_tensors *values) {
    mf_tensor *old;
    MF_TRY(mf_read_memref(frame, op, element, &old));
    mf_push(values, old);
    mf_tensors fresh = {0};
    mf_push(&fresh, op->regions.count
                        ? mf_retain(old)
                        : mf_combine_as(frame, op, mf_attr_of(op, "kind"), mf_is_parallel(frame),
                                        old, mf_operand(frame, op, 0)));
    mf_status status =
        op->regions.count ? mf_run_region(frame, op->regions.items[0], &fresh) : MF_OK;
    if (status == MF_OK) {
        mf_tensor *stored = mf_retain(fresh.items[0]);
        mf_push(values, unordered ? mf_open_by_order(frame, stored) : stored);
        status = mf_write_memref(frame, op, element, values->items[1]);
    }
    mf_tensors_free(&fresh);
    return status;
}

/* It gives the old value, as its lowering does. */
static mf_status eval_update(mf_frame *frame, const mf_op *op) {
    const mf_attr *kind = op->regions.count ? NULL : mf_attr_of(op, "kind");
    mf_memref element;
    bool unordered;
    MF_TRY(mf_locate_access(frame, op, NULL, &element));
    if (kind)
        MF_TRY(mf_check_kind(frame, op, kind, element.element));
    MF_TRY(mf_begin_atomic(frame, op, &element,
                           kind && mf_kind_commutes(kind) ? (int)kind->bits + 1 : 0, &unordered));
    mf_tensors values = {0};
    mf_status status = update(frame, op, &element, unordered, &values);
    mf_end_atomic(frame);
    mf_tensor *old = status == MF_OK ? mf_retain(values.items[0]) : NULL;
    mf_tensors_free(&values);
    MF_TRY(status);
    return mf_yield(frame, op, mf_is_parallel(frame) ? mf_open_by_order(frame, old) : old);
}

static bool has_named_kind(const mf_op *op) {
    return mf_is_named_atomic_kind(mf_attr_of(op, "kind"));
}

const mf_op_def mf_memref_atomic_ops[] = {
    {"atomic_rmw", .operands = 2, .results = 1, .traits = MF_TOUCHES | MF_VARIADIC,
     .attrs = MF_ATTRS({"kind", MF_AS_INT, MF_REQUIRED, &mf_atomic_kind}),
     .syntax = "$kind % , % [ %* ] attrs : _ ( !0 , !1 ) -> !r", .fits_syntax = has_named_kind,
     .infer = infer_update, .eval = eval_update},
    {"generic_atomic_rmw", .operands = 1, .results = 1, .regions = 1,
     .traits = MF_TOUCHES | MF_VARIADIC, .syntax = "% [ %* ] : !0,er {} attrs",
     .infer = infer_update, .eval = eval_update},
    {"atomic_yield", .operands = 1, .traits = MF_TERMINATOR, .syntax = "% attrs :operands"},
    {0},
};
