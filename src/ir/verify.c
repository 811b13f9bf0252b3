#include "ir/verify.h"

#include "ir/dominance.h"
#include "ir/function.h"
#include "ir/infer.h"

#define REQUIRE(op, condition, ...)                                                                \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return mf_fail_at(error, MF_INVALID, op, __VA_ARGS__);                                 \
    } while (0)

static bool is_case(const mf_attr *attr, const mf_attr_def *def) {
    if (def->spelling != MF_SPELL_INTEGER)
        return attr->def == def;
    return attr->kind == MF_ATTR_NUMBER && mf_is_integer(attr->element) &&
           attr->bits < (uint64_t)mf_count_cases(def);
}

static bool has_form(const mf_attr *attr, const mf_attr_spec *spec) {
    bool number = attr->kind == MF_ATTR_NUMBER;
    mf_dims dims;
    switch (spec->form) {
    case MF_AS_UNIT: return attr->kind == MF_ATTR_UNIT;
    case MF_AS_INT:
    case MF_AS_I32:
        return number && mf_is_integer(attr->element) && !mf_is_bool(attr->element) &&
               (!spec->def || is_case(attr, spec->def));
    case MF_AS_BOOL: return number && mf_is_bool(attr->element);
    case MF_AS_FLOAT: return number && mf_is_inexact(attr->element);
    case MF_AS_STRING:
    case MF_AS_NAME: return attr->kind == MF_ATTR_STRING;
    case MF_AS_SYMBOL: return attr->kind == MF_ATTR_SYMBOL;
    case MF_AS_SYMBOLS:
        for (int i = 0; attr->kind == MF_ATTR_ARRAY && i < attr->items.count; i++)
            if (attr->items.items[i]->kind != MF_ATTR_SYMBOL)
                return false;
        return attr->kind == MF_ATTR_ARRAY;
    case MF_AS_TYPE: return attr->kind == MF_ATTR_TYPE;
    case MF_AS_DIMS:
    case MF_AS_BOOLS: return mf_read_dims(attr, &dims);
    case MF_AS_LITERAL: return number || attr->kind == MF_ATTR_DENSE;
    case MF_AS_MAP:
    case MF_AS_SET:
        return attr->kind == MF_ATTR_AFFINE && attr->map->is_set == (spec->form == MF_AS_SET);
    case MF_AS_DEFINED: return is_case(attr, spec->def);
    case MF_AS_CASES:
        for (int i = 0; attr->kind == MF_ATTR_ARRAY && i < attr->items.count; i++)
            if (!is_case(attr->items.items[i], spec->def))
                return false;
        return attr->kind == MF_ATTR_ARRAY;
    default: return true;
    }
}

static mf_status verify_attrs(const mf_op *op, mf_error *error) {
    static const char *const forms[] = {
        [MF_AS_UNIT] = "a unit",
        [MF_AS_MAP] = "an affine map",
        [MF_AS_SET] = "an integer set",
        [MF_AS_INT] = "an integer",
        [MF_AS_I32] = "an integer",
        [MF_AS_BOOL] = "true or false",
        [MF_AS_FLOAT] = "a float",
        [MF_AS_STRING] = "a string",
        [MF_AS_NAME] = "a string",
        [MF_AS_SYMBOL] = "a symbol",
        [MF_AS_SYMBOLS] = "an array of symbols",
        [MF_AS_TYPE] = "a type",
        [MF_AS_DIMS] = "a list of up to 16 integers",
        [MF_AS_BOOLS] = "a list of up to 16 booleans",
        [MF_AS_LITERAL] = "a number or dense elements",
        [MF_AS_DEFINED] = "a ",
        [MF_AS_CASES] = "an array of ",
    };
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++) {
        const mf_attr *attr = mf_attr_of(op, spec->name);
        REQUIRE(op, attr || spec->optional, "requires attribute '%s'", spec->name);
        REQUIRE(op, !attr || has_form(attr, spec), "attribute '%s' must be %s%s", spec->name,
                spec->def && spec->form != MF_AS_CASES ? forms[MF_AS_DEFINED] : forms[spec->form],
                spec->def ? spec->def->name : "");
    }
    return MF_OK;
}

static mf_status verify_counts(const mf_op *op, mf_error *error) {
    const mf_op_def *def = op->def;
    bool variadic = mf_has_trait(op, MF_VARIADIC);
    REQUIRE(op,
            variadic ? op->operands.count >= def->operands : op->operands.count == def->operands,
            "expected %d%s operands, but found %d", def->operands, variadic ? " or more" : "",
            op->operands.count);
    REQUIRE(op, def->results == MF_MANY || op->results.count == def->results,
            "expected %d results, but found %d", def->results, op->results.count);
    REQUIRE(op, def->regions == MF_MANY || op->regions.count == def->regions,
            "expected %d regions, but found %d", def->regions, op->regions.count);
    REQUIRE(op, def->successors == MF_MANY || op->successors.count == def->successors,
            "expected %d successors, but found %d", def->successors, op->successors.count);
    return MF_OK;
}

static mf_status verify_blocks(const mf_op *op, mf_error *error) {
    MF_EACH (i, op->regions) {
        const mf_region *region = op->regions.items[i];
        REQUIRE(op, region->blocks.count > 0 || mf_has_trait(op, MF_EMPTY_REGIONS),
                "region %d is empty", i);
        REQUIRE(op, region->blocks.count <= 1 || mf_has_trait(op, MF_MANY_BLOCKS),
                "region %d must have one block", i);
        for (int j = 0; j < region->blocks.count && op->kind &&
                        !mf_has_trait(op, MF_SYMBOL_TABLE | MF_NO_TERMINATOR);
             j++) {
            const mf_op *last = region->blocks.items[j]->last;
            REQUIRE(op, last && (!last->kind || mf_has_trait(last, MF_TERMINATOR)),
                    "has a block with no terminator");
        }
    }
    return MF_OK;
}

static mf_status verify_tensors(const mf_op *op, mf_error *error) {
    if (!op->kind || !op->kind->dialect->tensors_only || mf_has_trait(op, MF_ANY_TYPES))
        return MF_OK;
    MF_EACH (i, op->operands)
        REQUIRE(op, mf_is_tensor(mf_operand_type(op, i)) && !mf_operand_type(op, i)->vector,
                "operand %d must be a tensor, but is %s", i,
                mf_type_text(mf_operand_type(op, i)).text);
    MF_EACH (i, op->results)
        REQUIRE(op, mf_is_tensor(mf_result_type(op, i)) && !mf_result_type(op, i)->vector,
                "result %d must be a tensor, but is %s", i,
                mf_type_text(mf_result_type(op, i)).text);
    return MF_OK;
}

mf_status mf_verify_structure(const mf_op *op, mf_error *error) {
    REQUIRE(op,
            !op->def->parent || !mf_parent(op) || mf_streq(mf_parent(op)->name, op->def->parent),
            "expects parent op '%s'", op->def->parent);
    MF_TRY(verify_counts(op, error));
    MF_TRY(verify_attrs(op, error));
    MF_TRY(verify_blocks(op, error));
    return verify_tensors(op, error);
}

static mf_status verify_first_operand(const mf_op *op, mf_error *error) {
    if (!op->def->takes || !op->operands.count)
        return MF_OK;
    return mf_require_class(&(mf_inference){.op = op, .error = error}, mf_operand_type(op, 0),
                            op->def->takes, "operand 0");
}

/* Numbers that MLIR has and misfold has not: i128, f80, a tensor of vectors, and their like. */
static bool is_foreign_number(const mf_type *type) {
    const mf_type *part = mf_foreign_part(type);
    return part && (part->vector || (part->def->traits & MF_FOREIGN_NUMBER));
}

static bool has_foreign_numbers(const mf_op *op) {
    bool any = false;
    MF_EACH (i, op->operands)
        any |= is_foreign_number(mf_operand_type(op, i));
    MF_EACH (i, op->results)
        any |= is_foreign_number(mf_result_type(op, i));
    return any;
}

static mf_status verify_types(const mf_op *op, mf_arena *scratch, mf_error *error) {
    if (op->def->takes && !op->kind->dialect->tensors_only && has_foreign_numbers(op))
        return MF_OK;
    MF_TRY(verify_first_operand(op, error));
    mf_types inferred;
    MF_TRY(mf_infer(op, scratch, &inferred, error));
    MF_TRY(mf_compare_results(op, inferred, error));
    if (!op->kind || !op->kind->dialect->verify)
        return MF_OK;
    return op->kind->dialect->verify(&(mf_inference){.op = op, .arena = scratch, .error = error});
}

mf_status mf_verify_op(const mf_op *op, mf_error *error) {
    MF_TRY(mf_verify_structure(op, error));
    mf_arena_reset(&op->module->scratch);
    return verify_types(op, &op->module->scratch, error);
}

mf_status mf_retype_op(mf_op *op, mf_error *error) {
    mf_types types;
    MF_TRY(mf_verify_structure(op, error));
    MF_TRY(verify_first_operand(op, error));
    MF_TRY(mf_infer(op, &op->module->arena, &types, error));
    for (int i = 0; i < MF_MIN(types.count, op->results.count); i++)
        mf_result(op, i)->type = types.items[i];
    return mf_verify_op(op, error);
}

/* The regions round the op that is being verified, innermost first. */
typedef struct scope {
    const struct scope *outer; /* NULL past an isolated op */
    const mf_block *block;
    const mf_subtree *tree; /* NULL if the region has one block */
} scope;

static mf_status verify_operand(const mf_op *op, int index, const scope *at, const bool *defined,
                                mf_error *error) {
    const mf_value *value = mf_operand_value(op, index);
    const mf_block *home = mf_defining_block(value);
    while (at && home && at->block->region != home->region)
        at = at->outer;
    REQUIRE(op, at && home, "operand %d is defined outside the regions that may use it", index);
    /* Nothing is known of the order in which an op without a row runs its regions, and
     * a block that is never reached has none. */
    bool unreachable = at->tree && at->tree[at->block->index].size == 0;
    bool unordered =
        unreachable || !home->region->op->kind || mf_has_trait(home->region->op, MF_SYMBOL_TABLE);
    REQUIRE(op,
            unordered || (home == at->block ? !value->op || defined[value->id]
                                            : mf_dominates(at->tree, home, at->block)),
            "operand %d does not dominate this use", index);
    return MF_OK;
}

static mf_status verify_place(const mf_op *op, const scope *at, const bool *defined,
                              mf_error *error) {
    MF_EACH (i, op->operands)
        MF_TRY(verify_operand(op, i, at, defined, error));
    REQUIRE(op, !op->next || (!mf_has_trait(op, MF_TERMINATOR) && op->successors.count == 0),
            "must be the last operation in its block");
    MF_EACH (i, op->successors)
        REQUIRE(op,
                op->successors.items[i]->region == op->block->region &&
                    op->successors.items[i]->index > 0,
                "cannot branch to an entry block or out of its region");
    if (mf_has_trait(mf_parent(op), MF_SYMBOL_TABLE) && mf_symbol_name(op))
        REQUIRE(op, mf_find_symbol(mf_parent(op), mf_symbol_name(op)) == op,
                "redefines the symbol @%s", mf_symbol_name(op));
    return MF_OK;
}

typedef enum { ANY_TIME, AS_READ, AFTER_PASS } occasion;

void mf_note_open_shapes(mf_module *module) {
    MF_WALK (op, module->root) {
        op->had_open_shape = false;
        for (int i = 0; op->def->shape_operands && i < op->operands.count; i++)
            op->had_open_shape |=
                mf_value_slot(&(mf_inference){op}, i) && !mf_constant_attr(mf_operand_value(op, i));
    }
}

/* Whether nothing is wrong with it but a value that a pass has only brought to light. */
static bool is_exposed(const mf_op *op) {
    mf_inference in = mf_inference_of(op, &op->module->scratch, &(mf_error){0});
    return op->had_open_shape && mf_infer_by_row(&in) == MF_OK &&
           mf_compare_results(op, in.results, in.error) == MF_OK;
}

static mf_status verify_tree(mf_op *op, const scope *outer, bool *defined, mf_arena *trees,
                             occasion when, mf_error *error) {
    MF_EACH (i, op->regions) {
        const mf_region *region = op->regions.items[i];
        scope at = {mf_has_trait(op, MF_ISOLATED) ? NULL : outer, NULL,
                    region->blocks.count > 1 ? mf_dominator_tree(trees, region) : NULL};
        MF_EACH (j, region->blocks) {
            at.block = region->blocks.items[j];
            MF_EACH_OP (inner, at.block) {
                MF_TRY(verify_place(inner, &at, defined, error));
                MF_TRY(verify_tree(inner, &at, defined, trees, when, error));
            }
        }
    }
    MF_EACH (i, op->results)
        defined[mf_result(op, i)->id] = true;
    mf_arena_reset(&op->module->scratch);
    mf_status status = op->misfit ? MF_OK : verify_types(op, &op->module->scratch, error);
    if (status == MF_INVALID && op->kind->dialect->tolerates)
        op->misfit = op->kind->dialect->tolerates(op) &&
                     (when == AS_READ || (when == AFTER_PASS && is_exposed(op)));
    return op->misfit ? MF_OK : status;
}

static mf_status verify_module(const mf_module *module, occasion when, mf_error *error) {
    /* All structure first, since inference may look at any other op: a callee, or its parent. */
    for (const mf_op *op = module->root; op; op = mf_next_within(op, module->root))
        MF_TRY(mf_verify_structure(op, error));
    mf_arena trees = {0};
    bool *defined = mf_alloc((size_t)module->value_count, sizeof *defined);
    mf_status status = verify_tree(module->root, NULL, defined, &trees, when, error);
    free(defined);
    mf_arena_free(&trees);
    return status;
}

mf_status mf_verify(const mf_module *module, mf_error *error) {
    return verify_module(module, ANY_TIME, error);
}

mf_status mf_verify_as_read(mf_module *module, mf_error *error) {
    return verify_module(module, AS_READ, error);
}

mf_status mf_verify_after_pass(mf_module *module, mf_error *error) {
    return verify_module(module, AFTER_PASS, error);
}
