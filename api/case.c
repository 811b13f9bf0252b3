/* Cases: reading and writing them, their inputs, and evaluation. */
#include "api/api.h"

#include "format/case_file.h"
#include "text/printer.h"

static const mf_tensors no_tensors;

static void list_inputs(misfold_case *test) {
    const mf_tensor_sets *sets = &test->contents.inputs;
    api_list_tensors(test->context, sets->count ? &sets->items[0] : &no_tensors, &test->inputs);
    api_list_tensors(test->context, &no_tensors, &test->results);
}

misfold_case *api_case_of(misfold_context *context, mf_case contents) {
    misfold_case *test = mf_alloc(1, sizeof *test);
    *test = (misfold_case){context, contents};
    list_inputs(test);
    return test;
}

void misfold_case_free(misfold_case *test) {
    if (!test)
        return;
    mf_case_free(&test->contents);
    list_inputs(test);
    free(test);
}

/* A module that is only to be printed needs no entry. */
static mf_status load(misfold_context *context, mf_span text, mf_case *test) {
    mf_error *error = &context->error;
    MF_TRY(mf_parse_case(&context->registry, text, 1, &context->limits, test, error));
    if (!mf_find_note(test, "entry") && !mf_find_note(test, "input") &&
        mf_find_entry(test->module, NULL, &test->entry, error) != MF_OK)
        return MF_OK;
    return mf_prepare_case(test, NULL, &(mf_value_list){.key = "input", .limits = &context->limits},
                           error);
}

misfold_case *misfold_parse(misfold_context *context, const char *text, size_t length) {
    API_ENTER(context);
    mf_source source;
    mf_case contents = {0};
    mf_status status =
        mf_copy_module_source(&(mf_reading){&context->registry, &context->limits}, "<text>",
                              (mf_span){text, length}, &source, &context->error);
    if (status == MF_OK)
        status = load(context, source.text, &contents);
    api_report(context, status, &source);
    mf_source_free(&source);
    if (status == MF_OK)
        return api_case_of(context, contents);
    mf_case_free(&contents);
    return NULL;
}

char *misfold_print(const misfold_case *test, misfold_form form) {
    API_ENTER(test->context);
    mf_buffer text = {0};
    if (form == MISFOLD_CASE_FILE)
        mf_append_case(&text, &test->contents);
    else
        mf_print_module(&text, test->contents.module,
                        (mf_print_options){.generic = form == MISFOLD_GENERIC_MODULE});
    return mf_buffer_take(&text);
}

size_t misfold_count_ops(const misfold_case *test) {
    return (size_t)mf_count_ops(test->contents.module->root);
}

/* `draft` shares the case's module, and has inputs of its own, which the case takes if all is well.
 */
static misfold_status adopt_inputs(misfold_case *test, mf_case *draft, mf_status status) {
    mf_case *contents = &test->contents;
    mf_tensor_sets_free(status == MF_OK ? &contents->inputs : &draft->inputs);
    if (status == MF_OK) {
        contents->inputs = draft->inputs;
        for (const char *const *key = MF_WORDS("input", "expect", "observed", "verdict"); *key;
             key++)
            mf_set_note(contents, *key, NULL);
        list_inputs(test);
    }
    return api_report(test->context, status, NULL);
}

static mf_case without_inputs(const misfold_case *test) {
    return (mf_case){.module = test->contents.module, .entry = test->contents.entry};
}

misfold_status misfold_set_entry(misfold_case *test, const char *name) {
    mf_case draft = without_inputs(test);
    mf_status status = mf_find_entry(draft.module, name, &draft.entry, &test->context->error);
    if (status == MF_OK) {
        test->contents.entry = draft.entry;
        mf_set_note(&test->contents, "entry", mf_symbol_name(draft.entry));
        /* A function without arguments has its inputs already. */
        mf_add_inputs(&draft, &no_tensors, &(mf_error){0});
    }
    return adopt_inputs(test, &draft, status);
}

static mf_status require_entry(const misfold_case *test) {
    return test->contents.entry
               ? MF_OK
               : API_REFUSE(test->context, "the module has no @main, nor just one public function: "
                                           "choose one with misfold_set_entry");
}

misfold_status misfold_set_inputs(misfold_case *test, misfold_tensor *const *inputs, size_t count) {
    mf_case draft = without_inputs(test);
    mf_tensors leaves = {0};
    mf_status status = require_entry(test);
    if (status == MF_OK)
        status = api_read_tensors(test->context, inputs, count, "input", &leaves);
    if (status == MF_OK)
        status = mf_add_inputs(&draft, &leaves, &test->context->error);
    mf_tensors_free(&leaves);
    return adopt_inputs(test, &draft, status);
}

mf_status api_choose_options(const misfold_case *test, mf_run_options *options) {
    misfold_context *context = test->context;
    const char *noted = mf_find_note(&test->contents, "latitude");
    *options = (mf_run_options){.latitude = MF_RELAXED, .limits = &context->limits};
    if (context->options.latitude != MF_NOMINAL)
        options->latitude = context->options.latitude;
    else if (noted && !mf_latitude_named(noted, &options->latitude))
        return API_REFUSE(context, "the case names the latitude '%s', and there is none", noted);
    return MF_OK;
}

mf_status api_prepare_run(const misfold_case *test, mf_run_options *options) {
    MF_TRY(require_entry(test));
    MF_TRY(api_choose_options(test, options));
    if (test->contents.inputs.count)
        return MF_OK;
    return API_REFUSE(test->context,
                      "@%s has no inputs: give them with misfold_set_inputs or "
                      "misfold_choose_inputs, or on '// input:' lines at the top of the text",
                      mf_symbol_name(test->contents.entry));
}

misfold_status misfold_choose_inputs(misfold_case *test, uint64_t seed) {
    API_ENTER(test->context);
    mf_case draft = without_inputs(test);
    mf_choices choices = mf_choices_from_seed(seed, 0);
    mf_run_options options;
    mf_status status = require_entry(test);
    if (status == MF_OK)
        status = api_choose_options(test, &options);
    if (status == MF_OK)
        status = mf_choose_inputs(&draft, 1, &options, &choices, &test->context->error);
    return adopt_inputs(test, &draft, status);
}

misfold_status misfold_evaluate(misfold_case *test) {
    API_ENTER(test->context);
    mf_tensors results = {0};
    mf_run_options options;
    mf_status status = api_prepare_run(test, &options);
    options.latitude = MF_NOMINAL;
    if (status == MF_OK)
        status = mf_run(&options, test->contents.entry, &test->contents.inputs.items[0], &results,
                        &test->context->error);
    api_list_tensors(test->context, status == MF_OK ? &results : &no_tensors, &test->results);
    mf_tensors_free(&results);
    return api_report(test->context, status, NULL);
}

const misfold_tensor *misfold_input(const misfold_case *test, size_t index) {
    return index < (size_t)test->inputs.count ? test->inputs.items[index] : NULL;
}

const misfold_tensor *misfold_result(const misfold_case *test, size_t index) {
    return index < (size_t)test->results.count ? test->results.items[index] : NULL;
}
