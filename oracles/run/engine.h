/* Finding an engine: the outside program behind a target. */
#ifndef MF_ORACLES_RUN_ENGINE_H
#define MF_ORACLES_RUN_ENGINE_H

#include "base/error.h"
#include "base/memory.h"

typedef struct {
    const char *name;     /* as `misfold setup` knows it */
    const char *variable; /* the environment variable that names it */
    bool names_folder;    /* that variable names the program's folder, not the program */
    const char *folder;   /* within what `misfold setup` installs: "bin", or "." */
    const char *program;
    const char *const
        *settings; /* "NAME=VALUE" that it always runs under, ending in NULL; or NULL */
} mf_engine;

/* Variables such as XLA_FLAGS change what an engine computes, and a case would not record them. So
 * a Python engine inherits none whose name matches the first of these, unless it matches the
 * second, which has what it takes to reach a device. POSIX and Python read both alike. */
extern const char mf_steering_variables[], mf_device_variables[];

/* Appends an `environment` for an mf_command that runs the engine, and the NULL that ends it. */
void mf_engine_environment(const mf_engine *engine, mf_strings *environment);

/* The path of the engine's program: by its variable, else where `misfold setup` puts it, else on
 * PATH. The caller frees it. */
mf_status mf_find_engine(const mf_engine *engine, char **path, mf_error *error);
/* The same if `build` is NULL. Otherwise that is a version, or a path such as the variable holds.
 */
mf_status mf_find_engine_build(const mf_engine *engine, const char *build, char **path,
                               mf_error *error);

/* Whether the program at this path is one that `misfold setup` installs. */
bool mf_is_release(const char *path);

/* What the user typed to start this program, such as "misfold" or "./run": for advice. */
const char *mf_launcher(void);

/* Fails with MF_MISSING, saying what is wrong and how to install the engine. */
mf_status mf_engine_missing(const mf_engine *engine, const char *problem, mf_error *error);

#endif
