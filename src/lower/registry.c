/* A full registry has every dialect, and the lowerings between them. */
#include "dialect/all.h"
#include "lower/lower.h"

#define REGISTER(name) mf_register(registry, &mf_##name##_dialect);

void mf_register_all(mf_registry *registry) {
    MF_DIALECTS(REGISTER)
    registry->lowerings = mf_lowering_passes;
    registry->module = mf_kind_in(registry, &mf_builtin_dialect, "module");
    registry->function = mf_kind_in(registry, &mf_func_dialect, "func");
    registry->call = mf_kind_in(registry, &mf_func_dialect, "call");
    registry->function_return = mf_kind_in(registry, &mf_func_dialect, "return");
}
