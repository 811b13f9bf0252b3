#include "dialect/stablehlo/runtime/lapack.h"

#include "compute/shake.h"
#include "dialect/stablehlo/runtime/custom_call.h"

/* Beyond this order the worst-case bounds take long and say little, and residuals serve better. */
enum { LARGEST_BOUNDED_ORDER = 256 };

/* A type is f for floats or i for i32, and then a letter for each size after the batch's. */
static const struct {
    const char *name, *operands[3], *results[6];
} signatures[] = {
    [MF_POTRF] = {"potrf_ffi", {"fnn"}, {"fnn", "i"}},
    [MF_TRSM] = {"trsm_ffi", {"ftt", "fmn"}, {"fmn"}},
    [MF_GETRF] = {"getrf_ffi", {"fmn"}, {"fmn", "ik", "i"}},
    [MF_GEQRF] = {"geqrf_ffi", {"fmn"}, {"fmn", "fk"}},
    [MF_ORGQR] = {"orgqr_ffi", {"fmn", "fr"}, {"fmn"}},
    [MF_SYEVD] = {"syevd_ffi", {"fnn"}, {"fnn", "fn", "i"}},
    [MF_GESDD] = {"gesdd_ffi", {"fmn"}, {"fmn", "fk", "fmp", "fqn", "i"}},
};

typedef struct {
    const mf_type *first;
    int64_t of['z' + 1]; /* by letter; 0 until it is met */
} sizes;

/* LAPACK sees memory: matrices by columns, one after another. */
static bool has_lapack_layout(const mf_attr *attr, int batch_rank, int rank) {
    mf_dims layout = mf_attr_dims(attr);
    bool fits = layout.count == rank;
    for (int i = 0; fits && i < rank; i++)
        fits = layout.at[i] == (i < rank - batch_rank ? batch_rank + i : rank - 1 - i);
    return fits;
}

static bool fits_type(sizes *known, const char *pattern, const mf_type *type,
                      const mf_attr *layout) {
    int batch_rank = known->first->rank - 2;
    bool fits = mf_is_tensor(type) && mf_is_static(type) &&
                type->rank == batch_rank + (int)strlen(pattern) - 1 &&
                mf_same_element(type->element, *pattern == 'f' ? known->first->element : MF_I32) &&
                has_lapack_layout(layout, batch_rank, type->rank);
    for (int i = 0; fits && i < type->rank; i++) {
        int64_t wanted = known->first->sizes[MF_MIN(i, batch_rank)];
        if (i >= batch_rank) {
            int64_t *size = &known->of[(unsigned char)pattern[1 + i - batch_rank]];
            wanted = *size = *size ? *size : type->sizes[i];
        }
        fits = type->sizes[i] == wanted && wanted > 0;
    }
    return fits;
}

static bool fits_values(sizes *known, const char *const *patterns, const mf_op *op, bool results) {
    const mf_attr *layouts = mf_attr_of(op, results ? "result_layouts" : "operand_layouts");
    int count = results ? op->results.count : op->operands.count;
    if (!layouts || layouts->kind != MF_ATTR_ARRAY || layouts->items.count != count)
        return false;
    for (int i = 0; i < count; i++)
        if (!patterns[i] ||
            !fits_type(known, patterns[i], results ? mf_result_type(op, i) : mf_operand_type(op, i),
                       layouts->items.items[i]))
            return false;
    return !patterns[count];
}

/* Whether the option, which is one character, is among `letters`. */
static bool option_in(const mf_op *op, const char *name, const char *letters) {
    const mf_attr *options = mf_attr_of(op, "mhlo.backend_config");
    options = options ? options : mf_attr_of(op, "backend_config");
    const mf_attr *value =
        options && options->kind == MF_ATTR_DICTIONARY ? mf_field(options, name) : NULL;
    return value && value->kind == MF_ATTR_NUMBER && value->bits >= 'A' && value->bits <= 'Z' &&
           strchr(letters, (int)value->bits);
}

static bool fits_options(const mf_op *op, mf_routine routine, const int64_t *size) {
    int64_t m = size['m'], n = size['n'], k = MF_MIN(m, n);
    switch (routine) {
    case MF_POTRF: return option_in(op, "uplo", "LU");
    case MF_TRSM:
        return option_in(op, "uplo", "LU") && option_in(op, "diag", "NU") &&
               option_in(op, "trans_x", "NTC") &&
               ((option_in(op, "side", "L") && size['t'] == m) ||
                (option_in(op, "side", "R") && size['t'] == n));
    case MF_ORGQR: return m >= n && n >= size['r'];
    case MF_SYEVD: return option_in(op, "uplo", "LU") && option_in(op, "mode", "V");
    case MF_GESDD:
        return size['k'] == k &&
               (option_in(op, "mode", "N") ||
                (option_in(op, "mode", "S") && size['p'] == k && size['q'] == k) ||
                (option_in(op, "mode", "A") && size['p'] == m && size['q'] == n));
    default: return size['k'] == k;
    }
}

static mf_routine routine_named(const char *name) {
    if (name && (mf_starts_with(name, "lapack_s") || mf_starts_with(name, "lapack_d")))
        for (int i = MF_POTRF; i < MF_COUNT(signatures); i++)
            if (mf_streq(name + strlen("lapack_s"), signatures[i].name))
                return (mf_routine)i;
    return MF_NOT_LAPACK;
}

mf_lapack_call mf_lapack_call_of(const mf_op *op) {
    mf_routine routine = routine_named(mf_hlo_unknown_callee(op));
    if (routine == MF_NOT_LAPACK || !op->operands.count)
        return (mf_lapack_call){0};
    const mf_type *a = mf_operand_type(op, 0);
    sizes known = {a};
    if (!mf_is_tensor(a) || a->rank < 2 ||
        !(mf_same_element(a->element, MF_F32) || mf_same_element(a->element, MF_F64)) ||
        !fits_values(&known, signatures[routine].operands, op, false) ||
        !fits_values(&known, signatures[routine].results, op, true) ||
        !fits_options(op, routine, known.of))
        return (mf_lapack_call){0};
    mf_lapack_call call = {routine,
                           1,
                           {option_in(op, "side", "L"), option_in(op, "uplo", "L"),
                            option_in(op, "diag", "U"), option_in(op, "trans_x", "TC")},
                           option_in(op, "mode", "N")};
    for (int i = 0; i < a->rank - 2; i++)
        call.batches = mf_size_multiply(call.batches, a->sizes[i]);
    return call;
}

/* Fills the triangle of `to` that LAPACK does not read from `from`, or from its transpose. */
static void fill_other_triangle(mf_tensor *to, const mf_tensor *from, bool lower, bool mirrored) {
    int64_t n = to->shape.at[to->shape.count - 1];
    for (int64_t index = 0; index < to->count; index++) {
        int64_t i = index / n % n, j = index % n;
        if (lower ? j <= i : j >= i)
            continue;
        mf_cell cell;
        mf_read_cell(from, mirrored ? index + (j - i) * (n - 1) : index, &cell);
        mf_write_cell(to, index, &cell);
    }
}

/* Substitution gives the exact answer for operands that are a little off, so a shaken run moves
 * those: each entry by the roundings of a sum of n terms. For a Cholesky factor these are relative
 * to the diagonal entries of its row and column. */
static mf_tensor *shaken(const mf_numerics *numerics, const mf_tensor *a, int64_t n,
                         bool by_diagonal) {
    enum { EXAGGERATION = 3 };
    double relative = EXAGGERATION * sqrt((double)n) * mf_format_of(a->element)->unit;
    mf_tensor *blurred = mf_tensor_copy(a);
    for (int64_t index = 0; index < a->count; index++) {
        double value = mf_get(a, index).f, size = fabs(value);
        int64_t first = index - index % (n * n);
        if (by_diagonal)
            size = sqrt(fabs(mf_get(a, first + index / n % n * (n + 1)).f)) *
                   sqrt(fabs(mf_get(a, first + index % n * (n + 1)).f));
        if (!isfinite(size) || !isfinite(value) || size == 0)
            continue;
        mf_bound bound = mf_between(numerics, a->element, (mf_scalar){.f = value - relative * size},
                                    (mf_scalar){.f = value + relative * size});
        mf_set_bound(blurred, index, &bound);
    }
    return mf_settle(numerics->latitude, blurred);
}

/* Takes over the result of a shaken call. Gives NULL if it is too extreme to go by. */
static mf_tensor *if_moderate(mf_tensor *result) {
    double most = sqrt(mf_format_of(result->element)->largest), largest = 0;
    for (int64_t i = 0; i < result->count; i++)
        largest = isnan(mf_get(result, i).f) ? INFINITY : fmax(largest, fabs(mf_get(result, i).f));
    if (largest < most && largest > 1 / most)
        return result;
    mf_release(result);
    return NULL;
}

static mf_tensor *cholesky(const mf_numerics *numerics, const mf_tensor *a, bool lower) {
    mf_tensor *factor = NULL;
    if (mf_is_shaken(numerics->latitude) && mf_is_exact(a)) {
        mf_tensor *near = shaken(numerics, a, a->shape.at[a->shape.count - 1], true);
        factor = if_moderate(mf_cholesky(&(mf_numerics){MF_NOMINAL}, near, lower));
        mf_release(near);
    }
    return factor ? factor : mf_cholesky(numerics, a, lower);
}

static mf_tensor *solve(const mf_numerics *numerics, mf_triangular_system system,
                        const mf_tensor *a, const mf_tensor *b) {
    mf_tensor *x = NULL;
    if (mf_is_shaken(numerics->latitude) && mf_is_exact(a) && mf_is_exact(b)) {
        int64_t n = a->shape.at[a->shape.count - 1];
        mf_tensor *near_a = shaken(numerics, a, n, false), *near_b = shaken(numerics, b, n, false);
        x = if_moderate(mf_triangular_solve(&(mf_numerics){MF_NOMINAL}, system, near_a, near_b));
        mf_release(near_a);
        mf_release(near_b);
    }
    return x ? x : mf_triangular_solve(numerics, system, a, b);
}

/* Where the factor is bounded it exists, and so info is 0. */
static mf_status eval_potrf(mf_frame *frame, const mf_op *op, bool lower) {
    const mf_tensor *a = mf_operand(frame, op, 0);
    mf_tensor *symmetric = mf_tensor_copy(a);
    fill_other_triangle(symmetric, a, lower, true);
    mf_tensor *factor = cholesky(&frame->numerics, symmetric, lower),
              *info = mf_tensor_new(MF_I32, mf_shape_of(mf_result_type(op, 1)));
    mf_release(symmetric);
    fill_other_triangle(factor, a, lower, false);
    mf_status status = MF_OK;
    for (int64_t batch = 0; batch < info->count; batch++) {
        int64_t corner = batch * (a->count / info->count);
        mf_bound bound = mf_bound_at(factor, corner);
        bool exists = !isnan(mf_get(factor, corner).f);
        mf_set(info, batch, (mf_scalar){.i = !exists});
        if (mf_is_open(&bound))
            mf_set_bound(info, batch, &bound);
        else if (!exists)
            status = mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                                "is unsupported: its matrix is not positive definite");
    }
    mf_tensors results = {0};
    mf_push(&results, factor);
    mf_push(&results, info);
    return mf_finish(frame, op, status, &results);
}

mf_status mf_eval_lapack(mf_frame *frame, const mf_op *op) {
    enum { DOUBLES_OF_SCRATCH = 8 };
    mf_lapack_call call = mf_lapack_call_of(op);
    const mf_tensor *a = mf_operand(frame, op, 0),
                    *last = mf_operand(frame, op, op->operands.count - 1);
    int64_t n = a->shape.at[a->shape.count - 1];
    bool nominal = frame->numerics.latitude == MF_NOMINAL,
         unique = call.routine == MF_POTRF || call.routine == MF_TRSM;
    if (nominal && !unique)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: misfold can check the results of @%s, but not give them",
                          mf_hlo_unknown_callee(op));
    if (!nominal && (!unique || n > LARGEST_BOUNDED_ORDER))
        return mf_hlo_yield_unknown(
            frame, op, "this call to LAPACK is checked only in steps, by its residual");
    MF_TRY(mf_afford(frame, op, MF_F64, MF_DIMS(n, n, DOUBLES_OF_SCRATCH)));
    MF_TRY(mf_spend(frame, op, mf_size_multiply(a->count + last->count, n)));
    return call.routine == MF_POTRF
               ? eval_potrf(frame, op, call.system.lower)
               : mf_yield(frame, op, solve(&frame->numerics, call.system, a, last));
}
