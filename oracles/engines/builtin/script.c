#include "oracles/engines/builtin/script.h"

/* A file of rules is read again, so that mending them ends the failure. */
const char *mf_reproduce_with_diff(mf_target *target, const mf_evidence *evidence,
                                   mf_buffer *script) {
    const char *needed = mf_names_target(target->def, "rewrite") ? target->argument : NULL;
    mf_append(script, "#!/bin/sh\n# Exits 1 while the rewrite is wrong.\n"
                      "folder=$(cd \"$(dirname \"$0\")\" && pwd) || exit 2\n");
    if (needed) {
        mf_append(script,
                  "# The path is from where the hunt ran: here, or above this script.\nneeded=");
        mf_append_shell_word(script, needed);
        mf_append(script, "\n[ -e \"$needed\" ] || cd \"$folder\" || exit 2\n"
                          "while [ ! -e \"$needed\" ] && [ \"$PWD\" != / ]; do cd ..; done\n");
    }
    mf_append(script, "\"${MISFOLD:-misfold}\" diff \"$folder/case.mlir\" --target ");
    mf_append_shell_word(script, target->name);
    mf_append(script, "\nstatus=$?\n[ $status -le 1 ] || status=2\nexit $status\n");
    return "repro.sh";
}
