/* What the commands share. Each is one `command`, and main.c lists them. */
#ifndef MF_CLI_CLI_H
#define MF_CLI_CLI_H

#include "format/case_file.h"
#include "format/format.h"
#include "gen/generator.h"
#include "oracles/run/check.h"

#include "base/interrupt.h"
#include "oracles/engines/all.h"
#include "rewrite/rule.h"

#include <jansson.h>
#include <stdio.h>

enum { EXIT_CLEAN, EXIT_FINDING, EXIT_BAD_INPUT, EXIT_UNSUPPORTED };

/* Every flag of every command; flags.c has their names and meanings. A number that was not given is
 * negative, and a string is NULL. */
typedef struct {
    mf_strings operands;
    mf_strings targets, rules, inputs, observed, limits, ignored;
    const char *entry, *latitude, *dialect, *types, *values;
    const char *pipeline, *test, *output, *out;
    const char *corpus, *profile, *focus, *patterns;
    const char *known, *shard, *baseline, *fail_on, *min_conclusive, *junit;
    const char *crash, *match, *normalize_with, *lower_with, *against;
    const char *feed, *fetch, *html, *versions;
    int64_t seed, count, cases, ops, jobs;
    double time, deadline, case_timeout;
    bool json, generic, envelope, split, verify_diagnostics, all_functions, stepwise, graphdef,
        no_known;
} cli_flags;

/* One invocation. */
typedef struct {
    cli_flags flags;
    mf_registry registry;
    mf_limits limits;
    mf_source source; /* of the FILE operand, once it is read */
    mf_error error;
    MF_ARRAY(mf_target) targets;
    struct mf_patterns *patterns; /* for cases that are generated for no target; or NULL */
    mf_profile *profile;          /* of --profile, or NULL. Every target is held to it */
} cli;

typedef struct {
    const char *name;
    const char *operands; /* "FILE", or "" */
    int least_operands, most_operands;
    const char *summary;
    const char *const *flags; /* by name; --help and --limit are always there */
    const char *example;
    int (*run)(cli *app); /* gives the exit status */
} command;

/* flags.c */
mf_status cli_parse_flags(const command *chosen, int count, char **arguments, cli_flags *flags,
                          bool *wants_help, mf_error *error);
void cli_print_help(const command *chosen);
void cli_flags_free(cli_flags *flags);

/* common.c */
/* Prints `app->error`, and gives the exit status for it. */
int cli_fail(cli *app);
/* Bad input outranks a finding, which outranks something unsupported. */
int cli_worse_exit(int a, int b);
/* Prints the object on one line, and frees it. */
void cli_print_json(json_t *object);

mf_reading cli_reading(const cli *app);
/* Appends what --normalize-with prints of a module in generic form. */
mf_status cli_normalise(const cli *app, mf_span module, mf_buffer *generic, mf_error *error);
/* Makes that of a file the source. `file` gets the MLIR that the tool was given. */
mf_status cli_read_normalised(cli *app, const char *path, mf_buffer *file);
/* Reads a file into `source`, as MLIR whatever its format. */
mf_status cli_read_module_file(cli *app, const char *path);
/* Reads FILE, and calls `each` with all of it or, for --split-input-file, with each chunk. */
int cli_for_each_chunk(cli *app, int (*each)(cli *app, mf_span text, int first_line, void *context),
                       void *context);
/* Parses a case, with the entry and inputs that the flags or its header give, if any do. */
mf_status cli_parse_case(cli *app, mf_span text, int first_line, mf_case *test);
/* The same for all of FILE. Free the case whatever the outcome. */
mf_status cli_load_case(cli *app, mf_case *test);
mf_status cli_require_inputs(cli *app, const mf_case *test);
/* Generates inputs, if the case has none. */
mf_status cli_supply_inputs(cli *app, mf_case *test, mf_latitude latitude);
/* --latitude, or else the case's note, or else `*latitude` is left. `test` may be NULL. */
mf_status cli_read_latitude(cli *app, const mf_case *test, mf_latitude *latitude);
/* Adds a target to the command's, whatever the outcome. `test` may be NULL. */
mf_status cli_open_target(cli *app, const mf_case *test, const char *name);
/* Fails if a case's "target" note would have a program of the file's choosing run. */
mf_status cli_trust_target(cli *app, const mf_note *note);
/* A target's name with another build, which is "@BUILD" or "". The caller frees it. */
char *cli_name_on_build(const char *name, const char *build);
/* Opens each --target, or else the case's own, or else the default ones. `test` may be NULL. */
mf_status cli_open_targets(cli *app, const mf_case *test);
/* What --dialect, --ops, --types, --values, --profile and --focus say. The caller frees the
 * elements. */
mf_status cli_read_gen_options(cli *app, mf_gen_options *options);

/* --min-conclusive, or else `usual`. */
mf_status cli_read_share(cli *app, double usual, double *share);

/* demands.c */
/* Reads --profile, and gives the exit status, having printed any error. */
int cli_load_profile(cli *app);
/* Adds --patterns to each open target's or, if there is none, gives the options all patterns. */
mf_status cli_load_patterns(cli *app, mf_gen_options *options);
/* Adds --profile and --focus to the options, and the dialect that they imply. */
mf_status cli_read_demands(cli *app, mf_gen_options *options);

/* setup.c */
/* Runs `misfold setup` on "ENGINE@VERSION", and says whether that worked. */
bool cli_install(const char *release);

/* rules.c */
/* Adds the rules of each file, and gives the exit status, having printed any error. */
int cli_load_rules(cli *app, const mf_strings *paths, int first, mf_rules *rules);

#endif
