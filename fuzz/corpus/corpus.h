/* A corpus: the cases that a hunt mutates, and to which it adds each that shows a new feature. Each
 * job has a copy of its own. */
#ifndef MF_FUZZ_CORPUS_CORPUS_H
#define MF_FUZZ_CORPUS_CORPUS_H

#include "format/format.h"
#include "fuzz/corpus/features.h"
#include "gen/generator.h"
#include "oracles/run/target.h"

/* Kept as text, which is far smaller than IR. */
typedef struct {
    const char *text;
    const mf_dialect *dialect;
} mf_corpus_entry;

/* A zeroed corpus is empty. */
typedef struct {
    mf_arena arena;
    MF_ARRAY(mf_corpus_entry) entries;
    mf_feature_set seen;
    int seeds;    /* the first entries, which were read from files */
    int left_out; /* the files, parts and functions that gave none */
    char *folder; /* for new cases */
    bool lowers;  /* set by the caller: the targets have a lowering for ops that misfold lacks */
} mf_corpus;

/* Reads the folder, which may be empty but must exist. No file there is ever changed. New cases go
 * beside the others; among lit tests, to a folder of their own; and if that cannot be written, to
 * `spare`.
 */
mf_status mf_open_corpus(mf_corpus *corpus, const mf_registry *registry, const char *folder,
                         const char *spare, const mf_limits *limits, mf_error *error);
void mf_corpus_free(mf_corpus *corpus);

/* The target's case number `place`: a seed as it is, or else a new case bred from the corpus.
 * `wanted` is as for mf_options_for. */
mf_case mf_draw_case(const mf_corpus *corpus, const mf_target *target, const mf_gen_options *wanted,
                     int64_t place, mf_choices *choices);
/* Keeps a case that the target has just run, if it agreed and showed a new feature. */
mf_status mf_offer_case(mf_corpus *corpus, const mf_target *target, const mf_case *test,
                        const char *options, const mf_judgement *judgement, mf_error *error);

/* Whether a file is named as a hunt or a fuzzer names those that it saves. */
bool mf_is_saved_case(const char *path);

static inline bool mf_is_corpus_file(const char *path) {
    return mf_is_module_file(path) || mf_is_saved_case(path);
}

#endif
