#include "fuzz/triage/cause.h"

#include "dialect/stablehlo/runtime/custom_call.h"
#include "fuzz/report/finding.h"
#include "fuzz/triage/footprint.h"
#include "ir/segments.h"
#include "oracles/run/blame.h"

bool mf_is_named_by_message(const mf_judgement *judgement) {
    return judgement->symptom == MF_REFUSAL ||
           (judgement->verdict == MF_VERDICT_CRASH && !mf_is_mute(judgement->reason) &&
            !mf_has_wrong_type(judgement));
}

static int count_memrefs(const mf_op *op) {
    int count = 0;
    MF_EACH (i, op->operands)
        count += mf_is_memref(mf_operand_type(op, i));
    return count;
}

static bool uses_memory(const mf_op *function) {
    MF_WALK (op, function)
        if (count_memrefs(op))
            return true;
    return false;
}

/* No one op gives what is left in memory. Such a case goes by the kinds of its ops that have
 * regions, or that do more with a buffer than reach an element. */
static uint64_t hash_memory_ops(const mf_op *function, uint64_t hash) {
    uint64_t kinds = 0;
    MF_WALK (op, function) {
        int memrefs =
            count_memrefs(op) + (op->results.count && mf_is_memref(mf_result_type(op, 0)));
        if (op->regions.count || memrefs > 1 || op->def->flow.kind == MF_FLOW_CALL)
            kinds |= UINT64_C(1) << mf_hash_text(op->name, 0) % 64;
    }
    return mf_hash_number(kinds, hash);
}

/* Where a value lies is no part of a cause's name. */
static const mf_value *source_of(const mf_value *value) {
    const mf_op *op = value->op;
    if (mf_is_named(op, "sdy.manual_computation") &&
        value->index < mf_body(op, 0)->last->operands.count)
        return source_of(mf_operand_value(mf_body(op, 0)->last, value->index));
    return op && mf_hlo_is_annotation(op) ? source_of(mf_operand_value(op, 0)) : value;
}

/* The result that does not verify may be that of any function. */
static const mf_op *last_returned(const mf_module *module) {
    const mf_op *last = NULL;
    MF_WALK (op, module->root) {
        const mf_op *exit =
            mf_has_trait(op, MF_FUNCTION) && mf_has_body(op) ? mf_return_of(op) : NULL;
        for (int i = 0; exit && i < exit->operands.count; i++) {
            const mf_op *source = mf_operand_value(exit, i)->op;
            last = source && mf_is_telling(source) ? source : last;
        }
    }
    return last;
}

/* The op that gives the wrong result, or else the first result. */
static const mf_op *root_of(const mf_evidence *evidence) {
    if (evidence->judgement->verdict == MF_VERDICT_CRASH && mf_has_wrong_type(evidence->judgement))
        return last_returned(evidence->test->module);
    const mf_op *entry = evidence->test->entry,
                *exit = uses_memory(entry) ? NULL : mf_return_of(entry);
    return exit && exit->operands.count
               ? source_of(mf_operand_value(
                               exit, MF_MIN(evidence->judgement->result, exit->operands.count - 1)))
                     ->op
               : NULL;
}

/* Bools and the two kinds of integer are one here, as they mostly are to a compiler. */
static mf_classes classes_of(const mf_op *op) {
    mf_classes own = mf_type_class(mf_result_type(op, 0));
    return own & (MF_BITS | MF_INDEXES) ? MF_BITS | MF_INDEXES : own;
}

static bool is_narrow(const mf_op *op) {
    mf_element element =
        (op->operands.count ? mf_operand_type(op, 0) : mf_result_type(op, 0))->element;
    return element.kind != MF_KIND_NONE && element.bits < 8;
}

static bool has_constant_operand(const mf_op *op) {
    MF_EACH (i, op->operands)
        if (mf_constant_attr(source_of(mf_operand_value(op, i))))
            return true;
    return false;
}

/* The op that gives an operand, unless that is a constant. */
static const mf_op *producer_of(const mf_op *op, int operand) {
    const mf_op *producer = source_of(mf_operand_value(op, operand))->op;
    return producer && !mf_has_trait(producer, MF_CONSTANT) ? producer : NULL;
}

static bool has_producer(const mf_op *op) {
    MF_EACH (i, op->operands)
        if (producer_of(op, i))
            return true;
    return false;
}

/* The target's argument is left out, since it may hold the path of one build. */
static uint64_t hash_verdict(const char *target, const mf_judgement *judgement) {
    return mf_hash_text(mf_verdict_name(judgement->verdict), mf_hash_text(target, 0));
}

static uint64_t hash_failure(const mf_target *target, const mf_judgement *judgement,
                             uint64_t hash) {
    if (!mf_is_told_by_message(judgement) || mf_has_wrong_type(judgement))
        return hash + (judgement->symptom == MF_UNDEFINED_VARIANT && !target->def->name_fault);
    char *message = mf_normalise_message(judgement->reason);
    hash = mf_hash_text(message, hash);
    free(message);
    return hash;
}

/* One name stands for many ops: a mask goes by what it masks, and a generic op by whether it
 * reduces, converts, and reads its inputs. */
static uint64_t hash_contents(const mf_op *root, uint64_t hash) {
    if (mf_is_named(root, "vector.mask"))
        return mf_hash_text(mf_body(root, 0)->first->name, hash);
    if (!mf_is_named(root, "linalg.generic"))
        return hash;
    mf_attr_list loops = mf_attr_of(root, "iterator_types")->items;
    mf_values arguments = mf_body(root, 0)->arguments;
    bool reduces = false, converts = false, reads = false;
    MF_EACH (i, loops)
        reduces |= loops.items[i]->bits != 0;
    for (int i = 0; i < mf_attr_dims(mf_attr_of(root, MF_SEGMENTS)).at[0]; i++) {
        reads |= arguments.items[i]->uses != NULL;
        converts |= arguments.items[i]->uses &&
                    !mf_same_element_type(arguments.items[i]->type,
                                          arguments.items[arguments.count - 1]->type);
    }
    return mf_hash_number((unsigned)(4 * reduces + 2 * converts + reads), hash);
}

static uint64_t hash_kind(const mf_op *root, uint64_t hash) {
    hash = hash_contents(root, hash);
    /* What is done to a loop or a mask is done whatever it computes. */
    bool typed =
        root->results.count &&
        !mf_has_word(
            "linalg.generic scf.for scf.forall affine.for vector.mask vector.multi_reduction",
            root->name);
    hash = mf_hash_number(typed ? classes_of(root) : 0, mf_hash_text(root->name, hash));
    /* This one op stands for all of arith's conversions, and has a fold for each. */
    if (mf_is_named(root, "tosa.cast"))
        hash = mf_hash_number(mf_type_class(mf_operand_type(root, 0)),
                              mf_hash_number(mf_type_class(mf_result_type(root, 0)), hash));
    return hash;
}

static uint64_t hash_root(const mf_op *root, uint64_t hash) {
    return mf_hash_number(has_constant_operand(root), hash_kind(root, hash));
}

static const char *rule_of(const mf_target *target, const mf_evidence *evidence) {
    return target->def->name_fault && mf_is_wrong_result(evidence->judgement->verdict) &&
                   evidence->blame.names.count == 1
               ? target->def->name_fault(target, evidence->blame.names.items[0])
               : NULL;
}

/* The passes that only lead up to a fault differ from case to case. A pipeline goes wrong in its
 * last pass, but of a list of cures, any may be the one. NULL if there is none to go by. */
static char *chief_culprit(const mf_blame *blame) {
    int count = blame->names.count;
    return !count || blame->beneath || mf_has_several_cures(blame) ? NULL
           : blame->how == MF_TOGETHER                             ? mf_blame_text(blame)
                                       : mf_strdup(blame->names.items[count - 1]);
}

/* With no culprit, at least a fault in one op is told from one in a chain. */
static uint64_t hash_blame(const mf_op *root, const mf_blame *blame, uint64_t hash) {
    char *chief = chief_culprit(blame), *general = chief ? mf_normalise_message(chief) : NULL;
    hash = general ? mf_hash_text(general, hash) : mf_hash_number(root && has_producer(root), hash);
    free(general);
    free(chief);
    return hash;
}

/* A pass on loops or vectors that leaves one op of arithmetic invalid would leave any so, though
 * the verifier's words differ with the op. */
static bool breaks_arithmetic(const char *pass, const mf_judgement *judgement) {
    return judgement->verdict == MF_VERDICT_CRASH && !judgement->signal &&
           (strstr(judgement->reason, ": 'arith.") || strstr(judgement->reason, ": 'math.")) &&
           (strstr(pass, "linalg") || strstr(pass, "vector") || strstr(pass, "affine"));
}

/* Any pass can leave a null operand. A verifier's message that names no op takes the pass too. */
static uint64_t hash_message(const mf_target *target, const mf_evidence *evidence, uint64_t hash) {
    const mf_judgement *judgement = evidence->judgement;
    char *pass = evidence->blame.how == MF_IN_PIPELINE ? chief_culprit(&evidence->blame) : NULL;
    bool any_words = pass && breaks_arithmetic(pass, judgement),
         vague = pass && !judgement->signal && !strstr(judgement->reason, "' op ");
    hash = any_words ? hash : hash_failure(target, judgement, hash);
    hash = any_words || vague ? mf_hash_text(pass, hash) : hash;
    free(pass);
    return hash;
}

/* Each of a peephole pass's rewrites matches an op and those that feed it. Any other optimiser that
 * alone cures a case has said enough, whichever operands are constants. */
static uint64_t hash_match(const mf_target *target, const mf_op *root, const mf_blame *blame,
                           uint64_t hash) {
    if (blame->how != MF_ANY_ONE || blame->names.count != 1 || blame->beneath)
        return hash_root(root, hash);
    if (!target->def->peepholes || !mf_has_word(target->def->peepholes, blame->names.items[0]))
        return hash_kind(root, hash);
    uint64_t kinds = 0;
    MF_EACH (i, root->operands)
        if (producer_of(root, i))
            kinds |= UINT64_C(1) << mf_hash_text(producer_of(root, i)->name, 0) % 64;
    return mf_hash_number(kinds, hash_root(root, hash));
}

static const mf_op *carried_by(const mf_op *root) {
    return mf_is_plain_op(root) && producer_of(root, 0) ? producer_of(root, 0) : root;
}

/* An empty operand takes a path of its own through most kernels. */
static bool takes_nothing(const mf_op *op) {
    MF_EACH (i, op->operands)
        if (mf_is_plain(mf_operand_type(op, i)) &&
            !mf_dims_product(mf_shape_of(mf_operand_type(op, i))))
            return true;
    return false;
}

/* Where sizes are static, a pass that loses a shape leaves an op that contradicts its type. */
static bool objects_to_shape(const mf_judgement *judgement) {
    const char *complaint = judgement->reason ? strstr(judgement->reason, "' op ") : NULL;
    if (!complaint || judgement->signal)
        return false;
    for (const char *const *sign = MF_WORDS(" shape", " rank ", " inferred type", " have size");
         *sign; sign++)
        if (strstr(complaint, *sign))
            return true;
    return false;
}

/* TensorFlow makes the functional form of a branch or a loop before it runs it, and runs that the
 * same whatever it computes. NULL for any other op. */
static const char *functional_form(const mf_op *op) {
    for (const char *const *name = MF_WORDS("tf.If", "tf.Case", "tf.While"); *name; name++)
        if (mf_starts_with(op->name, *name))
            return *name + strlen("tf.");
    return NULL;
}

static const char *word_for(const mf_op *op, const char *otherwise) {
    return op->kind ? op->def->name : otherwise;
}

char *mf_name_cause(const mf_target *target, const mf_evidence *evidence, const mf_change *change,
                    mf_steadiness steadiness) {
    const mf_judgement *judgement = evidence->judgement;
    const mf_blame *blame = &evidence->blame;
    const char *rule = rule_of(target, evidence),
               *owner = blame->beneath ? blame->beneath : target->def->name,
               *word = judgement->symptom == MF_REFUSAL ? "refusal"
                                                        : mf_verdict_name(judgement->verdict);
    /* What a case that will not fail again happens to end in says nothing. */
    bool flaky = steadiness != MF_ALWAYS, wrong = mf_is_wrong_result(judgement->verdict),
         reduced = !flaky || (steadiness == MF_SOMETIMES && wrong);
    const mf_op *root = reduced && !mf_is_named_by_message(judgement) ? root_of(evidence) : NULL;
    mf_footprint footprint = mf_footprint_of(change);
    uint64_t plain = hash_verdict(owner, judgement), hash = hash_failure(target, judgement, plain);
    if (blame->fault) {
        hash = mf_hash_text(blame->fault, plain);
    } else if (rule) {
        word = "rule";
        hash = mf_hash_text(rule, hash);
    } else if (mf_is_named_by_message(judgement)) {
        hash = hash_message(target, evidence, plain);
    } else if (root && judgement->verdict == MF_VERDICT_CRASH &&
               mf_tells_of_lost_value(judgement->reason) && blame->names.count == 1) {
        hash = hash_blame(NULL, blame, hash);
    } else if (root && (mf_has_wrong_type(judgement) || objects_to_shape(judgement))) {
        const mf_op *site = footprint.site && footprint.removes ? footprint.site : carried_by(root);
        word = wrong ? word_for(site, word) : word;
        hash = hash_blame(root, blame, mf_hash_text(site->name, plain));
    } else if (footprint.site && footprint.removes) {
        word = word_for(footprint.site, word);
        hash = hash_blame(NULL, blame, hash_root(footprint.site, plain + footprint.kinds));
    } else if (footprint.site && blame->names.count) {
        word = word_for(footprint.site, word);
        hash = hash_blame(NULL, blame, plain + footprint.kinds);
    } else if (root && functional_form(root) && target->def->gives == MF_RESULTS) {
        word = wrong ? functional_form(root) : word;
        hash = hash_blame(NULL, blame, mf_hash_text(functional_form(root), hash));
    } else if (root) {
        word = wrong ? word_for(carried_by(root), word) : word;
        hash = hash_blame(root, blame, hash_match(target, root, blame, hash + takes_nothing(root)));
    } else if (reduced && wrong && uses_memory(evidence->test->entry)) {
        word = "memory";
        hash = hash_blame(NULL, blame, hash_memory_ops(evidence->test->entry, hash));
    }
    return mf_format("%s-%s-%06x%s", owner, word, (unsigned)(hash & 0xffffff),
                     flaky ? MF_FLAKY : "");
}

static bool may_be_wrong_shape(const mf_target *target, const mf_judgement *judgement) {
    return target->def->gives == MF_MODULES && judgement->verdict == MF_VERDICT_CRASH &&
           (mf_has_wrong_type(judgement) || objects_to_shape(judgement));
}

void mf_list_aliases(const mf_target *target, const mf_evidence *evidence, mf_strings *aliases) {
    const mf_blame *blame = &evidence->blame;
    if (may_be_wrong_shape(target, evidence->judgement) && root_of(evidence)) {
        mf_evidence dynamic = *evidence;
        dynamic.judgement = &(mf_judgement){MF_VERDICT_MISCOMPILE, .symptom = MF_WRONG_TYPE};
        mf_push(aliases, mf_name_cause(target, &dynamic, NULL, MF_ALWAYS));
    }
    /* A known crash is looked up by its message, with no trial. */
    if (blame->fault && mf_is_named_by_message(evidence->judgement)) {
        mf_evidence untried = *evidence;
        untried.blame.fault = NULL;
        mf_push(aliases, mf_name_cause(target, &untried, NULL, MF_ALWAYS));
    }
    if (blame->fault && evidence->judgement->verdict == MF_VERDICT_CRASH) {
        mf_evidence silent = *evidence;
        silent.judgement = &(mf_judgement){MF_VERDICT_MISCOMPILE};
        mf_push(aliases, mf_name_cause(target, &silent, NULL, MF_ALWAYS));
    }
    if (!mf_has_several_cures(blame) || !mf_is_wrong_result(evidence->judgement->verdict))
        return;
    MF_EACH (i, blame->names) {
        mf_evidence alone = *evidence;
        alone.blame.names = (mf_strings){blame->names.items + i, 1};
        mf_push(aliases, mf_name_cause(target, &alone, NULL, MF_ALWAYS));
    }
}

static bool is_among(const char *id, const mf_strings *ids) {
    MF_EACH (i, *ids)
        if (mf_is_same_cause(id, ids->items[i]))
            return true;
    return false;
}

bool mf_share_a_name(const char *id, const mf_strings *aliases, const char *other,
                     const mf_strings *others) {
    return mf_is_same_cause(id, other) || is_among(id, others) || is_among(other, aliases);
}

char *mf_name_form(const mf_target *target, const mf_evidence *evidence) {
    uint64_t hash = mf_hash_text(target->def->name, evidence->judgement->symptom);
    const char *word = "case";
    MF_WALK (op, evidence->test->module->root) {
        if (!mf_is_telling(op))
            continue;
        mf_element element = op->results.count ? mf_result_type(op, 0)->element : MF_I1;
        hash = mf_hash_text(op->name, mf_hash(&element, sizeof element, hash));
        word = mf_has_trait(mf_parent(op), MF_FUNCTION) ? word_for(op, word) : word;
    }
    return mf_format("%s-%06x", word, (unsigned)(hash & 0xffffff));
}

/* An op's name may have a dot in it too. */
static size_t length_without_number(const char *id) {
    const char *dot = strrchr(id, '.');
    return dot && !dot[1 + strspn(dot + 1, "0123456789")] ? (size_t)(dot - id) : strlen(id);
}

bool mf_is_same_cause(const char *id, const char *other) {
    size_t length = length_without_number(id);
    return length == length_without_number(other) && strncmp(id, other, length) == 0;
}

uint64_t mf_outline(const mf_target *target, const mf_evidence *evidence) {
    const mf_strings *fired = &evidence->judgement->fired;
    if (fired->count == 1 && breaks_arithmetic(fired->items[0], evidence->judgement))
        return mf_hash_text(fired->items[0], 0);
    uint64_t hash = hash_failure(target, evidence->judgement,
                                 hash_verdict(target->def->name, evidence->judgement));
    const char *rule = rule_of(target, evidence);
    if (rule || mf_is_named_by_message(evidence->judgement))
        return rule ? mf_hash_text(rule, hash) : hash;
    const mf_op *root = root_of(evidence);
    MF_WALK (op, evidence->test->entry)
        if (!mf_has_trait(op, MF_CONSTANT) && !mf_hlo_is_annotation(op))
            hash = op == root ? hash_root(op, hash) : mf_hash_text(op->name, hash);
    return *evidence->options ? hash : mf_hash_number(evidence->judgement->rewritten, hash);
}

static bool can_show(const mf_cause *cause, const mf_target *target, const char *options) {
    return cause->target == target && (!cause->pass || strstr(options, cause->pass));
}

void mf_learn_culprits(mf_cause *cause, const char *options, const mf_blame *blame) {
    char *pass = chief_culprit(blame);
    bool needed = pass && strstr(options, pass) && (cause->pass || !cause->hits);
    free(cause->pass);
    cause->pass = needed ? mf_strdup(pass) : NULL;
    free(pass);
}

mf_cause *mf_find_cause(const mf_causes *causes, const mf_target *target, const char *options,
                        uint64_t outline) {
    MF_EACH (i, *causes)
        MF_EACH (j, causes->items[i].outlines)
            if (causes->items[i].outlines.items[j] == outline &&
                can_show(&causes->items[i], target, options))
                return &causes->items[i];
    return NULL;
}

static mf_op_pattern pattern_of(const mf_op *root) {
    mf_op_pattern pattern = {root->kind, classes_of(root), is_narrow(root),
                             has_constant_operand(root)};
    MF_EACH (i, root->operands)
        if (producer_of(root, i))
            mf_push(&pattern.producers, producer_of(root, i)->kind);
    return pattern;
}

mf_cause *mf_learn_cause(mf_causes *causes, const char *id, uint64_t outline,
                         const mf_target *target, const mf_evidence *reduced) {
    int at = 0;
    while (at < causes->count &&
           !(causes->items[at].target == target && mf_streq(causes->items[at].id, id)))
        at++;
    if (at == causes->count) {
        const mf_op *root = reduced ? root_of(reduced) : NULL;
        mf_push(causes, (mf_cause){mf_strdup(id), .target = target,
                                   .pattern = root ? pattern_of(root) : (mf_op_pattern){0}});
    }
    mf_push(&causes->items[at].outlines, outline);
    return &causes->items[at];
}

bool mf_is_producer_in(const void *cause, const mf_op *op) {
    const mf_op_pattern *pattern = &((const mf_cause *)cause)->pattern;
    MF_EACH (i, pattern->producers)
        if (pattern->producers.items[i] == op->kind)
            return true;
    return false;
}

bool mf_has_pattern(const mf_cause *cause, const mf_op *op) {
    const mf_op_pattern *pattern = &cause->pattern;
    if (!pattern->root || op->kind != pattern->root || !op->results.count ||
        classes_of(op) != pattern->classes || (pattern->narrow && !is_narrow(op)) ||
        (pattern->constant && !has_constant_operand(op)))
        return false;
    MF_EACH (i, pattern->producers) {
        bool found = false;
        MF_EACH (j, op->operands)
            found |= producer_of(op, j) && producer_of(op, j)->kind == pattern->producers.items[i];
        if (!found)
            return false;
    }
    return true;
}

/* A pattern that fails often costs more in triage than its cases are worth. Some still run, since
 * another cause may share the pattern. */
bool mf_should_skip(mf_causes *causes, const mf_target *target, const char *options,
                    const mf_case *test, mf_choices *choices) {
    enum { ENOUGH_HITS = 3, ONE_IN = 20, SKIPPED_PERCENT = 80 };
    MF_EACH (i, *causes) {
        mf_cause *cause = &causes->items[i];
        bool matches = false;
        if (!can_show(cause, target, options))
            continue;
        MF_WALK (op, test->module->root)
            matches |= mf_has_pattern(cause, op);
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
        mf_strings_free(&causes->items[i].aliases);
        free(causes->items[i].pass);
        free(causes->items[i].outlines.items);
        free(causes->items[i].pattern.producers.items);
    }
    free(causes->items);
    *causes = (mf_causes){0};
}
