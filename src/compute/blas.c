#include "compute/blas.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <dlfcn.h>
#include <float.h>
#include <math.h>
#include <pthread.h>

/* From the CBLAS standard. */
enum { ROW_MAJOR = 101, AS_IT_IS = 111, TRANSPOSED = 112 };
#define GEMM(name, type)                                                                           \
    void (*(name))(int order, int a_form, int b_form, int m, int n, int k, type alpha,             \
                   const type a[], int a_step, const type b[], int b_step, type beta, type c[],    \
                   int c_step)

struct mf_blas {
    GEMM(dgemm, double);
    GEMM(sgemm, float);
    bool takes_turns; /* a build without threads may have no locks either */
};

static mf_blas openblas;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

/* OpenBLAS goes by the processor's model, and gives one that is newer than itself slow kernels. */
static const char *best_kernels(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw"))
        return "SkylakeX";
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return "Haswell";
#endif
    return NULL;
}

/* Sets a variable, or unsets it for NULL. Gives its old value, which the caller frees. */
static char *exchange_variable(const char *name, const char *value) {
    const char *found = getenv(name);
    char *old = found ? mf_strdup(found) : NULL;
    if (value)
        setenv(name, value, 1);
    else
        unsetenv(name);
    return old;
}

/* It reads its settings as it is loaded, and engines must not inherit them. The threads are ours.
 */
static void *open_with_settings(const char *name) {
    const char *threads = "OPENBLAS_NUM_THREADS", *kernels = "OPENBLAS_CORETYPE";
    bool chosen = getenv(kernels) != NULL;
    char *old_threads = exchange_variable(threads, "1");
    if (!chosen)
        free(exchange_variable(kernels, best_kernels()));
    void *library = dlopen(name, RTLD_LAZY);
    if (!chosen)
        unsetenv(kernels);
    free(exchange_variable(threads, old_threads));
    free(old_threads);
    return library;
}

static void load(void) {
    const char *name = "libopenblas.so.0";
    void *library = mf_threads_are_chosen() ? open_with_settings(name) : dlopen(name, RTLD_LAZY);
    if (!library)
        return;
    int (*has_threads)(void);
    *(void **)&has_threads = dlsym(library, "openblas_get_parallel");
    *(void **)&openblas.dgemm = dlsym(library, "cblas_dgemm");
    *(void **)&openblas.sgemm = dlsym(library, "cblas_sgemm");
    openblas.takes_turns = !has_threads || !has_threads();
}

const mf_blas *mf_find_blas(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return openblas.dgemm && openblas.sgemm ? &openblas : NULL;
}

static bool lies_by_lines(mf_matrix matrix) {
    return matrix.depth_step == 1 && matrix.line_step >= matrix.depth;
}

static int long_step(mf_matrix matrix) {
    return lies_by_lines(matrix) ? matrix.line_step : matrix.depth_step;
}

/* A sum is kept in this many parts, which vector instructions add side by side. */
enum { PARTS = 32 };

/* The functions below are defined for float and for double. `project` multiplies a row-major matrix
 * by a vector, on its right or else on its left. `total` sums a row times weights, or its sizes. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type */
#define DEFINE_CHECKSUMS(type, absolute)                                                           \
    MF_INLINE type total_##type(const type *row, const type *weights, int count) {                 \
        type parts[PARTS] = {0};                                                                   \
        int i = 0;                                                                                 \
        for (; i + PARTS <= count; i += PARTS)                                                     \
            _Pragma("GCC unroll 32") for (int j = 0; j < PARTS; j++) parts[j] +=                   \
                weights ? row[i + j] * weights[i + j] : absolute(row[i + j]);                      \
        type rest = 0;                                                                             \
        for (; i < count; i++)                                                                     \
            rest += weights ? row[i] * weights[i] : absolute(row[i]);                              \
        _Pragma("GCC unroll 8") for (int half = PARTS / 2; half; half /= 2)                        \
            _Pragma("GCC unroll 16") for (int j = 0; j < half; j++) parts[j] += parts[j + half];   \
        return parts[0] + rest;                                                                    \
    }                                                                                              \
                                                                                                   \
    MF_VECTORISED __attribute__((nonnull)) static void project_##type(                             \
        const type *matrix, int64_t step, int inputs, int outputs, bool on_right,                  \
        const type *restrict vector, type *restrict out) {                                         \
        for (int i = 0; i < outputs; i++)                                                          \
            out[i] = on_right ? total_##type(matrix + i * step, vector, inputs) : 0;               \
        for (int k = 0; k < inputs && !on_right; k++)                                              \
            for (int i = 0; i < outputs; i++)                                                      \
                out[i] += matrix[k * step + i] * vector[k];                                        \
    }                                                                                              \
                                                                                                   \
    /* Columns have different weights, so that a swap shows. Heavy cancellation may fail too. */   \
    MF_VECTORISED static bool add_checked_##type(                                                  \
        mf_matrix a, const type *x, mf_matrix b, const type *y, const type *restrict products,     \
        double unit, double tiny, double *restrict sums) {                                         \
        type weights[MF_MOST_LINES], folded[MF_MOST_DEPTH], wanted[MF_MOST_LINES],                 \
            found[MF_MOST_LINES], sizes[MF_MOST_LINES];                                            \
        for (int j = 0; j < MF_MOST_LINES; j++)                                                    \
            weights[j] = 1 + (type)(j % 31) / 32;                                                  \
        project_##type(y, long_step(b), b.lines, b.depth, !lies_by_lines(b), weights, folded);     \
        project_##type(x, long_step(a), a.depth, a.lines, lies_by_lines(a), folded, wanted);       \
        project_##type(products, b.lines, b.lines, a.lines, true, weights, found);                 \
        for (int64_t i = 0; i < a.lines; i++)                                                      \
            sizes[i] = total_##type(products + i * b.lines, NULL, b.lines);                        \
        double mean = (double)total_##type(sizes, NULL, a.lines) / a.lines;                        \
        for (int i = 0; i < a.lines; i++) {                                                        \
            double error = fabs((double)found[i] - wanted[i]);                                     \
            if (!isfinite(error) || error > (a.depth + PARTS) * unit * (sizes[i] + mean) + tiny)   \
                return false;                                                                      \
        }                                                                                          \
        for (int64_t i = 0; i < (int64_t)a.lines * b.lines; i++)                                   \
            sums[i] += products[i];                                                                \
        return true;                                                                               \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_CHECKSUMS(float, fabsf)
DEFINE_CHECKSUMS(double, fabs)

bool mf_add_by_blas(const mf_blas *blas, mf_matrix a, mf_matrix b, double *sums) {
    size_t count = (size_t)a.lines * (size_t)b.lines;
    void *products = mf_resize(NULL, count * (a.singles ? sizeof(float) : sizeof(double)));
    int a_form = lies_by_lines(a) ? AS_IT_IS : TRANSPOSED,
        b_form = lies_by_lines(b) ? TRANSPOSED : AS_IT_IS;
    if (blas->takes_turns)
        pthread_mutex_lock(&turn);
    if (a.singles)
        blas->sgemm(ROW_MAJOR, a_form, b_form, a.lines, b.lines, a.depth, 1, a.singles,
                    long_step(a), b.singles, long_step(b), 0, products, b.lines);
    else
        blas->dgemm(ROW_MAJOR, a_form, b_form, a.lines, b.lines, a.depth, 1, a.numbers,
                    long_step(a), b.numbers, long_step(b), 0, products, b.lines);
    if (blas->takes_turns)
        pthread_mutex_unlock(&turn);
    bool right =
        a.singles
            ? add_checked_float(a, a.singles, b, b.singles, products, 0x1p-24, FLT_MIN, sums)
            : add_checked_double(a, a.numbers, b, b.numbers, products, 0x1p-53, DBL_MIN, sums);
    free(products);
    return right;
}
