#include "cli/cli.h"
#include "oracles/rules/check.h"

#include <limits.h>

int cli_load_rules(cli *app, const mf_strings *paths, int first, mf_rules *rules) {
    for (int i = first; i < paths->count; i++) {
        const char *path = paths->items[i];
        int before = rules->written.count;
        if (mf_read_source(path, &app->limits, &app->source, &app->error) != MF_OK ||
            mf_add_rules(rules, path, app->source.text, &app->limits, &app->error) != MF_OK)
            return cli_fail(app);
        if (rules->written.count == before) {
            mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "this file has no rule");
            return cli_fail(app);
        }
        mf_source_free(&app->source);
    }
    return EXIT_CLEAN;
}

static void print_indented(const char *text) {
    for (mf_span rest = mf_span_of(text); rest.length;) {
        mf_span line = mf_split(&rest, '\n');
        printf("    %.*s\n", MF_SPAN_ARGS(line));
    }
}

static void print_report(const mf_written_rule *rule, const mf_rule_report *report) {
    printf("%s: %s", rule->label, mf_rule_result_name(report->result));
    if (report->result <= MF_RULE_HELD)
        printf(" on %lld inputs", (long long)report->inputs);
    if (report->result <= MF_RULE_HELD && report->typings)
        printf(", all that there are for %d of %d typings", report->exhausted, report->typings);
    printf("%s%s\n", report->reason ? ": " : "", report->reason ? report->reason : "");
    if (report->result > MF_RULE_HELD)
        print_indented(rule->text);
    if (report->counterexample)
        print_indented(report->counterexample);
}

static json_t *report_json(const mf_written_rule *rule, const mf_rule_report *report) {
    return json_pack("{so* si ss sI ss* ss*}", "file", json_string(rule->file), "line",
                     rule->location.line, "result", mf_rule_result_name(report->result), "inputs",
                     (json_int_t)report->inputs, "reason", report->reason, "counterexample",
                     report->counterexample);
}

static int check_rules(const cli *app, const mf_rules *rules) {
    int counts[MF_RULE_NEVER_FIRED + 1] = {0};
    json_t *list = json_array();
    MF_EACH (i, rules->written) {
        mf_rule_report report = mf_check_rule(rules, &rules->written.items[i]);
        counts[report.result]++;
        if (app->flags.json)
            json_array_append_new(list, report_json(&rules->written.items[i], &report));
        else
            print_report(&rules->written.items[i], &report);
        mf_rule_report_free(&report);
    }
    if (app->flags.json)
        cli_print_json(json_pack("{sO}", "rules", list));
    else
        printf("%d proved, %d held, %d refuted, %d never fired\n", counts[MF_RULE_PROVED],
               counts[MF_RULE_HELD], counts[MF_RULE_REFUTED], counts[MF_RULE_NEVER_FIRED]);
    json_decref(list);
    return counts[MF_RULE_REFUTED]                         ? EXIT_FINDING
           : counts[MF_RULE_PROVED] + counts[MF_RULE_HELD] ? EXIT_CLEAN
                                                           : EXIT_UNSUPPORTED;
}

static int run_rules(cli *app) {
    const mf_strings *operands = &app->flags.operands;
    if (!mf_streq(operands->items[0], "check")) {
        mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                "'misfold rules' takes check [FILE...]; see 'misfold rules --help'");
        return cli_fail(app);
    }
    mf_rules rules = {&app->registry};
    int status = cli_load_rules(app, operands, 1, &rules);
    if (operands->count == 1 && mf_add_builtin_rules(&rules, &app->error) != MF_OK)
        status = cli_fail(app);
    if (status == EXIT_CLEAN)
        status = check_rules(app, &rules);
    mf_rules_free(&rules);
    return status;
}

const command rules_command = {
    "rules",
    "check [FILE...]",
    1,
    INT_MAX,
    "Test rewrite rules, by default the built-in ones",
    MF_WORDS("json"),
    "misfold rules check my.rules",
    run_rules,
};
