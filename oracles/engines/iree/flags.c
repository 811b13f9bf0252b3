#include "oracles/engines/iree/iree.h"

/* IREE computes f64 in f32 unless it is told not to. */
#define ALWAYS                                                                                     \
    "hal-target-device=local,hal-local-target-device-backends=llvm-cpu,"                           \
    "llvmcpu-target-cpu=generic,input-demote-f64-to-f32=false"
#define HOST "llvmcpu-target-cpu=host"

static size_t piece_length(const char *at) {
    return strcspn(at, ", \t\n");
}

/* In "enable-ukernels=mmt4d,pack", what follows the comma is more of the value. */
static bool continues_value(const char *flag, const char *end) {
    return *end == ',' && memchr(flag, '=', (size_t)(end - flag)) && piece_length(end + 1) &&
           !mf_starts_with(end + 1, "--") && !memchr(end + 1, '=', piece_length(end + 1));
}

static bool have_one_name(const char *a, const char *b) {
    return strcspn(a, "=") == strcspn(b, "=") && !strncmp(a, b, strcspn(a, "="));
}

/* A later flag takes the place of an earlier one of its name. */
void mf_iree_split_flags(const char *options, mf_strings *flags) {
    for (const char *at = options, *end; *(at += strspn(at, ", \t\n")); at = end) {
        for (end = at + piece_length(at); continues_value(at, end);)
            end += 1 + piece_length(end + 1);
        at += strspn(at, "-");
        bool whole = mf_starts_with(at, "iree-") || mf_starts_with(at, "compile-to=");
        char *flag = mf_format("--%s%.*s", whole ? "" : "iree-", (int)(end - at), at);
        for (int i = flags->count - 1; i >= 0; i--) {
            if (have_one_name(flags->items[i], flag)) {
                free(flags->items[i]);
                mf_remove(flags, i);
            }
        }
        mf_push(flags, flag);
    }
}

void mf_iree_all_flags(const mf_target *target, const char *options, mf_strings *flags) {
    mf_iree_split_flags(ALWAYS, flags);
    if (target->argument && !mf_streq(target->argument, "default"))
        mf_iree_split_flags(target->argument, flags);
    mf_iree_split_flags(options, flags);
}

static bool reaches_outside(const char *flag) {
    static const char *const signs[] = {
        "path",   "file",    "dump",          "dir=",      "plugin",
        "output", "library", "parameters",    "artifacts", "substitute",
        "-with",  "-spec",   "link-embedded", "snapshot",  "/"};
    for (int i = 0; i < MF_COUNT(signs); i++)
        if (strstr(flag, signs[i]))
            return true;
    return false;
}

mf_status mf_iree_check_flags(const char *options, mf_error *error) {
    mf_strings flags = {0};
    mf_status status = MF_OK;
    mf_iree_split_flags(options, &flags);
    MF_EACH (i, flags)
        if (reaches_outside(flags.items[i]))
            status = mf_fail(error, MF_INVALID, MF_NOWHERE,
                             "the target 'iree' takes no flag that names a file or a program, as "
                             "'%s' may",
                             flags.items[i]);
    mf_strings_free(&flags);
    return status;
}

/* Each is drawn by itself. None changes what a result may be. */
static const struct {
    int percent;
    const char *choices[3];
} variations[] = {
    {55, {"opt-level=O1", "opt-level=O2", "opt-level=O3"}},
    {60, {HOST}},
    {25, {"opt-data-tiling=true"}},
    {20, {"llvmcpu-enable-ukernels=all", "llvmcpu-enable-ukernels=none"}},
    {25, {"opt-const-eval=false", "opt-const-expr-hoisting=false"}},
    {15, {"global-opt-use-im2col-for-convs=true"}},
    {10, {"dispatch-creation-enable-split-reduction=true"}},
    {15, {"dispatch-creation-enable-aggressive-fusion=true"}},
    {10,
     {"opt-outer-dim-concat=true", "opt-generalize-matmul=true",
      "opt-aggressively-propagate-transposes=true"}},
    {10, {"llvmcpu-loop-vectorization=true", "llvmcpu-slp-vectorization=true"}},
};

void mf_iree_choose_flags(const mf_target *target, mf_batch batch, mf_choices *choices,
                          mf_buffer *options) {
    for (int i = 0; i < MF_COUNT(variations) && !target->argument; i++) {
        int count = 0;
        while (count < MF_COUNT(variations[i].choices) && variations[i].choices[count])
            count++;
        if (mf_chance(choices, variations[i].percent))
            mf_appendf(options, "%s%s", options->length ? "," : "",
                       variations[i].choices[mf_choose(choices, count)]);
    }
}

void mf_iree_list_flags(const mf_target *target, mf_strings *options) {
    if (!target->argument)
        mf_push(options, mf_strdup("opt-level=O3," HOST));
}
