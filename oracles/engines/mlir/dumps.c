/* Which pass changed which function. mlir-opt prints what each pass is about to run on, a module or
 * one function, so a function that differs from its last dump is the work of that dump's pass. */
#include "oracles/engines/mlir/mlir.h"

#define HEADER "// -----// IR Dump Before "
#define FUNCTION "func.func "

typedef struct {
    uint64_t hash;
    mf_span pass; /* that ran on it next */
} sighting;

typedef struct {
    mf_arena arena;
    mf_map sightings; /* by function */
    mf_span pass;
    mf_strings *fired;
} reader;

static bool begins(mf_span line, const char *prefix) {
    return line.length >= strlen(prefix) && memcmp(line.start, prefix, strlen(prefix)) == 0;
}

/* What lies between the first `open` and the next `close`. */
static mf_span between(mf_span line, char open, char close) {
    mf_split(&line, open);
    return mf_split(&line, close);
}

/* "Class (pass) //" up to LLVM 22, and then "Class: pass{options} //". A class may be in
 * "(anonymous namespace)::". */
static mf_span pass_in(mf_span header) {
    const char *colon = memmem(header.start, header.length, ": ", 2),
               *before = colon ? colon + 1 : memrchr(header.start, '(', header.length);
    return before ? (mf_span){before + 1, strcspn(before + 1, "){ \n")} : mf_span_of("");
}

static size_t indentation(mf_span line) {
    return (size_t)(mf_trim(line).start - line.start);
}

/* Reads the function that begins with `first`. Its indentation depends on what is dumped. */
static void read_function(reader *work, mf_span first, mf_span *rest) {
    mf_span name = between(first, '@', '('), line = mf_trim(first);
    uint64_t hash = mf_hash(line.start, line.length, 0);
    for (bool open = line.start[line.length - 1] == '{'; open && rest->length;) {
        mf_span next = mf_split(rest, '\n');
        line = mf_trim(next);
        hash = mf_hash(line.start, line.length, hash);
        open = !mf_span_is(line, "}") || indentation(next) != indentation(first);
    }
    sighting **last = (sighting **)mf_map_slot(&work->arena, &work->sightings, name);
    if (*last && (*last)->hash != hash && (*last)->pass.length)
        mf_push(work->fired,
                mf_format("%.*s @%.*s", MF_SPAN_ARGS((*last)->pass), MF_SPAN_ARGS(name)));
    *last = mf_arena_copy(&work->arena, &(sighting){hash, work->pass}, sizeof(sighting));
}

/* A diagnostic may quote a function too, but not at the start of a line. */
static void read_dumps(reader *work, mf_span rest) {
    while (rest.length) {
        mf_span line = mf_split(&rest, '\n');
        if (begins(line, HEADER)) {
            mf_span pass = pass_in(line);
            /* The inliner runs passes of its own on each function. */
            if (!mf_span_is(work->pass, "inline") || !begins(rest, FUNCTION) ||
                !mf_span_is(pass, "canonicalize"))
                work->pass = pass;
        } else if (begins(mf_trim(line), FUNCTION)) {
            read_function(work, line, &rest);
        }
    }
}

void mf_read_fired_passes(const mf_process *process, mf_outcome *outcome) {
    reader work = {.fired = &outcome->fired};
    read_dumps(&work, mf_buffer_span(&process->log));
    outcome->names_changes = work.pass.length > 0;
    if (outcome->failure == MF_VERDICT_AGREE) {
        read_dumps(&work, mf_buffer_span(&process->received));
    } else if (work.pass.length) {
        mf_strings_free(&outcome->fired);
        mf_push(&outcome->fired, mf_format("%.*s", MF_SPAN_ARGS(work.pass)));
    }
    mf_arena_free(&work.arena);
}
