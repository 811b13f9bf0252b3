/* Finding an engine: the outside program behind a target. */
#ifndef MF_ORACLES_ENGINE_H
#define MF_ORACLES_ENGINE_H

#include "base/error.h"

typedef struct {
    const char *name;     /* as `misfold setup` knows it */
    const char *variable; /* the environment variable that names it */
    bool names_folder;    /* that variable names the program's folder, not the program */
    const char *folder;   /* within what `misfold setup` installs: "bin", or "." */
    const char *program;
} mf_engine;

/* The path of the engine's program: by its variable, else where `misfold setup` puts it, else on
 * PATH. The caller frees it. */
mf_status mf_find_engine(const mf_engine *engine, char **path, mf_error *error);
/* The same if `build` is NULL. Otherwise that is a version, or a path such as the variable holds.
 */
mf_status mf_find_engine_build(const mf_engine *engine, const char *build, char **path,
                               mf_error *error);

/* What the user typed to start this program, such as "misfold" or "./run": for advice. */
const char *mf_launcher(void);

/* Fails with MF_MISSING, saying what is wrong and how to install the engine. */
mf_status mf_engine_missing(const mf_engine *engine, const char *problem, mf_error *error);

#endif
