/* The one judge: it holds observed results against a case's envelope. Results are listed flat, a
 * tuple as the tensors in it. */
#ifndef MF_ORACLES_JUDGE_JUDGE_H
#define MF_ORACLES_JUDGE_JUDGE_H

#include "eval/case.h"
#include "eval/trace.h"
#include "oracles/judge/band.h"
#include "tensor/sharpness.h"

/* Worst first. */
typedef enum {
    MF_VERDICT_MISCOMPILE,
    MF_VERDICT_CRASH,
    MF_VERDICT_TIMEOUT,
    MF_VERDICT_SUSPECT, /* permitted at worst, but far outside the likely band */
    MF_VERDICT_UNSUPPORTED,
    MF_VERDICT_INCONCLUSIVE,
    MF_VERDICT_AGREE,
    MF_VERDICT_COUNT
} mf_verdict;

const char *mf_verdict_name(mf_verdict verdict);
/* MF_VERDICT_COUNT if none has this name. */
mf_verdict mf_verdict_named(mf_span name);

static inline bool mf_is_finding(mf_verdict verdict) {
    return verdict <= MF_VERDICT_SUSPECT;
}

/* Whether the target gave results, and they are the finding. */
static inline bool mf_is_wrong_result(mf_verdict verdict) {
    return verdict == MF_VERDICT_MISCOMPILE || verdict == MF_VERDICT_SUSPECT;
}

/* Whether results were held against an envelope. */
static inline bool mf_is_judged(mf_verdict verdict) {
    return verdict == MF_VERDICT_AGREE || mf_is_wrong_result(verdict);
}

/* mf_run, with the results appended flat. */
mf_status mf_run_flat(const mf_run_options *options, const mf_op *entry, const mf_tensors *inputs,
                      mf_tensors *leaves, mf_error *error);

/* When results that the envelope permits are held against the likely band too. */
typedef enum {
    MF_BAND_NEVER,
    MF_BAND_IN_DOUBT, /* if a bounded float is far from its nominal value: for a hunt's many cases
                       */
    MF_BAND_ALWAYS,   /* and `agree` then needs every result to be checked: see mf_conclude */
} mf_band_use;

typedef struct {
    mf_band_use band;
    const int *ignored; /* results that are neither judged nor missed */
    int ignored_count;
} mf_scrutiny;

bool mf_ignores(const mf_scrutiny *scrutiny, int result);
/* Makes the results of `entry` that are ignored permit anything. */
void mf_waive(const mf_scrutiny *scrutiny, const mf_op *entry, mf_tensors *results);

typedef struct {
    mf_latitude latitude;
    const mf_limits *limits;
    const mf_world
        *world;  /* if not NULL, each run has a trace, for a variant that is interpreted too */
    bool finite; /* a run that meets a NaN or an infinity has no envelope */
    mf_scrutiny scrutiny;
} mf_terms;

/* What a case may give, on those of its sets of inputs that have an envelope. */
typedef struct {
    mf_latitude latitude;
    mf_tensor_sets inputs, results;
    MF_ARRAY(int) sets; /* the number of each in the case */
    mf_tally all, floats;
    mf_error obstacle;  /* why the first set that has no envelope has none */
    mf_module *lowered; /* owned: what was run in the case's place, or NULL */
    /* Only with a band: */
    mf_scrutiny scrutiny;
    const mf_op *entry;
    const mf_limits *limits;
    mf_band *bands; /* one for each set. Judging adds runs to them as it needs */
    /* Only in a world: */
    MF_ARRAY(mf_trace) traces; /* one for each set */
    bool met_world;            /* a run had an event, even if it has no envelope */
    int64_t effort;            /* of all the runs */
} mf_expectation;

/* The expectation points into the case's module. It fails only for a fault in the input. */
mf_status mf_expect_case(const mf_case *test, mf_latitude latitude, const mf_limits *limits,
                         mf_expectation *expectation, mf_error *error);
mf_status mf_expect_under(const mf_case *test, mf_terms terms, mf_expectation *expectation,
                          mf_error *error);
void mf_expectation_free(mf_expectation *expectation);

/* What fixed tolerances make of permitted results, to show what the envelope saves. */
enum { MF_TOLERANCE_COUNT = 2 };
extern const double mf_tolerances[MF_TOLERANCE_COUNT];

/* How a case goes wrong, beyond its verdict. */
typedef enum {
    MF_PLAIN, /* of a miscompile: a wrong value */
    MF_WRONG_TYPE,
    MF_WRONG_COUNT, /* of results */
    MF_WRONG_EFFECT,
    MF_UNDEFINED_VARIANT, /* it has undefined behaviour, and so no results */
    MF_REFUSAL,           /* it is the target that does not support the case, not misfold */
} mf_symptom;

/* How one value fared. Each figure is against the value's typical size. */
typedef struct {
    char *label;
    double error, likely,
        permitted; /* its mean error; its resolution; that of its envelope alone */
    bool wrong;
} mf_point;

typedef MF_ARRAY(mf_point) mf_points;

void mf_points_free(mf_points *points);

/* A zeroed judgement may be freed. */
typedef struct {
    mf_verdict verdict;
    mf_symptom symptom;
    int signal;       /* that a crash died of, or 0 */
    const char *step; /* of the stage that is wrong, or NULL */
    char *reason;     /* one line, for every verdict but agree */
    mf_tally all, floats;
    bool
        beyond_tolerance[MF_TOLERANCE_COUNT]; /* NumPy's allclose, on floats, would have objected */
    mf_points results; /* under MF_BAND_ALWAYS: each, on the set that resolves it best */
    /* For a finding: the case's set of inputs that shows it, or 0. For a wrong result, also: */
    int set;
    int result;   /* the first that is wrong */
    int64_t lane; /* its first wrong lane, or -1 if it is wrong as a whole */
    int64_t wrong_lanes;
    mf_tensors expected, observed; /* a suspect result has the band as its bounds */
    /* For a target that gives back modules: the mf_kind_bit of each kind of op that the entry
     * function then has more or fewer of. */
    uint64_t rewritten;
    bool compared, changed; /* whether it gave back the case's functions; and any of them changed */
    mf_strings fired; /* the passes that changed the case, each once, if the engine names them */
} mf_judgement;

/* Several kinds share each bit. */
static inline uint64_t mf_kind_bit(const mf_op *op) {
    return op->kind ? UINT64_C(1) << op->kind->index % 64 : 0;
}

mf_judgement mf_judgement_copy(const mf_judgement *judgement);
void mf_judgement_free(mf_judgement *judgement);
/* Sets a verdict and its reason. A new verdict has a plain symptom. */
void mf_pronounce(mf_judgement *judgement, mf_verdict verdict, const char *format, ...)
    MF_PRINTF(3, 4);

/* The verdict if nothing is wrong: agree, or why the case cannot tell. */
mf_judgement mf_begin_judgement(const mf_expectation *expectation);
/* Judges the results of one of the expectation's sets. Observed poison is wrong unless poison is
 * permitted. Once a miscompile is found, further calls change nothing. */
void mf_judge_results(const mf_expectation *expectation, int index, const mf_tensors *observed,
                      mf_judgement *judgement);
/* Judges a transformed module by interpreting its function of the same name as `entry`. */
void mf_judge_module(const mf_expectation *expectation, const mf_op *entry,
                     const mf_module *variant, const mf_limits *limits, mf_judgement *judgement);
/* The same for a function. Returns the effort that it took, if the expectation has traces. */
int64_t mf_judge_function(const mf_expectation *expectation, const mf_op *function,
                          const mf_limits *limits, mf_judgement *judgement);
/* Unless `expected` permits `observed`, appends a line on `subject` and returns true. */
bool mf_describe_wrong_value(mf_latitude latitude, const char *subject, const mf_tensor *expected,
                             const mf_tensor *observed, mf_buffer *line);

/* 0 for a case without an envelope. */
double mf_judged_sharpness(const mf_judgement *judgement);
bool mf_is_wrong_lane(mf_latitude latitude, const mf_tensor *expected, const mf_tensor *observed,
                      int64_t lane);
/* "[1, 2]", with " (imaginary part)" or the like for a complex number; nothing for a scalar. */
void mf_append_lane_index(mf_buffer *out, const mf_tensor *tensor, int64_t lane);

#endif
