/* Profiles as text: "key: value" lines, which docs/profiles.md describes. */
#ifndef MF_FORMAT_PROFILE_FILE_H
#define MF_FORMAT_PROFILE_FILE_H

#include "gen/profile.h"

enum { MF_PROFILE_FORMAT = 1 };

/* The caller frees the profile, which is NULL on failure. */
mf_status mf_parse_profile(const mf_registry *registry, mf_span text, mf_profile **profile,
                           mf_error *error);
void mf_append_profile(mf_buffer *out, const mf_registry *registry, const mf_profile *profile);
/* "f32, i8". */
void mf_append_elements(mf_buffer *out, mf_elements elements);

#endif
