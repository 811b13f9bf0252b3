/* Apart from the targets, since the C API needs it to read HLO, and must not link them. */
#include "oracles/engines/xla/jaxlib.h"

const mf_engine mf_jaxlib_engine = {"xla",
                                    "MISFOLD_XLA_PYTHON",
                                    false,
                                    "bin",
                                    "python3",
                                    MF_WORDS("JAX_PLATFORMS=cpu", "NO_GCE_CHECK=true",
                                             "OPENBLAS_NUM_THREADS=1", "TF_CPP_MIN_LOG_LEVEL=1")};
