/* Cases, checked on the target that MISFOLD_TARGET names. */
#include "fuzz/harness/callbacks.h"

mf_status mf_open_fuzz_target(mf_fuzzer *fuzzer, mf_error *error) {
    return mf_fuzzer_open(fuzzer, NULL, error);
}
