#include "oracles/run/converter.h"

#include "base/process.h"
#include "text/parser.h"
#include "text/printer.h"

enum { SECONDS_TO_CONVERT = 600 };

static mf_status refusal(const mf_converter *converter, const char *message, mf_error *error) {
    char *end;
    long line = strtol(message, &end, 10), column = *end == ':' ? strtol(end + 1, &end, 10) : 0;
    if (mf_starts_with(end, ": error: "))
        return mf_fail(error, MF_INVALID, (mf_location){(int)line, (int)column}, "%s",
                       end + strlen(": error: "));
    return mf_fail(error, MF_INVALID, MF_NOWHERE,
                   "this file seems to be %s, but %s cannot read it: %.*s", converter->what,
                   converter->engine->name, (int)strcspn(message, "\n"), message);
}

static mf_status take_answer(const mf_converter *converter, const char *program,
                             mf_process *process, mf_buffer *out, mf_error *error) {
    if (mf_process_succeeded(process)) {
        mf_append(out, mf_buffer_text(&process->received));
        return MF_OK;
    }
    if (mf_fatal_signal(process))
        return refusal(converter, "its reader crashes, so the file may be damaged", error);
    if (!converter->explains) {
        const char *log = mf_buffer_text(&process->log), *why = strstr(log, "error: ");
        return refusal(converter, why ? why + strlen("error: ") : log, error);
    }
    if (process->received.length)
        return refusal(converter, process->received.bytes, error);
    mf_span last_words = mf_last_words(process);
    mf_fail(error, MF_MISSING, MF_NOWHERE, "the reader of %s does not load in %s (%.*s)",
            converter->what, program, MF_SPAN_ARGS(last_words));
    return mf_engine_missing(converter->engine, error->message, error);
}

mf_status mf_run_converter(const mf_converter *converter, mf_span file, mf_buffer *out,
                           mf_error *error) {
    char *program;
    if (mf_find_engine(converter->engine, &program, error) != MF_OK)
        return mf_fail(error, MF_MISSING, MF_NOWHERE, "reading %s needs the engine %s, and %s",
                       converter->what, converter->engine->name, error->message);
    MF_ARRAY(const char *) words = {0};
    mf_push(&words, program);
    for (int i = 0; !i || converter->arguments[i - 1]; i++)
        mf_push(&words, converter->arguments[i]);
    mf_strings environment = {0};
    mf_engine_environment(converter->engine, &environment);
    mf_process process = {0};
    mf_command command = {words.items, (const char *const *)environment.items};
    mf_status status = mf_process_run(&process, &command, file, SECONDS_TO_CONVERT, error);
    if (status == MF_OK)
        status = take_answer(converter, program, &process, out, error);
    mf_process_free(&process);
    mf_strings_free(&environment);
    free(words.items);
    free(program);
    return status;
}

/* What does not parse is left for the caller to report. */
mf_status mf_convert_to_mlir(const mf_converter *converter, const mf_reading *reading, mf_span file,
                             mf_buffer *out, mf_error *error) {
    mf_buffer text = {0};
    mf_module *module = NULL;
    mf_status status = mf_run_converter(converter, file, &text, error);
    if (status == MF_OK && mf_parse_module(reading->registry, mf_buffer_span(&text), 1,
                                           reading->limits, &module, &(mf_error){0}) == MF_OK)
        mf_print_module(out, module, (mf_print_options){.origins = true});
    else
        mf_append(out, mf_buffer_text(&text));
    mf_module_free(module);
    mf_buffer_free(&text);
    return status;
}
