/* What a program that failed has said about it, in a form that is the same each time it does. */
#ifndef MF_BASE_CRASH_H
#define MF_BASE_CRASH_H

#include "base/text.h"

/* How MLIR's verifier begins to say that a function returns another type than it declares. */
#define MF_RETURN_MISFIT "type of return operand"

/* These give the rest of a line of `log`, or nothing: from the first failed assertion or its like;
 * and that, or else what follows the first "error: ". */
mf_span mf_find_assertion(const char *log);
mf_span mf_find_complaint(const char *log);
/* A sanitizer's summary of its report, or nothing. It exits as an ordinary error does. */
mf_span mf_find_sanitizer_report(const char *log);

/* Appends " in F, from G" for the innermost functions of a stack trace that LLVM, a sanitizer or
 * Abseil printed. Appends nothing if there is none, or if an assertion says enough. */
void mf_append_stack(mf_buffer *out, const char *log);
bool mf_assertion_says_enough(const char *log);
/* Appends the lines of such a trace; or each frame's offset in its page, which is the same in every
 * run. */
void mf_append_frames(mf_buffer *out, const char *log);
void mf_append_frame_offsets(mf_buffer *out, const char *log);
/* Whether it is ONNX Runtime's, once any of its rewrites has removed a node that is still used. */
bool mf_tells_of_lost_value(const char *message);
/* Whether a crash's message has neither a complaint nor a stack, or only one that says nothing of
 * who is at fault, as the allocator's. */
bool mf_is_mute(const char *message);
/* Whether it is how MLIR's tools, or the usual parsers of flags, refuse a pass that they lack. */
bool mf_says_pass_is_unknown(const char *message);

/* A message without what differs from case to case or from build to build: numbers, types, values
 * and directories. The caller frees it. */
char *mf_normalise_message(const char *message);

#endif
