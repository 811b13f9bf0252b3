#include "fuzz/cause.h"

#include <ctype.h>

char *mf_normalise_message(const char *message) {
    enum { LONGEST = 140 };
    mf_buffer out = {0};
    /* From the first value's name on, it is quoting the program. */
    for (const char *at = message; *at && *at != '%' && out.length < LONGEST;) {
        size_t length = MF_MAX(strcspn(at, " ,:()"), 1);
        bool varies = strchr("[{", *at) != NULL;
        for (size_t i = 0; i < length; i++)
            varies |= isdigit((unsigned char)at[i]) != 0;
        if (!varies)
            mf_append_bytes(&out, at, length);
        else if (out.length >= 3 && mf_streq(out.bytes + out.length - 3, "_, "))
            out.bytes[out.length -= 2] = '\0';
        else
            mf_append(&out, "_");
        at += length;
    }
    return mf_buffer_take(&out);
}

static const mf_op *root_of(const mf_case *test, int result) {
    const mf_op *exit = mf_return_of(test->entry);
    return exit && exit->operands.count
               ? mf_operand_value(exit, MF_MIN(result, exit->operands.count - 1))->op
               : NULL;
}

/* Bools and the two kinds of integer are one here, as they mostly are to a compiler. */
static mf_classes classes_of(const mf_op *op) {
    mf_classes own = mf_type_class(mf_result_type(op, 0));
    return own & (MF_BITS | MF_INDEXES) ? MF_BITS | MF_INDEXES : own;
}

static uint64_t hash_failure(const mf_target *target, const mf_judgement *judgement) {
    uint64_t hash = mf_hash_text(target->name, judgement->verdict);
    if (judgement->verdict != MF_VERDICT_CRASH)
        return hash;
    char *message = mf_normalise_message(judgement->reason);
    hash = mf_hash_text(message, hash);
    free(message);
    return hash;
}

char *mf_name_cause(const mf_target *target, const mf_evidence *evidence, const char *culprits) {
    mf_verdict verdict = evidence->judgement->verdict;
    const mf_op *root =
        verdict == MF_VERDICT_CRASH ? NULL : root_of(evidence->test, evidence->judgement->result);
    uint64_t hash = hash_failure(target, evidence->judgement);
    if (root) {
        bool constants = false;
        MF_EACH (i, root->operands)
            constants |= mf_constant_attr(mf_operand_value(root, i)) != NULL;
        hash = mf_hash_text(root->name, mf_hash_text(culprits, hash + classes_of(root) +
                                                                   (constants ? 1U << 16 : 0)));
    }
    return mf_format("%s-%s-%06x", target->def->name,
                     root && root->kind ? root->def->name : mf_verdict_name(verdict),
                     (unsigned)(hash & 0xffffff));
}

uint64_t mf_outline(const mf_target *target, const mf_evidence *evidence) {
    uint64_t hash = hash_failure(target, evidence->judgement);
    if (evidence->judgement->verdict == MF_VERDICT_CRASH)
        return hash;
    const mf_op *root = root_of(evidence->test, evidence->judgement->result);
    MF_EACH_OP (op, mf_body(evidence->test->entry, 0))
        if (!mf_has_trait(op, MF_CONSTANT))
            hash = mf_hash_text(op->name, hash + (op == root ? classes_of(op) : 0));
    return hash;
}

mf_cause *mf_find_cause(const mf_causes *causes, uint64_t outline) {
    MF_EACH (i, *causes)
        MF_EACH (j, causes->items[i].outlines)
            if (causes->items[i].outlines.items[j] == outline)
                return &causes->items[i];
    return NULL;
}

mf_cause *mf_learn_cause(mf_causes *causes, const char *id, uint64_t outline,
                         const mf_target *target, const mf_case *reduced) {
    int at = 0;
    while (at < causes->count && !mf_streq(causes->items[at].id, id))
        at++;
    if (at == causes->count) {
        const mf_op *root = root_of(reduced, 0);
        mf_cause cause = {.id = mf_strdup(id),
                          .target = target,
                          .root = root ? root->kind : NULL,
                          .classes = root ? classes_of(root) : 0};
        for (int i = 0; root && i < root->operands.count; i++) {
            const mf_op *producer = mf_operand_value(root, i)->op;
            if (producer && !mf_has_trait(producer, MF_CONSTANT))
                mf_push(&cause.producers, producer->kind);
        }
        mf_push(causes, cause);
    }
    mf_push(&causes->items[at].outlines, outline);
    return &causes->items[at];
}

bool mf_is_producer_in(const void *cause, const mf_op *op) {
    const mf_cause *known = cause;
    MF_EACH (i, known->producers)
        if (known->producers.items[i] == op->kind)
            return true;
    return false;
}

bool mf_has_pattern(const mf_cause *cause, const mf_op *op) {
    if (op->kind != cause->root || !op->results.count || classes_of(op) != cause->classes)
        return false;
    MF_EACH (i, cause->producers) {
        bool found = false;
        MF_EACH (j, op->operands)
            found |= mf_operand_value(op, j)->op &&
                     mf_operand_value(op, j)->op->kind == cause->producers.items[i];
        if (!found)
            return false;
    }
    return true;
}

/* A pattern that fails often costs more in triage than its cases are worth. Some still run, since
 * another cause may share the pattern. */
bool mf_should_skip(mf_causes *causes, const mf_target *target, const mf_case *test,
                    mf_choices *choices) {
    enum { ENOUGH_HITS = 3, ONE_IN = 20, SKIPPED_PERCENT = 80 };
    MF_EACH (i, *causes) {
        mf_cause *cause = &causes->items[i];
        bool matches = false;
        MF_WALK (op, test->module->root)
            matches |= cause->target == target && mf_has_pattern(cause, op);
        if (matches && cause->hits >= ENOUGH_HITS && cause->hits * ONE_IN >= cause->met &&
            mf_chance(choices, SKIPPED_PERCENT))
            return true;
        cause->met += matches;
    }
    return false;
}

void mf_causes_free(mf_causes *causes) {
    MF_EACH (i, *causes) {
        free(causes->items[i].id);
        free(causes->items[i].outlines.items);
        free(causes->items[i].producers.items);
    }
    free(causes->items);
    *causes = (mf_causes){0};
}
