/* The custom mutator and trimmer that afl-fuzz loads. MISFOLD_TARGET says what it makes cases for.
 */
#include "fuzz/harness/entry.h"

#include <stdio.h>

enum { CROSSING_PERCENT = 12, MUTANTS_PER_TURN = 256, TRIMMING_STEPS = 2, MOST_BYTES = 1 << 16 };

typedef struct {
    mf_fuzzer fuzzer;
    mf_choices choices;
    mf_buffer child;   /* afl-fuzz reads it until the next call */
    mf_buffer trimmed; /* the smallest form so far of the input that is being trimmed */
    int step;
} mutator;

mutator *afl_custom_init(void *afl, unsigned seed);
void afl_custom_deinit(mutator *state);
unsigned afl_custom_fuzz_count(mutator *state, const uint8_t *bytes, size_t size);
size_t afl_custom_fuzz(mutator *state, uint8_t *bytes, size_t size, uint8_t **out, uint8_t *other,
                       size_t other_size, size_t room);
int32_t afl_custom_init_trim(mutator *state, uint8_t *bytes, size_t size);
size_t afl_custom_trim(mutator *state, uint8_t **out);
int32_t afl_custom_post_trim(mutator *state, unsigned char kept);

mutator *afl_custom_init(void *afl, unsigned seed) {
    mutator *state = mf_alloc(1, sizeof *state);
    mf_error error;
    if (mf_fuzzer_open(&state->fuzzer, NULL, &error) != MF_OK) {
        fprintf(stderr, "misfold: error: %s\n", error.message);
        exit(2);
    }
    char *file = mf_format("%d", state->fuzzer.dictionary.file);
    setenv(MF_DICTIONARY_VARIABLE, file, true);
    free(file);
    state->choices = mf_choices_from_seed(seed, 0);
    return state;
}

void afl_custom_deinit(mutator *state) {
    mf_fuzzer_close(&state->fuzzer);
    mf_buffer_free(&state->child);
    mf_buffer_free(&state->trimmed);
    free(state);
}

/* Most come from the dictionary. afl-fuzz goes through its whole map between two turns. */
unsigned afl_custom_fuzz_count(mutator *state, const uint8_t *bytes, size_t size) {
    return MUTANTS_PER_TURN;
}

/* afl-fuzz skips an empty result, but wants a pointer all the same. */
static size_t hand_over(mutator *state, uint8_t **out) {
    *out = (uint8_t *)mf_buffer_text(&state->child);
    return state->child.length;
}

size_t afl_custom_fuzz(mutator *state, uint8_t *bytes, size_t size, uint8_t **out, uint8_t *other,
                       size_t other_size, size_t room) {
    bool crosses = other && mf_chance(&state->choices, CROSSING_PERCENT);
    mf_buffer_free(&state->child);
    mf_fuzzer_mutate(&state->fuzzer, (mf_span){(const char *)bytes, size},
                     (mf_span){(const char *)other, crosses ? other_size : 0},
                     MF_MIN(room, MOST_BYTES), mf_choose_bits(&state->choices), &state->child);
    return hand_over(state, out);
}

/* Readies the next candidate, and returns whether there is one. */
static bool prepare_trim(mutator *state) {
    mf_buffer_free(&state->child);
    mf_fuzzer_trim(&state->fuzzer, mf_buffer_span(&state->trimmed), mf_choose_bits(&state->choices),
                   &state->child);
    return state->child.length > 0;
}

int32_t afl_custom_init_trim(mutator *state, uint8_t *bytes, size_t size) {
    mf_buffer_free(&state->trimmed);
    mf_append_bytes(&state->trimmed, bytes, size);
    state->step = 0;
    return prepare_trim(state) ? TRIMMING_STEPS : 0;
}

size_t afl_custom_trim(mutator *state, uint8_t **out) {
    return hand_over(state, out);
}

/* Only a step that fails counts, so trimming goes on while it succeeds. */
int32_t afl_custom_post_trim(mutator *state, unsigned char kept) {
    if (kept) {
        mf_buffer_free(&state->trimmed);
        mf_append_bytes(&state->trimmed, state->child.bytes, state->child.length);
    }
    state->step += !kept;
    return state->step < TRIMMING_STEPS && prepare_trim(state) ? state->step : TRIMMING_STEPS;
}
