/* The fuzz targets whose inputs are cases share their callbacks, and differ only in this. */
#ifndef MF_FUZZ_HARNESS_CALLBACKS_H
#define MF_FUZZ_HARNESS_CALLBACKS_H

#include "fuzz/harness/entry.h"

mf_status mf_open_fuzz_target(mf_fuzzer *fuzzer, mf_error *error);

#endif
