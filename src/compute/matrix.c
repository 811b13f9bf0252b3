#include "compute/matrix.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <assert.h>
#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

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
static _Thread_local int64_t uses;
static _Thread_local bool avoided;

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

/* It reads its settings as it is loaded, and engines must not inherit them. The threads are ours. */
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
    if (avoided)
        return NULL;
    pthread_once(&once, load);
    if (!openblas.dgemm || !openblas.sgemm)
        return NULL;
    uses++;
    return &openblas;
}

int64_t mf_blas_uses(void) {
    return uses;
}

bool mf_avoid_blas(bool avoid) {
    bool before = avoided;
    avoided = avoid;
    return before;
}

/* Calls dgemm or sgemm on `x` and `y`, which lie as `a` and `b` do. */
#define MULTIPLY(blas, gemm, a, x, b, y, beta, sums)                                               \
    do {                                                                                           \
        if ((blas)->takes_turns)                                                                   \
            pthread_mutex_lock(&turn);                                                             \
        (blas)->gemm(ROW_MAJOR, lies_by_lines(a) ? AS_IT_IS : TRANSPOSED,                          \
                     lies_by_lines(b) ? TRANSPOSED : AS_IT_IS, (a).lines, (b).lines, (a).depth, 1, \
                     x, long_step(a), y, long_step(b), beta, sums, (b).lines);                     \
        if ((blas)->takes_turns)                                                                   \
            pthread_mutex_unlock(&turn);                                                           \
    } while (0)

static bool lies_by_lines(mf_matrix matrix) {
    return matrix.depth_step == 1 && matrix.line_step >= matrix.depth;
}

static int long_step(mf_matrix matrix) {
    return lies_by_lines(matrix) ? matrix.line_step : matrix.depth_step;
}

/* So many sums stay in registers. */
enum { ROWS = 4, COLUMNS = 16 };

/* `strip` has COLUMNS lines, side by side. */
MF_VECTORISED static void multiply_strip(mf_matrix a, const double *strip, int columns, double *sums,
                                         int sums_step) {
    for (int64_t row = 0; row < a.lines; row += ROWS) {
        double totals[ROWS][COLUMNS] = {{0}};
        const double *lines[ROWS];
        for (int i = 0; i < ROWS; i++)
            lines[i] = a.numbers + MF_MIN(row + i, a.lines - 1) * a.line_step;
        for (int64_t k = 0; k < a.depth; k++) {
            _Pragma("GCC unroll 4") for (int i = 0; i < ROWS; i++) {
                double factor = lines[i][k * a.depth_step];
                _Pragma("GCC unroll 16") for (int j = 0; j < COLUMNS; j++)
                    totals[i][j] += factor * strip[k * COLUMNS + j];
            }
        }
        for (int i = 0; i < ROWS && row + i < a.lines; i++)
            for (int j = 0; j < columns; j++)
                sums[(row + i) * sums_step + j] += totals[i][j];
    }
}

MF_VECTORISED static void add_singles(const float *terms, size_t count, double *sums) {
    for (size_t i = 0; i < count; i++)
        sums[i] += terms[i];
}

void mf_add_products(const mf_blas *blas, mf_matrix a, mf_matrix b, double *sums) {
    assert(a.depth == b.depth && a.depth <= MF_MOST_DEPTH);
    if (a.singles) {
        size_t count = (size_t)a.lines * (size_t)b.lines;
        float *products = mf_resize(NULL, count * sizeof *products);
        MULTIPLY(blas, sgemm, a, a.singles, b, b.singles, 0, products);
        add_singles(products, count, sums);
        free(products);
        return;
    }
    if (blas) {
        MULTIPLY(blas, dgemm, a, a.numbers, b, b.numbers, 1, sums);
        return;
    }
    double strip[MF_MOST_DEPTH * COLUMNS];
    for (int64_t first = 0; first < b.lines; first += COLUMNS) {
        int columns = (int)MF_MIN(COLUMNS, b.lines - first);
        for (int64_t k = 0; k < b.depth; k++)
            for (int j = 0; j < COLUMNS; j++)
                strip[k * COLUMNS + j] =
                    j < columns ? b.numbers[(first + j) * b.line_step + k * b.depth_step] : 0;
        multiply_strip(a, strip, columns, sums + first, b.lines);
    }
}

static size_t span_of(mf_matrix matrix) {
    return (size_t)(matrix.lines - 1) * (size_t)matrix.line_step +
           (size_t)(matrix.depth - 1) * (size_t)matrix.depth_step + 1;
}

/* Returns whether their products and sums stay among the normal numbers of f32. */
MF_VECTORISED static bool narrow_sizes(const double *numbers, size_t count, float *sizes) {
    int misfits = 0;
    for (size_t i = 0; i < count; i++) {
        double size = fabs(numbers[i]);
        misfits |= (!(size < 0x1p56)) | ((size < 0x1p-62) & (size > 0));
        sizes[i] = (float)size;
    }
    return !misfits;
}

static bool add_sizes_in_f32(const mf_blas *blas, mf_matrix a, mf_matrix b, double *sums) {
    float *x = mf_resize(NULL, (span_of(a) + span_of(b)) * sizeof *x), *y = x + span_of(a);
    bool fits = narrow_sizes(a.numbers, span_of(a), x) && narrow_sizes(b.numbers, span_of(b), y);
    a.singles = x;
    b.singles = y;
    if (fits)
        mf_add_products(blas, a, b, sums);
    free(x);
    return fits;
}

static mf_matrix sizes_of(mf_matrix matrix, double *room) {
    for (size_t i = 0, count = span_of(matrix); i < count; i++)
        room[i] = fabs(matrix.numbers[i]);
    matrix.numbers = room;
    return matrix;
}

void mf_add_product_sizes(const mf_blas *blas, mf_matrix a, mf_matrix b, double *sums) {
    if (blas && add_sizes_in_f32(blas, a, b, sums))
        return;
    double *room = mf_resize(NULL, (span_of(a) + span_of(b)) * sizeof *room);
    mf_add_products(blas, sizes_of(a, room), sizes_of(b, room + span_of(a)), sums);
    free(room);
}
