/* XLA's own text format, which jaxlib converts for us. */
#ifndef MF_ORACLES_HLO_TEXT_H
#define MF_ORACLES_HLO_TEXT_H

#include "format/source.h"
#include "ir/op_def.h"

/* If the source is HLO, it becomes the same module in StableHLO, below the comments that it began
 * with. Any other source is left alone, and needs no engine. */
mf_status mf_convert_if_hlo(const mf_registry *registry, mf_source *source, const mf_limits *limits,
                            mf_error *error);

#endif
