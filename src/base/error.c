#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

mf_status mf_vfail(mf_error *error, mf_status status, mf_location location, const char *format,
                   va_list arguments) {
    mf_error fresh = {.status = status, .location = location};
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    *error = fresh;
    return status;
}

mf_status mf_fail(mf_error *error, mf_status status, mf_location location, const char *format,
                  ...) {
    va_list arguments;
    va_start(arguments, format);
    mf_vfail(error, status, location, format, arguments);
    va_end(arguments);
    return status;
}

mf_status mf_fail_errno(mf_error *error, const char *action, const char *subject) {
    return mf_fail(error, MF_SYSTEM, MF_NOWHERE, "cannot %s %s: %s", action, subject,
                   strerror(errno));
}
