#include "fuzz/corpus/features.h"

typedef enum {
    ELEMENT,
    SHAPE,
    NESTING,
    PRODUCER,
    CONSTANT,
    REUSE,
    ATTRIBUTE,
    COUNTER,
    PASS
} family;

/* The classes of number that compilers tell apart. */
enum {
    ZERO = 1,
    ONE = 2,
    NEGATIVE = 4,
    POWER_OF_TWO = 8,
    EXTREME = 16,
    ORDINARY = 32,
    VARIED = 64
};

static unsigned number_class(mf_element element, mf_scalar scalar) {
    double number = mf_scalar_number(element, scalar);
    if (number == 0 || number == 1)
        return number == 0 ? ZERO : ONE;
    if (!isfinite(number) || scalar.u == mf_lowest(element).u || scalar.u == mf_highest(element).u)
        return EXTREME | (number < 0 ? NEGATIVE : 0);
    if (number < 0)
        return NEGATIVE | (number == -1 ? ONE : 0);
    return frexp(number, &(int){0}) == 0.5 ? POWER_OF_TWO : ORDINARY;
}

/* In a list, only the sign and whether an entry is 0 or 1 matter. */
static unsigned entry_class(int64_t entry) {
    return entry < 0 ? NEGATIVE : entry == 0 ? ZERO : entry == 1 ? ONE : ORDINARY;
}

static unsigned constant_class(const mf_attr *value) {
    if (value->kind == MF_ATTR_NUMBER)
        return number_class(value->element, mf_attr_scalar(value));
    const mf_tensor *tensor = value->kind == MF_ATTR_DENSE ? value->tensor : NULL;
    return tensor && tensor->count == 1 ? number_class(tensor->element, mf_get(tensor, 0)) : VARIED;
}

static uint64_t attr_class(const mf_attr *attr) {
    enum { LONGEST_LIST = 2 * MF_MAX_RANK };
    uint64_t class = 0;
    if (attr->kind == MF_ATTR_ENUM)
        return attr->bits;
    if (attr->kind == MF_ATTR_NUMBER && mf_is_integer(attr->element))
        return entry_class(mf_attr_scalar(attr).i);
    for (int i = 0; attr->kind == MF_ATTR_LIST && i < attr->count; i++)
        class |= entry_class((int64_t)attr->entries[i]);
    for (int i = 0; attr->kind == MF_ATTR_DENSE && mf_is_integer(attr->tensor->element) &&
                    i < MF_MIN(attr->tensor->count, LONGEST_LIST);
         i++)
        class |= entry_class(mf_get(attr->tensor, i).i);
    return class;
}

static void add(mf_features *features, uint64_t subject, family kind, uint64_t detail) {
    const uint64_t parts[] = {subject, kind, detail};
    mf_push(features, mf_hash(parts, sizeof parts, 0));
}

/* Each field of a record is an attribute of its own, or their classes would multiply. */
static void list_attrs(mf_features *features, uint64_t name, mf_named_attrs attrs) {
    MF_EACH (i, attrs) {
        uint64_t subject = mf_hash_text(attrs.items[i].name, name);
        const mf_attr *value = attrs.items[i].value;
        if (value->kind == MF_ATTR_RECORD)
            list_attrs(features, subject, value->fields);
        else
            add(features, subject, ATTRIBUTE, attr_class(value));
    }
}

static void list_operands(mf_features *features, uint64_t name, const mf_op *op) {
    MF_EACH (i, op->operands) {
        const mf_value *value = mf_operand_value(op, i);
        const mf_attr *constant = mf_constant_attr(value);
        uint64_t place = name + (uint64_t)MF_MIN(i, op->def->operands);
        if (constant)
            add(features, place, CONSTANT, constant_class(constant));
        else if (value->op)
            add(features, name, PRODUCER, mf_hash_text(value->op->name, 0));
        if (i > 0 && value == mf_operand_value(op, i - 1))
            add(features, name, REUSE, 0);
    }
}

static void list_type(mf_features *features, uint64_t name, const mf_type *type) {
    add(features, name, ELEMENT,
        (uint64_t)type->element.kind << 16 | (uint64_t)type->element.format << 8 |
            type->element.bits);
    int64_t count = mf_is_plain(type) ? mf_dims_product(mf_shape_of(type)) : -1;
    add(features, name, SHAPE, entry_class(count));
}

void mf_list_features(const mf_module *module, mf_features *features) {
    MF_WALK (op, module->root) {
        if (!mf_is_counted(op) || mf_has_trait(op, MF_CONSTANT))
            continue;
        uint64_t name = mf_hash_text(op->name, 0);
        if (op->results.count)
            list_type(features, name, mf_result_type(op, 0));
        add(features, name, NESTING, mf_hash_text(mf_parent(op)->name, 0));
        list_attrs(features, name, op->attrs);
        list_operands(features, name, op);
    }
}

void mf_list_fired(const mf_target *target, const mf_module *module, const char *options,
                   const mf_judgement *judgement, mf_features *features) {
    MF_EACH (i, target->counters.all)
        if (target->counters.all.items[i]->count)
            add(features, mf_hash_text(target->counters.all.items[i]->name, 0), COUNTER, 0);
    uint64_t pass = mf_hash_text(strchr(options, ',') ? "" : options, 0);
    MF_WALK (op, module->root)
        if (judgement->rewritten & mf_kind_bit(op))
            add(features, mf_hash_text(op->name, 0), PASS, pass);
}

bool mf_add_features(mf_feature_set *set, const mf_features *features) {
    size_t before = set->members.count;
    MF_EACH (i, *features) {
        mf_span key = {(const char *)&features->items[i], sizeof(uint64_t)};
        if (mf_map_get(&set->members, key))
            continue;
        key.start = mf_arena_copy(&set->arena, key.start, key.length);
        *mf_map_slot(&set->arena, &set->members, key) = (void *)key.start;
    }
    return set->members.count > before;
}

void mf_feature_set_free(mf_feature_set *set) {
    mf_arena_free(&set->arena);
    *set = (mf_feature_set){0};
}
