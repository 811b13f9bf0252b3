#include "compute/matrix.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "compute/blas.h"

#include <assert.h>
#include <math.h>

/* So many sums stay in registers. */
enum { ROWS = 4, COLUMNS = 16 };

/* `strip` has COLUMNS lines, side by side. */
MF_VECTORISED static void multiply_strip(mf_matrix a, const double *strip, int columns,
                                         double *sums, int sums_step) {
    for (int64_t row = 0; row < a.lines; row += ROWS) {
        double totals[ROWS][COLUMNS] = {{0}};
        const double *lines[ROWS];
        for (int i = 0; i < ROWS; i++)
            lines[i] = a.numbers + MF_MIN(row + i, a.lines - 1) * a.line_step;
        for (int64_t k = 0; k < a.depth; k++) {
            _Pragma("GCC unroll 4") for (int i = 0; i < ROWS; i++) {
                double factor = lines[i][k * a.depth_step];
                _Pragma("GCC unroll 16") for (int j = 0; j < COLUMNS; j++) totals[i][j] +=
                    factor * strip[k * COLUMNS + j];
            }
        }
        for (int i = 0; i < ROWS && row + i < a.lines; i++)
            for (int j = 0; j < columns; j++)
                sums[(row + i) * sums_step + j] += totals[i][j];
    }
}

static void add_by_loops(mf_matrix a, mf_matrix b, double *sums) {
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

/* A dense copy of a matrix of singles, whose numbers the caller frees. */
static mf_matrix widened(mf_matrix matrix) {
    double *numbers = mf_alloc((size_t)matrix.lines * (size_t)matrix.depth, sizeof *numbers);
    for (int64_t i = 0; i < matrix.lines; i++)
        for (int64_t k = 0; k < matrix.depth; k++)
            numbers[i * matrix.depth + k] =
                matrix.singles[i * matrix.line_step + k * matrix.depth_step];
    return (mf_matrix){numbers, matrix.lines, matrix.depth, matrix.depth, 1};
}

void mf_add_products(const mf_blas *blas, mf_matrix a, mf_matrix b, double *sums) {
    assert(a.depth == b.depth && a.depth <= MF_MOST_DEPTH &&
           MF_MAX(a.lines, b.lines) <= MF_MOST_LINES);
    if (blas && mf_add_by_blas(blas, a, b, sums))
        return;
    if (!a.singles) {
        add_by_loops(a, b, sums);
        return;
    }
    a = widened(a);
    b = widened(b);
    add_by_loops(a, b, sums);
    free((double *)a.numbers);
    free((double *)b.numbers);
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
