/* Contexts: their settings, and how a call's outcome is left in them. */
#include "api/api.h"

#include "dialect/all.h"
#include "format/profile_file.h"
#include "rewrite/pattern.h"
#include "text/attr_parser.h"

enum { USUAL_OPS = 20, MOST_OPS = 1000000 };

const char *misfold_version(void) {
    return MF_VERSION;
}

misfold_context *misfold_context_new(void) {
    misfold_context *context = mf_alloc(1, sizeof *context);
    context->limits = mf_default_limits();
    context->options = (mf_gen_options){.ops = USUAL_OPS, .input_sets = 1};
    context->plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    mf_register_all(&context->registry);
    context->patterns = mf_patterns_new(&context->registry, NULL);
    context->options.planter = &context->patterns->planter;
    return context;
}

void misfold_context_free(misfold_context *context) {
    if (!context)
        return;
    mf_profile_free(context->profile);
    mf_patterns_free(context->patterns);
    mf_registry_free(&context->registry);
    freelocale(context->plain_locale);
    mf_buffer_free(&context->message);
    free(context);
}

api_host api_enter(const misfold_context *context) {
    api_host host = {.locale = uselocale(context->plain_locale)};
    fegetenv(&host.floats);
    fesetenv(FE_DFL_ENV);
    return host;
}

void api_leave(const api_host *host) {
    fesetenv(&host->floats);
    uselocale(host->locale);
}

misfold_status misfold_last_status(const misfold_context *context) {
    return context->status;
}

const char *misfold_message(const misfold_context *context) {
    return mf_buffer_text(&context->message);
}

misfold_status api_conclude(misfold_context *context, misfold_status status, const char *message) {
    context->message.length = 0;
    mf_append(&context->message, status == MISFOLD_OK ? "" : message);
    return context->status = status;
}

static misfold_status public_status(mf_status status) {
    switch (status) {
    case MF_OK: return MISFOLD_OK;
    case MF_LIMIT: return MISFOLD_LIMIT;
    case MF_UNSUPPORTED: return MISFOLD_UNSUPPORTED;
    case MF_CHECK_FAILED: return MISFOLD_CHECK_FAILED;
    default: return mf_is_inconclusive(status) ? MISFOLD_INCONCLUSIVE : MISFOLD_INVALID;
    }
}

misfold_status api_report(misfold_context *context, mf_status status, const mf_source *source) {
    if (status == MF_OK || !source)
        return api_conclude(context, public_status(status), context->error.message);
    mf_buffer text = {0};
    mf_append_diagnostic(&text, source, "error", &context->error);
    text.bytes[text.length - 1] = '\0';
    api_conclude(context, public_status(status), text.bytes);
    mf_buffer_free(&text);
    return context->status;
}

static mf_status set_latitude(misfold_context *context, const char *value) {
    return mf_latitude_named(value, &context->options.latitude)
               ? MF_OK
               : API_REFUSE(context, "there is no latitude '%s'", value);
}

static mf_status set_dialect(misfold_context *context, const char *value) {
    const mf_dialect *dialect = mf_find_dialect(&context->registry, mf_span_of(value));
    if (!dialect || !dialect->gen)
        return API_REFUSE(context, "misfold does not make programs in a dialect named '%s'", value);
    context->options.dialect = dialect;
    return MF_OK;
}

static mf_status set_ops(misfold_context *context, const char *value) {
    char *end;
    long long ops = strtoll(value, &end, 10);
    if (*end || ops < 1 || ops > MOST_OPS)
        return API_REFUSE(context, "'ops' takes a number from 1 to %d, not '%s'", MOST_OPS, value);
    context->options.ops = (int)ops;
    return MF_OK;
}

static mf_status set_profile(misfold_context *context, const char *path) {
    mf_error *error = &context->error;
    mf_source source;
    mf_profile *profile = NULL;
    mf_status status = mf_read_source(path, &context->limits, &source, error);
    if (status == MF_OK &&
        (status = mf_parse_profile(&context->registry, source.text, &profile, error)) != MF_OK)
        mf_fail(error, status, MF_NOWHERE, "%s:%d: %s", path, error->location.line, error->message);
    mf_source_free(&source);
    MF_TRY(status);
    mf_gen_options *options = &context->options;
    mf_profile_free(context->profile);
    options->profile = context->profile = profile;
    options->dialect = profile->dialects.count ? profile->dialects.items[0] : options->dialect;
    options->habits = profile->habits;
    options->latitude = profile->latitude != MF_NOMINAL ? profile->latitude : options->latitude;
    return MF_OK;
}

static mf_status set(misfold_context *context, const char *name, const char *value) {
    static const struct {
        const char *name;
        mf_status (*set)(misfold_context *context, const char *value);
    } settings[] = {{"latitude", set_latitude},
                    {"dialect", set_dialect},
                    {"ops", set_ops},
                    {"profile", set_profile}};
    for (int i = 0; i < MF_COUNT(settings); i++)
        if (mf_streq(name, settings[i].name))
            return settings[i].set(context, value);
    char *limit = mf_format("%s=%s", name, value);
    mf_status status = mf_set_limit(&context->limits, limit, &context->error);
    free(limit);
    return status == MF_OK ? MF_OK
                           : API_REFUSE(context, "cannot set '%s', except as a limit: %s", name,
                                        context->error.message);
}

misfold_status misfold_set(misfold_context *context, const char *name, const char *value) {
    API_ENTER(context);
    return api_report(context, set(context, name, value), NULL);
}

const mf_dialect *api_dialect(const misfold_context *context) {
    return context->options.dialect ? context->options.dialect : &mf_stablehlo_dialect;
}

mf_status api_parse_types(misfold_context *context, const char *text, mf_arena *arena,
                          mf_types *types) {
    char *function = mf_format("(%s) -> ()", text ? text : "");
    const mf_attr *attr;
    mf_status status = mf_parse_lone_attr(&context->registry, function, &context->limits, arena,
                                          &attr, &context->error);
    free(function);
    if (status != MF_OK)
        return mf_fail(&context->error, status, MF_NOWHERE, "in the type '%s': %s", text,
                       context->error.message);
    *types = attr->type->inputs;
    return MF_OK;
}
