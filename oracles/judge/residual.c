#include "oracles/judge/residual.h"

#include "dialect/stablehlo/runtime/lapack.h"

/* A residual may be this many times n roundings of its matrix's norm, as in LAPACK's own tests.
 * Norms here are Frobenius norms. */
#define THRESHOLD 30
/* Substitution is proved to stay within n roundings of |T| |X|, and our own product does too. */
#define SUBSTITUTION_THRESHOLD 4

typedef struct {
    int64_t rows, columns;
    double *at;
} matrix;

#define AT(a, i, j) ((a).at[(i) * (a).columns + (j)])

/* One matrix of a batch. */
typedef struct {
    mf_lapack_call call;
    const mf_tensors *operands, *results;
    int64_t batch;
    const mf_float_format *format;
    double order;
    mf_arena arena; /* holds every matrix */
    mf_point point;
    char *fault; /* the first */
} problem;

static matrix zeros(problem *p, int64_t rows, int64_t columns) {
    return (matrix){rows, columns,
                    mf_arena_alloc(&p->arena, (size_t)(rows * columns) * sizeof(double))};
}

static matrix identity(problem *p, int64_t rows, int64_t columns) {
    matrix a = zeros(p, rows, columns);
    for (int64_t i = 0; i < MF_MIN(rows, columns); i++)
        AT(a, i, i) = 1;
    return a;
}

/* A vector is one row, and a scalar one entry. */
static matrix load(problem *p, const mf_tensor *tensor, bool radii) {
    int64_t count = tensor->count / p->call.batches;
    int64_t columns = count > 1 ? tensor->shape.at[tensor->shape.count - 1] : 1;
    matrix a = zeros(p, count / columns, columns);
    for (int64_t i = 0, lane = p->batch * count; i < count; i++, lane++) {
        double value = mf_scalar_number(tensor->element, mf_get(tensor, lane));
        mf_bound bound = radii ? mf_bound_at(tensor, lane) : (mf_bound){0};
        a.at[i] = !radii               ? value
                  : mf_is_open(&bound) ? INFINITY
                                       : fmax(bound.high.f - value, value - bound.low.f);
    }
    return a;
}

static matrix operand(problem *p, int index) {
    return load(p, p->operands->items[index], false);
}

/* How far each entry of the target's own operand may be from ours. */
static matrix radii(problem *p, int index) {
    return load(p, p->operands->items[index], true);
}

static matrix result(problem *p, int index) {
    return load(p, p->results->items[index], false);
}

static matrix transposed(problem *p, matrix a) {
    matrix t = zeros(p, a.columns, a.rows);
    for (int64_t i = 0; i < a.rows; i++)
        for (int64_t j = 0; j < a.columns; j++)
            AT(t, j, i) = AT(a, i, j);
    return t;
}

typedef enum { ZEROED, UNIT_DIAGONAL, MIRRORED } completion;

/* Keeps one triangle, in place. */
static matrix triangle(matrix a, bool lower, completion rest) {
    for (int64_t i = 0; i < a.rows; i++)
        for (int64_t j = 0; j < a.columns; j++)
            if (i == j ? rest == UNIT_DIAGONAL : (j > i) == lower)
                AT(a, i, j) = rest == MIRRORED ? AT(a, j, i) : i == j;
    return a;
}

static matrix magnitudes(problem *p, matrix a) {
    matrix sizes = zeros(p, a.rows, a.columns);
    for (int64_t i = 0; i < a.rows * a.columns; i++)
        sizes.at[i] = fabs(a.at[i]);
    return sizes;
}

/* Over as many columns of a and rows of b as both have. */
static matrix product(problem *p, matrix a, matrix b) {
    matrix c = zeros(p, a.rows, b.columns);
    for (int64_t i = 0; i < a.rows; i++)
        for (int64_t k = 0; k < MF_MIN(a.columns, b.rows); k++)
            for (int64_t j = 0; j < b.columns; j++)
                AT(c, i, j) += AT(a, i, k) * AT(b, k, j);
    return c;
}

static matrix with_scaled_columns(matrix a, matrix scales) {
    for (int64_t i = 0; i < a.rows; i++)
        for (int64_t j = 0; j < MF_MIN(a.columns, scales.columns); j++)
            AT(a, i, j) *= scales.at[j];
    return a;
}

static double norm(matrix a) {
    double total = 0;
    for (int64_t i = 0; i < a.rows * a.columns; i++)
        total = hypot(total, a.at[i]);
    return total;
}

static void require(problem *p, bool holds, const char *fault) {
    if (!holds && !p->fault)
        p->fault = mf_strdup(fault);
}

/* Whether a correct routine gives finite results at this size. If not, nothing is checked. */
static bool is_moderate(problem *p, double size) {
    bool moderate = size * p->order < p->format->largest;
    p->point.likely = moderate ? p->point.likely : INFINITY;
    return moderate;
}

/* `found` must be `wanted`, but for rounding at the size `scale` and for the operands' `radius`. */
static void require_near(problem *p, const char *equation, matrix found, matrix wanted,
                         double scale, double radius) {
    double residual = 0, size = norm(wanted),
           permitted = THRESHOLD * p->order * (p->format->unit * scale + p->format->tiny) + radius;
    for (int64_t i = 0; i < wanted.rows * wanted.columns; i++)
        residual = hypot(residual, found.at[i] - wanted.at[i]);
    if (size > 0 || radius > 0)
        p->point.likely = fmax(p->point.likely, permitted / size);
    if (residual != 0)
        p->point.error = fmax(p->point.error, isnan(residual) ? INFINITY : residual / size);
    if (!(isfinite(residual) && residual <= permitted) && !p->fault)
        p->fault =
            mf_format("the residual of %s is %.2g, but rounding is likely to give at most %.2g",
                      equation, residual, permitted);
}

static void require_orthonormal(problem *p, const char *equation, matrix columns) {
    matrix one = identity(p, columns.columns, columns.columns);
    require_near(p, equation, product(p, transposed(p, columns), columns), one, norm(one), 0);
}

static void require_success(problem *p) {
    require(p, result(p, p->results->count - 1).at[0] == 0, "info is not 0");
}

/* Whether a failure is right is for the envelope to say. */
static void check_potrf(problem *p) {
    bool lower = p->call.system.lower;
    matrix a = triangle(operand(p, 0), lower, MIRRORED),
           factor = triangle(result(p, 0), lower, ZEROED),
           l = lower ? factor : transposed(p, factor);
    double radius = norm(triangle(radii(p, 0), lower, MIRRORED));
    if (!is_moderate(p, result(p, 1).at[0] == 0 ? norm(a) + radius : INFINITY))
        return;
    require_near(p, "A = L L'", product(p, l, transposed(p, l)), a, norm(a), radius);
    for (int64_t i = 0; i < l.rows; i++)
        require(p, AT(l, i, i) > 0, "the factor's diagonal is not positive");
}

/* A solution may overflow, however moderate the system is. */
static void check_trsm(problem *p) {
    mf_triangular_system system = p->call.system;
    matrix t = triangle(operand(p, 0), system.lower, system.unit_diagonal ? UNIT_DIAGONAL : ZEROED),
           doubt = triangle(radii(p, 0), system.lower, ZEROED), b = operand(p, 1), x = result(p, 0);
    for (int64_t i = 0; system.unit_diagonal && i < t.rows; i++)
        AT(doubt, i, i) = 0;
    if (system.transposed == system.left_side) {
        t = transposed(p, t);
        doubt = transposed(p, doubt);
    }
    if (!system.left_side) {
        b = transposed(p, b);
        x = transposed(p, x);
    }
    matrix sizes = magnitudes(p, x);
    double scale = norm(product(p, magnitudes(p, t), sizes)),
           radius = norm(radii(p, 1)) + norm(product(p, doubt, sizes));
    p->order = (double)t.rows;
    if (is_moderate(p, scale + norm(b) + radius))
        require_near(p, "T X = B", product(p, t, x), b, scale * SUBSTITUTION_THRESHOLD / THRESHOLD,
                     radius);
}

/* Elimination may make U far larger than A, and then rounds at that size. */
static void check_getrf(problem *p) {
    matrix a = operand(p, 0), l = triangle(result(p, 0), true, UNIT_DIAGONAL),
           u = triangle(result(p, 0), false, ZEROED), pivots = result(p, 1);
    double radius = norm(radii(p, 0)), first_zero = 0;
    if (!is_moderate(p, norm(a) + radius))
        return;
    for (int64_t i = 0; i < pivots.columns; i++) {
        int64_t other = (int64_t)pivots.at[i] - 1;
        require(p, other >= i && other < a.rows, "a pivot is out of range");
        for (int64_t j = 0; !p->fault && j < a.columns; j++) {
            double entry = AT(a, i, j);
            AT(a, i, j) = AT(a, other, j);
            AT(a, other, j) = entry;
        }
        first_zero = first_zero == 0 && AT(u, i, i) == 0 ? (double)i + 1 : first_zero;
    }
    require_near(p, "P A = L U", product(p, l, u), a, fmax(norm(a), norm(u)), radius);
    for (int64_t i = 0; i < l.rows * l.columns; i++)
        require(p, fabs(l.at[i]) <= 1 + THRESHOLD * p->format->unit,
                "a pivot is not the largest entry of its column");
    require(p, result(p, 2).at[0] == first_zero, "info does not name the first zero pivot");
}

/* The first columns of the product of each I - tau v v', where the v are the rows of `vectors`. */
static matrix reflected(problem *p, matrix vectors, matrix taus, int64_t columns) {
    matrix q = identity(p, columns, vectors.columns);
    for (int64_t j = 0; j < columns; j++) {
        for (int64_t k = MF_MIN(j, taus.columns - 1); k >= 0; k--) {
            double along = 0;
            for (int64_t i = k; i < q.columns; i++)
                along += AT(vectors, k, i) * AT(q, j, i);
            for (int64_t i = k; i < q.columns; i++)
                AT(q, j, i) -= taus.at[k] * along * AT(vectors, k, i);
        }
    }
    return transposed(p, q);
}

static void check_geqrf(problem *p) {
    matrix a = operand(p, 0), taus = result(p, 1),
           vectors = transposed(p, triangle(result(p, 0), true, UNIT_DIAGONAL));
    double radius = norm(radii(p, 0));
    if (!is_moderate(p, norm(a) + radius))
        return;
    matrix q = reflected(p, vectors, taus, taus.columns);
    require_near(p, "A = Q R", product(p, q, triangle(result(p, 0), false, ZEROED)), a, norm(a),
                 radius);
    require_orthonormal(p, "Q' Q = I", q);
}

/* Operands that are not from geqrf may give factors that stretch, and so magnify errors. */
static void check_orgqr(problem *p) {
    matrix vectors = transposed(p, triangle(operand(p, 0), true, UNIT_DIAGONAL)),
           doubts = transposed(p, triangle(radii(p, 0), true, ZEROED)), taus = operand(p, 1),
           tau_doubts = radii(p, 1), q = result(p, 0);
    double scale = sqrt((double)q.columns), radius = 0;
    for (int64_t k = 0; k < taus.columns; k++) {
        double doubt = norm((matrix){1, q.rows, &AT(doubts, k, 0)}),
               length = norm((matrix){1, q.rows, &AT(vectors, k, 0)}) + doubt,
               moved = (tau_doubts.at[k] * length + 2 * fabs(taus.at[k]) * doubt) * length;
        scale *= fmax(1, fabs(1 - taus.at[k] * length * length)) + moved;
        radius += moved;
    }
    if (is_moderate(p, scale))
        require_near(p, "Q = H1 ... Hk", q, reflected(p, vectors, taus, q.columns), scale,
                     radius * scale);
}

static void check_syevd(problem *p) {
    matrix a = triangle(operand(p, 0), p->call.system.lower, MIRRORED), v = result(p, 0),
           w = result(p, 1);
    double radius = norm(triangle(radii(p, 0), p->call.system.lower, MIRRORED));
    if (!is_moderate(p, norm(a) + radius))
        return;
    require_success(p);
    require_near(p, "A = V W V'",
                 product(p, with_scaled_columns(result(p, 0), w), transposed(p, v)), a, norm(a),
                 radius);
    require_orthonormal(p, "V' V = I", v);
    for (int64_t i = 1; i < w.columns; i++)
        require(p, w.at[i - 1] <= w.at[i], "the eigenvalues do not ascend");
}

/* Turns two rows until they are orthogonal. Returns false if they were. */
static bool rotate(double *x, double *y, int64_t count) {
    double xx = 0, yy = 0, xy = 0;
    for (int64_t i = 0; i < count; i++) {
        xx += x[i] * x[i];
        yy += y[i] * y[i];
        xy += x[i] * y[i];
    }
    if (fabs(xy) <= 0x1p-52 * sqrt(xx * yy * (double)count))
        return false;
    double zeta = (yy - xx) / (2 * xy), tangent = copysign(1, zeta) / (fabs(zeta) + hypot(1, zeta)),
           cosine = 1 / hypot(1, tangent);
    for (int64_t i = 0; i < count; i++) {
        double turned = cosine * (x[i] - tangent * y[i]);
        y[i] = cosine * (y[i] + tangent * x[i]);
        x[i] = turned;
    }
    return true;
}

static int descending(const void *a, const void *b) {
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

/* By one-sided Jacobi rotations, which overwrite the matrix. */
static matrix singular_values(problem *p, matrix a) {
    enum { MOST_SWEEPS = 60 };
    a = a.rows > a.columns ? transposed(p, a) : a;
    double size = norm(a);
    for (int64_t i = 0; size > 0 && i < a.rows * a.columns; i++)
        a.at[i] /= size;
    bool turned = true;
    for (int sweep = 0; turned && sweep < MOST_SWEEPS; sweep++) {
        turned = false;
        for (int64_t i = 0; i < a.rows; i++)
            for (int64_t j = 0; j < i; j++)
                turned |= rotate(&AT(a, i, 0), &AT(a, j, 0), a.columns);
    }
    matrix values = zeros(p, 1, a.rows);
    for (int64_t i = 0; i < a.rows; i++)
        values.at[i] = size * norm((matrix){1, a.columns, &AT(a, i, 0)});
    qsort(values.at, (size_t)a.rows, sizeof *values.at, descending);
    return values;
}

static void check_gesdd(problem *p) {
    matrix a = operand(p, 0), s = result(p, 1);
    double size = norm(a), radius = norm(radii(p, 0));
    if (!is_moderate(p, size + radius))
        return;
    require_success(p);
    if (p->call.values_only) {
        require_near(p, "S = the singular values of A", s, singular_values(p, a), size, radius);
    } else {
        matrix vt = result(p, 3);
        require_near(p, "A = U S V'", product(p, with_scaled_columns(result(p, 2), s), vt), a, size,
                     radius);
        require_orthonormal(p, "U' U = I", result(p, 2));
        require_orthonormal(p, "V' V = I", transposed(p, vt));
    }
    for (int64_t i = 0; i < s.columns; i++)
        require(p, s.at[i] >= (i + 1 < s.columns ? s.at[i + 1] : 0),
                "the singular values do not descend towards 0");
}

mf_point mf_judge_by_residual(const mf_op *op, const mf_tensors *operands,
                              const mf_tensors *results, mf_judgement *judgement) {
    static void (*const checks[])(problem *) = {
        [MF_POTRF] = check_potrf, [MF_TRSM] = check_trsm,   [MF_GETRF] = check_getrf,
        [MF_GEQRF] = check_geqrf, [MF_ORGQR] = check_orgqr, [MF_SYEVD] = check_syevd,
        [MF_GESDD] = check_gesdd};
    mf_dims shape = operands->items[0]->shape;
    problem p = {mf_lapack_call_of(op), operands, results,
                 .format = mf_format_of(operands->items[0]->element),
                 .order = (double)MF_MAX(shape.at[shape.count - 2], shape.at[shape.count - 1])};
    for (; p.batch < p.call.batches && !p.fault; p.batch++) {
        checks[p.call.routine](&p);
        mf_arena_free(&p.arena);
    }
    p.point.permitted = p.point.likely;
    p.point.wrong = p.fault != NULL;
    if (!p.fault)
        return p.point;
    if (p.call.batches > 1)
        mf_pronounce(judgement, MF_VERDICT_SUSPECT, "for matrix %lld, %s", (long long)p.batch - 1,
                     p.fault);
    else
        mf_pronounce(judgement, MF_VERDICT_SUSPECT, "%s", p.fault);
    judgement->lane = -1;
    free(p.fault);
    return p.point;
}
