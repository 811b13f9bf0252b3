#include "compute/ball.h"

#include "number/interval.h"

#include <complex.h>

mf_ball mf_read_ball(const mf_site *site, const mf_tensor *tensor, int64_t index, mf_bound *doubt) {
    mf_cell cell;
    mf_read_cell(tensor, index, &cell);
    mf_ball ball = {
        mf_make_complex(cell.value[0].f, mf_is_complex(tensor->element) ? cell.value[1].f : 0)};
    for (int part = 0; part < mf_parts(tensor->element); part++) {
        *doubt = *mf_less_known(doubt, mf_is_open(&cell.bound[part]) ? &cell.bound[part] : doubt);
        if (mf_is_open(&cell.bound[part]) || !mf_is_finite(&cell.bound[part])) {
            ball.radius = INFINITY;
            continue;
        }
        mf_bound bound = mf_as_operand(site, &cell.bound[part]);
        ball.radius += fmax(bound.high.f - cell.value[part].f, cell.value[part].f - bound.low.f);
        ball.magnitude = hypot(ball.magnitude, mf_magnitude(&bound));
    }
    return ball;
}

static mf_bound bound_round(const mf_site *site, double centre, mf_ball ball) {
    if (!isfinite(ball.radius) || !isfinite(centre))
        return mf_open(&site->numerics,
                       "its input is not finite, or is too ill-conditioned or extreme to bound");
    mf_bound real = mf_real_interval(centre - ball.radius, centre + ball.radius);
    real.excess = fmax(0, ball.magnitude - mf_reach(&real));
    return mf_charge(site, real, site->format->unit * mf_reach(&real));
}

void mf_write_ball(const mf_site *site, mf_tensor *tensor, int64_t index, mf_ball ball,
                   const mf_bound *doubt) {
    int parts = mf_parts(tensor->element);
    for (int part = 0; part < parts; part++) {
        double centre = (double)(part ? cimagl(ball.centre) : creall(ball.centre));
        int64_t lane = index * parts + part;
        mf_set(tensor, lane, (mf_scalar){.f = centre});
        if (!mf_is_recorded(&site->numerics, doubt))
            continue;
        mf_bound bound = mf_is_open(doubt) ? *doubt : bound_round(site, centre, ball);
        mf_set_bound(tensor, lane, &bound);
    }
}
