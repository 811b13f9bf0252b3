/* The comments by which an MLIR test says what diagnostics it must raise:
 *
 *   // expected-error {{text}}            on this line; also -warning, -remark and -note
 *   // expected-error @+1 {{text}}        or @-N, @above, @below, @unknown
 *   // expected-error-re {{a {{b+}} c}}   with extended regular expressions in inner braces
 *
 * The text may be any part of the message. @above and @below pass over lines with expectations. */
#ifndef MF_FORMAT_EXPECTATION_H
#define MF_FORMAT_EXPECTATION_H

#include "base/diagnostic.h"
#include "base/text.h"

/* Appends an error to `complaints` for each expectation in `text` that is malformed or unmet, and
 * for each diagnostic, other than a note, that none expects. */
void mf_verify_diagnostics(mf_span text, int first_line, const mf_diagnostics *raised,
                           mf_diagnostics *complaints);

#endif
