/* XLA's own text format, which jaxlib converts to StableHLO for us. */
#include "format/format.h"
#include "oracles/engines/xla/jaxlib.h"
#include "text/parser.h"
#include "text/printer.h"

extern const char mf_bootstrap_py[], mf_hlo_converter_py[];

enum { SECONDS_TO_CONVERT = 600 };

/* XLA's parser says "LINE:COLUMN: error: WHAT". */
static mf_status refusal(const char *message, mf_error *error) {
    char *end;
    long line = strtol(message, &end, 10), column = *end == ':' ? strtol(end + 1, &end, 10) : 0;
    if (!mf_starts_with(end, ": error: "))
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "cannot convert this HLO: %s", message);
    return mf_fail(error, MF_INVALID, (mf_location){(int)line, (int)column}, "%s",
                   end + strlen(": error: "));
}

static mf_status convert(const char *python, mf_span text, mf_buffer *out, mf_error *error) {
    mf_process process = {0};
    mf_strings environment = {0};
    mf_engine_environment(&mf_jaxlib_engine, &environment);
    mf_command command = {
        MF_WORDS(python, "-c", mf_bootstrap_py, "hlo_converter", mf_hlo_converter_py),
        (const char *const *)environment.items};
    mf_status status = mf_process_run(&process, &command, text, SECONDS_TO_CONVERT, error);
    if (status == MF_OK && mf_process_succeeded(&process)) {
        mf_append(out, mf_buffer_text(&process.received));
    } else if (status == MF_OK && process.received.length) {
        status = refusal(process.received.bytes, error);
    } else if (status == MF_OK) {
        mf_span last_words = mf_last_words(&process);
        status = mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE,
                         "this file is HLO, and jaxlib's converter failed in %s: %.*s", python,
                         MF_SPAN_ARGS(last_words));
    }
    mf_process_free(&process);
    mf_strings_free(&environment);
    return status;
}

/* As `misfold opt` would print it, so that users can see the lines that messages speak of. What
 * does not parse is left for the caller to report. */
static void append_tidied(mf_buffer *out, const mf_registry *registry, mf_span text,
                          const mf_limits *limits) {
    mf_module *module = NULL;
    if (mf_parse_module(registry, text, 1, limits, &module, &(mf_error){0}) == MF_OK)
        mf_print_module(out, module, (mf_print_options){0});
    else
        mf_append_bytes(out, text.start, text.length);
    mf_module_free(module);
}

static bool begins_hlo(mf_span word) {
    return mf_span_is(word, "HloModule") || mf_span_is(word, "ENTRY");
}

static mf_status read_hlo(const mf_reading *reading, const mf_source *source, mf_case *header,
                          mf_buffer *out, mf_error *error) {
    char *python;
    if (mf_find_engine(&mf_jaxlib_engine, &python, error) != MF_OK)
        return mf_fail(error, MF_MISSING, MF_NOWHERE, "reading HLO needs jaxlib, and %s",
                       error->message);
    mf_buffer module = {0};
    mf_status status = convert(python, source->text, &module, error);
    if (status == MF_OK)
        append_tidied(out, reading->registry, mf_buffer_span(&module), reading->limits);
    mf_buffer_free(&module);
    free(python);
    return status;
}

const mf_file_format mf_hlo_format = {".hlo", "//", .recognises = begins_hlo, .read = read_hlo};
