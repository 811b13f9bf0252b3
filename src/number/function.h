/* Smooth functions of one float, which compilers approximate. Each is a row that one rule reads. */
#ifndef MF_NUMBER_FUNCTION_H
#define MF_NUMBER_FUNCTION_H

#include "number/kernel.h"

typedef enum {
    MF_MONOTONE,
    MF_TURNING,  /* its extrema are 1 or -1, and more than 3 apart */
    MF_BRANCHES, /* it rises between poles that are more than 3 apart */
} mf_curve;

typedef struct mf_function {
    double (*apply)(double x);
    double (*slope)(double x, double y); /* the derivative at x, where the value is y */
    mf_curve curve;
    double lowest, highest; /* NaN lies outside */
    mf_approximation accuracy;
    bool exponential; /* products of it may be merged, and an infinite result counts as overflow */
    bool invertible;  /* a compiler may cancel it against its inverse, and regroup across both */
    mf_loop *in_vectors; /* see number/exponential.h; or NULL */
} mf_function;

mf_loop mf_function_loop;
mf_rule mf_function_rule;

/* Defines a kernel from a complex function, or NULL, and the fields of an mf_function. */
#define MF_FUNCTION_KERNEL(complex_function, ...)                                                  \
    {                                                                                              \
        1, MF_ON_FLOATS(mf_function_loop, mf_function_rule),                                       \
            .approximate = true, .function = &(const mf_function){__VA_ARGS__},                    \
            .complexes = (complex_function)                                                        \
    }
/* Defines a slope, or the like, from an expression over x and y. */
#define MF_OF_X_AND_Y(name, expression)                                                            \
    static double name(double x, double y) {                                                       \
        return expression;                                                                         \
    }

#define MF_EVERYWHERE .lowest = -INFINITY, .highest = INFINITY
#define MF_FROM(edge) .lowest = (edge), .highest = INFINITY

/* The error that the op permits in a result of this size, if mf_states_error. */
double mf_stated_error(const mf_site *site, double size);
/* Widens an interval of true results by an approximation's error. */
mf_bound mf_approximated(const mf_site *site, mf_bound real, mf_approximation function,
                         double other_error);

#endif
