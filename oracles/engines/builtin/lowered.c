#include "oracles/engines/builtin/lowered.h"

#include "ir/clone.h"
#include "tensor/candidates.h"

/* A machine makes a few hundred million trips of a small loop in a second. */
#define FUEL_PER_SECOND 1e8

void mf_list_c_lowerings(mf_target *target) {
    mf_log_hlo_rows(&target->counters);
    mf_log_loop_rows(&target->counters);
    mf_log_c_rows(&target->counters);
}

bool mf_case_to_c(mf_target *target, const mf_case *test, mf_buffer *source, mf_c_outputs *shapes,
                  mf_outcome *outcome) {
    mf_module *module = mf_clone_module(test->module);
    mf_op *entry = mf_find_symbol(module->root, mf_symbol_name(test->entry));
    mf_error error;
    mf_status status = MF_OK;
    mf_pass_run run = {module, target->limits, &error, .counters = &target->counters};
    for (const mf_pass *const *step = mf_lowering_passes; *step && status == MF_OK; step++)
        status = (*step)->run(&run);
    if (status == MF_OK)
        status = mf_emit_c(entry, target->limits, &target->counters, source, &error);
    mf_types types = mf_signature(entry)->results;
    for (int i = 0; status == MF_OK && i < types.count; i++)
        mf_push(shapes, (mf_c_output){types.items[i]->element, mf_shape_of(types.items[i])});
    if (status != MF_OK)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s", error.message);
    mf_module_free(module);
    return status == MF_OK;
}

bool mf_c_accepts(const mf_target *target, const mf_op *op) {
    return mf_lowers_to_c(op);
}

int64_t mf_c_fuel(const mf_target *target) {
    return (int64_t)fmin(target->timeout * FUEL_PER_SECOND, (double)MF_HUGE);
}

size_t mf_c_output_count(const mf_c_outputs *shapes) {
    size_t count = 0;
    MF_EACH (i, *shapes)
        count += (size_t)mf_dims_product(shapes->items[i].shape);
    return count;
}

uint64_t *mf_c_inputs(const mf_tensors *inputs, size_t *count) {
    *count = 0;
    MF_EACH (i, *inputs)
        *count += (size_t)inputs->items[i]->count;
    uint64_t *words = mf_alloc(*count + 1, sizeof *words), *next = words;
    MF_EACH (i, *inputs)
        for (int64_t lane = 0; lane < inputs->items[i]->count; lane++)
            *next++ = mf_get_bits(inputs->items[i], lane) & mf_bit_mask(inputs->items[i]->element);
    return words;
}

void mf_c_take_outputs(const mf_c_outputs *shapes, uint64_t ending, const uint64_t *outputs,
                       mf_outcome *outcome) {
    if (ending == MF_C_OUT_OF_FUEL)
        mf_outcome_fail(outcome, MF_VERDICT_TIMEOUT, "the compiled code ran out of fuel");
    else if (ending != MF_C_RETURNED)
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "the compiled code reached undefined behaviour");
    if (ending != MF_C_RETURNED)
        return;
    mf_tensors results = {0};
    MF_EACH (i, *shapes) {
        mf_tensor *result = mf_tensor_new(shapes->items[i].element, shapes->items[i].shape);
        for (int64_t lane = 0; lane < result->count; lane++)
            mf_set_bits(result, lane, *outputs++);
        mf_push(&results, result);
    }
    mf_push(&outcome->results, results);
}

/* Opens a main function that has an array for each set of inputs, and one for the ending and the
 * outputs of a run. */
static void begin_main(mf_buffer *source, const mf_case *test, const mf_c_outputs *shapes) {
    mf_appendf(source, "\n#include <stdio.h>\n\nint main(void) {\nstatic U words[%zu];\n",
               1 + mf_c_output_count(shapes));
    MF_EACH (set, test->inputs) {
        size_t count;
        uint64_t *words = mf_c_inputs(&test->inputs.items[set], &count);
        mf_appendf(source, "static const U set%d[] = {", set);
        for (size_t i = 0; i < count; i++)
            mf_appendf(source, "0x%llx,%s", (unsigned long long)words[i], i % 8 == 7 ? "\n" : " ");
        mf_append(source, "0};\n");
        free(words);
    }
}

static void append_run(mf_buffer *source, const mf_target *target, int set) {
    mf_appendf(source, "words[0] = misfold_run(set%d, words + 1, %lld);\n", set,
               (long long)mf_c_fuel(target));
}

void mf_append_c_main(mf_buffer *source, const mf_target *target, const mf_case *test,
                      const mf_c_outputs *shapes) {
    begin_main(source, test, shapes);
    MF_EACH (set, test->inputs) {
        append_run(source, target, set);
        mf_append(source, "fwrite(words, sizeof words, 1, stdout);\n");
    }
    mf_append(source, "return 0;\n}\n");
}

/* Bits become a key that sorts as the values do, so one test of a range serves every type. */
static uint64_t sorting_key(mf_element element, mf_scalar value) {
    uint64_t mask = mf_bit_mask(element), sign = mask / 2 + 1;
    if (mf_is_integer(element))
        return (value.u & mask) ^ (mf_is_unsigned(element) ? 0 : sign);
    uint64_t bits = mf_encode_float(mf_format_of(element), value.f);
    return bits ^ (bits & sign ? mask : sign);
}

static void append_exclusion(mf_buffer *source, mf_element element, mf_bound bound) {
    mf_scalar low = bound.low, high = bound.high;
    bool floats = mf_is_inexact(element);
    if (bound.state == MF_BOUNDED)
        mf_permitted_ends(element, &bound, &low, &high);
    if (bound.state == MF_BOUNDED && floats) {
        low.f = low.f == 0 ? -0.0 : low.f;
        high.f = high.f == 0 ? 0.0 : high.f;
    }
    bool nan = floats && isnan(low.f);
    mf_appendf(source, "if (%s(key < 0x%llxULL || key > 0x%llxULL)) ", nan ? "!" : "",
               (unsigned long long)sorting_key(element, nan ? (mf_scalar){.f = -INFINITY} : low),
               (unsigned long long)sorting_key(element, nan ? (mf_scalar){.f = INFINITY} : high));
}

static void append_lane_check(mf_buffer *source, const mf_judgement *judgement) {
    const mf_tensor *expected = judgement->expected.items[judgement->result];
    mf_element element = expected->element;
    bool floats = mf_is_inexact(element);
    long long place = 1 + judgement->lane;
    for (int i = 0; i < judgement->result; i++)
        place += judgement->expected.items[i]->count;
    unsigned long long mask = mf_bit_mask(element), sign = mask / 2 + 1;
    mf_appendf(source,
               "U bits = words[%lld], key = bits ^ (bits & 0x%llxULL ? 0x%llxULL : 0x%llxULL);\n",
               place, sign,
               floats                    ? mask
               : mf_is_unsigned(element) ? 0
                                         : sign,
               mf_is_unsigned(element) ? 0 : sign);
    mf_appendf(source, "printf(\"element %lld of result %d has the bits 0x%%llx; permitted: ",
               (long long)judgement->lane, judgement->result);
    mf_append_permitted(source, expected, judgement->lane);
    mf_append(source, "\\n\", bits);\n");
    const mf_candidate *candidates;
    int count = mf_candidates_at(expected, judgement->lane, &candidates);
    for (int i = 0; i < MF_MAX(count, 1); i++)
        append_exclusion(source, element,
                         count ? candidates[i].bound : mf_bound_at(expected, judgement->lane));
    mf_append(source, "return 1;\n");
}

/* The C holds none of the user's text, so nothing in it can end the here-document. */
const char *mf_reproduce_in_c(mf_target *target, const char *compiler, const mf_evidence *evidence,
                              mf_buffer *script) {
    const mf_judgement *judgement = evidence->judgement;
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_append(script, "#!/bin/sh\n# Exits with 1 while the failure is there.\n"
                      "set -- \"$(mktemp -d)\"\ntrap 'rm -rf \"$1\"' EXIT\n"
                      "cat > \"$1/case.c\" <<'END_OF_C'\n");
    mf_c_outputs shapes = {0};
    mf_case_to_c(target, evidence->test, script, &shapes, &outcome);
    mf_outcome_free(&outcome);
    begin_main(script, evidence->test, &shapes);
    free(shapes.items);
    append_run(script, target, 0);
    if (judgement->verdict == MF_VERDICT_MISCOMPILE && judgement->lane >= 0)
        append_lane_check(script, judgement);
    mf_append(script, "return words[0] != RETURNED;\n}\nEND_OF_C\ncompiler=");
    mf_append_shell_word(script, compiler);
    mf_append(script, "\nsh -c \"$compiler\"'" MF_C_COMPILE_ARGUMENTS
                      "' sh \"$1\"\ncase $? in 0) ;; 126 | 127) exit 2 ;; *) exit 1 ;; esac\n"
                      "\"$1/case\" || exit 1\n");
    return "repro.sh";
}
