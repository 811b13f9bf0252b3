#include "base/diagnostic.h"

const char *mf_severity_name(mf_severity severity) {
    static const char *const names[] = {"error", "warning", "remark", "note"};
    return names[severity];
}

void mf_emit(mf_diagnostics *list, mf_severity severity, mf_location location, const char *format,
             ...) {
    if (!list)
        return;
    mf_diagnostic diagnostic = {severity};
    va_list arguments;
    va_start(arguments, format);
    mf_vfail(&diagnostic.content, MF_OK, location, format, arguments);
    va_end(arguments);
    mf_push(list, diagnostic);
}
