#include "base/file.h"
#include "cli/cli.h"
#include "format/npy.h"
#include "tensor/candidates.h"
#include "text/literal.h"
#include "text/parser.h"

enum { MOST_LANES_LISTED = 64 };

static void append_envelope(mf_buffer *out, const mf_tensor *result) {
    mf_tally tally = {0};
    mf_tally_tensor(result, &tally);
    mf_appendf(out, "// sharpness %.3f%s\n", mf_sharpness(&tally),
               mf_is_exact(result) ? ", all exact" : "");
    for (int64_t lane = 0, listed = 0; mf_has_bounds(result) && lane < mf_lanes(result); lane++) {
        mf_bound bound = mf_bound_at(result, lane);
        if (bound.state == MF_EXACT)
            continue;
        if (listed++ == MOST_LANES_LISTED) {
            mf_append(out, "//   ...\n");
            break;
        }
        mf_append(out, "//   ");
        mf_append_lane_index(out, result, lane);
        mf_append(out, bound.state == MF_BOUNDED ? " lies in " : " is ");
        mf_append_permitted(out, result, lane);
        const mf_op *origin = mf_is_open(&bound) ? bound.origin : NULL;
        if (origin)
            mf_appendf(out, ": '%s' on line %d made it so, because %s", origin->name,
                       origin->location.line, bound.why);
        mf_append(out, "\n");
    }
}

/* A buffer that the function changes is a comment among the results, and a file of its own. */
static mf_status emit_result(cli *app, const mf_tensor *result, const mf_type *type, int number,
                             bool is_argument) {
    mf_buffer out = {0};
    mf_status status = MF_OK;
    if (app->flags.out) {
        char *name = mf_format("%s%d.npy", is_argument ? "arg" : "out", number);
        if ((status = mf_append_npy(&out, result, &app->error)) == MF_OK)
            status = mf_write_file_in(app->flags.out, name, mf_buffer_span(&out), &app->error);
        out.length = 0;
        free(name);
    } else {
        if (is_argument)
            mf_appendf(&out, "// argument %d becomes ", number);
        mf_append_literal(&out, result, type);
        mf_append(&out, "\n");
    }
    if (app->flags.envelope)
        append_envelope(&out, result);
    fputs(mf_buffer_text(&out), stdout);
    mf_buffer_free(&out);
    return status;
}

/* Prints what the program does, even if it then fails. */
static mf_status run_aloud(mf_run_options options, const mf_op *function, const mf_tensors *inputs,
                           mf_tensors *results, mf_error *error) {
    mf_buffer printed = {0};
    options.console = &printed;
    mf_status status = mf_run(&options, function, inputs, results, error);
    fputs(mf_buffer_text(&printed), stdout);
    mf_buffer_free(&printed);
    return status;
}

static mf_status evaluate(cli *app, const mf_case *test, mf_tensors *results, mf_tensors *buffers,
                          int *emitted) {
    mf_run_options options = {.latitude = MF_RELAXED, .limits = &app->limits, .buffers = buffers};
    MF_TRY(cli_require_inputs(app, test));
    MF_TRY(cli_read_latitude(app, test, &options.latitude));
    options.latitude = app->flags.envelope ? options.latitude : MF_NOMINAL;
    MF_TRY(run_aloud(options, test->entry, &test->inputs.items[0], results, &app->error));
    mf_status status = app->flags.out ? mf_make_directory(app->flags.out, &app->error) : MF_OK;
    MF_EACH (i, *results) {
        mf_tensors leaves = {0};
        mf_flatten(results->items[i], &leaves);
        for (int j = 0; j < leaves.count && status == MF_OK; j++)
            status = emit_result(app, leaves.items[j], mf_signature(test->entry)->results.items[i],
                                 (*emitted)++, false);
        mf_tensors_free(&leaves);
    }
    for (int i = 0; i < buffers->count && status == MF_OK; i++)
        if (mf_is_changed(test->inputs.items[0].items[i], buffers->items[i]))
            status = emit_result(app, buffers->items[i], NULL, i, true);
    return status;
}

/* In the words of TFRT's bef_executor. */
static int run_and_announce(cli *app, const mf_op *function) {
    mf_tensors results = {0};
    mf_buffer line = {0};
    printf("--- Running '%s':\n", mf_symbol_name(function));
    mf_status status = run_aloud((mf_run_options){MF_NOMINAL, &app->limits}, function,
                                 &(mf_tensors){0}, &results, &app->error);
    MF_EACH (i, results) {
        const mf_type *type = mf_signature(function)->results.items[i];
        mf_append(&line, i ? "," : "");
        if (mf_is_tuple(results.items[i]))
            mf_appendf(&line, "%s value", mf_type_text(type).text);
        else if (mf_is_tensor(type) || mf_is_complex(type->element))
            mf_append_literal(&line, results.items[i], type);
        else
            mf_append_scalar(&line, results.items[i]->element, mf_get(results.items[i], 0));
    }
    if (results.count)
        printf("'%s' returned %s\n", mf_symbol_name(function), line.bytes);
    fflush(stdout);
    mf_buffer_free(&line);
    mf_tensors_free(&results);
    return status == MF_OK ? EXIT_CLEAN : cli_fail(app);
}

static int evaluate_all(cli *app, mf_span text, int first_line, void *unused) {
    mf_module *module;
    int status = EXIT_CLEAN;
    if (mf_parse_module(&app->registry, text, first_line, &app->limits, &module, &app->error) !=
        MF_OK)
        return cli_fail(app);
    MF_EACH_OP (op, mf_body(module->root, 0))
        if (mf_has_trait(op, MF_FUNCTION) && mf_has_body(op) && !mf_signature(op)->inputs.count)
            status = cli_worse_exit(status, run_and_announce(app, op));
    mf_module_free(module);
    return status;
}

static int evaluate_chunk(cli *app, mf_span text, int first_line, void *emitted) {
    mf_case test;
    mf_tensors results = {0}, buffers = {0};
    mf_status status = cli_parse_case(app, text, first_line, &test);
    if (status == MF_OK)
        status = evaluate(app, &test, &results, &buffers, emitted);
    bool blank = app->flags.split && test.module && !mf_body(test.module->root, 0)->first;
    mf_tensors_free(&results);
    mf_tensors_free(&buffers);
    mf_case_free(&test);
    return status == MF_OK || blank ? EXIT_CLEAN : cli_fail(app);
}

static int run_eval(cli *app) {
    return cli_for_each_chunk(app, app->flags.all_functions ? evaluate_all : evaluate_chunk,
                              &(int){0});
}

const command eval_command = {
    "eval",
    "FILE",
    1,
    1,
    "Interpret a module and print its results",
    MF_WORDS("entry", "all-functions", "feed", "fetch", "input", "output-dir", "envelope",
             "latitude", "split-input-file", "jobs"),
    "misfold eval model.mlir --input x.npy --input 'dense<[1, 2]> : tensor<2xi32>'",
    run_eval,
};
