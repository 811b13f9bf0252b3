/* The readers of text/sharding.h. What they accept is sound: sizes divide, and no device or axis
 * comes twice. */
#include "ir/function.h"
#include "text/scanner.h"
#include "text/sharding.h"

enum { LARGEST_MESH = 1 << 16 };

typedef struct {
    mf_parser parser;
    mf_error error;
    mf_limits limits;
} reader;

/* Starts after `opening`, if the attribute is of this kind and has that. */
static bool begin(reader *in, mf_arena *arena, const mf_attr *attr, mf_attr_kind kind,
                  const char *opening) {
    if (!attr || attr->kind != kind || !mf_starts_with(attr->text.start, opening))
        return false;
    in->limits = mf_default_limits();
    in->parser = (mf_parser){.limits = &in->limits, .arena = arena, .error = &in->error};
    mf_parser_start(&in->parser, attr->text, 1);
    mf_advance(&in->parser, strlen(opening));
    return true;
}

static bool parse_number(mf_parser *parser, int least, int *number) {
    int64_t value = 0;
    bool parsed = mf_parse_int(parser, &value) && value >= least && value <= LARGEST_MESH;
    *number = parsed ? (int)value : least;
    return parsed || mf_expected(parser, "a smaller number");
}

static bool parse_key(mf_parser *parser, const char *key) {
    return mf_expect(parser, key) && mf_expect(parser, "=");
}

static int find_axis(const mf_mesh *mesh, mf_span name) {
    MF_EACH (i, mesh->axes)
        if (mesh->axes.items[i].name.length == name.length &&
            !memcmp(mesh->axes.items[i].name.start, name.start, name.length))
            return i;
    return -1;
}

static bool add_mesh_axis(mf_parser *parser, mf_mesh *mesh, mf_span name) {
    mf_mesh_axis axis = {name};
    if (!parse_number(parser, 1, &axis.size) || find_axis(mesh, name) >= 0 ||
        mesh->axes.count == MF_MAX_RANK || axis.size > LARGEST_MESH / mf_mesh_size(mesh))
        return mf_expected(parser, "a new axis");
    mf_push_in(parser->arena, &mesh->axes, axis);
    return true;
}

/* One id for each position, separated by commas. */
static bool parse_ids(mf_parser *parser, mf_mesh *mesh) {
    int size = mf_mesh_size(mesh);
    bool *seen = mf_arena_alloc(parser->arena, (size_t)size);
    do {
        int id;
        if (!parse_number(parser, 0, &id) || id >= size || seen[id])
            return false;
        seen[id] = true;
        mf_push_in(parser->arena, &mesh->ids, id);
    } while (mf_accept(parser, ","));
    return mesh->ids.count == size;
}

/* <["x"=2, "y"=2], device_ids=[...]> */
static bool parse_mesh(mf_parser *parser, mf_mesh *mesh) {
    mf_span name;
    *mesh = (mf_mesh){0};
    if (!mf_expect(parser, "<") || !mf_expect(parser, "["))
        return false;
    while (mf_more(parser, mesh->axes.count, "]"))
        if (!mf_parse_string(parser, &name) || !mf_expect(parser, "=") ||
            !add_mesh_axis(parser, mesh, name))
            return false;
    if (mf_accept(parser, ",") && !(parse_key(parser, "device_ids") && mf_expect(parser, "[") &&
                                    parse_ids(parser, mesh) && mf_expect(parser, "]")))
        return false;
    return mf_expect(parser, ">") && !parser->failed;
}

bool mf_read_mesh(mf_arena *arena, const mf_attr *attr, mf_mesh *mesh) {
    reader in;
    return begin(&in, arena, attr, MF_ATTR_OPAQUE, "#sdy.mesh") && parse_mesh(&in.parser, mesh);
}

/* <axes = [#stablehlo.mesh_axis<name = "x", size = 2>], device_ids = dense<[...]> : type> */
static bool parse_stablehlo_mesh(mf_parser *parser, mf_mesh *mesh) {
    mf_span name;
    *mesh = (mf_mesh){0};
    if (!mf_expect(parser, "<") || !parse_key(parser, "axes") || !mf_expect(parser, "["))
        return false;
    while (mf_more(parser, mesh->axes.count, "]")) {
        mf_accept(parser, "#stablehlo.mesh_axis");
        if (!mf_expect(parser, "<") || !parse_key(parser, "name") ||
            !mf_parse_string(parser, &name) || !mf_expect(parser, ",") ||
            !parse_key(parser, "size") || !add_mesh_axis(parser, mesh, name) ||
            !mf_expect(parser, ">"))
            return false;
    }
    if (mf_accept(parser, ",") &&
        !(parse_key(parser, "device_ids") && mf_expect(parser, "dense") && mf_expect(parser, "<") &&
          mf_expect(parser, "[") && parse_ids(parser, mesh) && mf_expect(parser, "]") &&
          mf_expect(parser, ">") && mf_expect(parser, ":") && mf_expect(parser, "tensor") &&
          mf_take_group(parser, NULL)))
        return false;
    return mf_expect(parser, ">") && !parser->failed;
}

static bool parse_mesh_or_name(mf_parser *parser, const mf_op *op, mf_mesh *mesh) {
    mf_span name;
    if (mf_accept(parser, "mesh") || mf_accept(parser, "#sdy.mesh"))
        return parse_mesh(parser, mesh);
    if (mf_accept(parser, "#stablehlo.mesh"))
        return parse_stablehlo_mesh(parser, mesh);
    if (!mf_parse_symbol(parser, &name))
        return false;
    const char *key = mf_arena_text(parser->arena, name.start, name.length);
    const mf_op *symbol = mf_find_symbol(op, key);
    if (!symbol || !mf_read_mesh(parser->arena, mf_attr_of(symbol, "mesh"), mesh))
        return false;
    mesh->name = key;
    return true;
}

static bool are_apart(mf_axis a, mf_axis b) {
    return a.axis != b.axis ||
           (a.size > 1 && b.size > 1 &&
            (b.before % (a.before * a.size) == 0 || a.before % (b.before * b.size) == 0));
}

/* The axis of this name or, with `factor`, the "(before)size" of it that follows. */
static bool add_axis(mf_parser *parser, const mf_mesh *mesh, mf_span name, bool factor,
                     mf_axes *axes) {
    int number = find_axis(mesh, name);
    if (number < 0)
        return false;
    mf_axis axis = mf_whole_axis(mesh, number);
    int64_t whole = axis.size;
    if (factor && !(mf_expect(parser, "(") && parse_number(parser, 1, &axis.before) &&
                    mf_expect(parser, ")") && parse_number(parser, 2, &axis.size) &&
                    whole % ((int64_t)axis.before * axis.size) == 0))
        return false;
    MF_EACH (i, *axes)
        if (!are_apart(axis, axes->items[i]))
            return false;
    mf_push_in(parser->arena, axes, axis);
    return true;
}

/* {"x", "y":(1)2, ?}, which are appended. */
static bool parse_axes(mf_parser *parser, const mf_mesh *mesh, mf_axes *axes, bool *open) {
    mf_span name;
    *open = false;
    if (!mf_expect(parser, "{"))
        return false;
    for (int i = 0; mf_more(parser, i, "}"); i++) {
        if (mf_accept(parser, "?"))
            *open = true;
        else if (!mf_parse_string(parser, &name) ||
                 !add_axis(parser, mesh, name, mf_accept(parser, ":"), axes))
            return false;
    }
    return !parser->failed;
}

/* <@mesh, [{"x"}p0, {?}], replicated={"y"}, unreduced={"z"}> */
static bool parse_sharding(mf_parser *parser, const mf_op *op, mf_sharding *sharding) {
    mf_axes used = {0};
    mf_span word;
    bool open;
    *sharding = (mf_sharding){0};
    if (!mf_expect(parser, "<") || !parse_mesh_or_name(parser, op, &sharding->mesh) ||
        !mf_expect(parser, ",") || !mf_expect(parser, "["))
        return false;
    for (; mf_more(parser, sharding->rank, "]"); sharding->rank++) {
        int first = used.count;
        if (sharding->rank == MF_MAX_RANK || !parse_axes(parser, &sharding->mesh, &used, &open))
            return false;
        for (int i = first; i < used.count; i++)
            mf_push_in(parser->arena, &sharding->dimensions[sharding->rank], used.items[i]);
        sharding->open |= (unsigned)open << sharding->rank;
        mf_accept_name(parser, &word);
    }
    while (mf_accept(parser, ",")) {
        if (!mf_accept_name(parser, &word) || !mf_expect(parser, "=") ||
            !parse_axes(parser, &sharding->mesh, &used, &open))
            return false;
        sharding->unreduced |= !mf_span_is(word, "replicated");
    }
    return mf_expect(parser, ">") && !parser->failed;
}

bool mf_read_shardings(mf_arena *arena, const mf_op *op, const mf_attr *attr, mf_shardings *list) {
    reader in;
    mf_parser *parser = &in.parser;
    *list = (mf_shardings){0};
    if (!begin(&in, arena, attr, MF_ATTR_OPAQUE, "#sdy.sharding"))
        return false;
    bool several = mf_accept(parser, "_per_value");
    if (several && !(mf_expect(parser, "<") && mf_expect(parser, "[")))
        return false;
    while (several ? mf_more(parser, list->count, "]") : !list->count) {
        mf_sharding sharding;
        if (!parse_sharding(parser, op, &sharding))
            return false;
        mf_push_in(arena, list, sharding);
    }
    return !parser->failed;
}

bool mf_read_manual_axes(mf_arena *arena, const mf_attr *attr, const mf_mesh *mesh, mf_axes *axes) {
    reader in;
    *axes = (mf_axes){0};
    bool read = begin(&in, arena, attr, MF_ATTR_OPAQUE, "#sdy") && mf_expect(&in.parser, "<") &&
                mf_expect(&in.parser, "manual_axes") &&
                parse_axes(&in.parser, mesh, axes, &(bool){false});
    /* Only a whole axis can be manual. */
    MF_EACH (i, *axes)
        read &= axes->items[i].size == mesh->axes.items[axes->items[i].axis].size;
    return read;
}

bool mf_read_group_axes(mf_arena *arena, const mf_op *op, const mf_attr *attr, mf_mesh *mesh,
                        mf_axes *axes) {
    reader in;
    mf_parser *parser = &in.parser;
    mf_span name;
    *axes = (mf_axes){0};
    if (!begin(&in, arena, attr, MF_ATTR_OPAQUE, "#stablehlo.replica_group_mesh_axes") ||
        !mf_expect(parser, "<") || !parse_key(parser, "mesh") ||
        !parse_mesh_or_name(parser, op, mesh) || !mf_expect(parser, ",") ||
        !parse_key(parser, "axes") || !mf_expect(parser, "["))
        return false;
    while (mf_more(parser, axes->count, "]"))
        if (!mf_expect(parser, "#stablehlo.axis_ref") || !mf_expect(parser, "<") ||
            !parse_key(parser, "name") || !mf_parse_string(parser, &name) ||
            !add_axis(parser, mesh, name,
                      mf_accept(parser, ",") && parse_key(parser, "sub_axis_info"), axes) ||
            !mf_expect(parser, ">"))
            return false;
    return !parser->failed;
}

/* [2,2], as the axes of a mesh. */
static bool parse_sizes(mf_parser *parser, mf_mesh *mesh, mf_dims *sizes) {
    if (!mf_parse_dims(parser, sizes) || mf_dims_product(*sizes) > LARGEST_MESH)
        return false;
    MF_EACH (d, *sizes)
        if (sizes->at[d] < 1 || sizes->at[d] > LARGEST_MESH)
            return false;
    MF_EACH (d, *sizes)
        mf_push_in(parser->arena, &mesh->axes, (mf_mesh_axis){.size = (int)sizes->at[d]});
    return true;
}

/* After "<=": the devices in order, in a shape, and perhaps transposed. [2,2]T(1,0) */
static bool parse_iota(mf_parser *parser, mf_mesh *mesh) {
    mf_mesh source = {0};
    mf_dims sizes, order = {0};
    if (!parse_sizes(parser, &source, &sizes) || mf_mesh_size(&source) != mf_mesh_size(mesh))
        return false;
    if (!mf_accept(parser, "T"))
        return true;
    mf_expect(parser, "(");
    for (int i = 0, axis; mf_more(parser, i, ")") && parse_number(parser, 0, &axis); i++)
        mf_dims_push(&order, axis);
    if (parser->failed || order.count != sizes.count || !mf_are_axes(order, sizes.count))
        return false;
    mf_axes axes = {0};
    MF_EACH (d, order)
        mf_push_in(parser->arena, &axes, mf_whole_axis(&source, (int)order.at[d]));
    for (int position = 0; position < mf_mesh_size(mesh); position++)
        mf_push_in(parser->arena, &mesh->ids, mf_move_along(&source, axes, 0, position));
    return true;
}

/* The last axes of `mesh` count copies and teams, not tiles. Gives the others' number. */
static bool parse_last_tiles(mf_parser *parser, const mf_mesh *mesh, int *rank, mf_axes *manual) {
    mf_dims kinds = {0};
    if (mf_accept(parser, "last_tile_dim_replicate"))
        mf_dims_push(&kinds, 0);
    else if (mf_accept(parser, "last_tile_dims") && mf_expect(parser, "=") &&
             mf_expect(parser, "{"))
        for (int i = 0; i <= MF_MAX_RANK && mf_more(parser, i, "}"); i++)
            mf_dims_push(&kinds, mf_accept_one_of(parser, MF_WORDS("replicated", "manual")));
    *rank = mesh->axes.count - kinds.count;
    for (int i = 0; *rank >= 0 && i < kinds.count; i++)
        if (kinds.at[i] == 1)
            mf_push_in(parser->arena, manual, mf_whole_axis(mesh, *rank + i));
    return !parser->failed && *rank >= 0 && mf_dims_find(kinds, -1) < 0;
}

bool mf_read_tiling(mf_arena *arena, const mf_attr *attr, mf_tiling *tiling) {
    reader in;
    mf_parser *parser = &in.parser;
    mf_sharding sharding = {0};
    mf_mesh *mesh = &sharding.mesh;
    mf_axes manual = {0};
    *tiling = (mf_tiling){0};
    if (!begin(&in, arena, attr, MF_ATTR_STRING, "{"))
        return false;
    if (mf_accept(parser, "replicated"))
        return true;
    if (!parse_key(parser, "devices") || !parse_sizes(parser, mesh, &(mf_dims){0}) ||
        !(mf_accept(parser, "<=") ? parse_iota(parser, mesh) : parse_ids(parser, mesh)) ||
        !parse_last_tiles(parser, mesh, &sharding.rank, &manual))
        return false;
    for (int d = 0; d < sharding.rank; d++)
        mf_push_in(arena, &sharding.dimensions[d], mf_whole_axis(mesh, d));
    *tiling = mf_tiling_of(arena, &sharding, NULL);
    for (int position = 0; position < tiling->devices; position++)
        tiling->teams[mf_device_at(mesh, position)] = mf_index_along(mesh, manual, position);
    return true;
}
