/* LiteRT: its converter and its runtime. */
#ifndef MF_ORACLES_ENGINES_LITERT_LITERT_H
#define MF_ORACLES_ENGINES_LITERT_LITERT_H

#include "oracles/run/python.h"

extern const mf_python_library mf_litert;
extern const char mf_litert_engine_py[];

/* Whether the converter and the kernels take an op of StableHLO or tfl with these types. */
bool mf_litert_accepts(const mf_target *target, const mf_op *op);
/* A name for the fault, if a trial tells it; or NULL. */
const char *mf_litert_find_fault(mf_target *target, const mf_evidence *evidence);

#endif
