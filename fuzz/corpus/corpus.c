#include "fuzz/corpus/corpus.h"

#include "base/file.h"
#include "format/case_file.h"
#include "fuzz/corpus/breed.h"
#include "fuzz/corpus/cases.h"
#include "fuzz/corpus/seeds.h"
#include "gen/mutator.h"

#include <unistd.h>

/* Replaying a large corpus must not hold up the search, so only one case in a few is a seed. */
enum { SEED_INTERVAL = 4, TRIES = 8, LEAST_NAME = 16 };

static bool has_new_features(mf_corpus *corpus, mf_features *features) {
    bool any = mf_add_features(&corpus->seen, features);
    free(features->items);
    return any;
}

static void keep(mf_corpus *corpus, const mf_case *test, mf_buffer *text) {
    mf_append_case(text, test);
    mf_push_in(&corpus->arena, &corpus->entries,
               (mf_corpus_entry){mf_arena_text(&corpus->arena, text->bytes, text->length),
                                 mf_dialect_of(test->module)});
}

/* Returns whether the file is a lit test. */
static bool read_file(mf_corpus *corpus, const mf_registry *registry, const char *path,
                      const mf_limits *limits) {
    mf_source source;
    mf_seeds seeds = {.lowers = corpus->lowers};
    mf_limits roomy = mf_limits_for_seeds(limits);
    bool readable = mf_read_module_source(&(mf_reading){registry, &roomy}, path, &source,
                                          &(mf_error){0}) == MF_OK,
         lit = readable && strstr(source.text.start, "RUN:");
    corpus->left_out += readable ? mf_read_seeds(registry, &source, limits, &seeds) : 1;
    MF_EACH (i, seeds) {
        mf_features features = {0};
        mf_buffer text = {0};
        mf_list_features(seeds.items[i].module, &features);
        has_new_features(corpus, &features);
        keep(corpus, &seeds.items[i], &text);
        mf_buffer_free(&text);
    }
    mf_seeds_free(&seeds);
    mf_source_free(&source);
    return lit;
}

static mf_status read_folder(mf_corpus *corpus, const mf_registry *registry, const char *folder,
                             const mf_limits *limits, bool *lit, mf_error *error) {
    mf_strings paths = {0};
    mf_status status = mf_list_files(folder, "", &paths, error);
    MF_EACH (i, paths)
        if (mf_is_corpus_file(paths.items[i]))
            *lit |= read_file(corpus, registry, paths.items[i], limits);
    mf_strings_free(&paths);
    corpus->seeds = corpus->entries.count;
    return status;
}

mf_status mf_open_corpus(mf_corpus *corpus, const mf_registry *registry, const char *folder,
                         const char *spare, const mf_limits *limits, mf_error *error) {
    bool lit = false;
    if (!mf_is_directory(folder))
        return mf_fail(
            error, MF_INVALID, MF_NOWHERE,
            "--corpus names '%s', which is no folder; to start a new corpus, create it first",
            folder);
    MF_TRY(read_folder(corpus, registry, folder, limits, &lit, error));
    if (corpus->left_out && !corpus->seeds)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "misfold can parse and run none of the %d parts of the corpus in '%s'",
                       corpus->left_out, folder);
    bool writable = access(folder, W_OK) == 0;
    corpus->folder = !writable ? mf_strdup(spare)
                     : lit     ? mf_format("%s/misfold-cases", folder)
                               : mf_strdup(folder);
    MF_TRY(mf_make_directory(corpus->folder, error));
    return writable ? MF_OK : read_folder(corpus, registry, spare, limits, &lit, error);
}

void mf_corpus_free(mf_corpus *corpus) {
    mf_arena_free(&corpus->arena);
    mf_feature_set_free(&corpus->seen);
    free(corpus->folder);
    *corpus = (mf_corpus){0};
}

/* Leaves the case empty unless the target and the options take all of it. */
static bool load_entry(const mf_corpus_entry *entry, const mf_target *target,
                       const mf_gen_options *wanted, mf_case *test) {
    *test = (mf_case){0};
    mf_gen_options options = {.dialect = entry->dialect};
    if ((wanted->dialect && wanted->dialect != entry->dialect) ||
        mf_check_dialect(target, &options, &(mf_error){0}) != MF_OK)
        return false;
    options = mf_options_for(target->registry, target, wanted, 0);
    bool suits = mf_load_case(target->registry, mf_span_of(entry->text), target->limits, test,
                              &(mf_error){0}) == MF_OK &&
                 test->inputs.count && mf_count_refused(&options, test->module) == 0 &&
                 mf_meets_demands(&options, test);
    if (!suits)
        mf_case_free(test);
    return suits;
}

/* The seeds keep a share however many cases are added. */
static const mf_case *choose_entry(const mf_corpus *corpus, const mf_target *target,
                                   const mf_gen_options *wanted, mf_choices *choices,
                                   mf_case *test) {
    for (int tries = 0; tries < TRIES && corpus->entries.count; tries++) {
        int among = corpus->seeds && MF_CHANCE(choices, "corpus.seed", 30) ? corpus->seeds
                                                                           : corpus->entries.count;
        if (load_entry(&corpus->entries.items[mf_choose(choices, among)], target, wanted, test))
            return test;
    }
    return NULL;
}

static mf_case breed(const mf_corpus *corpus, const mf_target *target, const mf_gen_options *wanted,
                     mf_choices *choices) {
    mf_case first = {0}, second = {0};
    const mf_case *parent = choose_entry(corpus, target, wanted, choices, &first),
                  *donor = MF_CHANCE(choices, "corpus.cross", 12)
                               ? choose_entry(corpus, target, wanted, choices, &second)
                               : NULL;
    mf_case child = mf_breed(target, wanted, parent, donor, choices);
    mf_case_free(&first);
    mf_case_free(&second);
    return child;
}

mf_case mf_draw_case(const mf_corpus *corpus, const mf_target *target, const mf_gen_options *wanted,
                     int64_t place, mf_choices *choices) {
    mf_case test;
    mf_follow_profile(choices, wanted->profile);
    if (place % SEED_INTERVAL == 0 && place / SEED_INTERVAL < corpus->seeds &&
        load_entry(&corpus->entries.items[place / SEED_INTERVAL], target, wanted, &test))
        mf_label_case(target, &test);
    else
        test = breed(corpus, target, wanted, choices);
    if (test.inputs.count < target->def->input_sets)
        mf_choose_inputs(&test, target->def->input_sets,
                         &(mf_run_options){target->latitude, target->limits}, choices,
                         &(mf_error){0});
    return test;
}

mf_status mf_offer_case(mf_corpus *corpus, const mf_target *target, const mf_case *test,
                        const char *options, const mf_judgement *judgement, mf_error *error) {
    if (judgement->verdict != MF_VERDICT_AGREE)
        return MF_OK;
    mf_features features = {0};
    mf_list_features(test->module, &features);
    mf_list_fired(target, test->module, options, judgement, &features);
    if (!has_new_features(corpus, &features))
        return MF_OK;
    mf_case copy = mf_case_clone(test);
    mf_buffer text = {0};
    mf_set_note(&copy, "options", *options ? options : NULL);
    keep(corpus, &copy, &text);
    char *name = mf_format("%016llx.mlir", (unsigned long long)mf_hash(text.bytes, text.length, 0));
    mf_status status = mf_write_file_in(corpus->folder, name, mf_buffer_span(&text), error);
    free(name);
    mf_buffer_free(&text);
    mf_case_free(&copy);
    return status;
}

/* A hunt and libFuzzer name a file by its hash, and AFL++ by a number. */
bool mf_is_saved_case(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    size_t digits = strspn(name, "0123456789abcdef");
    return mf_starts_with(name, "id:") ||
           (digits >= LEAST_NAME && (!name[digits] || mf_streq(name + digits, ".mlir")));
}
