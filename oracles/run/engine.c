#include "oracles/run/engine.h"

#include "base/file.h"

#include <ctype.h>
#include <errno.h>
#include <regex.h>
#include <unistd.h>

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char mf_steering_variables[] =
    "^(XLA|JAX|TF|TF2|TFLITE|TENSORFLOW|XNN|YNN|ONEDNN|DNNL|MKL|MKLDNN|OPENBLAS|OMP|KMP|NPY|CUBLAS|"
    "CUDNN|MIOPEN|ORT|OV|TVM)_"
    "|^(LIBTPU_INIT_ARGS|NVIDIA_TF32_OVERRIDE|PYTHON(OPTIMIZE|WARNINGS|INSPECT))$";
const char mf_device_variables[] =
    "^XLA_(PYTHON_)?CLIENT_|_(VISIBLE_DEVICES|PATH)$"
    "|^JAX_(XLA_BACKEND|BACKEND_TARGET|PJRT_CLIENT_CREATE_OPTIONS|SKIP_CUDA_CONSTRAINTS_CHECK)$";

static bool matches(const char *pattern, const char *name) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    bool found = regexec(&compiled, name, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

static char *name_of(const char *variable) {
    return mf_format("%.*s", (int)strcspn(variable, "="), variable);
}

void mf_engine_environment(const mf_engine *engine, mf_strings *environment) {
    for (char **variable = environ; *variable; variable++) {
        char *name = name_of(*variable);
        if (matches(mf_steering_variables, name) && !matches(mf_device_variables, name))
            mf_push(environment, name);
        else
            free(name);
    }
    for (const char *const *each = engine->settings; each && *each; each++) {
        mf_push(environment, name_of(*each));
        mf_push(environment, mf_strdup(*each));
    }
    mf_push(environment, NULL);
}

const char *mf_launcher(void) {
    return setting("MISFOLD_LAUNCHER") ? setting("MISFOLD_LAUNCHER") : program_invocation_name;
}

mf_status mf_engine_missing(const mf_engine *engine, const char *problem, mf_error *error) {
    return mf_fail(
        error, MF_MISSING, MF_NOWHERE,
        "the engine '%s' is missing: %s. Install it with '%s setup %s', or name your own in %s",
        engine->name, problem, mf_launcher(), engine->name, engine->variable);
}

/* Takes over `candidate`. */
static bool keep_if_runnable(char *candidate, char **path) {
    bool runnable = access(candidate, X_OK) == 0 && !mf_is_directory(candidate);
    *path = runnable ? candidate : NULL;
    if (!runnable)
        free(candidate);
    return runnable;
}

static bool find_on_path(const char *program, char **path) {
    if (strchr(program, '/'))
        return keep_if_runnable(mf_strdup(program), path);
    for (mf_span rest = mf_span_of(setting("PATH") ? setting("PATH") : ""); rest.length;) {
        mf_span folder = mf_split(&rest, ':');
        if (keep_if_runnable(mf_format("%.*s/%s", MF_SPAN_ARGS(folder), program), path))
            return true;
    }
    return false;
}

static bool find_named(const mf_engine *engine, const char *chosen, char **path) {
    return engine->names_folder
               ? keep_if_runnable(mf_format("%s/%s", chosen, engine->program), path)
               : find_on_path(chosen, path);
}

/* The caller frees it. */
static char *engines_folder(void) {
    const char *cache = setting("XDG_CACHE_HOME"), *home = setting("HOME") ? setting("HOME") : "";
    return mf_format("%s%s/misfold/engines", cache ? cache : home, cache ? "" : "/.cache");
}

static bool lies_in(const char *path, const char *folder) {
    char *real = realpath(folder, NULL);
    bool inside = path && real && mf_starts_with(path, real) && path[strlen(real)] == '/';
    free(real);
    return inside;
}

/* A Python is a link out of its environment, and Debian's tools are linked to from /usr/bin. */
bool mf_is_release(const char *path) {
    char *engines = engines_folder(),
         *parent = mf_format("%.*s", (int)(strrchr(path, '/') - path), path),
         *folder = realpath(parent, NULL), *program = realpath(path, NULL);
    bool release =
        lies_in(folder, engines) || (program && mf_starts_with(program, "/usr/lib/llvm-"));
    free(engines);
    free(parent);
    free(folder);
    free(program);
    return release;
}

/* `suffix` is "" or "-VERSION", which is also how Debian tells a program's versions apart. */
static bool find_installed(const mf_engine *engine, const char *suffix, char **path) {
    char *engines = engines_folder(),
         *installed = mf_format("%s/%s%s/%s/%s", engines, engine->name, suffix, engine->folder,
                                engine->program),
         *program = mf_format("%s%s", engine->program, suffix);
    free(engines);
    bool found = keep_if_runnable(installed, path) || find_on_path(program, path);
    free(program);
    return found;
}

mf_status mf_find_engine(const mf_engine *engine, char **path, mf_error *error) {
    const char *chosen = setting(engine->variable);
    *path = NULL;
    if (chosen ? find_named(engine, chosen, path) : find_installed(engine, "", path))
        return MF_OK;
    if (!chosen)
        return mf_engine_missing(engine, "it is not installed", error);
    mf_fail(error, MF_MISSING, MF_NOWHERE, "%s is '%s', which %s program", engine->variable, chosen,
            engine->names_folder ? "does not hold its" : "is no");
    return mf_engine_missing(engine, error->message, error);
}

mf_status mf_find_engine_build(const mf_engine *engine, const char *build, char **path,
                               mf_error *error) {
    if (!build)
        return mf_find_engine(engine, path, error);
    *path = NULL;
    if (!isdigit((unsigned char)*build) || strchr(build, '/'))
        return find_named(engine, build, path)
                   ? MF_OK
                   : mf_fail(error, MF_MISSING, MF_NOWHERE,
                             "'@%s' must be a version of %s, or the path of %s%s", build,
                             engine->name, engine->names_folder ? "the folder that holds " : "its ",
                             engine->program);
    char *suffix = mf_format("-%s", build);
    bool found = find_installed(engine, suffix, path);
    free(suffix);
    return found ? MF_OK
                 : mf_fail(error, MF_MISSING, MF_NOWHERE,
                           "version %s of the engine '%s' is missing. Install it with '%s setup "
                           "%s@%s', or give a path after the '@'",
                           build, engine->name, mf_launcher(), engine->name, build);
}
