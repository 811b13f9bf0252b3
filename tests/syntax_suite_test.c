/* The parser, verifier and printer against upstream's syntax tests, and
 * against what the real parser made of each chunk. Every disagreement is listed. */
#include "base/choice.h"
#include "format/graphdef.h"
#include "oracles/engines/xla/jaxlib.h"
#include "tests/support.h"
#include "text/parser.h"
#include "text/printer.h"

typedef struct {
    char *name, *text;
    bool valid;
} chunk;

typedef MF_ARRAY(chunk) chunks;

static void read_chunks(const char *suites, mf_span file, mf_strings *texts) {
    char *path = mf_format("%s/%.*s", suites, MF_SPAN_ARGS(file));
    mf_source source;
    assert_ok(mf_read_source(path, test_limits(), &source, &error));
    mf_strings_free(texts);
    *texts = (mf_strings){0};
    for (mf_chunk part = {0}; mf_next_chunk(&source, &part);)
        mf_push(texts, mf_strdup(mf_buffer_text(&part.text)));
    mf_source_free(&source);
    free(path);
}

/* Those with a verdict. Each file's rows stand together. */
static chunks load_chunks_in(const char *folder, const char *another) {
    char *suites = shared_path("suites"), *path = mf_format("%s/VERDICTS.tsv", suites);
    mf_buffer table = {0};
    mf_strings texts = {0};
    chunks all = {0};
    mf_span loaded = mf_span_of("");
    assert_ok(mf_read_file(path, test_limits(), &table, &error));
    for (mf_span rest = mf_buffer_span(&table); rest.length;) {
        mf_span row = mf_trim(mf_split(&rest, '\n')), file = mf_split(&row, '\t');
        if (!mf_starts_with(file.start, folder) && !mf_starts_with(file.start, another))
            continue;
        int number = (int)strtol(mf_split(&row, '\t').start, NULL, 10);
        mf_split(&row, '\t');
        mf_split(&row, '\t');
        if (file.length != loaded.length || memcmp(file.start, loaded.start, file.length) != 0)
            read_chunks(suites, file, &texts);
        loaded = file;
        if (number >= texts.count)
            fail_msg("%.*s has no chunk %d", MF_SPAN_ARGS(file), number);
        else if (mf_span_is(row, "accept") || mf_span_is(row, "reject"))
            mf_push(&all, (chunk){mf_format("%.*s#%d", MF_SPAN_ARGS(file), number),
                                  mf_strdup(texts.items[number]), mf_span_is(row, "accept")});
    }
    mf_strings_free(&texts);
    mf_buffer_free(&table);
    free(path);
    free(suites);
    return all;
}

static chunks load_chunks(void) {
    return load_chunks_in("stablehlo-syntax/", "mhlo/");
}

/* Those that expect no error. A GraphDef is one chunk. */
static chunks load_files(const char *folder, const char *suffix) {
    char *path = shared_path(folder);
    mf_strings files = {0}, texts = {0};
    chunks all = {0};
    assert_ok(mf_list_files(path, suffix, &files, &error));
    MF_EACH (i, files) {
        mf_span name = mf_span_of(files.items[i] + strlen(path) + 1);
        read_chunks(path, name, &texts);
        MF_EACH (k, texts)
            if (!strstr(texts.items[k], "expected-error"))
                mf_push(&all, (chunk){mf_format("%s#%d", name.start, k), mf_strdup(texts.items[k]),
                                      true});
    }
    mf_strings_free(&texts);
    mf_strings_free(&files);
    free(path);
    return all;
}

static void free_chunks(chunks *all) {
    MF_EACH (i, *all) {
        free(all->items[i].name);
        free(all->items[i].text);
    }
    free(all->items);
}

static mf_status reprint(const char *text, bool generic, mf_buffer *out, mf_error *error) {
    mf_module *module;
    MF_TRY(mf_parse_module(test_registry(), mf_span_of(text), 1, test_limits(), &module, error));
    mf_print_module(out, module, (mf_print_options){.generic = generic});
    mf_module_free(module);
    return MF_OK;
}

/* Whatever misfold accepts, in either form, must print to text that is a fixed point. */
static mf_status round_trip(const char *name, const char *text, mf_error *error) {
    for (int generic = 0; generic < 2; generic++) {
        mf_buffer first = {0}, second = {0};
        MF_TRY(reprint(text, generic, &first, error));
        if (reprint(first.bytes, generic, &second, error) != MF_OK)
            fail_msg("%s: %d: %s in\n%s", name, error->location.line, error->message, first.bytes);
        assert_string_equal(first.bytes, second.bytes);
        mf_buffer_free(&first);
        mf_buffer_free(&second);
    }
    return MF_OK;
}

static void require_count(const char *what, int good, int total, int least) {
    print_message("%s: %d of %d\n", what, good, total);
    assert_at_least(good, least);
}

/* The parser gives MF_UNSUPPORTED only for custom syntax of a dialect that misfold lacks. Such
 * chunks count as failures unless they are `excused`. */
static void require_round_trips(chunks all, bool excused, int least) {
    int good = 0, total = 0;
    MF_EACH (i, all) {
        mf_error error;
        const chunk *part = &all.items[i];
        mf_status status = part->valid ? round_trip(part->name, part->text, &error) : MF_OK;
        if (!part->valid || (excused && status == MF_UNSUPPORTED))
            continue;
        total++;
        good += status == MF_OK;
        if (status != MF_OK)
            print_message("rejected %s:%d: %s\n", part->name, error.location.line, error.message);
    }
    free_chunks(&all);
    require_count("valid chunks that round-trip", good, total, least);
}

static void valid_chunks_round_trip(void **state) {
    require_round_trips(load_chunks(), true, 1535);
}

static void tf_chunks_round_trip(void **state) {
    require_round_trips(load_chunks_in("tf/", "tf/"), false, 1000);
}

static void tfl_chunks_round_trip(void **state) {
    require_round_trips(load_files("suites/tfl", ".mlir"), false, 1073);
}

static mf_status rewrite_graph(const char *name, const char *text, mf_buffer *out,
                               mf_error *error) {
    mf_module *module = NULL;
    mf_op *entry;
    mf_source source;
    mf_status status = mf_copy_module_source(&(mf_reading){test_registry(), test_limits()},
                                             "graph.pbtxt", mf_span_of(text), &source, error);
    if (status == MF_OK)
        status = round_trip(name, source.text.start, error);
    if (status == MF_OK)
        status = mf_parse_module(test_registry(), source.text, 1, test_limits(), &module, error);
    if (status == MF_OK)
        status = mf_find_entry(module, NULL, &entry, error);
    if (status == MF_OK)
        status = mf_append_graphdef(out, entry, (mf_graphdef_options){0}, error);
    mf_source_free(&source);
    mf_module_free(module);
    return status;
}

/* As MLIR, and as a GraphDef again. */
static void graphs_round_trip(void **state) {
    chunks all = load_files("suites/graphdef", ".pbtxt");
    int good = 0;
    MF_EACH (i, all) {
        mf_buffer first = {0}, second = {0};
        mf_error error = {.message = "its text changes again"};
        if (rewrite_graph(all.items[i].name, all.items[i].text, &first, &error) == MF_OK &&
            rewrite_graph(all.items[i].name, mf_buffer_text(&first), &second, &error) == MF_OK &&
            mf_streq(mf_buffer_text(&first), mf_buffer_text(&second)))
            good++;
        else
            print_message("rejected %s:%d: %s\n", all.items[i].name, error.location.line,
                          error.message);
        mf_buffer_free(&first);
        mf_buffer_free(&second);
    }
    require_count("graphs that round-trip", good, all.count, 144);
    free_chunks(&all);
}

static void invalid_chunks_are_rejected(void **state) {
    chunks all = load_chunks();
    int good = 0, total = 0;
    MF_EACH (i, all) {
        mf_error error;
        if (all.items[i].valid)
            continue;
        bool rejected = round_trip(all.items[i].name, all.items[i].text, &error) == MF_INVALID;
        total++;
        good += rejected;
        if (!rejected)
            print_message("not rejected %s\n", all.items[i].name);
    }
    free_chunks(&all);
    require_count("invalid chunks that are rejected", good, total, 1208);
}

static void jaxlib_accepts_what_is_printed(void **state) {
    /* Any Python would be found, but only one with jaxlib opens the target. */
    mf_target target = open_test_target("xla");
    mf_close_target(&target);
    chunks all = load_chunks();
    char *python;
    assert_ok(mf_find_engine(&mf_jaxlib_engine, &python, &error));
    mf_buffer modules = {0};
    MF_ARRAY(const char *) names = {0};
    MF_EACH (i, all) {
        /* jaxlib no longer has this attribute. */
        bool wanted = all.items[i].valid && !strstr(all.items[i].text, "#mhlo<kind ");
        for (int generic = 0; generic < 2 && wanted; generic++) {
            if (reprint(all.items[i].text, generic, &modules, &(mf_error){0}) != MF_OK)
                continue;
            mf_append(&modules, "// -----\n");
            mf_push(&names, all.items[i].name);
        }
    }
    mf_process process = {0};
    assert_ok(mf_process_run(&process, &(mf_command){MF_WORDS(python, "tests/jaxlib_verify.py")},
                             mf_buffer_span(&modules), 600, &error));
    if (!mf_process_succeeded(&process))
        fail_msg("%s", mf_buffer_text(&process.log));
    int good = 0;
    mf_span answers = mf_buffer_span(&process.received);
    MF_EACH (i, names) {
        mf_span answer = mf_split(&answers, '\n');
        good += mf_span_is(answer, "ok");
        if (!mf_span_is(answer, "ok"))
            print_message("jaxlib rejects %s: %.*s\n", names.items[i], MF_SPAN_ARGS(answer));
    }
    mf_process_free(&process);
    mf_buffer_free(&modules);
    free(python);
    free(names.items);
    free_chunks(&all);
    require_count("printed modules that jaxlib accepts", good, names.count,
                  MF_MAX(names.count, 3064));
}

static mf_span choose_word(mf_choices *choices, const char *text) {
    const char *start = text + mf_choose(choices, (int)strlen(text) + 1), *end = start;
    while (start > text && mf_is_name_character(start[-1]) && start[-1] != 'x')
        start--;
    while (mf_is_name_character(*end) && *end != 'x')
        end++;
    return (mf_span){start, (size_t)(end - start) + (end == start && *end)};
}

/* Cuts the text short, or replaces a word by one of its own or by one at some boundary. */
static char *damage(mf_choices *choices, const char *text) {
    static const char *const extremes[] = {"",
                                           "0",
                                           "-1",
                                           "1",
                                           "?",
                                           "*",
                                           "17",
                                           "9223372036854775807",
                                           "-9223372036854775808",
                                           "[]",
                                           "i1",
                                           "index",
                                           "tuple<>",
                                           "unit",
                                           "4611686018427387"};
    mf_span old = choose_word(choices, text), new = choose_word(choices, text);
    if (mf_chance(choices, 50))
        new = mf_span_of(MF_CHOOSE_FROM(choices, extremes));
    return mf_format("%.*s%.*s%s", (int)(old.start - text), text, MF_SPAN_ARGS(new),
                     mf_chance(choices, 5) ? "" : old.start + old.length);
}

/* $MISFOLD_DAMAGE_ROUNDS makes it a longer hunt. */
static void damage_chunks(chunks all) {
    enum { LONGEST = 4000 };
    const char *setting = getenv("MISFOLD_DAMAGE_ROUNDS");
    long rounds = setting ? strtol(setting, NULL, 10) : 20;
    int accepted = 0, rejected = 0;
    MF_EACH (i, all) {
        mf_choices choices = mf_choices_from_seed((uint64_t)rounds, (uint64_t)i);
        mf_buffer clean = {0};
        bool valid = reprint(all.items[i].text, i % 2, &clean, &(mf_error){0}) == MF_OK;
        const char *text = valid ? clean.bytes : all.items[i].text;
        for (long round = 0; round < rounds && strlen(text) < LONGEST; round++) {
            char *damaged = damage(&choices, text);
            ++*(round_trip(damaged, damaged, &(mf_error){0}) == MF_OK ? &accepted : &rejected);
            free(damaged);
        }
        mf_buffer_free(&clean);
    }
    free_chunks(&all);
    assert_at_least(accepted, 3500);
    assert_true(rejected > accepted);
}

static void damaged_chunks_are_handled(void **state) {
    damage_chunks(load_chunks());
    damage_chunks(load_chunks_in("tf/", "tf/"));
    damage_chunks(load_files("suites/tfl", ".mlir"));
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(valid_chunks_round_trip),
        cmocka_unit_test(tf_chunks_round_trip),
        cmocka_unit_test(tfl_chunks_round_trip),
        cmocka_unit_test(graphs_round_trip),
        cmocka_unit_test(invalid_chunks_are_rejected),
        cmocka_unit_test(jaxlib_accepts_what_is_printed),
        cmocka_unit_test(damaged_chunks_are_handled),
    };
    cmocka_set_test_filter(count > 1 ? arguments[1] : NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
