/* Cases, lowered to C, compiled and run. */
#include "fuzz/harness/callbacks.h"

mf_status mf_open_fuzz_target(mf_fuzzer *fuzzer, mf_error *error) {
    return mf_fuzzer_open(fuzzer, "native", error);
}
