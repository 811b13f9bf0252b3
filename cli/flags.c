/* The flags of all commands, each described once. */
#include "cli/cli.h"

#include <errno.h>
#include <getopt.h>

typedef enum { SWITCH, TEXT, TEXTS, COUNT, SECONDS } flag_kind;

typedef struct {
    const char *name;
    char letter;
    flag_kind kind;
    size_t offset;
    const char *value, *help;
} flag;

#define FLAG(name, letter, kind, field, value, help)                                               \
    { name, letter, kind, offsetof(cli_flags, field), value, help }

static const flag all_flags[] = {
    FLAG("target", 0, TEXTS, targets, "T", "What to test; see 'misfold targets'. Repeats"),
    FLAG("input", 0, TEXTS, inputs, "V", "[NAME=]literal, .npy, .npz or .safetensors. Repeats"),
    FLAG("observed", 0, TEXTS, observed, "V", "A result, likewise. Repeats"),
    FLAG("entry", 0, TEXT, entry, "NAME", "The function to run (@main, or the only public one)"),
    FLAG("feed", 0, TEXT, feed, "A,B", "The tensors of a GraphDef that are its arguments"),
    FLAG("fetch", 0, TEXT, fetch, "C,D", "The tensors of a GraphDef that are its results"),
    FLAG("graphdef", 0, SWITCH, graphdef, NULL, "Print GraphDef text, as -o FILE.pbtxt does"),
    FLAG("latitude", 0, TEXT, latitude, "L",
         "What a compiler may do with floats: strict, relaxed, gpu or tpu"),
    FLAG("dialect", 0, TEXT, dialect, "D", "The dialect to generate programs in"),
    FLAG("types", 0, TEXT, types, "A,B", "The element types to compute in, such as f32,bf16"),
    FLAG("values", 0, TEXT, values, "MIX", "Float data: mixed (the default), rounded or extreme"),
    FLAG("pipeline", 'p', TEXT, pipeline, "PASSES", "Passes to run, such as inline,fold,cse"),
    FLAG("rules", 0, TEXTS, rules, "FILE", "Rewrite rules to apply, before any passes. Repeats"),
    FLAG("test", 0, TEXT, test, "COMMAND",
         "Gets a candidate's path; exits 0 while it is interesting"),
    FLAG("output", 'o', TEXT, output, "FILE", "Where to write, in place of standard output"),
    FLAG("output-dir", 0, TEXT, out, "DIR", "Write out0.npy, out1.npy, ... there"),
    FLAG("out", 0, TEXT, out, "DIR", "The folder to write to"),
    FLAG("seed", 0, COUNT, seed, "N", "The same seed gives the same cases"),
    FLAG("count", 0, COUNT, count, "N", "How many cases to write (1)"),
    FLAG("cases", 0, COUNT, cases, "N", "Stop after this many cases"),
    FLAG("ops", 0, COUNT, ops, "N", "About how many ops a case has (20)"),
    FLAG("jobs", 'j', COUNT, jobs, "N", "How many cores to work on (all)"),
    FLAG("time", 0, SECONDS, time, "SECONDS", "How long to search (60, or no limit with --cases)"),
    FLAG("case-timeout", 0, SECONDS, case_timeout, "SECONDS",
         "How long a target may take on one case"),
    FLAG("deadline", 0, SECONDS, deadline, "SECONDS", "How long the whole run may take"),
    FLAG("corpus", 0, TEXT, corpus, "DIR", "Mutate the cases there, and add those that are new"),
    FLAG("profile", 0, TEXT, profile, "FILE", "Keep to the ops, types and shapes that it lists"),
    FLAG("focus", 0, TEXT, focus, "OP", "Put this op in every case"),
    FLAG("patterns", 0, TEXT, patterns, "FILE", "Also plant these left sides of rules"),
    FLAG("known", 0, TEXT, known, "DIR", "Findings there are counted, not reported"),
    FLAG("no-known", 0, SWITCH, no_known, NULL,
         "Do not recognise the causes that misfold ships as known"),
    FLAG("versions", 0, TEXT, versions, "A,B",
         "Releases of the engine, or paths of builds, oldest first"),
    FLAG("shard", 0, TEXT, shard, "I/N", "Take the Ith of N shares of the cases"),
    FLAG("baseline", 0, TEXT, baseline, "T", "Report only what this target gets right"),
    FLAG("fail-on", 0, TEXT, fail_on, "VERDICTS", "The findings that make the exit status 1"),
    FLAG("min-conclusive", 0, TEXT, min_conclusive, "FRACTION",
         "Exit 3 if a smaller share was judged (1; in fuzz, 0.5). 0 asks for nothing"),
    FLAG("junit", 0, TEXT, junit, "FILE", "Also write the results as JUnit XML"),
    FLAG("crash", 0, TEXT, crash, "'COMMAND {}'", "Keep the assertion or error that this gives"),
    FLAG("match", 0, TEXT, match, "REGEX", "With --crash, keep output that matches this instead"),
    FLAG("normalize-with", 0, TEXT, normalize_with, "OPT",
         "An mlir-opt that turns unknown custom syntax into generic form"),
    FLAG("lower-with", 0, TEXT, lower_with, "COMMAND",
         "Lowers your own dialect's ops to ones that misfold knows"),
    FLAG("against", 0, TEXT, against, "FILE2", "Judge whether FILE2 is a correct transformation"),
    FLAG("all-functions", 0, SWITCH, all_functions, NULL, "Take every function, not one entry"),
    FLAG("stepwise", 0, SWITCH, stepwise, NULL, "Judge a deep model segment by segment"),
    FLAG("ignore-result", 0, TEXTS, ignored, "N", "Do not judge this result, from 0. Repeats"),
    FLAG("html", 0, TEXT, html, "FILE", "Also draw error against permitted error there"),
    FLAG("json", 0, SWITCH, json, NULL, "Print one JSON object"),
    FLAG("generic", 0, SWITCH, generic, NULL, "Print every op in generic form"),
    FLAG("envelope", 0, SWITCH, envelope, NULL, "Also print what a correct compiler may give"),
    FLAG("split-input-file", 0, SWITCH, split, NULL,
         "Take each part between '// -----' lines on its own"),
    FLAG("verify-diagnostics", 0, SWITCH, verify_diagnostics, NULL,
         "Check the diagnostics against the file's expected-error comments"),
    FLAG("limit", 0, TEXTS, limits, "NAME=N",
         "Set file-size, nesting, elements, memory, steps or work"),
};

/* getopt_long's code for the flag at an index, unless it has a letter. */
enum { FIRST_CODE = 256 };

static int index_of(const char *name) {
    int index = 0;
    while (!mf_streq(all_flags[index].name, name))
        index++;
    return index;
}

static int listed_flags(const command *chosen, int *indices) {
    int count = 0;
    for (; chosen->flags[count]; count++)
        indices[count] = index_of(chosen->flags[count]);
    indices[count] = index_of("limit");
    return count + 1;
}

static mf_status store(const flag *entry, const char *text, cli_flags *flags, mf_error *error) {
    void *field = (char *)flags + entry->offset;
    char *end = NULL;
    bool negative = false;
    errno = 0;
    switch (entry->kind) {
    case SWITCH: *(bool *)field = true; return MF_OK;
    case TEXT: *(const char **)field = text; return MF_OK;
    case TEXTS: mf_push((mf_strings *)field, mf_strdup(text)); return MF_OK;
    case COUNT: negative = (*(int64_t *)field = strtoll(text, &end, 10)) < 0; break;
    case SECONDS: negative = !((*(double *)field = strtod(text, &end)) >= 0); break;
    }
    if (errno || end == text || *end || negative)
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "--%s takes %s, not '%s'", entry->name,
                       entry->kind == COUNT ? "a whole number from 0 up" : "a number of seconds",
                       text);
    return MF_OK;
}

mf_status cli_parse_flags(const command *chosen, int count, char **arguments, cli_flags *flags,
                          bool *wants_help, mf_error *error) {
    *flags = (cli_flags){.seed = -1,
                         .count = -1,
                         .cases = -1,
                         .ops = -1,
                         .jobs = -1,
                         .time = -1,
                         .deadline = -1,
                         .case_timeout = -1};
    int indices[MF_COUNT(all_flags)], listed = listed_flags(chosen, indices);
    struct option options[MF_COUNT(all_flags) + 2] = {{"help", no_argument, NULL, 'h'}};
    char letters[2 * MF_COUNT(all_flags) + 3] = ":h";
    for (int i = 0; i < listed; i++) {
        const flag *entry = &all_flags[indices[i]];
        options[i + 1] = (struct option){entry->name, entry->kind != SWITCH, NULL,
                                         entry->letter ? entry->letter : FIRST_CODE + indices[i]};
        if (entry->letter)
            memcpy(letters + strlen(letters), (char[]){entry->letter, ':'}, 2);
    }
    for (int code; (code = getopt_long(count, arguments, letters, options, NULL)) != -1;) {
        if (code == '?' || code == ':')
            return mf_fail(error, MF_INVALID, MF_NOWHERE, "'%s' %s; see 'misfold %s --help'",
                           arguments[optind - 1],
                           code == ':' ? "needs a value" : "is not a flag of this command",
                           chosen->name);
        *wants_help |= code == 'h';
        for (int i = 0; i < listed; i++)
            if (options[i + 1].val == code)
                MF_TRY(store(&all_flags[indices[i]], optarg, flags, error));
    }
    for (; optind < count; optind++)
        mf_push(&flags->operands, mf_strdup(arguments[optind]));
    if (!*wants_help && (flags->operands.count < chosen->least_operands ||
                         flags->operands.count > chosen->most_operands))
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "'misfold %s' takes %s; see 'misfold %s --help'", chosen->name,
                       *chosen->operands ? chosen->operands : "only flags", chosen->name);
    return MF_OK;
}

void cli_print_help(const command *chosen) {
    printf("usage: misfold %s%s%s [flags]\n\n%s.\n\n", chosen->name, *chosen->operands ? " " : "",
           chosen->operands, chosen->summary);
    int indices[MF_COUNT(all_flags)], listed = listed_flags(chosen, indices);
    for (int i = 0; i < listed; i++) {
        const flag *entry = &all_flags[indices[i]];
        char *spelling = mf_format(
            "%s--%s %s", entry->letter ? (char[]){'-', entry->letter, ',', ' ', '\0'} : "",
            entry->name, entry->value ? entry->value : "");
        printf("  %-23s  %s\n", spelling, entry->help);
        free(spelling);
    }
    printf("\nexample:\n  %s\n", chosen->example);
}

void cli_flags_free(cli_flags *flags) {
    mf_strings_free(&flags->operands);
    for (int i = 0; i < MF_COUNT(all_flags); i++)
        if (all_flags[i].kind == TEXTS)
            mf_strings_free((mf_strings *)((char *)flags + all_flags[i].offset));
}
