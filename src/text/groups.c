#include "text/groups.h"

#include "ir/segments.h"
#include "text/syntax.h"

#include <ctype.h>

mf_groups mf_list_groups(const char *syntax) {
    mf_groups groups = {0};
    for (const char *at = syntax; (at = strchr(at, '%')); groups.count++) {
        int group = isdigit((unsigned char)*++at) ? *at++ - '0' : groups.count;
        assert(group < MF_MOST_GROUPS);
        groups.at[group].word = (mf_span){at, strcspn(at, " ")};
    }
    return groups;
}

int mf_group_of(const mf_groups *groups, mf_span word) {
    int group = 0;
    while (groups->at[group].word.start + groups->at[group].word.length != word.start + word.length)
        group++;
    return group;
}

/* The attribute of a mixed list, or NULL for any other group. */
static const char *list_of(const mf_op *op, const mf_groups *groups, int group) {
    const mf_attr_spec *spec = mf_find_spec(op->def, groups->at[group].word);
    return spec ? spec->name : NULL;
}

bool mf_parse_mixed_list(mf_parser *parser, mf_op *op, const char *name) {
    mf_dims list = {0};
    while (!parser->failed &&
           (list.count ? mf_accept(parser, ",") : !strchr("])", mf_peek(parser)))) {
        int64_t entry = MF_DYNAMIC;
        if (list.count == MF_MAX_RANK)
            return mf_parse_error(parser, mf_here(parser), "a list has more than %d entries",
                                  MF_MAX_RANK);
        if (mf_peek(parser) != '%')
            mf_parse_int(parser, &entry);
        else if (mf_parse_operand(parser, op))
            mf_type_indices(parser, op, op->operands.count - 1);
        mf_dims_push(&list, entry);
    }
    mf_set_dims(op, name, list);
    return !parser->failed;
}

void mf_print_mixed_list(mf_printer *printer, const mf_op *op, const char *name, int *operand) {
    mf_dims list = mf_mixed_list(op, name);
    MF_EACH (i, list) {
        mf_print(printer, i ? ", " : "");
        if (list.at[i] == MF_DYNAMIC && *operand < op->operands.count)
            mf_print_value(printer, mf_operand_value(op, (*operand)++));
        else
            mf_append_int(printer->out, list.at[i]);
    }
}

bool mf_parse_group(mf_parser *parser, mf_op *op, mf_groups *groups, int group) {
    const char *list = list_of(op, groups, group);
    groups->at[group].first = op->operands.count;
    bool parsed = list                            ? mf_parse_mixed_list(parser, op, list)
                  : groups->at[group].word.length ? mf_parse_operands(parser, op)
                                                  : mf_parse_operand(parser, op);
    groups->at[group].size = op->operands.count - groups->at[group].first;
    return parsed;
}

void mf_print_group(mf_printer *printer, const mf_op *op, const mf_groups *groups, int group) {
    const char *list = list_of(op, groups, group);
    int first = groups->at[group].first;
    if (list)
        mf_print_mixed_list(printer, op, list, &first);
    else
        mf_print_operands(printer, op, first, first + groups->at[group].size);
}

enum { RESULTS = 'r' - '0' };

/* One of the things that a "!" word gives a type to. */
typedef struct {
    char derived; /* 'e', 'i' or 0 */
    int group;    /* or RESULTS */
} typed;

static typed next_typed(mf_span *rest) {
    mf_span item = mf_split(rest, ',');
    const char *last = item.start + item.length - 1;
    return (typed){(char)(item.length > 1 && last[-1] != '!' ? last[-1] : 0), *last - '0'};
}

static int size_of(const mf_op *op, const mf_groups *groups, int group) {
    return group == RESULTS ? op->results.count : groups->at[group].size;
}

static const mf_type *type_in(const mf_op *op, const mf_groups *groups, int group, int index) {
    return group == RESULTS ? mf_result_type(op, index)
                            : mf_operand_type(op, groups->at[group].first + index);
}

static bool is_list(const mf_op *op, const mf_groups *groups, int group) {
    return group == RESULTS ? op->def->results != 1 : groups->at[group].word.length > 0;
}

bool mf_parse_group_types(mf_parser *parser, mf_op *op, mf_groups *groups, mf_span word) {
    mf_types types = {0};
    bool list = is_list(op, groups, next_typed(&(mf_span){word.start, word.length}).group);
    if (list)
        mf_parse_types(parser, &types);
    else
        mf_push_in(parser->arena, &types, mf_parse_type(parser));
    while (!parser->failed && word.length) {
        typed to = next_typed(&word);
        if (to.derived == 'e' && !mf_as_tensor(types.items[0]))
            return mf_parse_error(parser, mf_here(parser),
                                  "expected a tensor or a memref, but found %s",
                                  mf_type_text(types.items[0]).text);
        const mf_type *one = to.derived == 'e'   ? mf_element_type(parser->arena, types.items[0])
                             : to.derived == 'i' ? mf_scalar_type(parser->arena, MF_INDEX)
                                                 : types.items[0];
        int count = to.group == RESULTS ? types.count : groups->at[to.group].size;
        if (list && count != types.count)
            return mf_parse_error(parser, op->location, "'%s' has %d operands but %d operand types",
                                  op->name, count, types.count);
        for (int i = 0; i < count; i++) {
            if (to.group == RESULTS)
                mf_add_result(op, list ? types.items[i] : one);
            else
                mf_type_operand(parser, op, groups->at[to.group].first + i,
                                list ? types.items[i] : one);
        }
        if (to.group != RESULTS)
            groups->at[to.group].typed = true;
    }
    return !parser->failed;
}

void mf_print_group_types(mf_printer *printer, const mf_op *op, const mf_groups *groups,
                          mf_span word) {
    int group = next_typed(&word).group;
    for (int i = 0; i < size_of(op, groups, group); i++) {
        mf_print(printer, i ? ", " : "");
        mf_append_type(printer->out, type_in(op, groups, group, i));
    }
}

bool mf_finish_groups(mf_parser *parser, mf_op *op, mf_groups *groups) {
    mf_values ordered = {0};
    int sizes[MF_MOST_GROUPS];
    for (int group = 0; group < groups->count; group++) {
        sizes[group] = groups->at[group].size;
        for (int i = groups->at[group].first; i < groups->at[group].first + sizes[group]; i++) {
            if (!groups->at[group].typed)
                mf_type_operand(parser, op, i, mf_scalar_type(parser->arena, MF_INDEX));
            mf_push_in(&parser->scratch, &ordered, mf_operand_value(op, i));
        }
    }
    MF_EACH (i, ordered)
        if (mf_operand_value(op, i) != ordered.items[i])
            mf_set_use(op->operands.items[i], ordered.items[i]);
    if (mf_find_spec(op->def, mf_span_of(MF_SEGMENTS)))
        mf_set_segment_sizes(op, MF_SEGMENTS, sizes, groups->count);
    return !parser->failed;
}

/* Without recorded sizes, the first group of any size has what the others leave. */
static bool divide_operands(const mf_op *op, mf_groups *groups) {
    const mf_attr *sizes =
        mf_find_spec(op->def, mf_span_of(MF_SEGMENTS)) ? mf_attr_of(op, MF_SEGMENTS) : NULL;
    if (sizes && (sizes->kind != MF_ATTR_LIST || sizes->count != groups->count))
        return false;
    int left = op->operands.count, elastic = -1;
    for (int group = 0; group < groups->count; group++) {
        const char *list = list_of(op, groups, group);
        int size = list ? mf_count_dynamic(mf_mixed_list(op, list)) : 1;
        if (!list && groups->at[group].word.length) {
            size = sizes ? (int)MF_MIN(sizes->entries[group], (uint64_t)op->operands.count) : 0;
            elastic = sizes || elastic >= 0 ? elastic : group;
        }
        left -= groups->at[group].size = size;
    }
    if (left < 0 || (left && elastic < 0 && !strchr(op->def->syntax, '@')))
        return false;
    if (elastic >= 0)
        groups->at[elastic].size = left;
    for (int group = 1; group < groups->count; group++)
        groups->at[group].first = groups->at[group - 1].first + groups->at[group - 1].size;
    return true;
}

/* Whether all that a "!" word speaks of have the types that it would give them. */
static bool types_follow(const mf_op *op, mf_groups *groups, mf_span word) {
    int shown = next_typed(&(mf_span){word.start, word.length}).group;
    bool list = is_list(op, groups, shown);
    while (word.length) {
        typed to = next_typed(&word);
        if (list && size_of(op, groups, to.group) != size_of(op, groups, shown))
            return false;
        for (int i = 0; i < size_of(op, groups, to.group); i++) {
            const mf_type *type = type_in(op, groups, to.group, i),
                          *source = type_in(op, groups, shown, list ? i : 0);
            if (to.derived == 'e'   ? !mf_is_element_type(type, source)
                : to.derived == 'i' ? !mf_is_index(type)
                                    : !mf_types_equal(type, source))
                return false;
        }
        if (to.group != RESULTS)
            groups->at[to.group].typed = true;
    }
    return true;
}

bool mf_locate_groups(const mf_op *op, mf_groups *groups) {
    *groups = mf_list_groups(op->def->syntax);
    if (!divide_operands(op, groups))
        return false;
    for (const char *at = op->def->syntax; (at = strchr(at, '!')); at++)
        if (!types_follow(op, groups, (mf_span){at, strcspn(at, " ")}))
            return false;
    for (int group = 0; group < groups->count; group++)
        for (int i = 0; !groups->at[group].typed && i < groups->at[group].size; i++)
            if (!mf_is_index(type_in(op, groups, group, i)))
                return false;
    return true;
}

bool mf_group_is_present(const mf_op *op, const mf_groups *groups, mf_span word) {
    int group = word.start[0] == '!' ? next_typed(&word).group : mf_group_of(groups, word);
    const char *list = group == RESULTS ? NULL : list_of(op, groups, group);
    return list ? mf_attr_of(op, list) != NULL : size_of(op, groups, group) > 0;
}
