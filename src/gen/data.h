/* Choosing the contents of inputs and constants. */
#ifndef MF_GEN_DATA_H
#define MF_GEN_DATA_H

#include "base/choice.h"
#include "gen/sizes.h"
#include "tensor/sharpness.h"

typedef enum {
    MF_DATA_SMALL,    /* small whole numbers, which keep float arithmetic exact */
    MF_DATA_ORDINARY, /* floats near 1 in size; integers of any size */
    MF_DATA_BOUNDARY, /* small ones mixed with the extremes of the type, NaN and infinities */
    MF_DATA_EXTREME,  /* the same, and floats of every exponent */
    MF_DATA_NOTABLE,  /* 0, 1, -1, powers of two and the like: what simplifiers look for */
    MF_DATA_DISTINCT, /* small whole numbers, no two alike as far as the type allows */
    MF_DATA_WHOLE,    /* whole numbers from `low` to `high` */
    MF_DATA_BETWEEN,  /* any number from `low` to `high` */
} mf_data_style;

typedef struct mf_recipe {
    mf_data_style style;
    double low, high;
    bool nonzero;
} mf_recipe;

#define MF_WHOLE(low, high) ((mf_recipe){MF_DATA_WHOLE, (double)(low), (double)(high), false})
#define MF_BETWEEN(low, high) ((mf_recipe){MF_DATA_BETWEEN, (low), (high), false})
#define MF_STYLE(style) ((mf_recipe){MF_DATA_##style, 0, 0, false})

mf_scalar mf_choose_scalar(mf_choices *choices, mf_element element, mf_recipe recipe);
mf_tensor *mf_choose_tensor(mf_choices *choices, mf_element element, mf_dims shape,
                            mf_recipe recipe);

typedef struct {
    mf_tensor *(*make)(void *context, mf_element element, mf_dims shape);
    void *context;
    mf_sizing sizing;
} mf_input_maker;

/* Appends a value for each argument of the function. The caller frees them whatever the outcome. */
mf_status mf_make_inputs(const mf_op *function, const mf_input_maker *maker,
                         const mf_limits *limits, mf_tensors *inputs, mf_error *error);

/* Runs the case on `set`, and adds its results and the buffers that it changes to the tally. */
mf_status mf_tally_run(const mf_case *test, const mf_tensors *set, const mf_run_options *options,
                       mf_tally *tally);
/* Adds up to `count` sets of inputs to a case that came without any, preferring those on which it
 * has an envelope. Every dynamic size is the same small number. */
mf_status mf_choose_inputs(mf_case *test, int count, const mf_run_options *options,
                           mf_choices *choices, mf_error *error);
/* Adds up to `count` more, whose dynamic sizes pass the thresholds and its own. */
void mf_choose_sized_inputs(mf_case *test, int count, mf_thresholds thresholds,
                            const mf_run_options *options, mf_choices *choices);

#endif
