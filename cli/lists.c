/* The commands that list what misfold has: ops, passes, targets and weights. */
#include "cli/cli.h"
#include "fuzz/report/bug_list.h"
#include "fuzz/store/shipped.h"
#include "rewrite/pass.h"

enum { LINE_WIDTH = 100 };

typedef enum { GENERATED, EVALUATED, READ, SUPPORT_COUNT } support;

/* What holds or ends a region is run by the interpreter itself. */
static support support_of(const mf_op_def *def) {
    bool structural = def->traits & (MF_TERMINATOR | MF_FUNCTION | MF_SYMBOL_TABLE);
    return def->generate && def->weight > 0 ? GENERATED
           : def->eval || structural        ? EVALUATED
                                            : READ;
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void print_group(const mf_registry *registry, const mf_dialect *dialect, support wanted) {
    static const char *const titles[] = {"Evaluated and generated", "Evaluated",
                                         "Parsed, verified and printed only"};
    MF_ARRAY(const char *) names = {0};
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        support own = support_of(kind->def);
        if (kind->dialect == dialect &&
            (own == GENERATED && dialect->prints_generic ? EVALUATED : own) == wanted)
            mf_push(&names, kind->def->name);
    }
    if (!names.count)
        return;
    qsort(names.items, (size_t)names.count, sizeof *names.items, by_name);
    int column = printf("\n- **%s:**", titles[wanted]);
    MF_EACH (i, names) {
        if (column + (int)strlen(names.items[i]) + 4 > LINE_WIDTH)
            column = printf("\n ");
        column += printf(" `%s`%s", names.items[i], i + 1 < names.count ? "," : "");
    }
    free(names.items);
}

static int run_ops(cli *app) {
    puts("# Supported ops\n\n`misfold ops` prints this page. An op that is not listed still parses "
         "and prints in generic form,\nand evaluating it gives `unsupported`.");
    MF_EACH (i, app->registry.dialects) {
        if (!app->registry.dialects.items[i]->tables)
            continue;
        printf("\n## %s\n", app->registry.dialects.items[i]->name);
        for (int wanted = 0; wanted < SUPPORT_COUNT; wanted++)
            print_group(&app->registry, app->registry.dialects.items[i], wanted);
        putchar('\n');
    }
    return EXIT_CLEAN;
}

const command ops_command = {"ops",
                             "",
                             0,
                             0,
                             "List the ops of each dialect, and what misfold can do with them",
                             (const char *const[]){NULL},
                             "misfold ops",
                             run_ops};

static int run_passes(cli *app) {
    mf_passes passes = mf_all_passes(&app->registry);
    MF_EACH (i, passes)
        printf("%s\n    %s\n", passes.items[i]->name, passes.items[i]->summary);
    free(passes.items);
    return EXIT_CLEAN;
}

const command passes_command = {
    "passes",
    "",
    0,
    0,
    "List the passes that 'opt -p' takes",
    (const char *const[]){NULL},
    "misfold passes",
    run_passes,
};

static int run_targets(cli *app) {
    json_t *list = json_array();
    for (const mf_target_def *const *each = mf_target_defs; *each; each++) {
        const mf_target_def *def = *each;
        mf_target target = {&app->registry, &app->limits, 60};
        /* A target that needs an argument has found its engine by the time it says so. */
        bool missing = mf_open_target(&target, def->name, &app->error) == MF_MISSING;
        const char *state = missing          ? app->error.message
                            : target.version ? target.version
                                             : "needs its argument";
        if (app->flags.json)
            json_array_append_new(list,
                                  json_pack("{ss ss ss sb ss?}", "name", def->name, "usage",
                                            def->usage, "latitude", mf_latitude_name(def->latitude),
                                            "available", !missing, "version", target.version));
        else
            printf("%-27s %s (%s)\n%-27s %s%s\n", def->usage, def->summary,
                   mf_latitude_name(def->latitude), "", missing ? "missing: " : "", state);
        mf_close_target(&target);
    }
    if (app->flags.json)
        cli_print_json(json_pack("{sO}", "targets", list));
    json_decref(list);
    return EXIT_CLEAN;
}

const command targets_command = {
    "targets",
    "",
    0,
    0,
    "List the targets, their versions, and how to get the missing ones",
    MF_WORDS("json"),
    "misfold targets",
    run_targets};

static int run_weights(cli *app) {
    json_t *weights = json_object();
    MF_EACH_WEIGHT (weight) {
        int percent = mf_percent_of(app->profile ? app->profile->policy : (mf_policy){0}, weight);
        if (!app->flags.json && !json_object_get(weights, weight->name))
            printf("weights: %s=%d\n", weight->name, percent);
        json_object_set_new(weights, weight->name, json_integer(percent));
    }
    if (app->flags.json)
        cli_print_json(json_pack("{sO}", "weights", weights));
    json_decref(weights);
    return EXIT_CLEAN;
}

const command weights_command = {"weights",
                                 "",
                                 0,
                                 0,
                                 "List the generator's probabilities, as a profile sets them",
                                 MF_WORDS("profile", "json"),
                                 "misfold weights | grep hlo.slice",
                                 run_weights};

static int run_bugs(cli *app) {
    if (!app->flags.operands.count) {
        mf_buffer page = {0};
        mf_append_bug_list(&page, &app->registry);
        fputs(page.bytes, stdout);
        mf_buffer_free(&page);
        return EXIT_CLEAN;
    }
    mf_shipped shipped = mf_find_shipped(app->flags.operands.items[0]);
    if (shipped.text.length) {
        printf("%.*s", MF_SPAN_ARGS(shipped.text));
        return EXIT_CLEAN;
    }
    mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
            "no known bug is named '%s'; a name is like xla/while_counting_down_ui32",
            app->flags.operands.items[0]);
    return cli_fail(app);
}

const command bugs_command = {"bugs",
                              "[NAME]",
                              0,
                              1,
                              "List the known bugs that misfold ships, or print the case of one",
                              (const char *const[]){NULL},
                              "misfold bugs xla/while_counting_down_ui32 > case.mlir",
                              run_bugs};
