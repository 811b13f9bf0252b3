#include "compute/triangular.h"

#include "compute/ball.h"

#include <complex.h>

/* Every problem is brought to this form: a lower triangle T, row-major, with what bounds need. */
typedef struct {
    mf_site site;
    int64_t n;
    double rounding; /* the relative error of one row's sum of products, with a margin */
    mf_ball *entries;
    double *inverse; /* the size of each entry of T's inverse; only with an envelope */
    mf_complex *line;
    double *u, *v, *w; /* vectors */
    mf_bound doubt;
} triangle;

static triangle new_triangle(const mf_numerics *numerics, mf_element element, int64_t n) {
    triangle t = {mf_site_of(numerics, NULL, mf_part_element(element)), n};
    t.rounding = 4 * mf_parts(element) * (double)(n + 2) * t.site.format->unit;
    t.entries = mf_alloc((size_t)(n * n), sizeof *t.entries);
    t.line = mf_alloc((size_t)n, sizeof *t.line);
    t.inverse = mf_alloc((size_t)(n * (n + 3)), sizeof *t.inverse);
    t.u = t.inverse + n * n;
    t.v = t.u + n;
    t.w = t.v + n;
    return t;
}

static void free_triangle(triangle *t) {
    free(t->entries);
    free(t->line);
    free(t->inverse);
}

static mf_ball *at(const triangle *t, int64_t i, int64_t j) {
    return &t->entries[i * t->n + j];
}

static double size_of(mf_complex z) {
    return (double)cabsl(z);
}

/* Real operands stay real, so that an infinity does not bring a NaN imaginary part with it. */
static mf_complex product(mf_complex a, mf_complex b) {
    return cimagl(a) == 0 && cimagl(b) == 0 ? creall(a) * creall(b) : a * b;
}

static mf_complex quotient(mf_complex a, mf_complex b) {
    return cimagl(a) == 0 && cimagl(b) == 0 ? creall(a) / creall(b) : a / b;
}

/* Solves for `line` in place. Its entries before `first` are zero. */
static void substitute(const triangle *t, int64_t first) {
    for (int64_t i = first; i < t->n; i++) {
        for (int64_t k = first; k < i; k++)
            t->line[i] -= product(at(t, i, k)->centre, t->line[k]);
        t->line[i] = quotient(t->line[i], at(t, i, i)->centre);
    }
}

/* Returns how far the sizes in T and its inverse stray from 1, which range must leave room for. */
static double invert(const triangle *t) {
    double spread = 1;
    for (int64_t j = 0; j < t->n; j++) {
        for (int64_t i = j; i < t->n; i++)
            t->line[i] = i == j;
        substitute(t, j);
        for (int64_t i = j; i < t->n; i++) {
            t->inverse[i * t->n + j] = size_of(t->line[i]);
            double size = size_of(t->line[i]) + size_of(at(t, i, j)->centre);
            spread = isnan(size) ? INFINITY : fmax(spread, size);
        }
    }
    return spread;
}

/* out = |inverse| in. Returns its largest entry, or infinity if one is not a number. */
static double times_inverse(const triangle *t, const double *in, double *out) {
    double largest = 0;
    for (int64_t i = 0; i < t->n; i++) {
        out[i] = 0;
        for (int64_t k = 0; k <= i; k++)
            out[i] += t->inverse[i * t->n + k] * in[k];
        largest = isnan(out[i]) ? INFINITY : fmax(largest, out[i]);
    }
    return largest;
}

/* The most that an intermediate can lose to underflow, or infinity if one may overflow. A complex
 * division squares its divisor. */
static double range_error(const triangle *t, double spread, double size) {
    double room = (double)t->n * spread * spread * fmax(size, 1);
    return room < t->site.format->largest / 4 ? (double)t->n * room * t->site.format->tiny
                                              : INFINITY;
}

/* Where the entries of a matrix lie: first + i * down + j * across. */
typedef struct {
    int64_t first, down, across;
} placement;

static int64_t place(placement p, int64_t i, int64_t j) {
    return p.first + i * p.down + j * p.across;
}

/* How far the rows of T may be off, given `in` as the sizes of what they multiply. */
static void perturb(const triangle *t, const double *in, double *out) {
    for (int64_t i = 0; i < t->n; i++)
        for (int64_t k = 0; k <= i; k++)
            out[i] += (at(t, i, k)->radius + t->rounding * at(t, i, k)->magnitude) * in[k];
}

typedef struct {
    double spread;
    double feedback; /* the norm of |inverse| times T's perturbation; bounds need it below 1 */
} condition;

static condition load_system(triangle *t, mf_triangular_system system, const mf_tensor *a,
                             placement from) {
    t->doubt = (mf_bound){0};
    for (int64_t i = 0; i < t->n; i++) {
        for (int64_t j = 0; j <= i; j++) {
            mf_ball *entry = at(t, i, j);
            *entry = i == j && system.unit_diagonal
                         ? (mf_ball){1, 0, 1}
                         : mf_read_ball(&t->site, a, place(from, i, j), &t->doubt);
            entry->centre = system.conjugated ? conjl(entry->centre) : entry->centre;
        }
        t->u[i] = 1;
        t->v[i] = 0;
    }
    if (t->site.numerics.latitude == MF_NOMINAL)
        return (condition){0};
    double spread = invert(t);
    perturb(t, t->u, t->v);
    return (condition){spread, times_inverse(t, t->v, t->w)};
}

static void solve_column(const triangle *t, condition of, const mf_tensor *b, placement column,
                         mf_tensor *x) {
    mf_bound doubt = t->doubt;
    double given = 0;
    for (int64_t i = 0; i < t->n; i++) {
        mf_ball entry = mf_read_ball(&t->site, b, place(column, i, 0), &doubt);
        t->line[i] = entry.centre;
        t->u[i] = entry.magnitude;
        t->v[i] = entry.radius;
        given = fmax(given, entry.magnitude);
    }
    substitute(t, 0);
    mf_ball ball = {.magnitude = times_inverse(t, t->u, t->w)};
    perturb(t, t->w, t->v);
    ball.radius = of.feedback < 0.5 ? times_inverse(t, t->v, t->u) / (1 - of.feedback) : INFINITY;
    ball.radius += range_error(t, of.spread, fmax(given, ball.magnitude));
    for (int64_t i = 0; i < t->n; i++) {
        ball.centre = t->line[i];
        mf_write_ball(&t->site, x, place(column, i, 0), ball, &doubt);
    }
}

/* Solving from the right is solving the transposed system from the left, and an upper triangle is a
 * lower one read backwards. */
mf_tensor *mf_triangular_solve(const mf_numerics *numerics, mf_triangular_system system,
                               const mf_tensor *a, const mf_tensor *b) {
    mf_tensor *x = mf_tensor_new(b->element, b->shape);
    if (x->count == 0)
        return x;
    int64_t rows = b->shape.at[b->shape.count - 2], columns = b->shape.at[b->shape.count - 1];
    int64_t n = system.left_side ? rows : columns, systems = rows * columns / n;
    bool flipped = system.transposed == system.left_side, backwards = system.lower == flipped;
    int64_t sign = backwards ? -1 : 1, along = system.left_side ? columns : 1,
            between = system.left_side ? 1 : columns;
    triangle t = new_triangle(numerics, a->element, n);
    for (int64_t batch = 0; batch < x->count / (rows * columns); batch++) {
        placement matrix = {batch * n * n + (backwards ? n * n - 1 : 0), sign * (flipped ? 1 : n),
                            sign * (flipped ? n : 1)};
        condition of = load_system(&t, system, a, matrix);
        int64_t first = batch * rows * columns + (backwards ? (n - 1) * along : 0);
        for (int64_t s = 0; s < systems; s++)
            solve_column(&t, of, b, (placement){first + s * between, sign * along}, x);
    }
    free_triangle(&t);
    return x;
}

/* Each entry's radius also covers what the other triangle has for it, which may be read instead. */
static void load_hermitian(triangle *t, const mf_tensor *a, placement from) {
    t->doubt = (mf_bound){0};
    for (int64_t i = 0; i < t->n; i++) {
        for (int64_t j = 0; j <= i; j++) {
            mf_ball entry = mf_read_ball(&t->site, a, place(from, i, j), &t->doubt),
                    mirror = mf_read_ball(&t->site, a, place(from, j, i), &t->doubt);
            entry.radius =
                fmax(entry.radius, mirror.radius) + size_of(entry.centre - conjl(mirror.centre));
            entry.radius += t->rounding * entry.magnitude;
            *at(t, i, j) = entry;
        }
    }
}

/* Replaces the centres by the factor. Returns false if there is none. */
static bool factor(const triangle *t) {
    for (int64_t i = 0; i < t->n; i++) {
        for (int64_t j = 0; j <= i; j++) {
            mf_complex rest = at(t, i, j)->centre;
            for (int64_t k = 0; k < j; k++)
                rest -= product(at(t, i, k)->centre, conjl(at(t, j, k)->centre));
            if (i == j && !(creall(rest) > 0))
                return false;
            at(t, i, j)->centre =
                i == j ? sqrtl(creall(rest)) : quotient(rest, at(t, j, j)->centre);
        }
    }
    return true;
}

/* With L computed for A + E, let G = |inverse| |E| |inverse|'. While G's norm g is below a half,
 * each entry of L is off by at most 2 g times the sum of the sizes in its row. Returns 2 g. */
static double factor_error(const triangle *t) {
    double spread = invert(t), underflow = range_error(t, spread, 1);
    for (int64_t j = 0; j < t->n; j++) {
        t->u[j] = t->v[j] = 0;
        for (int64_t i = j; i < t->n; i++)
            t->u[j] += t->inverse[i * t->n + j];
    }
    for (int64_t i = 0; i < t->n; i++) {
        t->w[i] = 0;
        for (int64_t k = 0; k <= i; k++)
            t->w[i] = hypot(t->w[i], size_of(at(t, i, k)->centre));
    }
    for (int64_t i = 0; i < t->n; i++)
        for (int64_t j = 0; j < t->n; j++)
            t->v[i] += t->u[j] * (at(t, MF_MAX(i, j), MF_MIN(i, j))->radius + underflow +
                                  t->rounding * t->w[i] * t->w[j]);
    double norm = times_inverse(t, t->v, t->w);
    return norm < 0.5 ? 2 * norm : INFINITY;
}

static void store_factor(triangle *t, mf_tensor *result, placement to) {
    const mf_numerics *numerics = &t->site.numerics;
    bool exists = factor(t);
    double error = exists && numerics->latitude != MF_NOMINAL ? factor_error(t) : 0;
    mf_bound unused = mf_open(numerics, "it lies in the triangle that is left to the compiler");
    if (!exists && !mf_is_open(&t->doubt))
        t->doubt = mf_open(numerics, "its matrix is not positive definite");
    for (int64_t i = 0; i < t->n; i++) {
        double row = 0;
        for (int64_t j = 0; j <= i; j++)
            row += size_of(at(t, i, j)->centre);
        for (int64_t j = 0; j < t->n; j++) {
            mf_complex centre = j > i ? 0 : exists ? at(t, i, j)->centre : NAN;
            mf_write_ball(&t->site, result, place(to, i, j), (mf_ball){centre, error * row, row},
                          j > i ? &unused : &t->doubt);
        }
    }
}

/* The upper factor is the transpose of the lower factor of the transpose. */
mf_tensor *mf_cholesky(const mf_numerics *numerics, const mf_tensor *a, bool lower) {
    mf_tensor *result = mf_tensor_new(a->element, a->shape);
    if (result->count == 0)
        return result;
    int64_t n = a->shape.at[a->shape.count - 1];
    triangle t = new_triangle(numerics, a->element, n);
    for (int64_t first = 0; first < a->count; first += n * n) {
        placement matrix = {first, lower ? n : 1, lower ? 1 : n};
        load_hermitian(&t, a, matrix);
        store_factor(&t, result, matrix);
    }
    free_triangle(&t);
    return result;
}
