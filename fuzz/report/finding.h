/* The files of a finding, which docs/findings.md lists. fuzz/store/folder.h stores them. */
#ifndef MF_FUZZ_REPORT_FINDING_H
#define MF_FUZZ_REPORT_FINDING_H

#include "oracles/run/blame.h"
#include "oracles/run/change.h"

#include <jansson.h>

typedef struct {
    const char *id;
    mf_target *target;
    mf_evidence evidence; /* the reduced case */
    const mf_case *original;
    const char *original_options;
    bool flaky;
    const mf_target *baseline; /* that gets the case right, or NULL */
    bool unreduced;            /* the hunt ended first */
    bool hurried;              /* leave out the files that it takes a run of the engine to make */
    const mf_change *change;   /* or NULL */
    const char *form;          /* its name among the forms of its cause, or NULL */
} mf_finding;

/* Whether an op says something of what a case is about. */
static inline bool mf_is_telling(const mf_op *op) {
    return !mf_has_trait(op, MF_CONSTANT) && !mf_has_trait(op, MF_TERMINATOR) &&
           !mf_has_trait(op, MF_FUNCTION);
}

/* {"record": finding.json, "files": {name: contents}}: what a job sends its parent. */
json_t *mf_finding_bundle(const mf_finding *finding);

/* Names the case's entry in a note, unless that goes without saying. */
void mf_note_entry(mf_case *test);
/* Gives a failing case the notes that record its entry, target, verdict and results. */
void mf_note_failure(mf_case *test, const mf_target *target, const char *options,
                     const mf_judgement *judgement);

/* writeup.c. The caller frees what each of these returns. */
/* What a finding's pass is run with and prints. Both are empty if the target is no pass. */
typedef struct {
    mf_buffer command, output;
    const char *stack; /* of a crash, or NULL */
} mf_pass_sample;

typedef struct {
    const char *name; /* NULL if there is none */
    mf_buffer text;
} mf_script;

/* All that goes into a report. */
typedef struct {
    const mf_finding *finding;
    const mf_case *noted; /* the case, with its results as notes */
    mf_pass_sample pass;
    mf_script script, restated;
} mf_write_up;

/* "Wrong result in algsimp for stablehlo.pad". Nothing in it means anything to Markdown. */
char *mf_finding_title(const mf_finding *finding);
/* report.md */
char *mf_finding_report(const mf_write_up *parts);
/* test.mlir. NULL if a RUN line cannot hold the command, or if the test does not fail when it is
 * run. */
char *mf_finding_lit_test(const mf_finding *finding, const mf_pass_sample *pass);

#endif
