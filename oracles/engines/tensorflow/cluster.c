/* TensorFlow's distributed runtime. Its three tasks are servers in the worker's own process, so
 * they end with that. A function runs on one task, so loops, branches and calls are lowered into
 * the graph first. */
#include "base/file.h"
#include "dialect/tf/device/device.h"
#include "ir/framework.h"
#include "oracles/engines/builtin/script.h"
#include "oracles/engines/tensorflow/tensorflow.h"

#include <sys/mman.h>
#include <unistd.h>

__asm__(".pushsection .rodata\n"
        "loopback_start: .incbin \"" MF_PRELOAD "\"\n"
        "loopback_end:\n"
        ".popsection");
__attribute__((visibility("hidden"))) extern const char loopback_start[], loopback_end[];

static void close_library(void *library) {
    close(*(int *)library);
    free(library);
}

static mf_status open_cluster(mf_target *target, mf_error *error) {
    int *library = mf_alloc(1, sizeof *library);
    *library = memfd_create("loopback", MFD_CLOEXEC);
    mf_write_all(*library,
                 (mf_span){loopback_start, (uintptr_t)loopback_end - (uintptr_t)loopback_start});
    char *preload = mf_format("LD_PRELOAD=/proc/%d/fd/%d", (int)getpid(), *library);
    MF_ARRAY(const char *) settings = {0};
    mf_engine engine = mf_tensorflow_engine;
    for (const char *const *each = engine.settings; *each; each++)
        mf_push(&settings, *each);
    mf_push(&settings, preload);
    mf_push(&settings, "no_grpc_proxy=127.0.0.1");
    mf_push(&settings, NULL);
    engine.settings = settings.items;
    mf_status status = mf_tensorflow_open_with(target, &engine, "CPU", error);
    target->settings = mf_tensorflow_engine.settings;
    mf_arena_defer(&((mf_python_state *)target->state)->arena, close_library, library);
    free(settings.items);
    free(preload);
    return status;
}

/* Its own, or that of the launch that it is in. */
static mf_span host_of(const mf_op *op) {
    mf_span host = mf_host_of(mf_text_of(op, "device"));
    return !host.length && mf_parent(op) && mf_is_placement(mf_parent(op)) ? host_of(mf_parent(op))
                                                                           : host;
}

/* Hosts other than the tasks' own become those in turn. A case that names none is spread over them.
 */
static void place(mf_module *module) {
    mf_arena arena = {0};
    mf_map tasks = {0};
    bool placed = false;
    for (int i = 0; i < MF_COUNT(mf_tf_devices); i++)
        *mf_map_slot(&arena, &tasks, mf_host_of(mf_tf_devices[i])) = (void *)mf_tf_devices[i];
    MF_WALK (op, module->root) {
        mf_span host = host_of(op);
        size_t turn = (tasks.count + 1) % MF_COUNT(mf_tf_devices);
        void **task = host.length ? mf_map_slot(&arena, &tasks, host) : NULL;
        if (task)
            mf_set_text(op, "device", *task = *task ? *task : (void *)mf_tf_devices[turn]);
        else
            mf_remove_attr(op, "device");
        placed |= task != NULL;
    }
    mf_choices choices = mf_choices_from_seed(0, 0);
    if (!placed)
        mf_place_on_hosts(module, &choices);
    mf_arena_free(&arena);
}

static mf_status run_cluster(mf_target *target, const mf_case *test, const char *options,
                             mf_outcome *outcome, mf_error *error) {
    mf_case copy = mf_case_clone(test);
    place(copy.module);
    mf_graph_query query = {"run",
                            "run",
                            json_pack("{ss sb}", "rewrites", MF_UNOPTIMISED, "cluster", true),
                            {.placed = true, .switch_merge = true}};
    mf_status status = mf_tensorflow_ask(target, query, &copy, outcome, NULL, error);
    mf_case_free(&copy);
    return status;
}

static const char *translate(mf_target *target, const mf_evidence *evidence, mf_buffer *text) {
    mf_case copy = mf_case_clone(evidence->test);
    place(copy.module);
    const char *name = mf_tensorflow_translate(target, &(mf_evidence){&copy}, text);
    mf_case_free(&copy);
    return name;
}

/* A script of its own would listen on every address, so its script calls misfold. */
const mf_target_def mf_tf_cluster_target = {
    .name = "tf-cluster",
    .usage = "tf-cluster",
    .summary = "TensorFlow's distributed runtime, with three tasks on the loopback address",
    .engine = "tensorflow",
    .latitude = &mf_tensorflow_numerics,
    .profile = "dialect: tf\n"
               "habits: strings, hosts",
    .pack = 10,
    .input_sets = 3,
    .open = open_cluster,
    .run = run_cluster,
    .close = mf_python_close,
    .reset = mf_python_reset,
    .accepts = mf_tensorflow_accepts,
    .reproduce = mf_reproduce_with_diff,
    .translate = translate,
};
