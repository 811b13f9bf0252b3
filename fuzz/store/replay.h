/* Stored cases: finding them, reading them, and what their headers say will happen. */
#ifndef MF_FUZZ_STORE_REPLAY_H
#define MF_FUZZ_STORE_REPLAY_H

#include "format/source.h"
#include "oracles/run/target.h"

/* Appends `path` or, for a folder, the modules under it. Of a finding, that is just case.mlir.
 * What a hunt left unsettled is passed over, unless `path` lies within it. */
mf_status mf_list_cases(const char *path, mf_strings *paths, mf_error *error);

/* Reads a case with its inputs. Free the source and the case whatever the outcome. */
mf_status mf_read_case(const mf_registry *registry, const char *path, const mf_limits *limits,
                       mf_source *source, mf_case *test, mf_error *error);

/* Whether the case's header names a target of this kind, or none. */
bool mf_is_case_for(const mf_case *test, const mf_target *target);
/* Runs a stored case as mf_check_thoroughly does. If its header gives an engine's target an
 * argument, such as a pipeline, and `target` has none, that is tried too. */
mf_status mf_replay(mf_target *target, const mf_case *test, mf_judgement *judgement, char **options,
                    mf_error *error);

/* What the notes "verdict" and "versions" lead one to expect on `version`, such as "LLVM 19.1.7":
 * any verdict. MF_VERDICT_COUNT if the verdict is misspelt. */
mf_verdict mf_recorded_verdict(const mf_case *test, const char *version);
/* Whether it was stored because its target refused it and a baseline did not. */
bool mf_is_recorded_refusal(const mf_case *test);

/* A case's verdict against its record. docs/findings.md says what each means. */
typedef enum {
    MF_CASE_PASSED,
    MF_CASE_KNOWN,
    MF_CASE_FIXED,
    MF_CASE_NEW,
    MF_CASE_SKIPPED,
    MF_CASE_ERROR,
    MF_STANDING_COUNT
} mf_standing;

mf_standing mf_standing_of(const mf_case *test, const mf_target *target, mf_verdict recorded,
                           const mf_judgement *now);

#endif
