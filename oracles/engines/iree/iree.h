/* An installation of IREE: a Python that has its two wheels, whose tools are programs. */
#ifndef MF_ORACLES_ENGINES_IREE_IREE_H
#define MF_ORACLES_ENGINES_IREE_IREE_H

#include "oracles/run/engine.h"
#include "oracles/run/target.h"

extern const mf_engine mf_iree_engine;

/* Python source that prints the folder of the tools. The scripts of their names would first load
 * the whole compiler into Python. */
#define MF_IREE_FIND_TOOLS                                                                         \
    "import importlib.util as u; "                                                                 \
    "print(u.find_spec(\"iree.compiler\").submodule_search_locations[0] + \"/_mlir_libs\")"

/* Finds "iree-compile" or "iree-opt", and sets the target's version and its release of LLVM. The
 * caller frees the path. */
mf_status mf_find_iree_tool(mf_target *target, const char *tool, char **path, mf_error *error);

/* flags.c. Options are iree-compile's flags, with commas or spaces between them, and may leave out
 * "--iree-". */
/* Appends each as iree-compile spells it. */
void mf_iree_split_flags(const char *options, mf_strings *flags);
/* Those that every run has, then the target's own, then these. */
void mf_iree_all_flags(const mf_target *target, const char *options, mf_strings *flags);
/* Fails for a flag that names a file or a program, since a case file may name a target. */
mf_status mf_iree_check_flags(const char *options, mf_error *error);
void mf_iree_choose_flags(const mf_target *target, mf_batch batch, mf_choices *choices,
                          mf_buffer *options);
void mf_iree_list_flags(const mf_target *target, mf_strings *options);

/* With this flag a run gives the module after that phase, for misfold to interpret. */
#define MF_IREE_STOP_AT_INPUT "--compile-to=input"

/* accepts.c */
bool mf_iree_accepts(const mf_target *target, const mf_op *op);

/* blame.c */
void mf_iree_blame(mf_target *target, const mf_evidence *evidence, mf_blame *blame);

#endif
