#include "cli/cli.h"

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
