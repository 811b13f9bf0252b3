#include "base/process.h"
#include "oracles/engines/iree/iree.h"

const mf_engine mf_iree_engine = {
    "iree", "MISFOLD_IREE_PYTHON", false, "bin", "python3", MF_WORDS("OPENBLAS_NUM_THREADS=1")};

/* What it prints, which the caller frees; NULL if it fails. */
static char *output_of(const char *const *arguments) {
    enum { PATIENCE = 60 };
    mf_process process = {0};
    mf_status status = mf_process_run(&process, &(mf_command){arguments}, mf_span_of(""), PATIENCE,
                                      &(mf_error){0});
    char *output = status == MF_OK && mf_process_succeeded(&process)
                       ? mf_buffer_take(&process.received)
                       : NULL;
    mf_process_free(&process);
    return output;
}

static const char *after(const char *text, const char *words) {
    const char *found = text ? strstr(text, words) : NULL;
    return found ? found + strlen(words) : NULL;
}

mf_status mf_find_iree_tool(mf_target *target, const char *tool, char **path, mf_error *error) {
    char *python;
    MF_TRY(mf_find_engine_build(&mf_iree_engine, target->build, &python, error));
    target->released = mf_is_release(python);
    char *folder = output_of(MF_WORDS(python, "-c", MF_IREE_FIND_TOOLS));
    int length = folder ? (int)strcspn(folder, "\n") : 0;
    char *compiler = folder ? mf_format("%.*s/iree-compile", length, folder) : NULL;
    *path = folder ? mf_format("%.*s/%s", length, folder, tool) : NULL;
    char *about = folder ? output_of(MF_WORDS(compiler, "--version")) : NULL;
    const char *own = after(about, "IREE compiler version "), *llvm = after(about, "LLVM version ");
    mf_status status = MF_OK;
    if (own && llvm) {
        char *version = mf_format("IREE %.*s", (int)strspn(own, "0123456789."), own);
        mf_set_version(target, version);
        target->profile->llvm = (int)strtol(llvm, NULL, 10);
        free(version);
    } else {
        mf_fail(error, MF_MISSING, MF_NOWHERE, "%s has no iree-compile that runs", python);
        status = mf_engine_missing(&mf_iree_engine, error->message, error);
    }
    free(about);
    free(compiler);
    free(folder);
    free(python);
    return status;
}
