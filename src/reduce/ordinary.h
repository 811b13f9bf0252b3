/* What sets a case apart from the programs that people write. The reducer tries to take that away,
 * and what is left makes a finding less severe. docs/findings.md has the definitions. */
#ifndef MF_REDUCE_ORDINARY_H
#define MF_REDUCE_ORDINARY_H

#include "eval/case.h"

bool mf_is_ordinary_element(mf_element element);
bool mf_has_rare_types(const mf_module *module);
/* Whether an input, a constant or a computed value of the recorded run is extreme or empty. */
bool mf_has_extreme_values(const mf_recording *recording);
/* Whether one has the least value of a signed type, which is ordinary if the type is narrow. */
bool mf_has_least_integer(const mf_recording *recording);

#endif
