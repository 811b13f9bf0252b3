/* IREE's CPU back end. iree-compile runs as a command, since many of its flags are process-wide and
 * it starts in a hundredth of a second. A worker runs what it makes. */
#include "oracles/engines/iree/iree.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "compute/convert.h"
#include "eval/edit.h"
#include "oracles/run/filter.h"
#include "oracles/run/python.h"
#include "oracles/run/repro_script.h"
#include "text/printer.h"

#include <limits.h>
#include <unistd.h>

/* Functions are those of MLIR's polynomial approximations and expansions, in f32 for narrower types
 * too (IREE's Codegen/Common/MathTransformPass.cpp). A row with a figure in its comment was
 * measured on IREE 3.13.0 by tests/iree_accuracy.py, and has a margin; any other function was
 * within the base's. That base is for regrouping, since products are fused into sums
 * (AddFastMathFlags.cpp), reductions are reordered (--iree-llvmcpu-reassociate-fp-reductions) and
 * the runtime's threads flush subnormals (task/worker.c). */
static const mf_liberties numerics = {
    .base = MF_RELAXED,
    .accuracies =
        {
            [MF_FN_ATAN] = {.f32 = 48},  /* 40.5, near 1 */
            [MF_FN_ATAN2] = {.f32 = 48}, /* 39.8 */
            [MF_FN_ASIN] = {.f32 = 48},  /* 41.2 for chlo's, which goes by atan2 */
            [MF_FN_ACOS] = {.f32 = 48},  /* 40.9, likewise */
            [MF_FN_ACOSH] = {.f32 = 16}, /* 13.4 */
            [MF_FN_POWER] = {.f32 = 8},  /* exp's, as it is exp(y * log(x)) */
            [MF_FN_POWER_LOG] = {0.01F, 0.01F, 1.5F,
                                 1.5F}, /* log's 0.81, and the product's rounding */
        },
    /* A sine of a small negative number is a cosine near pi/2; sinh is a difference of
     * exponentials; asinh, acosh and atanh are logarithms of sums near 1. */
    .floors = {[MF_FN_SIN] = {6, 6, 6, 6},
               [MF_FN_COS] = {6, 6, 6, 6},
               [MF_FN_TAN] = {6, 6, 6, 6},
               [MF_FN_SINH] = {6, 6, 6, 6},
               [MF_FN_ASINH] = {6, 6, 6, 6},
               [MF_FN_ACOSH] = {6, 6, 6, 6},
               [MF_FN_ATANH] = {6, 6, 6, 6}},
    .figures = {
        /* exp2 is exp(x * log(2)), and sin and cos take off a multiple of pi/2 in one step. */
        [MF_ARGUMENT_ROUNDINGS] = 3,
        [MF_EXPANDS_FUNCTIONS] = 1,
        [MF_SATURATES_DOTS] = MF_FORGONE,
        [MF_BF16_SUM_ULPS] = MF_FORGONE,
    }};

typedef struct {
    mf_python_state python;
    char *compiler;
} iree_state;

extern const char mf_iree_worker_py[], mf_iree_engine_py[];

static const mf_python_library library = {
    &mf_iree_engine, "IREE's runtime",
    MF_WORDS("iree_worker", mf_iree_worker_py, "iree_engine", mf_iree_engine_py)};

static const mf_type *box_for(mf_arena *arena, const mf_type *scalar) {
    return mf_tensor_type(arena, mf_is_index(scalar) ? MF_I64 : scalar->element, MF_SCALAR_SHAPE);
}

static mf_value *cast_index(mf_op *before, mf_value *value, mf_element element) {
    const mf_type *type = mf_scalar_type(&before->module->arena, element);
    return mf_types_equal(type, value->type)
               ? value
               : mf_result(mf_insert_new(before, "arith.index_cast", type, &value, 1), 0);
}

static void box_argument(mf_value *argument) {
    mf_op *first = argument->block->first;
    mf_arena *arena = &first->module->arena;
    const mf_type *box = box_for(arena, argument->type);
    mf_op *extract =
        mf_insert_new(first, "tensor.extract", mf_scalar_type(arena, box->element), NULL, 0);
    mf_replace_uses(argument, cast_index(first, mf_result(extract, 0), argument->type->element));
    argument->type = box;
    mf_add_operand(extract, argument);
}

static void box_result(mf_use *use) {
    const mf_type *box = box_for(&use->user->module->arena, use->value->type);
    mf_value *scalar = cast_index(use->user, use->value, box->element);
    mf_set_use(use,
               mf_result(mf_insert_new(use->user, "tensor.from_elements", box, &scalar, 1), 0));
}

/* The runtime passes buffers, so a scalar goes in a tensor of rank 0. */
static void box_scalars(mf_op *entry) {
    MF_EACH (i, mf_body(entry, 0)->arguments)
        if (mf_body(entry, 0)->arguments.items[i]->type->kind == MF_TYPE_SCALAR)
            box_argument(mf_body(entry, 0)->arguments.items[i]);
    MF_EACH (i, entry->regions.items[0]->blocks) {
        mf_op *exit = entry->regions.items[0]->blocks.items[i]->last;
        for (int k = 0;
             exit->kind == entry->module->registry->function_return && k < exit->operands.count;
             k++)
            if (mf_operand_type(exit, k)->kind == MF_TYPE_SCALAR)
                box_result(exit->operands.items[k]);
    }
    mf_update_signature(entry);
}

/* Narrower elements are packed, and IREE chooses the width of an index. */
static const mf_type *first_unpassable(mf_types types) {
    MF_EACH (i, types) {
        mf_element element = types.items[i]->element;
        if (element.kind == MF_KIND_NONE ||
            (element.kind == MF_KIND_INDEX && mf_is_tensor(types.items[i])) ||
            types.items[i]->vector ||
            (!mf_is_bool(element) && element.bits != 8 * mf_part_size(element)))
            return types.items[i];
    }
    return NULL;
}

static char *text_for_iree(const mf_case *test, bool boxed) {
    mf_case copy = mf_case_clone(test);
    if (!mf_streq(mf_symbol_name(copy.entry), "main"))
        mf_make_entry_main(&copy);
    if (boxed)
        box_scalars(copy.entry);
    char *text = mf_module_text(copy.module);
    mf_case_free(&copy);
    return text;
}

/* IREE drops the signs of integer types, so the worker is told what the results hold. */
static json_t *options_with_results(const mf_case *test) {
    mf_buffer elements = {0};
    MF_EACH (i, mf_signature(test->entry)->results) {
        mf_append_element(&elements, mf_signature(test->entry)->results.items[i]->element);
        mf_append(&elements, " ");
    }
    json_t *options = json_pack("{ss}", "results", mf_buffer_text(&elements));
    mf_buffer_free(&elements);
    return options;
}

static mf_status compile(const mf_target *target, const mf_strings *flags, const char *text,
                         mf_process *process, mf_outcome *outcome, mf_error *error) {
    MF_ARRAY(const char *) arguments = {0};
    mf_push(&arguments, ((iree_state *)target->state)->compiler);
    mf_push(&arguments, "-");
    mf_push(&arguments, "--mlir-disable-threading");
    MF_EACH (i, *flags)
        mf_push(&arguments, flags->items[i]);
    mf_push(&arguments, NULL);
    mf_status status = mf_run_filter(target, "iree-compile", arguments.items, mf_span_of(text),
                                     process, outcome, error);
    free(arguments.items);
    return status;
}

static bool has_signs(mf_types types) {
    MF_EACH (i, types)
        if (types.items[i]->element.kind == MF_KIND_UNSIGNED ||
            types.items[i]->element.kind == MF_KIND_SIGNED)
            return true;
    return false;
}

/* After the input phase, the functions of IREE's own dialect are still those of func. */
static void read_phase(const mf_target *target, const mf_case *test, const char *stop, char *text,
                       mf_outcome *outcome) {
    const mf_type *signature = mf_signature(test->entry);
    if (!mf_streq(stop, MF_IREE_STOP_AT_INPUT) || has_signs(signature->inputs) ||
        has_signs(signature->results) || !mf_streq(mf_symbol_name(test->entry), "main")) {
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "misfold cannot run what %s leaves", stop);
        outcome->excused = true;
        return;
    }
    for (char *at = text; (at = strstr(at, " util.")); at++)
        if (mf_starts_with(at, " util.func") || mf_starts_with(at, " util.return") ||
            mf_starts_with(at, " util.call"))
            memcpy(at + 1, "func", sizeof "func" - 1);
    mf_outcome_read(outcome, target, "iree-compile", mf_span_of(text));
}

static void restore_indices(const mf_case *test, mf_tensors *results) {
    mf_types types = mf_signature(test->entry)->results;
    for (int i = 0; i < MF_MIN(types.count, results->count); i++) {
        mf_tensor *given = results->items[i];
        if (!mf_is_index(types.items[i]))
            continue;
        results->items[i] = mf_convert(&(mf_numerics){MF_NOMINAL}, given, MF_INDEX);
        mf_release(given);
    }
}

/* The case is defined on its inputs, so a call that fails is IREE's fault, unless the runtime lacks
 * something or will not take an argument. The VM's backtrace differs with each module. */
static void judge_runtime_error(mf_outcome *outcome) {
    const char *message = outcome->failure == MF_VERDICT_UNSUPPORTED ? outcome->message : "";
    if (!mf_starts_with(message, "Error invoking function") || strstr(message, "UNIMPLEMENTED") ||
        strstr(message, "RESOURCE_EXHAUSTED") || strstr(message, ".assert"))
        return;
    const char *backtrace = strstr(message, "; while calling import");
    char *cause = mf_format("%.*s", (int)(backtrace ? backtrace - message : INT_MAX), message);
    mf_outcome_fail(outcome, MF_VERDICT_CRASH, "%s", cause);
    free(cause);
}

static mf_status execute(mf_target *target, const mf_case *test, mf_span compiled,
                         mf_outcome *outcome, mf_error *error) {
    const char *scratch;
    MF_TRY(mf_scratch_directory(&scratch, error));
    char *path = mf_format("%s/iree-%d.vmfb", scratch, (int)getpid());
    mf_status status = mf_write_file(path, compiled, error);
    if (status == MF_OK) {
        mf_request request = {"run", options_with_results(test), NULL, &test->inputs, path};
        status = mf_python_ask(target, &request, outcome, NULL, error);
        judge_runtime_error(outcome);
    }
    MF_EACH (set, outcome->results)
        restore_indices(test, &outcome->results.items[set]);
    unlink(path);
    free(path);
    return status;
}

static mf_status run_iree(mf_target *target, const mf_case *test, const char *options,
                          mf_outcome *outcome, mf_error *error) {
    const mf_type *unpassable = first_unpassable(mf_signature(test->entry)->inputs);
    unpassable = unpassable ? unpassable : first_unpassable(mf_signature(test->entry)->results);
    if (unpassable) {
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "iree cannot pass a value of type %s",
                        mf_type_text(unpassable).text);
        outcome->excused = true;
        return MF_OK;
    }
    MF_TRY(mf_iree_check_flags(options, error));
    mf_strings flags = {0};
    mf_iree_all_flags(target, options, &flags);
    const char *stop = NULL;
    MF_EACH (i, flags)
        stop = mf_starts_with(flags.items[i], "--compile-to=") ? flags.items[i] : stop;
    char *text = text_for_iree(test, !stop);
    mf_process process = {0};
    mf_status status = compile(target, &flags, text, &process, outcome, error);
    if (status == MF_OK && outcome->failure == MF_VERDICT_AGREE) {
        if (stop)
            read_phase(target, test, stop, process.received.bytes, outcome);
        else
            status = execute(target, test, mf_buffer_span(&process.received), outcome, error);
    }
    mf_process_free(&process);
    mf_strings_free(&flags);
    free(text);
    return status;
}

/* A flag that IREE lacks would otherwise make every case unsupported. */
static mf_status try_flags(mf_target *target, mf_error *error) {
    mf_strings flags = {0};
    mf_process process = {0};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_iree_all_flags(target, MF_IREE_STOP_AT_INPUT, &flags);
    mf_status status = compile(target, &flags, "module {}", &process, &outcome, error);
    if (status == MF_OK && outcome.failure == MF_VERDICT_UNSUPPORTED)
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "%s", outcome.message);
    mf_outcome_free(&outcome);
    mf_process_free(&process);
    mf_strings_free(&flags);
    return status;
}

static mf_status open_iree(mf_target *target, mf_error *error) {
    MF_TRY(mf_python_open(target, &library, sizeof(iree_state), error));
    MF_TRY(
        mf_find_iree_tool(target, "iree-compile", &((iree_state *)target->state)->compiler, error));
    MF_TRY(mf_iree_check_flags(target->argument ? target->argument : "", error));
    return target->argument ? try_flags(target, error) : MF_OK;
}

static void close_iree(mf_target *target) {
    free(((iree_state *)target->state)->compiler);
    mf_python_close(target);
}

/* With only the flags that the failure takes, once it is blamed. */
static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    mf_strings flags = {0};
    mf_buffer line = {0};
    mf_iree_all_flags(target, evidence->blame.names.count ? "" : evidence->options, &flags);
    MF_EACH (i, evidence->blame.names)
        if (mf_starts_with(evidence->blame.names.items[i], "--"))
            mf_iree_split_flags(evidence->blame.names.items[i], &flags);
    MF_EACH (i, flags)
        mf_appendf(&line, "%s%s", i ? " " : "", flags.items[i]);
    json_t *options = options_with_results(evidence->test);
    json_object_set_new(options, "flags", json_string(line.bytes));
    char *text = text_for_iree(evidence->test, true);
    const char *name = mf_write_repro(
        target, evidence, (mf_repro){mf_iree_engine_py, "compile_and_run", options, .text = text},
        script);
    free(text);
    mf_buffer_free(&line);
    mf_strings_free(&flags);
    return name;
}

extern const char mf_iree_patterns[];

const mf_target_def mf_iree_target = {
    .name = "iree",
    .usage = "iree[:FLAGS]",
    .summary = "IREE's CPU back end, under varied flags or the ones given",
    .argument = MF_SETTING,
    .engine = "iree",
    .latitude = &numerics,
    .profile = "dialect: stablehlo, linalg, tosa\n"
               "habits: unmixed-dialects, validates\n"
               "types: i1, i8, i16, i32, i64, ui8, ui16, ui32, ui64, index, f16, bf16, f32, f64\n"
               "sizes: 1..",
    .pack = 5,
    .input_sets = 4,
    .open = open_iree,
    .patterns = mf_iree_patterns,
    .run = run_iree,
    .close = close_iree,
    .reset = mf_python_reset,
    .accepts = mf_iree_accepts,
    .choose_options = mf_iree_choose_flags,
    .list_options = mf_iree_list_flags,
    .blame = mf_iree_blame,
    .reproduce = reproduce,
};
