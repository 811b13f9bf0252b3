/* Learns which ops a version of MLIR takes by asking it. Ops that have one name, the same
 * attributes and the same sorts of type share an answer. Starting mlir-opt costs more than a
 * thousand ops do, so the ops of some sample programs are all asked about at once. */
#include "gen/generator.h"
#include "ir/clone.h"
#include "oracles/engines/mlir/mlir.h"
#include "text/printer.h"

enum { SAMPLES = 400, OPS_PER_SAMPLE = 20, PATIENCE = 60 };

/* The answers, which are told apart by their addresses. */
static const char yes[] = "yes", no[] = "no";

typedef struct {
    bool sampling;
    mf_buffer text;
    MF_ARRAY(mf_span) signatures;
    MF_ARRAY(mf_span) doubtful; /* of ops whose regions may hold what the version refuses */
} questions;

static const mf_dialect *arith_of(const mf_op *op) {
    return mf_find_dialect(op->module->registry, mf_span_of("arith"));
}

/* Versions differ in the elements that arithmetic takes, and in the ranks that other ops do. */
static void append_sort(mf_buffer *out, const mf_type *type, bool arithmetic) {
    mf_append(out, type->vector          ? " v"
                   : !mf_is_tensor(type) ? " s"
                   : mf_is_static(type)  ? " t"
                                         : " d");
    mf_append_int(out, type->vector ? MF_MIN(type->rank, arithmetic ? 1 : 2) : 0);
    mf_append_int(out, arithmetic ? mf_type_class(type) : 0);
}

/* Which case it is, or whether its list has a poison index or a dynamic one. */
static void append_value(mf_buffer *out, const mf_attr *attr) {
    bool poison = false, dynamic = false;
    for (int i = 0; attr->kind == MF_ATTR_LIST && i < attr->count; i++) {
        poison |= (int64_t)attr->entries[i] == -1;
        dynamic |= (int64_t)attr->entries[i] == MF_DYNAMIC;
    }
    mf_append(out, poison                                       ? "-"
                   : dynamic                                    ? "?"
                   : attr->kind == MF_ATTR_LIST && !attr->count ? "0"
                                                                : "");
    if (attr->kind == MF_ATTR_ENUM && attr->def->spelling == MF_SPELL_CASE)
        mf_append_int(out, (int64_t)attr->bits);
}

static void append_signature(mf_buffer *out, const mf_op *op) {
    bool arithmetic = mf_draws_on(arith_of(op), op->kind->dialect);
    mf_append(out, op->name);
    MF_EACH (i, op->attrs) {
        mf_append(out, " ");
        mf_append(out, op->attrs.items[i].name);
        if (!arithmetic)
            append_value(out, op->attrs.items[i].value);
    }
    if (op->operands.count)
        append_sort(out, mf_operand_type(op, 0), arithmetic);
    if (op->operands.count > 1 && mf_operand_type(op, op->operands.count - 1)->vector)
        append_sort(out, mf_operand_type(op, op->operands.count - 1), arithmetic);
    if (op->results.count && !op->regions.count)
        append_sort(out, mf_result_type(op, 0), arithmetic);
    if (mf_is_named(op, "scf.parallel"))
        mf_append_int(out, op->results.count > 0);
    if (mf_is_named(op, "vector.mask"))
        append_signature(out, mf_body(op, 0)->first);
    if (mf_is_named(op, "linalg.map"))
        mf_appendf(out, " %d %d", op->operands.count - mf_body(op, 0)->arguments.count,
                   mf_count_ops(op) == 1);
}

static void copy_callees(mf_module *module, const mf_op *op) {
    for (const mf_op *inner = op; inner; inner = mf_next_within(inner, op)) {
        const mf_op *callee = inner->def->flow.kind == MF_FLOW_CALL ? mf_callee(inner)
                              : mf_is_named(inner, "memref.get_global")
                                  ? mf_find_symbol(inner, mf_attr_of(inner, "name")->text.start)
                                  : NULL;
        if (!callee || mf_find_symbol(module->root, mf_symbol_name(callee)))
            continue;
        mf_mapping mapping = {0};
        mf_insert(mf_body(module->root, 0), NULL, mf_clone_op(module, callee, &mapping));
        mf_mapping_free(&mapping);
        copy_callees(module, callee);
    }
}

/* A function that holds just the op, with an argument for each value that it uses. */
static void pose(questions *asked, const mf_op *op) {
    mf_module *module = mf_module_new(op->module->registry);
    char *name = mf_format("probe%d_", asked->signatures.count);
    mf_op *function = mf_function_new(module, name, true);
    mf_mapping mapping = {0};
    for (const mf_op *inner = op; inner; inner = mf_next_within(inner, op)) {
        MF_EACH (i, inner->operands) {
            const mf_value *used = mf_operand_value(inner, i);
            if (!mf_is_defined_within(used, op))
                mf_map_value(&mapping, used,
                             mf_add_argument(mf_body(function, 0),
                                             mf_copy_type(&module->arena, used->type)));
        }
    }
    mf_insert(mf_body(function, 0), NULL, mf_clone_op(module, op, &mapping));
    copy_callees(module, op);
    mf_finish_function(function, (mf_values){0});
    mf_append(&asked->text, asked->signatures.count ? "// -----\n" : "");
    mf_print_module(&asked->text, module, (mf_print_options){0});
    mf_mapping_free(&mapping);
    mf_module_free(module);
    free(name);
}

/* Gives the answer if there is one, and otherwise adds the question. */
static const char *consult(mf_mlir *mlir, const mf_op *op, questions *asked) {
    mf_buffer signature = {0};
    append_signature(&signature, op);
    const char *answer = mf_map_get(&mlir->accepted, mf_buffer_span(&signature));
    if (!answer) {
        mf_span key = {mf_arena_text(&mlir->arena, signature.bytes, signature.length),
                       signature.length};
        *mf_map_slot(&mlir->arena, &mlir->accepted, key) = (void *)no;
        pose(asked, op);
        mf_push(&asked->signatures, key);
        if (op->regions.count && !mf_has_trait(op, MF_IMPLIED_REGION) && asked->sampling)
            mf_push(&asked->doubtful, key);
    }
    mf_buffer_free(&signature);
    return answer;
}

/* mlir-opt prints the parts of its input that it accepts. */
static void get_answers(const mf_target *target, questions *asked) {
    mf_mlir *mlir = target->state;
    mf_process process = {0};
    mf_target patient = *target;
    patient.timeout = PATIENCE;
    mf_run_tool(&patient, MF_WORDS(mlir->opt, "--mlir-disable-threading", "--split-input-file"),
                mf_buffer_span(&asked->text), &process, &(mf_error){0});
    const char *at = mf_buffer_text(&process.received);
    while ((at = strstr(at, "@probe"))) {
        at += strlen("@probe");
        long number = strtol(at, NULL, 10);
        if (number >= 0 && number < asked->signatures.count)
            *mf_map_slot(&mlir->arena, &mlir->accepted, asked->signatures.items[number]) =
                (void *)yes;
    }
    mf_process_free(&process);
    MF_EACH (i, asked->doubtful) {
        void **answer = mf_map_slot(&mlir->arena, &mlir->accepted, asked->doubtful.items[i]);
        *answer = *answer == yes ? *answer : NULL;
    }
}

static bool accepts_at_once(const mf_mlir *mlir, const questions *asked) {
    mf_process process = {0};
    bool accepted =
        mf_process_run(&process, &(mf_command){MF_WORDS(mlir->opt)}, mf_buffer_span(&asked->text),
                       PATIENCE, &(mf_error){0}) == MF_OK &&
        mf_process_succeeded(&process);
    mf_process_free(&process);
    return accepted;
}

static void questions_free(questions *asked) {
    mf_buffer_free(&asked->text);
    free(asked->signatures.items);
    free(asked->doubtful.items);
}

/* linalg.index is valid only inside another op. */
static bool is_asked_about(const mf_op *op) {
    return op->def->flow.kind != MF_FLOW_CALL && !mf_has_trait(op, MF_TERMINATOR | MF_FUNCTION) &&
           !(op->kind && op->kind->dialect->by_release) && !mf_is_implied(op) &&
           !mf_is_named(op, "linalg.index") && !mf_symbol_name(op);
}

static bool is_settled(const mf_mlir *mlir, const mf_op *op) {
    return mlir->accepts_all && (op->def->generate || mf_has_trait(op, MF_CONSTANT)) &&
           mf_draws_on(arith_of(op), op->kind->dialect);
}

/* A version that takes all of arith's samples is asked nothing more about the ops that they have.
 */
static void ask_about_samples(const mf_target *target, const mf_dialect *dialect) {
    mf_gen_options options = {.dialect = dialect, .latitude = MF_STRICT, .ops = OPS_PER_SAMPLE};
    mf_mlir *mlir = target->state;
    questions asked = {.sampling = true};
    for (int i = 0; i < SAMPLES; i++) {
        mf_choices choices = mf_choices_from_seed(0, (uint64_t)i);
        mf_case sample = mf_generate(target->registry, &options, &choices);
        MF_WALK (op, sample.entry)
            if (is_asked_about(op) && !is_settled(mlir, op))
                consult(mlir, op, &asked);
        mf_case_free(&sample);
    }
    bool first = mf_streq(dialect->name, "arith");
    if (first)
        mlir->accepts_all = accepts_at_once(mlir, &asked);
    if (!first || !mlir->accepts_all)
        get_answers(target, &asked);
    questions_free(&asked);
}

static void sample_once(const mf_target *target, const mf_dialect *dialect) {
    mf_mlir *mlir = target->state;
    if (!dialect->gen || mf_map_get(&mlir->accepted, mf_span_of(dialect->name)))
        return;
    *mf_map_slot(&mlir->arena, &mlir->accepted, mf_span_of(dialect->name)) = (void *)yes;
    ask_about_samples(target, dialect);
}

bool mf_mlir_accepts(const mf_target *target, const mf_op *op) {
    mf_mlir *mlir = target->state;
    sample_once(target, arith_of(op));
    if (is_settled(mlir, op) || !is_asked_about(op))
        return true;
    sample_once(target, op->kind->dialect);
    questions asked = {0};
    const char *answer = consult(mlir, op, &asked);
    if (!answer) {
        get_answers(target, &asked);
        answer = consult(mlir, op, &asked);
    }
    questions_free(&asked);
    return answer == yes;
}
