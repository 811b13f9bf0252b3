#include "fuzz/corpus/minimize.h"

#include "base/file.h"
#include "fuzz/corpus/breed.h"
#include "fuzz/corpus/cases.h"
#include "fuzz/corpus/corpus.h"
#include "fuzz/corpus/seeds.h"
#include "gen/mutator.h"
#include "oracles/run/check.h"

typedef struct {
    const char *path;
    bool needed; /* whatever its features */
    size_t size;
    mf_features features;
} candidate;

static mf_status run_on(mf_target *target, const mf_case *test, candidate *file, mf_error *error) {
    mf_gen_options options = {.dialect = mf_dialect_of(test->module)};
    if (mf_check_dialect(target, &options, error) != MF_OK)
        return MF_OK;
    mf_judgement judgement;
    MF_EACH (i, target->counters.all)
        target->counters.all.items[i]->count = 0;
    mf_status status = mf_check(target, test, mf_options_of(target, test), &judgement, error);
    if (status == MF_OK) {
        file->needed |= mf_is_finding(judgement.verdict);
        mf_list_fired(target, test->module, mf_options_of(target, test), &judgement,
                      &file->features);
    }
    mf_judgement_free(&judgement);
    return status;
}

static mf_status examine(candidate *file, mf_target *targets, int target_count, mf_error *error) {
    mf_source source;
    mf_seeds seeds = {0};
    if (mf_read_module_source(&(mf_reading){targets->registry, targets->limits}, file->path,
                              &source, error) == MF_OK)
        mf_read_seeds(targets->registry, &source, targets->limits, &seeds);
    file->size = source.text.length;
    file->needed = !seeds.count || !mf_is_saved_case(file->path);
    mf_status status = MF_OK;
    MF_EACH (i, seeds) {
        mf_list_features(seeds.items[i].module, &file->features);
        for (int j = 0; j < target_count && status == MF_OK; j++)
            status = run_on(&targets[j], &seeds.items[i], file, error);
    }
    mf_seeds_free(&seeds);
    mf_source_free(&source);
    return status;
}

static int compare_candidates(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return a->needed != b->needed ? b->needed - a->needed
           : a->size != b->size   ? (a->size > b->size) - (a->size < b->size)
                                  : strcmp(a->path, b->path);
}

/* Each feature goes to the smallest file that has it. A second pass, from the largest, then drops
 * those that larger ones have made redundant. */
static void choose(candidate *files, int count, mf_minimized *result) {
    bool *kept = mf_alloc((size_t)count, sizeof *kept);
    mf_feature_set seen = {0};
    qsort(files, (size_t)count, sizeof *files, compare_candidates);
    for (int i = 0; i < count; i++)
        kept[i] = mf_add_features(&seen, &files[i].features) || files[i].needed;
    result->features = (int64_t)seen.members.count;
    mf_feature_set_free(&seen);
    for (int i = 0; i < count && files[i].needed; i++)
        mf_add_features(&seen, &files[i].features);
    for (int i = count - 1; i >= 0; i--) {
        bool keeps = files[i].needed || (kept[i] && mf_add_features(&seen, &files[i].features));
        mf_strings *list = keeps ? &result->kept : &result->redundant;
        mf_push(list, mf_strdup(files[i].path));
    }
    mf_feature_set_free(&seen);
    free(kept);
}

mf_status mf_minimize_corpus(const char *folder, mf_target *targets, int target_count,
                             mf_minimized *result, mf_error *error) {
    mf_strings paths = {0};
    mf_status status = mf_list_files(folder, "", &paths, error);
    candidate *files = mf_alloc((size_t)paths.count + 1, sizeof *files);
    int count = 0;
    for (int i = 0; i < paths.count && status == MF_OK; i++) {
        if (mf_is_corpus_file(paths.items[i])) {
            files[count].path = paths.items[i];
            status = examine(&files[count++], targets, target_count, error);
        }
    }
    if (status == MF_OK)
        choose(files, count, result);
    for (int i = 0; i < count; i++)
        free(files[i].features.items);
    free(files);
    mf_strings_free(&paths);
    return status;
}
