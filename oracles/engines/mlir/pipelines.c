#include "oracles/engines/mlir/mlir.h"
#include "oracles/engines/mlir/passes.h"
#include "reduce/pipeline.h"

/* The first row whose name begins an op's is that op's. */
static const struct {
    const char *prefix;
    mf_forms forms;
} op_forms[] = {
    {"math.", MF_HAS_MATH},
    {"scf.parallel", MF_HAS_PARALLEL},
    {"scf.forall", MF_HAS_FORALL},
    {"scf.for", MF_HAS_LOOPS},
    {"scf.while", MF_HAS_LOOPS},
    {"scf.if", MF_HAS_LOOPS},
    {"cf.", MF_HAS_BRANCHES},
    {"affine.for", MF_HAS_NESTS},
    {"affine.", MF_HAS_MAPS},
    {"memref.", MF_HAS_BUFFERS},
    {"tensor.pack", MF_HAS_PACKS},
    {"tensor.unpack", MF_HAS_PACKS},
    {"tensor.", MF_HAS_TENSORS},
    {"linalg.pack", MF_HAS_PACKS},
    {"linalg.unpack", MF_HAS_PACKS},
    {"linalg.yield", 0},
    {"linalg.index", 0},
    {"linalg.", MF_HAS_LINALG},
    {"vector.", MF_HAS_VECTORS},
    {"tosa.", MF_HAS_TOSA},
};

/* What the cases of each dialect are mostly made of. */
static const struct {
    const char *dialect;
    mf_forms forms;
} dialect_forms[] = {
    {"arith", MF_HAS_SCALARS | MF_HAS_MATH | MF_HAS_LOOPS | MF_HAS_BRANCHES | MF_HAS_TENSORS},
    {"affine",
     MF_HAS_NESTS | MF_HAS_MAPS | MF_HAS_BUFFERS | MF_HAS_LOOPS | MF_HAS_PARALLEL | MF_HAS_FORALL},
    {"linalg",
     MF_HAS_LINALG | MF_HAS_LINALG_BUFFERS | MF_HAS_PACKS | MF_HAS_TENSORS | MF_HAS_BUFFERIZED},
    {"vector", MF_HAS_VECTORS},
    {"tosa", MF_HAS_TOSA},
};

mf_forms mf_forms_of(const mf_module *module) {
    mf_forms forms = MF_HAS_SCALARS;
    MF_WALK (op, module->root) {
        int row = 0;
        while (row < MF_COUNT(op_forms) && !mf_starts_with(op->name, op_forms[row].prefix))
            row++;
        mf_forms own = row < MF_COUNT(op_forms) ? op_forms[row].forms : 0;
        forms |= own == MF_HAS_LINALG && !op->results.count ? MF_HAS_LINALG_BUFFERS : own;
    }
    return forms;
}

/* The text with the alternatives that `choices` gives. The caller frees it. */
static char *draw_text(const char *text, mf_choices *choices) {
    mf_buffer out = {0};
    for (mf_span rest = mf_span_of(text); rest.length;) {
        mf_span plain = mf_split(&rest, '<'), group = mf_split(&rest, '>'), chosen = {""};
        int count = 1;
        for (size_t i = 0; i < group.length; i++)
            count += group.start[i] == '|';
        for (int left = mf_choose(choices, count); left >= 0; left--)
            chosen = mf_split(&group, '|');
        mf_appendf(&out, "%.*s%.*s", MF_SPAN_ARGS(plain), MF_SPAN_ARGS(chosen));
    }
    return mf_buffer_take(&out);
}

/* A row may hold several passes. Appends nothing if the version lacks one of them. */
static bool append_row(const mf_target *target, const char *text, mf_buffer *pipeline) {
    mf_strings passes = {0};
    mf_buffer spelt = {0};
    mf_split_pipeline(text, &passes);
    bool known = true;
    for (int i = 0; known && i < passes.count; i++) {
        const char *spelling = mf_mlir_spelling(target, passes.items[i]);
        if ((known = spelling != NULL))
            mf_appendf(&spelt, "%s%s", pipeline->length || i ? "," : "", spelling);
    }
    mf_append(pipeline, known ? mf_buffer_text(&spelt) : "");
    mf_buffer_free(&spelt);
    mf_strings_free(&passes);
    return known;
}

typedef struct {
    const mf_target *target;
    mf_choices *choices;
    mf_buffer *pipeline;
    mf_forms forms, favoured; /* the latter are newest, or else most particular to the cases */
} draft;

static bool add_row(draft *work, const mf_mlir_pass *row) {
    char *text = draw_text(row->text, work->choices);
    bool known = append_row(work->target, text, work->pipeline);
    if (known) {
        work->forms = (work->forms & ~row->removes) | row->makes;
        work->favoured = (work->favoured & ~row->removes) | row->makes;
    }
    free(text);
    return known;
}

static void add_row_by_weight(draft *work) {
    enum { MOST_TRIES = 8, FAVOUR = 6 };
    int *weights = mf_alloc((size_t)mf_mlir_pass_count, sizeof *weights);
    for (int i = 0; i < mf_mlir_pass_count; i++) {
        const mf_mlir_pass *row = &mf_mlir_passes[i];
        weights[i] =
            row->weight * (row->needs & work->favoured ? FAVOUR : (row->needs & work->forms) != 0);
    }
    for (int tries = 0; tries < MOST_TRIES; tries++)
        if (add_row(work, &mf_mlir_passes[mf_choose_weighted(work->choices, weights,
                                                             sizeof *weights, mf_mlir_pass_count)]))
            break;
    free(weights);
}

/* By weight alone, half of the light rows would not come up in a short hunt. So each row also has
 * its turn, and is then added as soon as it has something to match. */
void mf_draw_pipeline(const mf_target *target, mf_forms forms, int64_t turn, mf_choices *choices,
                      mf_buffer *pipeline) {
    enum { MOST_BY_WEIGHT = 3, TURNS = 19 }; /* a prime, since dialects take turns too */
    const mf_forms particular = MF_HAS_NESTS | MF_HAS_LINALG | MF_HAS_LINALG_BUFFERS |
                                MF_HAS_PACKS | MF_HAS_VECTORS | MF_HAS_TOSA;
    draft work = {target, choices, pipeline, forms,
                  forms & particular
                      ? forms & (particular | MF_HAS_PARALLEL | MF_HAS_FORALL | MF_HAS_BUFFERS)
                      : forms};
    uint64_t taken = 0;
    for (int left = 1 + mf_choose(choices, MOST_BY_WEIGHT); left > 0; left--) {
        add_row_by_weight(&work);
        for (int i = (int)(turn % TURNS); i < mf_mlir_pass_count; i += TURNS) {
            const mf_mlir_pass *row = &mf_mlir_passes[i];
            if (!row->weight || !(row->needs & work.favoured) || taken >> i / TURNS & 1)
                continue;
            add_row(&work, row);
            taken |= UINT64_C(1) << i / TURNS;
        }
    }
}

void mf_list_common_passes(const mf_target *target, mf_strings *pipelines) {
    enum { COMMON = 6 };
    for (int i = 1; i < mf_mlir_pass_count; i++) {
        mf_buffer pipeline = {0};
        const mf_mlir_pass *row = &mf_mlir_passes[i];
        char *text = draw_text(row->text, &(mf_choices){0});
        if (row->weight >= COMMON && (row->needs & MF_HAS_SCALARS) &&
            append_row(target, text, &pipeline))
            mf_push(pipelines, mf_buffer_take(&pipeline));
        free(text);
    }
}

/* Enough draws to meet each text that the row can give. */
static int draws_for(const mf_mlir_pass *row) {
    return strchr(row->text, '<') ? 64 : 1;
}

/* A name that stands for several passes never fires itself. */
static void list_once(const char *pipeline, mf_strings *passes) {
    mf_strings names = {0};
    mf_list_passes(pipeline, &names);
    MF_EACH (i, names) {
        bool wanted = !mf_ends_with(names.items[i], "-pipeline");
        for (int j = 0; wanted && j < passes->count; j++)
            wanted = !mf_streq(passes->items[j], names.items[i]);
        if (wanted)
            mf_push(passes, mf_strdup(names.items[i]));
    }
    mf_strings_free(&names);
}

void mf_list_mlir_passes(const mf_target *target, mf_strings *passes) {
    mf_strings all = {0};
    mf_choices choices = mf_choices_from_seed(0, 0);
    if (target->argument)
        list_once(target->argument, passes);
    for (int i = 0; !target->argument && i < mf_mlir_pass_count; i++) {
        for (int j = 0; mf_mlir_passes[i].weight && j < draws_for(&mf_mlir_passes[i]); j++) {
            char *text = draw_text(mf_mlir_passes[i].text, &choices);
            list_once(text, &all);
            free(text);
        }
    }
    MF_EACH (i, all)
        if (mf_mlir_has(target, all.items[i]))
            list_once(all.items[i], passes);
    mf_strings_free(&all);
}

/* Whether one of the texts that a row can give has this word, which is a pass or a script. */
static bool can_give(const mf_mlir_pass *row, mf_span word) {
    mf_choices choices = {0};
    char *wanted = mf_format("%.*s", MF_SPAN_ARGS(word));
    bool found = false;
    for (int i = 0; i < draws_for(row) && !found; i++) {
        char *text = draw_text(row->text, &choices);
        const char *at = strstr(text, wanted);
        found = at && (at == text || strchr(",=", at[-1])) && strchr(",{}.", at[word.length]);
        free(text);
    }
    free(wanted);
    return found;
}

void mf_aim_at_pipeline(mf_target *target, const char *pipeline) {
    mf_strings passes = {0}, names = {0};
    mf_split_pipeline(pipeline, &passes);
    mf_list_passes(pipeline, &names);
    mf_forms wanted = 0, made = 0;
    MF_EACH (i, passes) {
        for (int j = 0; j < mf_mlir_pass_count; j++) {
            const mf_mlir_pass *row = &mf_mlir_passes[j];
            if (!can_give(row, mf_span_of(names.items[i])))
                continue;
            wanted |= row->needs == ~0U || row->needs & made ? 0 : row->needs;
            made |= row->makes;
            if (row->relaxed_by && strstr(passes.items[i], row->relaxed_by))
                target->latitude = MF_RELAXED;
        }
    }
    for (int i = 0; i < MF_COUNT(dialect_forms); i++) {
        const mf_dialect *dialect =
            mf_find_dialect(target->registry, mf_span_of(dialect_forms[i].dialect));
        if (dialect_forms[i].forms & wanted && dialect && dialect->gen)
            mf_push(&target->aimed_dialects, dialect);
    }
    mf_strings_free(&names);
    mf_strings_free(&passes);
}
