#include "compute/fourier.h"

#include "compute/ball.h"

#include <complex.h>

static int64_t least_factor(int64_t n) {
    for (int64_t factor = 2; factor * factor <= n; factor++)
        if (n % factor == 0)
            return factor;
    return n;
}

int64_t mf_transform_cost(const mf_fourier *fourier) {
    int64_t cost = 1;
    MF_EACH (d, fourier->lengths)
        for (int64_t n = fourier->lengths.at[d]; n > 1; n /= least_factor(n))
            cost += least_factor(n);
    return cost;
}

/* The transform of one length. */
typedef struct {
    int64_t length;
    mf_complex *roots, *line, *scratch;
} line_plan;

/* Quarter turns are taken apart, so that they are exact. */
static mf_complex root_of_unity(int64_t k, int64_t n, bool inverse) {
    long double angle = acosl(0) * (long double)(4 * k % n) / (long double)n;
    long double x = cosl(angle), y = sinl(angle);
    for (int64_t quarters = 4 * k / n; quarters > 0; quarters--) {
        long double turned = -y;
        y = x;
        x = turned;
    }
    return mf_make_complex(x, inverse ? y : -y);
}

static line_plan plan_line(int64_t length, bool inverse) {
    mf_complex *memory = mf_alloc(3 * (size_t)length, sizeof *memory);
    for (int64_t k = 0; k < length; k++)
        memory[k] = root_of_unity(k, length, inverse);
    return (line_plan){length, memory, memory + length, memory + 2 * length};
}

/* Cooley and Tukey's recursion, by the least factor of n. */
static void transform_line(const line_plan *plan, const mf_complex *in, int64_t stride, int64_t n,
                           mf_complex *out) {
    if (n <= 1) {
        out[0] = in[0];
        return;
    }
    int64_t radix = least_factor(n), rest = n / radix, step = plan->length / n;
    for (int64_t r = 0; r < radix; r++)
        transform_line(plan, in + r * stride, stride * radix, rest, out + r * rest);
    for (int64_t k = 0; k < n; k++) {
        mf_complex sum = out[k % rest];
        for (int64_t r = 1; r < radix; r++)
            sum += out[r * rest + k % rest] * plan->roots[r * k % n * step];
        plan->scratch[k] = sum;
    }
    memcpy(out, plan->scratch, (size_t)n * sizeof *out);
}

typedef struct {
    mf_site site;
    const mf_fourier *fourier;
    line_plan lines[MF_MAX_RANK];
    mf_complex *signal; /* one whole signal or spectrum */
    int64_t size, last; /* its elements, and those along its last dimension */
    int64_t kept[2];    /* how many of the latter the input and the result have */
} transform;

/* Completes each row of a real signal's spectrum from its first half. */
static void mirror_rows(const transform *work) {
    for (mf_complex *row = work->signal; row < work->signal + work->size; row += work->last)
        for (int64_t k = work->kept[0]; k < work->last; k++)
            row[k] = conjl(row[work->last - k]);
}

static void transform_signal(const transform *work) {
    const mf_fourier *fourier = work->fourier;
    int64_t stride = work->size;
    MF_EACH (d, fourier->lengths) {
        const line_plan *plan = &work->lines[d];
        stride /= plan->length;
        if (d == fourier->lengths.count - 1)
            mirror_rows(work);
        for (int64_t line = 0; line < work->size / plan->length; line++) {
            mf_complex *first =
                work->signal + line / stride * stride * plan->length + line % stride;
            transform_line(plan, first, stride, plan->length, plan->line);
            for (int64_t k = 0; k < plan->length; k++)
                first[k * stride] = plan->line[k];
        }
    }
}

/* A fast algorithm errs by some roundings for each level, relative to the 2-norm of the result; a
 * matrix product by one for each term. Either may put all of its error into one element. */
static double roundings(const transform *work) {
    enum { PER_LEVEL = 8 };
    double count = PER_LEVEL * (1 + log2((double)work->size));
    MF_EACH (d, work->fourier->lengths)
        count += (double)work->fourier->lengths.at[d];
    return count;
}

/* Returns the radius and magnitude that every element of the unscaled result has. */
static mf_ball load_signal(const transform *work, const mf_tensor *input, int64_t batch,
                           mf_bound *doubt) {
    const mf_float_format *format = work->site.format;
    int64_t count = work->size / work->last * work->kept[0];
    double copies = work->kept[0] < work->last ? 2 : 1, size = (double)work->size, radius = 0;
    long double squares = 0;
    memset(work->signal, 0, (size_t)work->size * sizeof *work->signal);
    for (int64_t i = 0; i < count; i++) {
        mf_ball ball = mf_read_ball(&work->site, input, batch * count + i, doubt);
        work->signal[i / work->kept[0] * work->last + i % work->kept[0]] = ball.centre;
        radius += copies * ball.radius;
        squares += copies * (long double)ball.magnitude * ball.magnitude;
    }
    double norm = (double)sqrtl(squares * size);
    radius += roundings(work) * (format->unit * norm + size * format->tiny);
    /* A transform that is done by convolution has intermediates this large. */
    return (mf_ball){.radius = norm * size < format->largest ? radius : INFINITY,
                     .magnitude = norm};
}

/* In a shaken run the roundings add up at random. They still gather at the harmonics of a strong
 * frequency, so they are relative to the largest element. */
static double likely_radius(const transform *work, mf_ball worst) {
    double peak = 0, count = roundings(work);
    for (int64_t i = 0; i < work->size; i++)
        peak = fmax(peak, hypot((double)creall(work->signal[i]), (double)cimagl(work->signal[i])));
    return worst.radius - work->site.format->unit * (count * worst.magnitude - sqrt(count) * peak);
}

static void transform_batch(const transform *work, const mf_tensor *input, int64_t batch,
                            mf_tensor *result) {
    mf_bound doubt = {0};
    mf_ball ball = load_signal(work, input, batch, &doubt);
    double divisor = work->fourier->inverse ? (double)work->size : 1;
    transform_signal(work);
    if (mf_is_shaken(work->site.numerics.latitude) && isfinite(ball.radius))
        ball.radius = likely_radius(work, ball);
    ball.radius /= divisor;
    ball.magnitude /= divisor;
    int64_t count = work->size / work->last * work->kept[1];
    for (int64_t i = 0; i < count; i++) {
        ball.centre = work->signal[i / work->kept[1] * work->last + i % work->kept[1]] / divisor;
        mf_write_ball(&work->site, result, batch * count + i, ball, &doubt);
    }
}

mf_tensor *mf_transform(const mf_numerics *numerics, const mf_fourier *fourier,
                        const mf_tensor *input, mf_dims shape) {
    mf_element element = mf_as_kind(
        input->element, fourier->real && fourier->inverse ? MF_KIND_FLOAT : MF_KIND_COMPLEX);
    mf_tensor *result = mf_tensor_new(element, shape);
    if (result->count == 0 || input->count == 0)
        return result;
    const mf_dims *lengths = &fourier->lengths;
    transform work = {mf_site_of(numerics, NULL, mf_part_element(element)), fourier,
                      .size = mf_dims_product(*lengths), .last = lengths->at[lengths->count - 1],
                      .kept = {input->shape.at[shape.count - 1], shape.at[shape.count - 1]}};
    work.signal = mf_alloc((size_t)work.size, sizeof *work.signal);
    MF_EACH (d, *lengths)
        work.lines[d] = plan_line(lengths->at[d], fourier->inverse);
    int64_t batches = result->count / (work.size / work.last * work.kept[1]);
    for (int64_t batch = 0; batch < batches; batch++)
        transform_batch(&work, input, batch, result);
    MF_EACH (d, *lengths)
        free(work.lines[d].roots);
    free(work.signal);
    return result;
}
