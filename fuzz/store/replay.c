#include "fuzz/store/replay.h"

#include "base/file.h"
#include "format/case_file.h"
#include "format/format.h"
#include "fuzz/store/folder.h"
#include "oracles/run/check.h"

#include <ctype.h>
#include <unistd.h>

/* `path` lies under a folder whose own path has `root` characters. */
static bool is_case(const char *path, size_t root) {
    const char *name = strrchr(path, '/') + 1;
    char *record = mf_format("%.*sfinding.json", (int)(name - path), path);
    const char *forms = strstr(path + root, "/" MF_FORMS "/");
    char *above = mf_format("%.*s/finding.json", forms ? (int)(forms - path) : 0, path);
    bool in_finding = access(record, F_OK) == 0, is_form = forms && access(above, F_OK) == 0;
    free(record);
    free(above);
    return in_finding ? mf_streq(name, "case.mlir") && !strstr(path + root, "/" MF_UNSETTLED "/")
                      : !is_form && mf_is_module_file(path);
}

mf_status mf_list_cases(const char *path, mf_strings *paths, mf_error *error) {
    if (!mf_is_directory(path)) {
        if (access(path, R_OK) != 0 && !mf_streq(path, "-"))
            return mf_fail_errno(error, "read", path);
        mf_push(paths, mf_strdup(path));
        return MF_OK;
    }
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    char *folder = mf_format("%.*s", (int)length, path);
    mf_strings all = {0};
    mf_status status = mf_list_files(folder, "", &all, error);
    MF_EACH (i, all)
        if (is_case(all.items[i], length))
            mf_push(paths, mf_strdup(all.items[i]));
    mf_strings_free(&all);
    free(folder);
    return status;
}

mf_status mf_read_case(const mf_registry *registry, const char *path, const mf_limits *limits,
                       mf_source *source, mf_case *test, mf_error *error) {
    *test = (mf_case){0};
    MF_TRY(mf_read_module_source(&(mf_reading){registry, limits}, path, source, error));
    MF_TRY(mf_parse_case(registry, source->text, 1, limits, test, error));
    return mf_prepare_case(test, NULL, &(mf_value_list){NULL, "input", path, limits}, error);
}

bool mf_is_case_for(const mf_case *test, const mf_target *target) {
    const char *name = mf_find_note(test, "target");
    return !name || mf_names_target(target->def, name);
}

mf_status mf_replay(mf_target *target, const mf_case *test, mf_judgement *judgement, char **options,
                    mf_error *error) {
    const char *name = mf_find_note(test, "target"), *colon = name ? strchr(name, ':') : NULL;
    mf_case own = mf_case_clone(test);
    if (colon && target->def->engine && !target->argument && !mf_find_note(test, "options"))
        mf_set_note(&own, "options", colon + 1);
    mf_status status = mf_check_thoroughly(target, &own, judgement, options, error);
    mf_case_free(&own);
    return status;
}

/* The nearest listed version on one side of the one in hand, and what was seen on it. */
typedef struct {
    char *version;
    mf_verdict seen;
} neighbour;

/* "22" stands for "22.1.8". */
static int compare_versions(const char *listed, const char *own) {
    return mf_starts_with(own, listed) && !isdigit((unsigned char)own[strlen(listed)])
               ? 0
               : strverscmp(listed, own);
}

static void consider(neighbour *nearest, int side, const char *listed, const char *own,
                     mf_verdict seen) {
    if (compare_versions(listed, own) * side < 0 ||
        (nearest->version && strverscmp(listed, nearest->version) * side >= 0))
        return;
    free(nearest->version);
    *nearest = (neighbour){mf_strdup(listed), seen};
}

/* A clause is "reproduces on A, B", "not on A, B", "crash on A, B", "unsupported on A, B" or "...
 * absent in A, B", and any other is prose. Each of A and B is the engine's name and a number. */
static void read_clause(const char *clause, const char *version, mf_verdict verdict,
                        neighbour sides[2]) {
    bool absent = mf_starts_with(clause, "unsupported on ") || strstr(clause, "absent in ") != NULL;
    mf_verdict seen = mf_starts_with(clause, "reproduces on ") ? verdict
                      : mf_starts_with(clause, "not on ")      ? MF_VERDICT_AGREE
                      : mf_starts_with(clause, "crash on ")    ? MF_VERDICT_CRASH
                      : absent                                 ? MF_VERDICT_UNSUPPORTED
                                                               : MF_VERDICT_COUNT;
    char *engine = mf_format("%.*s ", (int)strcspn(version, " "), version);
    const char *own = version + MF_MIN(strlen(engine), strlen(version));
    for (const char *at = clause; seen != MF_VERDICT_COUNT && (at = strstr(at, engine));) {
        at += strlen(engine);
        char *listed = mf_format("%.*s", (int)strcspn(at, " ,"), at);
        consider(&sides[0], -1, listed, own, seen);
        consider(&sides[1], 1, listed, own, seen);
        free(listed);
    }
    free(engine);
}

mf_verdict mf_recorded_verdict(const mf_case *test, const char *version) {
    const char *name = mf_find_note(test, "verdict"), *versions = mf_find_note(test, "versions");
    mf_verdict verdict =
        !name || mf_streq(name, "allowed") ? MF_VERDICT_AGREE : mf_verdict_named(mf_span_of(name));
    if (verdict == MF_VERDICT_COUNT)
        return verdict;
    neighbour sides[2] = {{NULL, MF_VERDICT_COUNT}, {NULL, MF_VERDICT_COUNT}};
    for (mf_span rest = mf_span_of(versions ? versions : ""); rest.length;) {
        mf_span span = mf_trim(mf_split(&rest, ';'));
        char *clause = mf_format("%.*s", MF_SPAN_ARGS(span));
        read_clause(clause, version, verdict, sides);
        free(clause);
    }
    /* Between two listed versions, it may be like either. */
    mf_verdict worst = MF_MIN(sides[0].seen, sides[1].seen);
    free(sides[0].version);
    free(sides[1].version);
    return worst == MF_VERDICT_COUNT ? verdict : worst;
}

bool mf_is_recorded_refusal(const mf_case *test) {
    const char *verdict = mf_find_note(test, "verdict");
    return verdict && mf_verdict_named(mf_span_of(verdict)) == MF_VERDICT_UNSUPPORTED &&
           mf_find_note(test, "baseline");
}

/* Another pipeline, or other options, may be right although the bug is still there. */
static bool ran_as_recorded(const mf_case *test, const mf_target *target) {
    const char *own = mf_find_note(test, "target"), *argument = own ? strchr(own, ':') : NULL;
    if (!own || !target->def->engine || !target->argument)
        return true;
    return argument ? mf_streq(argument + 1, target->argument) : !mf_find_note(test, "options");
}

mf_standing mf_standing_of(const mf_case *test, const mf_target *target, mf_verdict recorded,
                           const mf_judgement *now) {
    bool refusal = recorded == MF_VERDICT_UNSUPPORTED && mf_is_recorded_refusal(test);
    if (mf_is_finding(now->verdict) || (refusal && now->symptom == MF_REFUSAL))
        return now->verdict == recorded ? MF_CASE_KNOWN : MF_CASE_NEW;
    if (now->verdict != MF_VERDICT_AGREE)
        return MF_CASE_SKIPPED;
    if ((!mf_is_finding(recorded) && !refusal) || !ran_as_recorded(test, target))
        return MF_CASE_PASSED;
    return mf_find_note(test, "flaky") ? MF_CASE_KNOWN : MF_CASE_FIXED;
}
