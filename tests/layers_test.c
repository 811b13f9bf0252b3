/* The layout that docs/internals.md describes: includes point up its table, and close no cycle. */
#include "tests/support.h"

#include <stdio.h>

/* A '*' stands for each folder there, with its subfolders. Those may use each other one way only.
 */
static const char *const layers[] = {"src/base",
                                     "src/number",
                                     "src/tensor",
                                     "src/compute",
                                     "src/ir",
                                     "src/text",
                                     "src/eval",
                                     "src/gen",
                                     "src/rewrite",
                                     "src/reduce",
                                     "src/dialect",
                                     "src/dialect/*",
                                     "src/lower",
                                     "src/format",
                                     "oracles/judge",
                                     "oracles/run",
                                     "oracles/engines/*",
                                     "oracles/engines",
                                     "oracles/rules",
                                     "fuzz/*",
                                     "include",
                                     "api",
                                     "cli"};

enum { MOST_UNITS = 100, MOST_SOURCES = 26 };

typedef struct {
    mf_strings units;
    int layers[MOST_UNITS];
    char *uses[MOST_UNITS][MOST_UNITS]; /* an include that shows it, or NULL */
    mf_buffer faults;
} layout;

/* Of the layer `name`, the part of `path` that names its folder; 0 if it lies elsewhere. */
static size_t unit_length(const char *name, const char *path) {
    size_t length = strcspn(name, "*");
    const char *slash = strncmp(path, name, length) == 0 ? strchr(path + length, '/') : NULL;
    return slash && (name[length] || slash == path + length) ? (size_t)(slash - path) : 0;
}

static int unit_of(layout *tree, const char *path) {
    int layer = 0, unit = 0;
    for (int i = 1; i < MF_COUNT(layers); i++)
        layer = unit_length(layers[i], path) > unit_length(layers[layer], path) ? i : layer;
    mf_span name = {path, unit_length(layers[layer], path)};
    if (!name.length)
        fail_msg("%s is in no layer", path);
    while (unit < tree->units.count && !mf_span_is(name, tree->units.items[unit]))
        unit++;
    assert_true(unit < MOST_UNITS);
    if (unit == tree->units.count)
        mf_push(&tree->units, mf_format("%.*s", MF_SPAN_ARGS(name)));
    tree->layers[unit] = layer;
    return unit;
}

static void add_include(layout *tree, const char *path, const char *header) {
    int from = unit_of(tree, path), to = unit_of(tree, header);
    if (tree->layers[to] > tree->layers[from])
        mf_appendf(&tree->faults, "%s includes %s, which is of a later layer\n", path, header);
    else if (from != to && !tree->uses[from][to])
        tree->uses[from][to] = mf_format("%s includes %s", path, header);
}

static bool reaches(const layout *tree, int from, int to, bool *seen) {
    seen[from] = true;
    MF_EACH (next, tree->units)
        if (tree->uses[from][next] &&
            (next == to || (!seen[next] && reaches(tree, next, to, seen))))
            return true;
    return false;
}

/* Gives every fault, a line each, and frees the tree. */
static char *finish(layout *tree) {
    MF_EACH (from, tree->units)
        MF_EACH (to, tree->units)
            if (tree->uses[from][to] && reaches(tree, to, from, (bool[MOST_UNITS]){0}))
                mf_appendf(&tree->faults, "%s, which closes a cycle\n", tree->uses[from][to]);
    MF_EACH (from, tree->units)
        MF_EACH (to, tree->units)
            free(tree->uses[from][to]);
    mf_strings_free(&tree->units);
    mf_append(&tree->faults, "");
    return mf_buffer_take(&tree->faults);
}

static void read_includes(layout *tree, const char *path) {
    static const char opening[] = "\n#include \"";
    mf_buffer text = {0};
    mf_append(&text, "\n");
    assert_ok(mf_read_file(path, test_limits(), &text, &error));
    for (const char *at = text.bytes; (at = strstr(at, opening));) {
        at += strlen(opening);
        char *top = mf_format("%.*s", (int)strcspn(at, "/"), at),
             *header = mf_format("%s%.*s", mf_is_directory(top) ? "" : "src/",
                                 (int)strcspn(at, "\""), at);
        add_include(tree, path, header);
        free(header);
        free(top);
    }
    mf_buffer_free(&text);
}

static void the_tree_keeps_to_its_layers_and_has_no_crowded_folder(void **state) {
    layout tree = {0};
    mf_strings paths = {0};
    mf_counters sources = {0};
    for (const char *const *top = MF_WORDS("src", "oracles", "fuzz", "api", "cli"); *top; top++)
        assert_ok(mf_list_files(*top, "", &paths, &error));
    MF_EACH (i, paths) {
        char *path = paths.items[i];
        bool source = mf_ends_with(path, ".c");
        if (source || mf_ends_with(path, ".h"))
            read_includes(&tree, path);
        *strrchr(path, '/') = '\0';
        if (source && mf_count(&sources, path, 1)->count == MOST_SOURCES + 1)
            mf_appendf(&tree.faults, "%s has too many files, and wants subfolders\n", path);
    }
    char *faults = finish(&tree);
    if (*faults)
        fprintf(stderr, "%s", faults);
    assert_string_equal(faults, "");
    free(faults);
    mf_counters_free(&sources);
    mf_strings_free(&paths);
}

static void a_wrong_include_and_a_cycle_are_seen(void **state) {
    layout tree = {0};
    add_include(&tree, "src/ir/a.c", "src/eval/b.h");
    add_include(&tree, "src/dialect/a/deep/a.c", "src/dialect/b/b.h");
    add_include(&tree, "src/dialect/b/b.c", "src/dialect/c/c.h");
    add_include(&tree, "src/dialect/c/c.c", "src/dialect/a/a.h");
    add_include(&tree, "src/dialect/d/d.c", "src/dialect/a/a.h");
    char *faults = finish(&tree);
    assert_contains(faults, "src/eval/b.h, which is of a later layer");
    assert_contains(faults, "src/dialect/c/c.h, which closes a cycle");
    assert_null(strstr(faults, "d.c"));
    free(faults);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_keeps_to_its_layers_and_has_no_crowded_folder),
        cmocka_unit_test(a_wrong_include_and_a_cycle_are_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
