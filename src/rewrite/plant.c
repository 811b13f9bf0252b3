/* The part of rewrite/planting.h that makes a pattern's ops. One that the pattern spells out is
 * made as written. Of any other, the row makes a model, which is then bent to what the pattern
 * says. */
#include "rewrite/planting.h"

#include "ir/clone.h"
#include "ir/infer.h"
#include "ir/segments.h"
#include "ir/sweep.h"
#include "ir/verify.h"

enum { MOST_OPERANDS = 16 };

static const mf_node *child_of(const mf_node *node, int index) {
    return node->children.items[index];
}

static bool selects(const mf_op_def *def) {
    return def->operands == 3 && mf_has_word("select select_v2 Select SelectV2 Where", def->name);
}

static bool is_elementwise(const mf_op_def *def) {
    return (def->traits & MF_ELEMENTWISE) || selects(def);
}

static mf_classes classes_of(const mf_op_def *def) {
    return def->computes ? def->computes : def->takes;
}

static mf_datum perturbed(mf_gen *gen, const mf_attr_spec *spec, mf_datum term) {
    int step = mf_choose(gen->choices, 2) ? 1 : -1;
    if (term.sort == MF_SORT_NUMBER) {
        int64_t cases = spec->def ? mf_count_cases(spec->def) : spec->form == MF_AS_BOOL ? 2 : 0;
        return mf_plain_term(cases ? mf_choose(gen->choices, (int)cases) : term.integer + step);
    }
    if (term.sort == MF_SORT_LIST && term.list.count) {
        int64_t *one = &term.list.at[mf_choose(gen->choices, term.list.count)];
        int64_t *other = &term.list.at[mf_choose(gen->choices, term.list.count)], old = *one;
        *one = *other == old ? old + step : *other;
        *other = *other == old ? *other : old;
    }
    return term;
}

/* Whether the pattern names it or not. Of a dialect that changes by release, only the rows know
 * what each release's verifier takes. */
static void perturb_an_attr(mf_gen *gen, mf_op *op) {
    const mf_attr_spec *chosen = NULL;
    int seen = 0;
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++)
        if (mf_attr_sort(spec) != MF_SORT_ATTR && !mf_streq(spec->name, MF_SEGMENTS) &&
            mf_choose(gen->choices, ++seen) == 0)
            chosen = spec;
    if (chosen && !op->kind->dialect->by_release) {
        mf_datum term = perturbed(gen, chosen, mf_attr_term(op, chosen));
        mf_set_attr_term(op, chosen, &term);
    }
}

static const mf_op_kind *other_kind(mf_gen *gen, const mf_op_kind *kind) {
    for (int tries = 0; is_elementwise(kind->def) && gen->kinds.count && tries < 40; tries++) {
        const mf_op_kind *other = mf_gen_any_kind(gen);
        if (other && other != kind && is_elementwise(other->def) &&
            other->def->operands == kind->def->operands)
            return other;
    }
    return kind;
}

/* The elementwise op of a region such as (yield (stablehlo.add _ _)); or NULL. */
static const mf_node *combiner_in(const mf_node *region) {
    const mf_node *inner =
        region->form == MF_NODE_YIELD && region->children.count == 1 ? child_of(region, 0) : NULL;
    return inner && inner->form == MF_NODE_OP && inner->operands == 2 ? inner : NULL;
}

static bool is_enumeration(const mf_attr_spec *spec) {
    return spec->form == MF_AS_DEFINED && mf_attr_sort(spec) == MF_SORT_NUMBER;
}

static bool is_spelled_out(mf_planting *p, const mf_node *node) {
    const mf_op_def *def = node->kind->def;
    mf_datum term;
    for (const mf_attr_spec *spec = def->attrs; spec && spec->name; spec++) {
        const mf_hole *hole = mf_find_attr_hole(node, spec);
        if (!(is_enumeration(spec) && is_elementwise(def)) &&
            (hole ? !mf_demand(p, hole, &term) : !spec->optional))
            return false;
    }
    MF_EACH (i, node->children)
        if (i < node->operands ? child_of(node, i)->form == MF_NODE_REST
                               : !combiner_in(child_of(node, i)))
            return false;
    return (def->results == 1 || def->results == MF_MANY) && def->flow.kind == MF_FLOW_NONE &&
           node->operands >= def->operands && node->children.count - node->operands == def->regions;
}

/* A case that the pattern leaves open is any; one that it does not name is most often the first. */
static bool set_attrs(mf_planting *p, const mf_node *node, mf_op *op) {
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++) {
        const mf_hole *hole = op->kind == node->kind ? mf_find_attr_hole(node, spec) : NULL;
        mf_datum term = mf_plain_term(0);
        if (!hole && (spec->optional || !is_enumeration(spec)))
            continue;
        if (!hole || !mf_demand(p, hole, &term)) {
            if (!is_enumeration(spec))
                return false;
            if (hole || MF_GEN_CHANCE(p->gen, "pattern.other_case", 15))
                term = perturbed(p->gen, spec, term);
            mf_settle_name(p, hole ? mf_name_of(hole) : -1, term);
        }
        if (term.sort != mf_attr_sort(spec) || !mf_set_attr_term(op, spec, &term))
            return false;
    }
    return true;
}

static bool add_combiner(mf_planting *p, const mf_node *inner, mf_op *op) {
    mf_gen *gen = p->gen;
    const mf_op_kind *exit = mf_gen_kind(gen, "return");
    mf_value *like = mf_gen_number(gen, mf_operand_type(op, 0)->element, 1);
    mf_scope outer = mf_gen_enter(gen, op, (mf_value *[]){like, like}, 2);
    mf_op *combiner = mf_gen_op_of(
        gen, mf_has_flaw(p, inner, MF_FLAW_OTHER_OP) ? other_kind(gen, inner->kind) : inner->kind,
        gen->scope.block->arguments.items, 2);
    mf_value *result = exit && set_attrs(p, inner, combiner) ? mf_gen_emit(gen, combiner) : NULL;
    bool added = mf_gen_leave(gen, outer, result ? MF_GEN_OP(gen, exit, result) : NULL);
    mf_gen_retract(gen, like->op);
    return added;
}

/* What an op that moves data might make a result of this type from. */
static mf_wish source_for(mf_gen *gen, const mf_type *type) {
    mf_dims shape = mf_shape_of(type);
    int place = mf_choose(gen->choices, shape.count), way = mf_choose(gen->choices, 6);
    if (way == 0)
        shape = mf_dims_select(shape, mf_gen_axes(gen, shape.count, shape.count));
    else if (way == 1)
        shape = MF_DIMS(mf_dims_product(shape));
    else if (way == 2 && shape.count)
        shape.at[place] += mf_gen_between(gen, 1, 3);
    else if (way == 3 && shape.count)
        shape = mf_dims_splice(shape, place, 1, MF_SCALAR_SHAPE);
    else if (way == 4 && shape.count)
        shape.at[place] = mf_gen_between(gen, 1, MF_MAX(shape.at[place] - 1, 1));
    return (mf_wish){mf_with_shape(gen->arena, type, shape), MF_PERHAPS};
}

static bool converts(const mf_op_def *def) {
    return def->operands == 1 &&
           (strstr(def->name, "convert") || mf_has_word("cast Cast bitcast", def->name) ||
            (is_elementwise(def) && def->signature && !strstr(def->signature, "> T")));
}

/* `sibling` is the type of an operand that there is already, or NULL. */
static mf_wish wish_for(mf_planting *p, const mf_node *node, int operand, const mf_type *sibling,
                        mf_wish own) {
    mf_gen *gen = p->gen;
    const mf_op_def *def = node->kind->def;
    bool condition = selects(def) && operand == 0, elementwise = is_elementwise(def),
         loose = gen->options->dialect->gen->broadcasts != MF_SAME_SHAPES;
    mf_classes classes = selects(def) && !condition ? 0 : classes_of(def);
    mf_wish wish = {sibling, !elementwise ? MF_AKIN : loose ? MF_BESIDE : MF_EXACTLY, classes};
    if (!sibling && own.type)
        wish = elementwise || own.how == MF_AKIN ? (mf_wish){own.type, own.how, classes}
               : mf_is_tensor(own.type)          ? source_for(gen, own.type)
                                                 : wish;
    if (!wish.type)
        wish.classes = classes & own.classes ? classes & own.classes
                       : classes             ? classes
                                             : own.classes;
    /* A comparison or a conversion gives another type than it takes. */
    bool changes = !sibling && wish.type && elementwise && !selects(def) &&
                   (converts(def) || (mf_is_bool(wish.type->element)
                                          ? classes != MF_BOOLS
                                          : classes && !(classes & mf_type_class(wish.type))));
    if (wish.type && (condition || changes))
        wish.type = mf_with_element(
            gen->arena, wish.type,
            condition ? MF_I1
                      : mf_gen_element(gen, (classes ? classes : MF_NUMBERS) & ~MF_COMPLEXES));
    wish.classes = condition ? MF_BOOLS : wish.classes;
    return wish;
}

/* What fixes its own type comes first, so that the others can follow it. */
static int turn_of(const mf_planting *p, const mf_node *node, int operand) {
    const mf_node *child = child_of(node, operand);
    if (selects(node->kind->def) && operand == 0 && child->form != MF_NODE_OP)
        return 4;
    if (mf_is_settled(p, mf_name_of(&child->self)))
        return 0;
    if (!is_elementwise(node->kind->def))
        return child->form == MF_NODE_CONST ? 3 : 1;
    /* An op that repeats a value takes its shape from the user. */
    bool spreads =
        child->form == MF_NODE_OP && (strstr(child->kind->name, "broadcast") || !child->operands);
    return spreads ? 3 : child->form == MF_NODE_OP ? 1 : child->form == MF_NODE_NAME ? 2 : 3;
}

static bool plant_operands(mf_planting *p, const mf_node *node, mf_wish wish, mf_value **operands) {
    const mf_type *sibling = NULL, *condition = NULL;
    for (int turn = 0; turn <= 4; turn++)
        for (int i = 0; i < node->operands; i++) {
            if (operands[i] || turn_of(p, node, i) > turn)
                continue;
            mf_wish own = wish_for(p, node, i, sibling, wish);
            if (condition && !own.type)
                own = (mf_wish){mf_with_element(p->gen->arena, condition,
                                                mf_gen_element(p->gen, MF_INTS | MF_FLOATS)),
                                MF_EXACTLY};
            operands[i] = mf_plant_node(p, child_of(node, i), own);
            if (!operands[i] || !mf_is_plain(operands[i]->type))
                return false;
            const mf_type **seen = selects(node->kind->def) && i == 0 ? &condition : &sibling;
            *seen = *seen && (*seen)->rank >= operands[i]->type->rank ? *seen : operands[i]->type;
            /* The constants may be written in terms of it. */
            if (sibling && node->type.binds && !mf_is_settled(p, node->type.name))
                mf_settle_name(p, node->type.name, mf_type_term(sibling));
        }
    return true;
}

/* For an op whose result's type does not follow from the rest. NULL if nothing says. */
static const mf_type *stated_type(mf_planting *p, const mf_node *node, const mf_op *op,
                                  mf_wish wish) {
    mf_demands demands;
    mf_datum declared = {0};
    if (!mf_read_demands(p, mf_name_of(&node->self), &demands))
        return NULL;
    if (node->type.expr && mf_demand(p, &node->type, &declared) && declared.type)
        return mf_copy_type(p->gen->arena, declared.type);
    const mf_type *operand = op->operands.count ? mf_operand_type(op, 0) : NULL,
                  *wanted = wish.how != MF_AKIN ? wish.type : NULL;
    mf_element element = node->type.expr ? declared.element : demands.element;
    bool keeps_shape = is_elementwise(op->def) && operand;
    if (element.kind == MF_KIND_NONE)
        element = operand && !keeps_shape ? operand->element
                  : wish.type             ? wish.type->element
                                          : element;
    if (element.kind == MF_KIND_NONE || !(keeps_shape || wanted || demands.shaped))
        return NULL;
    return demands.shaped ? mf_tensor_type(p->gen->arena, element, demands.sizes)
                          : mf_with_element(p->gen->arena, keeps_shape ? operand : wanted, element);
}

/* Emits the op. An op of one operand and nothing else may be a reshape or a conversion, and then
 * only its row can think of a result. */
static bool give_result(mf_planting *p, const mf_node *node, mf_op *op, mf_wish wish) {
    mf_gen *gen = p->gen;
    const mf_dialect_gen *dialect = gen->options->dialect->gen;
    const mf_type *guess = stated_type(p, node, op, wish);
    bool bare = op->operands.count <= 1 && !node->attrs.count && !op->regions.count;
    if (!guess &&
        (!op->operands.count || (bare && (!is_elementwise(op->def) || converts(op->def)))))
        return false;
    if (dialect->emit && !(guess && converts(op->def)))
        return dialect->emit(gen, op);
    mf_add_result(op, guess ? guess : mf_operand_type(op, selects(op->def)));
    return mf_retype_op(op, &gen->error) == MF_OK && mf_gen_emit(gen, op);
}

static mf_op *bend_model(mf_planting *p, const mf_node *node, mf_value *first);

static mf_op *plant_as_written(mf_planting *p, const mf_node *node, mf_wish wish) {
    mf_gen *gen = p->gen;
    mf_value *operands[MOST_OPERANDS] = {0};
    if (node->operands > MOST_OPERANDS || !plant_operands(p, node, wish, operands))
        return NULL;
    if (node->operands >= 2 &&
        (mf_has_flaw(p, node, MF_FLAW_SWAPPED) || ((node->kind->def->traits & MF_COMMUTATIVE) &&
                                                   MF_GEN_CHANCE(gen, "pattern.commuted", 20)))) {
        mf_value **pair = operands + (selects(node->kind->def) && node->operands > 2),
                 *left = *pair;
        pair[0] = pair[1];
        pair[1] = left;
    }
    const mf_op_kind *kind =
        mf_has_flaw(p, node, MF_FLAW_OTHER_OP) ? other_kind(gen, node->kind) : node->kind;
    mf_op *op = mf_gen_op_of(gen, kind, operands, node->operands);
    if (!set_attrs(p, node, op))
        return NULL;
    if (mf_has_flaw(p, node, MF_FLAW_OTHER_ATTR))
        perturb_an_attr(gen, op);
    for (int i = node->operands; i < node->children.count; i++)
        if (!node->operands || !add_combiner(p, combiner_in(child_of(node, i)), op))
            return NULL;
    if (give_result(p, node, op, wish))
        return op;
    return node->operands <= 1 && kind == node->kind ? bend_model(p, node, operands[0]) : NULL;
}

/* Whether what the model has there is all that the pattern asks for. */
static bool keeps_operand(mf_planting *p, const mf_node *child, mf_value *value) {
    int name = mf_name_of(&child->self);
    if (child->form == MF_NODE_OP || mf_is_settled(p, name) || mf_is_constrained(p, name) ||
        p->flawed == child ||
        (child->form == MF_NODE_CONST &&
         (!mf_constant_attr(value) || child->number.binds || child->number.expr)))
        return false;
    mf_settle_name(p, name, mf_value_term(value));
    return true;
}

static bool bend_operands(mf_planting *p, const mf_node *node, mf_value *first, mf_op *op) {
    bool has_first = !first;
    MF_EACH (i, op->operands)
        has_first |= mf_operand_value(op, i) == first;
    if (!has_first && !(op->operands.count && mf_types_equal(first->type, mf_operand_type(op, 0))))
        return false;
    if (!has_first)
        mf_set_use(op->operands.items[0], first);
    for (int i = first != NULL; i < node->operands && child_of(node, i)->form != MF_NODE_REST;
         i++) {
        if (i >= op->operands.count)
            return false;
        if (keeps_operand(p, child_of(node, i), mf_operand_value(op, i)))
            continue;
        mf_value *value =
            mf_is_plain(mf_operand_type(op, i))
                ? mf_plant_node(p, child_of(node, i), (mf_wish){mf_operand_type(op, i), MF_EXACTLY})
                : NULL;
        if (!value)
            return false;
        mf_set_use(op->operands.items[i], value);
    }
    return true;
}

static bool bend_attrs(mf_planting *p, const mf_node *node, mf_op *op) {
    MF_EACH (i, node->attrs) {
        const mf_attr_hole *attr = &node->attrs.items[i];
        mf_datum term;
        if (mf_demand(p, &attr->hole, &term)
                ? term.sort != mf_attr_sort(attr->spec) || !mf_set_attr_term(op, attr->spec, &term)
                : attr->hole.expr && mf_name_of(&attr->hole) < 0)
            return false;
        mf_settle_name(p, mf_name_of(&attr->hole), mf_attr_term(op, attr->spec));
    }
    return true;
}

static bool has_combiners(const mf_node *node, const mf_op *op) {
    for (int i = node->operands; i < node->children.count; i++) {
        const mf_node *inner = combiner_in(child_of(node, i));
        int region = i - node->operands;
        if (inner && (region >= op->regions.count || !op->regions.items[region]->blocks.count ||
                      mf_body(op, region)->first->kind != inner->kind))
            return false;
    }
    return true;
}

static bool differ(const mf_op *op, const mf_op *other) {
    bool same = op->attrs.count == other->attrs.count;
    for (int i = 0; same && i < op->attrs.count; i++) {
        const mf_attr *twin = mf_attr_of(other, op->attrs.items[i].name);
        same = twin && mf_attrs_equal(op->attrs.items[i].value, twin);
    }
    MF_EACH (i, op->operands)
        same &= mf_operand_value(op, i) == mf_operand_value(other, i);
    return !same;
}

/* `first` is its first operand, or NULL to let the row choose. */
static mf_op *bend_model(mf_planting *p, const mf_node *node, mf_value *first) {
    mf_gen *gen = p->gen;
    mf_op *model = mf_gen_row_on(gen, node->kind, first);
    if (!model || !has_combiners(node, model))
        return NULL;
    mf_mapping mapping = {0};
    mf_op *op = mf_clone_op(gen->module, model, &mapping);
    mf_mapping_free(&mapping);
    bool bent = bend_attrs(p, node, op) && bend_operands(p, node, first, op);
    if (bent && mf_has_flaw(p, node, MF_FLAW_OTHER_ATTR))
        perturb_an_attr(gen, op);
    bool changed = bent && differ(op, model);
    if (!changed || mf_has_effects(model) || !mf_is_unused(model) ||
        (op->results.count == 1 && mf_retype_op(op, &gen->error) != MF_OK)) {
        mf_erase(op);
        return bent && !changed ? model : NULL;
    }
    mf_gen_retract(gen, model);
    return mf_gen_emit(gen, op) ? op : NULL;
}

static mf_op *plant_from_row(mf_planting *p, const mf_node *node, mf_wish wish) {
    const mf_node *child = node->operands ? child_of(node, 0) : NULL;
    int name = child ? mf_name_of(&child->self) : -1;
    if (!child || child->form == MF_NODE_REST ||
        (child->form == MF_NODE_NAME && !wish.type && !mf_is_settled(p, name) &&
         !mf_is_constrained(p, name)))
        return bend_model(p, node, NULL);
    mf_value *first = mf_plant_node(p, child, wish_for(p, node, 0, NULL, wish));
    return first ? bend_model(p, node, first) : NULL;
}

typedef struct {
    mf_planting *planting;
    const mf_node *node;
    mf_wish wish;
    mf_op *op;
} op_try;

static bool try_op(mf_gen *gen, void *context) {
    op_try *try = context;
    mf_planting *p = try->planting;
    const mf_node *node = try->node;
    uint32_t known = p->known;
    mf_op *op = try->op = is_spelled_out(p, node) ? plant_as_written(p, node, try->wish)
                                                  : plant_from_row(p, node, try->wish);
    const mf_type *type = op && op->results.count ? mf_result_type(op, 0) : NULL;
    mf_datum declared;
    bool fits = op && (type || node->index == 0);
    if (type && try->wish.type && try->wish.how == MF_EXACTLY)
        fits = mf_types_equal(type, try->wish.type);
    if (type && node->type.expr && p->flaw == MF_FLAW_NONE)
        fits &= mf_demand(p, &node->type, &declared) &&
                mf_terms_match(&(mf_datum){MF_SORT_TYPE, type->element, .type = type}, &declared);
    if (fits && type)
        mf_settle_name(p, mf_name_of(&node->type), mf_type_term(type));
    p->known = fits ? p->known : known;
    return fits;
}

/* Only an op that the row shapes is tried again by itself, or the tries would multiply. */
static mf_op *plant_op(mf_planting *p, const mf_node *node, mf_wish wish) {
    enum { TRIES = 5 };
    bool shallow = !is_elementwise(node->kind->def) || node->operands == 1;
    for (int i = 0; i < node->operands; i++)
        shallow &= child_of(node, i)->form != MF_NODE_OP;
    op_try try = {p, node, wish};
    for (int tries = shallow && wish.type && wish.how == MF_EXACTLY ? TRIES : 1; tries > 0; tries--)
        if (mf_gen_try(p->gen, try_op, &try))
            return try.op;
    return NULL;
}

static mf_value *interposed(mf_gen *gen, mf_value *value) {
    const mf_op_kind *kind = gen->kinds.count ? mf_gen_any_kind(gen) : NULL;
    mf_op *op = kind && !kind->def->regions ? mf_gen_row_on(gen, kind, value) : NULL;
    return op && op->results.count && mf_types_equal(mf_result_type(op, 0), value->type)
               ? mf_result(op, 0)
               : value;
}

/* A name that was used before the op that it stands for is built from that op. */
static const mf_node *definition_of(const mf_planting *p, const mf_node *node) {
    int name = mf_name_of(&node->self);
    for (int i = 0; name >= 0 && node->form == MF_NODE_NAME && i < p->pattern->rule->match.count;
         i++) {
        const mf_node *other = p->pattern->rule->match.items[i];
        if (other->form != MF_NODE_NAME && other->sort == MF_SORT_VALUE &&
            mf_name_of(&other->self) == name)
            return other;
    }
    return node;
}

mf_value *mf_plant_node(mf_planting *p, const mf_node *node, mf_wish wish) {
    int name = mf_name_of(&node->self);
    if (mf_is_settled(p, name))
        return mf_has_flaw(p, node, MF_FLAW_OTHER_VALUE) && mf_is_plain(p->names[name].value->type)
                   ? mf_gen_typed(p->gen, p->names[name].value->type)
                   : p->names[name].value;
    uint32_t bit = name < 0 ? 0 : 1U << name;
    if (p->pending & bit)
        return NULL;
    node = definition_of(p, node);
    p->pending |= bit;
    mf_op *op = node->form == MF_NODE_OP ? plant_op(p, node, wish) : NULL;
    mf_value *value = node->form == MF_NODE_NAME    ? mf_plant_name(p, node, wish)
                      : node->form == MF_NODE_CONST ? mf_plant_constant(p, node, wish)
                      : op && op->results.count     ? mf_result(op, 0)
                                                    : NULL;
    p->pending &= ~bit;
    if (!value)
        return NULL;
    mf_settle_name(p, name, mf_value_term(value));
    if (mf_has_flaw(p, node, MF_FLAW_ESCAPES))
        mf_push_in(p->gen->arena, &p->gen->escaping, value);
    return mf_has_flaw(p, node, MF_FLAW_INTERPOSED) ? interposed(p->gen, value) : value;
}

static void choose_flaw(mf_planting *p) {
    mf_choices *choices = p->gen->choices;
    const mf_rule_case *rule = p->pattern->rule;
    const mf_node *node = p->flawed = rule->match.items[mf_choose(choices, rule->match.count)];
    const mf_op_def *def = node->form == MF_NODE_OP ? node->kind->def : NULL;
    bool inner = def && node->index > 0, constant = node->form == MF_NODE_CONST,
         name = node->form == MF_NODE_NAME,
         loose = p->gen->options->dialect->gen->broadcasts == MF_AS_NUMPY;
    const int weights[] = {
        [MF_FLAW_ESCAPES] = inner * MF_WEIGHT(choices, "flaw.second_use", 40),
        [MF_FLAW_SWAPPED] = (def && node->operands > 1 && !(def->traits & MF_COMMUTATIVE)) *
                            MF_WEIGHT(choices, "flaw.swapped", 30),
        [MF_FLAW_OTHER_OP] = (def && is_elementwise(def)) * MF_WEIGHT(choices, "flaw.other_op", 25),
        [MF_FLAW_OTHER_ATTR] = (def && def->attrs) * MF_WEIGHT(choices, "flaw.other_attribute", 50),
        [MF_FLAW_INTERPOSED] = inner * MF_WEIGHT(choices, "flaw.op_between", 8),
        [MF_FLAW_VARIABLE] = constant * MF_WEIGHT(choices, "flaw.variable", 25),
        [MF_FLAW_UNEVEN] = constant * MF_WEIGHT(choices, "flaw.uneven_constant", 25),
        [MF_FLAW_OFF] = constant * MF_WEIGHT(choices, "flaw.other_constant", 35),
        [MF_FLAW_HIGHER_RANK] = (constant && loose) * MF_WEIGHT(choices, "flaw.higher_rank", 25),
        [MF_FLAW_OTHER_VALUE] =
            (name && node->self.expr) * MF_WEIGHT(choices, "flaw.other_value", 60),
        [MF_FLAW_CONSTANT] = name * MF_WEIGHT(choices, "flaw.constant", 12),
        [MF_FLAW_UNCONDITIONAL] =
            (rule->condition != NULL) * MF_WEIGHT(choices, "flaw.no_condition", 12),
    };
    p->flaw = MF_MAX(mf_choose_weighted(choices, weights, sizeof *weights, MF_COUNT(weights)), 0);
}

/* A flaw may well make a clause false. */
static bool try_pattern(mf_gen *gen, void *context) {
    op_try *try = context;
    mf_planting *p = try->planting;
    int name = mf_name_of(&try->node->self);
    p->pending = name < 0 ? 0 : 1U << name;
    try->op = plant_op(p, try->node, (mf_wish){0});
    if (try->op && try->op->results.count)
        mf_settle_name(p, name, mf_value_term(mf_result(try->op, 0)));
    return try->op && (p->flaw != MF_FLAW_NONE || mf_holds_so_far(p));
}

mf_op *mf_plant(mf_gen *gen, const mf_pattern *pattern, bool broken) {
    enum { TRIES = 3 };
    for (int attempt = 0; attempt < TRIES; attempt++) {
        mf_planting planting;
        planting.gen = gen;
        planting.pattern = pattern;
        planting.known = 0;
        planting.flaw = MF_FLAW_NONE;
        planting.flawed = NULL;
        planting.careful = attempt == TRIES - 1;
        gen->attempt = attempt;
        if (broken)
            choose_flaw(&planting);
        op_try try = {&planting, pattern->rule->match.items[0]};
        if (mf_gen_try(gen, try_pattern, &try))
            return try.op;
    }
    return NULL;
}
