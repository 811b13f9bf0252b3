#include "rewrite/driver.h"

#include "ir/sweep.h"
#include "rewrite/approach.h"
#include "rewrite/blocks.h"

/* Rules that make progress stay far below these bounds, which grow with the module. */
enum { SPARE_DEPTH = 100, SPARE_REWRITES = 10000, REWRITES_PER_OP = 50, MOST_SWEEPS = 200 };
enum { REMEMBERED = 32 };

typedef struct {
    mf_op *op;
    int depth; /* how many rewrites it descends from */
} task;

typedef struct {
    mf_pass_run *run;
    const mf_rewriter *rewriter;
    bool cleans; /* it also folds, and removes what is not used */
    bool changed;
    int deepest;
    int64_t rewrites, most_rewrites;
    int latest[REMEMBERED]; /* the written rules of the last rewrites */
    mf_location place;      /* of the last */
    MF_ARRAY(task) tasks;
    mf_ops orphans;
} driver;

static mf_status report_cycle(const driver *d) {
    mf_buffer labels = {0};
    int count = (int)MF_MIN(d->rewrites, REMEMBERED);
    MF_EACH (rule, d->rewriter->rules->written) {
        int i = 0;
        while (i < count && d->latest[i] != rule)
            i++;
        if (i < count)
            mf_appendf(&labels, "%s%s", labels.length ? ", " : "",
                       d->rewriter->rules->written.items[rule].label);
    }
    mf_fail(d->run->error, MF_INVALID, d->place,
            "rewrite cycle: this op is rewritten without end by %s", mf_buffer_text(&labels));
    mf_buffer_free(&labels);
    return MF_INVALID;
}

static bool is_dead(const mf_op *op) {
    return op->block && mf_is_unused(op) && !mf_has_effects(op);
}

static void note_producers(driver *d, const mf_op *op) {
    MF_EACH (i, op->operands)
        if (mf_operand_value(op, i)->op)
            mf_push(&d->orphans, mf_operand_value(op, i)->op);
}

/* What only a rewritten op used goes with it. */
static void erase_orphans(driver *d) {
    while (d->orphans.count) {
        mf_op *op = d->orphans.items[--d->orphans.count];
        if (is_dead(op)) {
            note_producers(d, op);
            mf_erase(op);
        }
    }
}

static bool matches(const mf_rewriter *rewriter, const mf_rule_case *rule, mf_op *op,
                    mf_datum *names) {
    if (!rewriter->onlooker)
        return mf_match(rule, op, names);
    mf_approach approach;
    bool matched = mf_match_watched(rule, op, names, &approach);
    approach.rule = rule->hash;
    if (approach.progress)
        rewriter->onlooker->see(rewriter->onlooker, &approach);
    return matched;
}

static bool try_rule(driver *d, const mf_rule_case *rule, task now) {
    mf_datum names[MF_MOST_NAMES];
    mf_op *op = now.op, *previous = op->previous, *next = op->next;
    const mf_block *block = op->block;
    if ((d->rewriter->disabled && d->rewriter->disabled[rule->written]) ||
        !matches(d->rewriter, rule, op, names))
        return false;
    mf_error why_not;
    d->orphans.count = 0;
    note_producers(d, op);
    if (mf_replace(rule, op, names, &why_not) != MF_OK)
        return false;
    for (mf_op *made = next ? next->previous : block->last; made != previous; made = made->previous)
        mf_push(&d->tasks, (task){made, now.depth + 1});
    erase_orphans(d);
    d->place = op->location;
    d->latest[d->rewrites++ % REMEMBERED] = rule->written;
    if (d->rewriter->fired)
        d->rewriter->fired[rule->written]->count++;
    return true;
}

static bool try_rules(driver *d, task now) {
    const mf_rule_cases *by_root = d->rewriter->rules->by_root;
    for (int i = 0; by_root && now.op->kind && i < by_root[now.op->kind->index].count; i++)
        if (try_rule(d, by_root[now.op->kind->index].items[i], now))
            return true;
    return false;
}

static bool try_dialect(mf_op *op) {
    return op->kind && op->kind->dialect->simplify && op->kind->dialect->simplify(op);
}

/* Rewrites an op, then the ops that take its place, and so on. */
static mf_status settle(driver *d, mf_op *op) {
    mf_push(&d->tasks, (task){op, 0});
    while (d->tasks.count) {
        task now = d->tasks.items[--d->tasks.count];
        if (now.depth > d->deepest || d->rewrites > d->most_rewrites)
            return report_cycle(d);
        if (now.op->block)
            d->changed |=
                try_rules(d, now) || (d->cleans && (mf_try_fold(now.op) || try_dialect(now.op)));
    }
    return MF_OK;
}

/* Producers come before their users, and an op's regions before the op. */
static mf_status sweep(driver *d, const mf_op *parent) {
    MF_EACH (i, parent->regions) {
        MF_EACH (j, parent->regions.items[i]->blocks) {
            for (mf_op *op = parent->regions.items[i]->blocks.items[j]->first, *next; op;
                 op = next) {
                MF_TRY(sweep(d, op));
                next = op->next;
                MF_TRY(settle(d, op));
            }
        }
    }
    return MF_OK;
}

static mf_status reach_fixed_point(driver *d) {
    mf_op *root = d->run->module->root;
    int ops = mf_count_ops(root);
    d->deepest = SPARE_DEPTH + ops;
    d->most_rewrites = SPARE_REWRITES + REWRITES_PER_OP * (int64_t)ops;
    for (int sweeps = 0; sweeps < MOST_SWEEPS; sweeps++) {
        d->changed = false;
        MF_TRY(sweep(d, root));
        d->changed |= d->cleans && mf_simplify_blocks(root);
        d->changed |= d->cleans && mf_sweep_ops(root, false);
        if (!d->changed)
            return MF_OK;
        d->run->changed = true;
        ops = sweeps == MOST_SWEEPS / 2 ? mf_count_ops(root) : ops;
    }
    /* A long chain of branches can need a sweep for each. That is no cycle, but it is enough. */
    return mf_count_ops(root) < ops ? MF_OK : report_cycle(d);
}

static mf_status drive(mf_pass_run *run, bool cleans) {
    mf_rules builtin = {run->module->registry};
    driver d = {run, run->rewriter ? run->rewriter : &(mf_rewriter){&builtin}, cleans};
    mf_status status = run->rewriter ? MF_OK : mf_add_builtin_rules(&builtin, run->error);
    if (status == MF_OK)
        status = reach_fixed_point(&d);
    free(d.tasks.items);
    free(d.orphans.items);
    mf_rules_free(&builtin);
    return status;
}

static mf_status run_apply_rules(mf_pass_run *run) {
    return drive(run, false);
}

static mf_status run_canonicalize(mf_pass_run *run) {
    return drive(run, true);
}

const mf_pass mf_apply_rules_pass = {"apply-rules", "Applies rewrite rules until none matches",
                                     run_apply_rules};
const mf_pass mf_canonicalize_pass = {
    "canonicalize", "Applies rewrite rules, folds and removes unused ops, to a fixed point",
    run_canonicalize};
