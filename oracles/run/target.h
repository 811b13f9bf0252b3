/* Targets: the variants that a case is held against. Each is one file with one mf_target_def.
 *
 * A target may be run in several ways, such as with other compiler options or another pipeline.
 * Such "options" are a line of text that only the target reads, and "" is its default. */
#ifndef MF_ORACLES_RUN_TARGET_H
#define MF_ORACLES_RUN_TARGET_H

#include "base/choice.h"
#include "base/counters.h"
#include "oracles/judge/judge.h"

typedef struct mf_target mf_target;

/* A module that a target made, and the name of the step that made it. */
typedef struct {
    char *step;
    mf_module *module;
} mf_stage;

/* What became of a case. It owns all that it points to, and a target fills in one of three parts.
 */
typedef struct {
    mf_tensor_sets results;    /* flat, for each set of inputs */
    MF_ARRAY(mf_stage) stages; /* judged in order, so that the first wrong one is named */
    mf_verdict failure;        /* crash, timeout or unsupported, with its `message`; else agree */
    char *message;
    bool excused; /* it is unsupported, but not because the target refused a case that it was given
                   */
} mf_outcome;

void mf_outcome_fail(mf_outcome *outcome, mf_verdict failure, const char *format, ...)
    MF_PRINTF(3, 4);
/* Adds a module that the target printed as a stage, or says that misfold cannot read it. */
void mf_outcome_read(mf_outcome *outcome, const mf_target *target, const char *printer,
                     mf_span text);
void mf_outcome_free(mf_outcome *outcome);

/* A failing case, for a target to explain. */
typedef struct {
    const mf_case *test; /* with one set of inputs */
    const char *options;
    const mf_judgement *judgement;
    const char *culprits; /* what `blame` said of it; NULL or "" if nothing */
} mf_evidence;

typedef struct {
    const char *name;
    const char *usage; /* "xla[:OPTIONS]" */
    const char *summary;
    const char *engine; /* the argument of `./run setup`; NULL for a built-in target */
    mf_latitude latitude;
    const char *const *dialects; /* that programs for it are generated in */
    int pack;                    /* how many cases are worth joining into one module; 0 for 1 */
    int input_sets;              /* how many are worth trying on each case; 0 for 1 */
    bool transforms; /* it gives back modules; its packs have no entry, but a function per case */
    bool small_tensors;  /* it treats every size alike, so large tensors would only cost time */
    bool huge_tensors;   /* it has libraries or threads that only very large tensors reach */
    bool finite_data;    /* it promises nothing of NaN and infinities, so a hunt leaves them out */
    bool loose_shapes;   /* it infers shapes, so some cases leave them out */
    bool runs_command;   /* its argument is a command, so a case file may not name it */
    bool any_dialect;    /* `dialects` is only a guess, so the user may name another */
    bool places_buffers; /* it honours donation and num_partitions */
    bool by_default;     /* it is used when no target is named */

    /* Checks `argument`, finds the engine and sets `version`. MF_MISSING says how to install it. */
    mf_status (*open)(mf_target *target, mf_error *error);
    /* Fails only if no case could ever run. What goes wrong with this one is its outcome. */
    mf_status (*run)(mf_target *target, const mf_case *test, const char *options,
                     mf_outcome *outcome, mf_error *error);

    /* Any of the rest may be NULL. */
    void (*close)(mf_target *target);
    /* Forgets all that earlier cases may have left behind, as by starting a new process. Before
     * misfold forks, it must do so `wholly`, and keep no process at all. */
    void (*reset)(mf_target *target, bool wholly);
    /* Whether the generator should make this op, which has its types and attributes. */
    bool (*accepts)(const mf_target *target, const mf_op *op);
    /* Options for one batch of a hunt. */
    void (*choose_options)(const mf_target *target, mf_choices *choices, mf_buffer *options);
    /* Appends the options, other than "", that `diff` tries too. Being quick, they are also the
     * ones that a failure is reduced under if they show it. */
    void (*list_options)(const mf_target *target, mf_strings *options);
    /* Names the passes or rules without which the case does not fail. */
    mf_status (*blame)(mf_target *target, const mf_evidence *evidence, mf_buffer *culprits,
                       mf_error *error);
    /* If the culprits are one fault whatever the case, as a rule is: a name for it that does not
     * depend on where it stands. Otherwise NULL. Such a target is blamed for each failure. */
    const char *(*name_fault)(const mf_target *target, const char *culprits);
    /* Writes a script that shows the failure, and returns its file name; or NULL. */
    const char *(*reproduce)(mf_target *target, const mf_evidence *evidence, mf_buffer *script);
    /* Writes the module as the engine's maintainers ask for it, and returns its file name; or NULL.
     */
    const char *(*translate)(mf_target *target, const mf_evidence *evidence, mf_buffer *text);
    /* For a target that is a pass: appends a shell command that runs it on standard input. Runs it
     * on `text` in the same way, appends what it prints, and returns whether it succeeded. With no
     * `text` it runs nothing. */
    bool (*show_pass)(mf_target *target, const mf_evidence *evidence, const char *text,
                      mf_buffer *command, mf_buffer *output);
} mf_target_def;

/* The caller sets the first three fields and zeroes the rest. */
struct mf_target {
    const mf_registry *registry;
    const mf_limits *limits;
    double timeout; /* seconds for one case */

    const mf_target_def *def;
    char *name;           /* as the user gave it, but for the build */
    char *build;          /* of its engine, from "NAME@BUILD:ARGUMENT"; NULL for the usual one */
    const char *argument; /* what follows its colon, or NULL */
    mf_latitude latitude;
    char *version;
    const char *const *settings; /* those of its mf_engine, if that is a Python library */
    void *state;
    double slowest; /* seconds of the longest run in a batch that it has answered */
    /* How often each of its rules or lowerings was used. `open` lists them all, with 0. */
    mf_counters counters;
};

/* Ends in NULL. */
extern const mf_target_def *const mf_target_defs[];

/* For a name such as "xla:default" or "xla@0.7.2"; NULL if there is none. */
const mf_target_def *mf_find_target(const char *name);
/* Close the target whatever the outcome. */
mf_status mf_open_target(mf_target *target, const char *name, mf_error *error);
void mf_close_target(mf_target *target);
/* Whether options that were chosen for a target of this name mean the same to `target`. */
bool mf_takes_options_of(const mf_target *target, const char *name);

#endif
