#include "oracles/engines/xla/jaxlib.h"

#include "eval/edit.h"

extern const char mf_jaxlib_worker_py[];

const mf_python_library mf_jaxlib = {&mf_jaxlib_engine, "jaxlib",
                                     MF_WORDS("jaxlib_worker", mf_jaxlib_worker_py, "xla_engine",
                                              mf_xla_engine_py, "stablehlo_engine",
                                              mf_stablehlo_engine_py)};

mf_status mf_jaxlib_open(mf_target *target, mf_error *error) {
    return mf_python_open(target, &mf_jaxlib, sizeof(mf_python_state), error);
}

mf_status mf_jaxlib_ask(mf_target *target, const char *action, json_t *options, const mf_case *test,
                        mf_outcome *outcome, mf_buffer *text, mf_error *error) {
    mf_case copy = {0};
    mf_request request = {action, options, mf_module_with_main(test, &copy),
                          text && mf_are_static(mf_entry_block(test)->arguments) ? NULL
                                                                                 : &test->inputs};
    mf_status status = mf_python_ask(target, &request, outcome, text, error);
    mf_case_free(&copy);
    return status;
}
