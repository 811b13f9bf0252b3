/* misfold's C API: parse, print, build, evaluate, mutate, judge and reduce MLIR programs.
 * docs/api.md is its manual.
 *
 * A call that can fail returns a status or NULL, and leaves the status and a message in its
 * context. Every `misfold_*_free` takes NULL. No call keeps a pointer to the caller's text or data.
 * A context outlives all that is made from it, and serves one thread at a time. */
#ifndef MISFOLD_H
#define MISFOLD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef struct misfold_context misfold_context;
typedef struct misfold_tensor misfold_tensor;
/* A verified module, the function to run, and inputs to run it on. */
typedef struct misfold_case misfold_case;
typedef struct misfold_builder misfold_builder;
/* An SSA value. It belongs to its builder. */
typedef struct misfold_value misfold_value;

/* Later versions may add to these. */
typedef enum {
    MISFOLD_OK = 0,           /* from a judge: the results are permitted */
    MISFOLD_MISCOMPILE = 1,   /* no correct compiler gives these results */
    MISFOLD_INCONCLUSIVE = 2, /* undefined behaviour, too long a run, or any result is permitted */
    MISFOLD_UNSUPPORTED = 3,  /* valid, but beyond misfold */
    MISFOLD_INVALID = 4,      /* malformed or ill-typed input, or a call that was misused */
    MISFOLD_LIMIT = 5,        /* input past one of the limits */
    MISFOLD_CHECK_FAILED = 6, /* the program's own assertion failed */
    MISFOLD_SUSPECT = 7       /* only from misfold_judge_likely */
} misfold_status;

/* Contexts */

/* Of the library that is loaded, such as "1.2.3". */
const char *misfold_version(void);
misfold_context *misfold_context_new(void);
void misfold_context_free(misfold_context *context);
/* Sets "latitude", "dialect", "ops", "profile" or a limit, as on the command line. */
misfold_status misfold_set(misfold_context *context, const char *name, const char *value);

/* What the last call that could fail came to. The message is "" after MISFOLD_OK, and lasts until
 * the next such call. */
misfold_status misfold_last_status(const misfold_context *context);
const char *misfold_message(const misfold_context *context);

/* Tensors. A scalar has rank 0. Data is row-major, each element in 1, 2, 4 or 8 bytes with its bits
 * at the low end, and a complex number is two of those. */

/* `type` is such as "tensor<2x3xf32>" or "index", and `size` counts the bytes of `data`. */
misfold_tensor *misfold_tensor_new(misfold_context *context, const char *type, const void *data,
                                   size_t size);
/* From a literal such as "dense<[1, 2]> : tensor<2xi32>" or "7 : index". */
misfold_tensor *misfold_tensor_parse(misfold_context *context, const char *literal);
void misfold_tensor_free(misfold_tensor *tensor);
/* As a dense literal, which the caller frees with free(). */
char *misfold_tensor_print(const misfold_tensor *tensor);

/* These last as long as the tensor. `rank` and `size` may be NULL. */
const char *misfold_tensor_element(const misfold_tensor *tensor); /* "f32" */
const int64_t *misfold_tensor_shape(const misfold_tensor *tensor, size_t *rank);
/* NULL for strings, which misfold_tensor_print shows. */
const void *misfold_tensor_data(const misfold_tensor *tensor, size_t *size);

/* Cases. Inputs and results are listed flat: a tuple as the tensors in it, a token not at all. */

typedef enum {
    MISFOLD_CASE_FILE = 0,     /* the module under comments that give its inputs */
    MISFOLD_MODULE = 1,        /* the module alone */
    MISFOLD_GENERIC_MODULE = 2 /* the same, with every op in generic form */
} misfold_form;

/* Reads a module or a case file: MLIR, HLO or GraphDef text, which need not end in a NUL. */
misfold_case *misfold_parse(misfold_context *context, const char *text, size_t length);
void misfold_case_free(misfold_case *test);
/* The caller frees the text with free(). */
char *misfold_print(const misfold_case *test, misfold_form form);
/* Leaves out modules, functions and terminators. */
size_t misfold_count_ops(const misfold_case *test);

/* Runs this function in place of @main or the only public one. The inputs are dropped. */
misfold_status misfold_set_entry(misfold_case *test, const char *name);
misfold_status misfold_set_inputs(misfold_case *test, misfold_tensor *const *inputs, size_t count);
/* Makes up inputs, if possible ones on which the case is conclusive. */
misfold_status misfold_choose_inputs(misfold_case *test, uint64_t seed);

/* Interprets the case, for misfold_result to give what IEEE and two's complement make of it. */
misfold_status misfold_evaluate(misfold_case *test);

/* NULL past the last. The case owns them, until its next change or evaluation. */
const misfold_tensor *misfold_input(const misfold_case *test, size_t index);
const misfold_tensor *misfold_result(const misfold_case *test, size_t index);

/* Judging. `sharpness`, unless it is NULL, gets the share of the results that were held tightly. */

/* Judges the results that a compiler gave for the case's inputs. */
misfold_status misfold_judge(const misfold_case *test, misfold_tensor *const *observed,
                             size_t count, double *sharpness);
/* The same, as `misfold judge` does it: results far outside the likely band are MISFOLD_SUSPECT,
 * and MISFOLD_OK means that an error of an eighth would have shown in each. `resolution`, unless it
 * is NULL, gets the smallest relative error that would have, or infinity. */
misfold_status misfold_judge_likely(const misfold_case *test, misfold_tensor *const *observed,
                                    size_t count, double *resolution);
/* Judges the module that a pass made of the case's, by interpreting it on the case's inputs. */
misfold_status misfold_judge_module(const misfold_case *test, const char *text, size_t length,
                                    double *sharpness);

/* Generating, mutating and reducing. Each gives a new case, which verifies. */

misfold_case *misfold_generate(misfold_context *context, uint64_t seed);
/* MISFOLD_INCONCLUSIVE if this seed finds no change that keeps the case valid and defined. */
misfold_case *misfold_mutate(const misfold_case *test, uint64_t seed);
/* The same, grafting part of `donor`, which is in the same dialect. */
misfold_case *misfold_cross_over(const misfold_case *test, const misfold_case *donor,
                                 uint64_t seed);
/* A custom mutator for libFuzzer or AFL++. Replaces the case file in `bytes` by a mutant, and
 * anything else by a generated case. Returns the new size, which is at most `room`. */
size_t misfold_mutate_bytes(misfold_context *context, uint8_t *bytes, size_t size, size_t room,
                            uint64_t seed);

typedef enum {
    MISFOLD_DISCARD = 0,
    MISFOLD_KEEP = 1, /* the candidate still shows what is wanted */
    MISFOLD_STOP = 2  /* discard it, and end with the smallest one so far */
} misfold_answer;

/* It may use the candidate in any way until it returns, but does not free it. */
typedef misfold_answer misfold_test(misfold_case *candidate, void *user);

/* The smallest case found that `interesting` keeps. It must keep `test` itself. A case without
 * inputs is never run, and may be in any dialect: that is the way to reduce a crash. */
misfold_case *misfold_reduce(const misfold_case *test, misfold_test *interesting, void *user);

/* Building. A builder makes one function, @main. After its first error every call does nothing and
 * gives NULL, and misfold_finish reports that error, so only that call need be checked. */

#ifndef __cplusplus
/* The two arguments that a list of values takes. */
#define MISFOLD_VALUES(...)                                                                        \
    (misfold_value *[]){__VA_ARGS__},                                                              \
        sizeof((misfold_value *[]){__VA_ARGS__}) / sizeof(misfold_value *)
#endif

/* The context's "dialect" decides which ops make its constants and loops. */
misfold_builder *misfold_builder_new(misfold_context *context);
/* Returns `results` from the function. Frees the builder whatever the outcome. */
misfold_case *misfold_finish(misfold_builder *builder, misfold_value *const *results, size_t count);

misfold_value *misfold_argument(misfold_builder *builder, const char *type);
misfold_value *misfold_constant(misfold_builder *builder, const char *literal);
/* Adds an op and gives its first result, if it has any. `attributes` and `types` are lists as in
 * the op's generic form, without their brackets, or NULL. Without `types` they are inferred. */
misfold_value *misfold_op(misfold_builder *builder, const char *name,
                          misfold_value *const *operands, size_t count, const char *attributes,
                          const char *types);
/* A result of the op that gave `value`. */
misfold_value *misfold_nth_result(misfold_builder *builder, const misfold_value *value,
                                  size_t index);
/* As text, which the builder owns. */
const char *misfold_value_type(misfold_builder *builder, const misfold_value *value);

/* Adds the ops of a region, and ends by calling misfold_yield. */
typedef void misfold_fill(misfold_builder *builder, misfold_value *const *arguments, size_t count,
                          void *user);
void misfold_yield(misfold_builder *builder, misfold_value *const *values, size_t count);

/* Adds a loop that carries values like `initial`, and gives its first result. `condition` yields
 * one boolean, and `body` the values for the next trip. */
misfold_value *misfold_while(misfold_builder *builder, misfold_value *const *initial, size_t count,
                             misfold_fill *condition, misfold_fill *body, void *user);

typedef struct {
    const char *types; /* of its arguments, or NULL */
    misfold_fill *fill;
    void *user;
} misfold_region;

/* misfold_op for an op with regions, such as a reduction or a branch. */
misfold_value *misfold_op_with_regions(misfold_builder *builder, const char *name,
                                       misfold_value *const *operands, size_t count,
                                       const char *attributes, const char *types,
                                       const misfold_region *regions, size_t region_count);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
