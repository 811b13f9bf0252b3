#include "cli/survey.h"

#include "format/salvage.h"
#include "ir/sweep.h"
#include "oracles/judge/convention.h"
#include "oracles/judge/counterparts.h"
#include "oracles/run/lowering.h"

typedef struct {
    cli *app;
    cli_report report;
    bool many;         /* so what cannot be read is skipped, and is no error */
    mf_source against; /* FILE2 */
    mf_chunk partner;  /* its part that goes with the one in hand */
} survey;

/* One part of FILE, and its functions that are to be judged. */
typedef struct {
    mf_case test;
    mf_ops functions;
    mf_module *lowered; /* under --lower-with, what is run in its place; or NULL */
} part;

static cli_subject subject_of(const mf_op *function, const mf_target *target) {
    return (cli_subject){mf_symbol_name(function), function->location.line, target};
}

/* A function in an inner module goes by its turn among those of its name. */
static mf_op *counterpart(const mf_op *function, const mf_module *other) {
    const char *name = mf_symbol_name(function);
    mf_op *found =
        mf_parent(function) == function->module->root ? mf_find_symbol(other->root, name) : NULL;
    int turn = 0;
    for (const mf_op *op = function->module->root; !found && op != function;
         op = mf_next_within(op, function->module->root))
        turn += mf_has_trait(op, MF_FUNCTION) && mf_streq(mf_symbol_name(op), name);
    for (mf_op *op = other->root; op && !found; op = mf_next_within(op, other->root))
        if (mf_has_trait(op, MF_FUNCTION) && mf_streq(mf_symbol_name(op), name) && turn-- == 0)
            found = op;
    return found && mf_has_trait(found, MF_FUNCTION) && mf_has_body(found) ? found : NULL;
}

/* With just one function to judge, a result of another type is a wrong result. */
static bool is_comparable(const survey *s, const mf_op *before, const mf_op *after) {
    const mf_type *old = mf_signature(before), *new = mf_signature(after);
    bool same = old->inputs.count == new->inputs.count &&
                (!s->many || old->results.count == new->results.count);
    for (int i = 0; same && i < old->inputs.count; i++)
        same = mf_types_equal(old->inputs.items[i], new->inputs.items[i]);
    for (int i = 0; same && s->many && i < old->results.count; i++)
        same = mf_types_compatible(old->results.items[i], new->results.items[i]);
    return same || mf_is_bufferized_form(old, new) || mf_is_chained_form(old, new);
}

/* Without a target or a latitude, the user may not know how much `relaxed` lets pass. */
static char *strict_objection(mf_question question, const mf_answer *relaxed) {
    mf_answer strict = {0};
    question.latitude = MF_STRICT;
    bool objects = relaxed->judgement.verdict == MF_VERDICT_AGREE &&
                   mf_check_refinement(&question, &strict, &(mf_error){0}) == MF_OK &&
                   strict.judgement.verdict == MF_VERDICT_MISCOMPILE;
    char *note = objects ? mf_format("under --latitude strict, which is upstream MLIR's, this is a "
                                     "miscompile: %s",
                                     strict.judgement.reason)
                         : NULL;
    mf_answer_free(&strict);
    return note;
}

static bool has_floats(const mf_op *function) {
    MF_WALK (op, function)
        MF_EACH (i, op->operands)
            if (mf_is_inexact(mf_operand_type(op, i)->element))
                return true;
    return false;
}

/* Two graphs that share the names of values are judged in steps too: to find where a wrong one goes
 * wrong, and because the bounds of a deep one say little. */
static mf_status ask_in_steps(cli *app, const mf_question *question, mf_answer *answer) {
    bool refuted = answer->judgement.verdict == MF_VERDICT_MISCOMPILE;
    if (!refuted && (answer->judgement.verdict == MF_VERDICT_UNSUPPORTED ||
                     mf_judged_sharpness(&answer->judgement) > 0.9))
        return MF_OK;
    mf_case test = {question->before->module, (mf_op *)question->before};
    if (refuted || question->given)
        mf_push(&test.inputs, mf_tensors_copy(refuted ? &answer->inputs : question->given));
    mf_judgement judgement = {0};
    mf_steps steps = {0};
    mf_status status = cli_supply_inputs(app, &test, question->latitude);
    if (status == MF_OK && test.inputs.count &&
        mf_judge_counterparts(&test, question->after, question->latitude, question->limits,
                              &judgement, &steps, &(mf_error){0}) == MF_OK &&
        (!refuted || judgement.verdict == MF_VERDICT_MISCOMPILE)) {
        mf_answer_free(answer);
        *answer = (mf_answer){mf_judgement_copy(&judgement), 1, 1};
        answer->first_op = steps.wrong_op ? mf_strdup(steps.wrong_op) : NULL;
        if (mf_is_finding(judgement.verdict))
            answer->inputs = mf_tensors_copy(&test.inputs.items[0]);
    }
    mf_judgement_free(&judgement);
    mf_steps_free(&steps);
    mf_tensor_sets_free(&test.inputs);
    return status;
}

/* `latitude` is MF_NOMINAL if nothing has named one. */
static mf_status ask(survey *s, const part *p, mf_question question, mf_answer *answer,
                     char **note) {
    cli *app = s->app;
    bool assumed = question.latitude == MF_NOMINAL;
    question.latitude = assumed ? MF_RELAXED : question.latitude;
    question.limits = &app->limits;
    question.seed = (uint64_t)MF_MAX(app->flags.seed, 0);
    if (question.before == p->test.entry && p->test.inputs.count)
        question.given = &p->test.inputs.items[0];
    question.only_given = app->flags.inputs.count > 0;
    mf_status status = mf_check_refinement(&question, answer, &app->error);
    if (status == MF_OK && !s->many && mf_has_counterparts(question.before, question.after))
        return ask_in_steps(app, &question, answer);
    if (status == MF_OK && assumed && has_floats(question.before))
        *note = strict_objection(question, answer);
    if (status == MF_OK || (!s->many && status != MF_UNSUPPORTED))
        return status;
    mf_pronounce(&answer->judgement, MF_VERDICT_UNSUPPORTED, "%s", app->error.message);
    return MF_OK;
}

/* Judges the function against each stage in turn, until one is wrong. */
static mf_status compare(survey *s, const part *p, const mf_op *function, const mf_target *target,
                         mf_latitude latitude, const mf_stage *stages, int count) {
    mf_answer answer = {{MF_VERDICT_AGREE}};
    char *note = NULL;
    mf_status status = MF_OK;
    mf_stage unchanged = {NULL, function->module};
    stages = count ? stages : &unchanged;
    for (int i = 0;
         i < MF_MAX(count, 1) && status == MF_OK && !mf_is_finding(answer.judgement.verdict); i++) {
        const mf_op *after = counterpart(function, stages[i].module),
                    *before = p->lowered ? counterpart(function, p->lowered) : function;
        mf_answer_free(&answer);
        if (!before || !after || !is_comparable(s, before, after))
            mf_pronounce(&answer.judgement, MF_VERDICT_UNSUPPORTED, "the transformation %s",
                         after ? "changes its signature" : "removes it");
        else
            status = ask(s, p, (mf_question){before, after, latitude}, &answer, &note);
        if (status == MF_OK && stages[i].step && mf_is_finding(answer.judgement.verdict))
            mf_pronounce(&answer.judgement, answer.judgement.verdict, "after %s, %s",
                         stages[i].step, answer.judgement.reason);
    }
    if (status == MF_OK)
        cli_report_answer(&s->report, subject_of(function, target), function,
                          latitude == MF_NOMINAL ? MF_RELAXED : latitude, &answer, note);
    mf_answer_free(&answer);
    free(note);
    return status;
}

/* A case of just this function and those that it calls. */
static mf_case isolate(const part *p, const mf_op *function) {
    mf_case whole = {p->test.module, (mf_op *)function};
    if (function == p->test.entry)
        whole.inputs = p->test.inputs;
    mf_case alone = mf_case_clone(&whole);
    mf_sweep_functions(alone.module, alone.entry);
    return alone;
}

static mf_status run_alone(survey *s, const part *p, const mf_op *function, mf_target *target) {
    cli *app = s->app;
    mf_case alone = isolate(p, function);
    mf_answer answer = {0};
    char *options = NULL;
    mf_status status = cli_supply_inputs(app, &alone, target->latitude);
    if (status != MF_OK) {
        cli_report_skip(&s->report, subject_of(function, target), "%s", app->error.message);
        status = MF_OK;
    } else if ((status = mf_check_thoroughly(target, &alone, &answer.judgement, &options,
                                             &app->error)) == MF_OK) {
        answer.tried = answer.judged = alone.inputs.count;
        if (mf_is_finding(answer.judgement.verdict))
            answer.inputs = mf_tensors_copy(&alone.inputs.items[answer.judgement.set]);
        cli_report_answer(&s->report, subject_of(function, target), function, target->latitude,
                          &answer, NULL);
    }
    free(options);
    mf_answer_free(&answer);
    mf_case_free(&alone);
    return status;
}

static void report_failure(survey *s, cli_subject subject, const mf_outcome *outcome) {
    mf_answer answer = {0};
    mf_pronounce(&answer.judgement, outcome->failure, "%s", outcome->message);
    cli_report_answer(&s->report, subject, NULL, subject.target->latitude, &answer, NULL);
    mf_answer_free(&answer);
}

static mf_status transform_alone(survey *s, const part *p, const mf_op *function, mf_target *target,
                                 bool *failed) {
    mf_case alone = isolate(p, function);
    mf_outcome outcome;
    mf_status status = mf_run_case(target, &alone, "", &outcome, &s->app->error);
    *failed |= mf_is_finding(outcome.failure);
    if (status == MF_OK && outcome.failure != MF_VERDICT_AGREE)
        report_failure(s, subject_of(function, target), &outcome);
    else if (status == MF_OK)
        status = compare(s, p, function, target, target->latitude, outcome.stages.items,
                         outcome.stages.count);
    mf_outcome_free(&outcome);
    mf_case_free(&alone);
    return status;
}

/* The pass sees the whole part, as it does under lit. If that fails, it gets each function alone.
 */
static mf_status transform(survey *s, const part *p, mf_target *target) {
    mf_case whole = {p->test.module, p->functions.items[0]};
    mf_outcome outcome;
    mf_status status = mf_run_case(target, &whole, "", &outcome, &s->app->error);
    bool explained = !mf_is_finding(outcome.failure);
    for (int i = 0; i < p->functions.count && status == MF_OK; i++)
        status = outcome.failure == MF_VERDICT_AGREE
                     ? compare(s, p, p->functions.items[i], target, target->latitude,
                               outcome.stages.items, outcome.stages.count)
                     : transform_alone(s, p, p->functions.items[i], target, &explained);
    if (status == MF_OK && !explained)
        report_failure(s, (cli_subject){NULL, whole.entry->location.line, target}, &outcome);
    mf_outcome_free(&outcome);
    return status;
}

static mf_status judge_on_targets(survey *s, part *p) {
    cli *app = s->app;
    if (!app->flags.targets.count)
        while (app->targets.count)
            mf_close_target(&app->targets.items[--app->targets.count]);
    if (!app->targets.count)
        MF_TRY(cli_open_targets(app, &p->test));
    mf_status lowering =
        mf_lower_module(app->targets.items, p->test.module, &p->lowered, &app->error);
    for (int i = 0; lowering == MF_UNSUPPORTED && i < p->functions.count; i++)
        cli_report_skip(&s->report, subject_of(p->functions.items[i], NULL), "%s",
                        app->error.message);
    if (lowering != MF_OK)
        return lowering == MF_UNSUPPORTED ? MF_OK : lowering;
    MF_EACH (t, app->targets) {
        mf_target *target = &app->targets.items[t];
        if (target->def->gives == MF_MODULES)
            MF_TRY(transform(s, p, target));
        for (int i = 0; target->def->gives == MF_RESULTS && i < p->functions.count; i++)
            MF_TRY(run_alone(s, p, p->functions.items[i], target));
    }
    return MF_OK;
}

/* MF_NOMINAL if nothing names one. A header's target is not opened: it only lends its latitude. */
static mf_status latitude_against(cli *app, const mf_case *test, mf_latitude *latitude) {
    *latitude = app->profile && app->profile->latitude != MF_NOMINAL
                    ? app->profile->latitude
                    : mf_latitude_of_target(test, MF_NOMINAL);
    return cli_read_latitude(app, test, latitude);
}

static const mf_error *find_omission(const mf_omissions *omissions, const mf_op *function) {
    MF_EACH (i, *omissions)
        if (mf_streq(omissions->items[i].name, mf_symbol_name(function)))
            return &omissions->items[i].why;
    return NULL;
}

static mf_status read_part(survey *s, mf_span text, int first_line, mf_case *test,
                           mf_omissions *omissions) {
    cli *app = s->app;
    return s->many
               ? mf_salvage_case(&app->registry, text, first_line, &app->limits, test, omissions,
                                 &app->error)
               : mf_parse_case(&app->registry, text, first_line, &app->limits, test, &app->error);
}

static mf_status judge_against(survey *s, const part *p) {
    cli *app = s->app;
    mf_latitude latitude;
    MF_TRY(latitude_against(app, &p->test, &latitude));
    mf_case after = {0};
    mf_omissions omissions = {0};
    mf_status status =
        read_part(s, app->flags.split ? mf_buffer_span(&s->partner.text) : s->against.text,
                  MF_MAX(s->partner.first_line, 1), &after, &omissions);
    mf_error unread = app->error;
    bool read = status == MF_OK;
    if (!read && !s->many) { /* so that the error points into FILE2 */
        mf_source_free(&app->source);
        app->source = s->against;
        s->against = (mf_source){0};
    }
    status = s->many ? MF_OK : status;
    for (int i = 0; i < p->functions.count && status == MF_OK; i++) {
        const mf_op *function = p->functions.items[i];
        const mf_error *why = read ? find_omission(&omissions, function) : &unread;
        s->report.unreadable |= why && why->status != MF_UNSUPPORTED;
        if (why)
            cli_report_skip(&s->report, subject_of(function, NULL), "on line %d of %s, %s",
                            why->location.line, s->against.path, why->message);
        else
            status = compare(s, p, function, NULL, latitude, &(mf_stage){NULL, after.module}, 1);
    }
    mf_omissions_free(&omissions);
    mf_case_free(&after);
    return status;
}

/* A pass may fit a private function to its callers, so only they can judge it. */
static void list_functions(survey *s, part *p) {
    mf_arena arena = {0};
    mf_map called = {0};
    MF_WALK (op, p->test.module->root) {
        const mf_op *callee = op->def->flow.kind == MF_FLOW_CALL ? mf_callee(op) : NULL;
        if (callee)
            *mf_map_slot(&arena, &called, mf_span_of(mf_symbol_name(callee))) = op;
    }
    MF_WALK (op, p->test.module->root) {
        if (!mf_has_trait(op, MF_FUNCTION) || !mf_has_body(op))
            continue;
        if (!mf_is_public(op) && mf_map_get(&called, mf_span_of(mf_symbol_name(op))))
            cli_report_skip(&s->report, subject_of(op, NULL),
                            "it is private, so it is judged through its callers");
        else
            mf_push(&p->functions, op);
    }
    mf_arena_free(&arena);
}

static bool has_function(const mf_module *module) {
    MF_WALK (op, module->root)
        if (mf_has_trait(op, MF_FUNCTION) && mf_has_body(op))
            return true;
    return false;
}

/* With --all-functions a part need have no entry, but one that it has gets the header's inputs. */
static mf_status choose_functions(survey *s, part *p) {
    cli *app = s->app;
    if (s->many && !has_function(p->test.module))
        return MF_OK;
    mf_value_list inputs = {&app->flags.inputs, "input", app->source.path, &app->limits};
    if (!app->flags.all_functions || mf_find_note(&p->test, "input"))
        MF_TRY(mf_prepare_case(&p->test, app->flags.entry, &inputs, &app->error));
    if (app->flags.all_functions)
        list_functions(s, p);
    else
        mf_push(&p->functions, p->test.entry);
    return MF_OK;
}

static void report_unread(survey *s, cli_subject subject, const mf_error *why) {
    s->report.unreadable |= why->status != MF_UNSUPPORTED;
    if (why->location.line)
        cli_report_skip(&s->report, subject, "on line %d, %s", why->location.line, why->message);
    else
        cli_report_skip(&s->report, subject, "%s", why->message);
}

static mf_status survey_part(survey *s, mf_span text, int first_line) {
    cli *app = s->app;
    part p = {0};
    mf_omissions omissions = {0};
    mf_status status = read_part(s, text, first_line, &p.test, &omissions);
    MF_EACH (i, omissions)
        report_unread(s, (cli_subject){omissions.items[i].name, omissions.items[i].line},
                      &omissions.items[i].why);
    if (status == MF_OK)
        status = choose_functions(s, &p);
    if (status != MF_OK && app->flags.split) {
        report_unread(s, (cli_subject){NULL, first_line}, &app->error);
        status = MF_OK;
    } else if (status == MF_OK && p.functions.count) {
        status = app->flags.against ? judge_against(s, &p) : judge_on_targets(s, &p);
    }
    mf_omissions_free(&omissions);
    free(p.functions.items);
    mf_module_free(p.lowered);
    mf_case_free(&p.test);
    return status;
}

static int count_parts(const mf_source *source) {
    int count = 0;
    for (mf_chunk chunk = {0}; mf_next_chunk(source, &chunk);)
        count++;
    return count;
}

static mf_status check_flags(cli *app) {
    const cli_flags *flags = &app->flags;
    const char *clash =
        flags->against && flags->targets.count ? "give --against or --target, not both"
        : flags->against && flags->lower_with
            ? "--lower-with goes with --target: for --against, lower both files first"
        : flags->stepwise ? "--stepwise judges one function on a target, so it goes alone"
        : flags->html || flags->ignored.count
            ? "--html and --ignore-result are for one function on a target"
        : flags->all_functions && (flags->entry || flags->inputs.count)
            ? "--entry and --input are for one function, and --all-functions is for all"
        : flags->against && mf_streq(flags->against, "-") && mf_streq(flags->operands.items[0], "-")
            ? "only one of the two files can be standard input"
            : NULL;
    return clash ? mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "%s", clash) : MF_OK;
}

static mf_status read_files(survey *s) {
    cli *app = s->app;
    if (app->flags.against) {
        MF_TRY(cli_read_module_file(app, app->flags.against));
        s->against = app->source;
    }
    MF_TRY(cli_read_module_file(app, app->flags.operands.items[0]));
    if (app->flags.against && app->flags.split &&
        count_parts(&app->source) != count_parts(&s->against))
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "this file has %d parts between '// -----' lines, but %s has %d",
                       count_parts(&app->source), s->against.path, count_parts(&s->against));
    return MF_OK;
}

/* Lit tests have shapes from real models that nobody meant to run, and one must not hold up all. */
static void tighten(mf_limits *limits, mf_limit limit, int64_t most) {
    if (limits->of[limit] == mf_default_limits().of[limit])
        limits->of[limit] = most;
}

static mf_status survey_file(survey *s) {
    cli *app = s->app;
    if (s->many) {
        tighten(&app->limits, MF_LIMIT_ELEMENTS, 1 << 23);
        tighten(&app->limits, MF_LIMIT_STEPS, 1 << 22);
        tighten(&app->limits, MF_LIMIT_WORK, 1 << 28);
    }
    MF_TRY(check_flags(app));
    MF_TRY(read_files(s));
    mf_status status = app->flags.split ? MF_OK : survey_part(s, app->source.text, 1);
    mf_chunk chunk = {0};
    while (app->flags.split && status == MF_OK && mf_next_chunk(&app->source, &chunk)) {
        if (app->flags.against)
            mf_next_chunk(&s->against, &s->partner);
        status = survey_part(s, mf_buffer_span(&chunk.text), chunk.first_line);
    }
    mf_buffer_free(&chunk.text);
    if (status == MF_OK && !s->report.functions && !s->report.skipped)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "there is no function to judge");
    return status;
}

int cli_survey(cli *app, const mf_gate *gate) {
    survey s = {app, {app}, app->flags.all_functions || app->flags.split};
    int status;
    if (survey_file(&s) == MF_OK) {
        status = cli_end_report(&s.report, s.many, gate);
    } else {
        status = cli_fail(app);
        json_decref(s.report.functions);
        json_decref(s.report.skipped);
    }
    mf_buffer_free(&s.partner.text);
    mf_source_free(&s.against);
    return status;
}
