/* How a value lies over devices, in the notations of Shardy and of GSPMD. The IR keeps these
 * attributes as they were written. This reads and writes them for those who need their meaning.
 *
 * A reader returns false for what is malformed, or beyond misfold. Lists live in the arena. */
#ifndef MF_TEXT_SHARDING_H
#define MF_TEXT_SHARDING_H

#include "ir/ir.h"

typedef struct {
    mf_span name;
    int size;
} mf_mesh_axis;

/* Its positions count through the axes, with the last moving fastest. */
typedef struct {
    const char *name; /* of its symbol; NULL if it is written in place */
    MF_ARRAY(mf_mesh_axis) axes;
    MF_ARRAY(int) ids; /* of the device at each position; empty if those are in order */
} mf_mesh;

/* An axis of a mesh, or a factor of one. `before` is the product of the factors that precede it. */
typedef struct {
    int axis, before, size;
} mf_axis;

/* From the major to the minor. */
typedef MF_ARRAY(mf_axis) mf_axes;

typedef struct {
    mf_mesh mesh;
    int rank;
    mf_axes dimensions[MF_MAX_RANK];
    unsigned open;  /* bit d: a compiler may split dimension d further */
    bool unreduced; /* the value is the sum of what some devices hold */
} mf_sharding;

typedef MF_ARRAY(mf_sharding) mf_shardings;

int mf_mesh_size(const mf_mesh *mesh);
int mf_device_at(const mf_mesh *mesh, int position);
int mf_position_of(const mf_mesh *mesh, int device);
mf_axis mf_whole_axis(const mf_mesh *mesh, int axis);
int mf_axes_size(mf_axes axes);
/* How far a position is along the axes; and the position that differs only in being `index` far. */
int mf_index_along(const mf_mesh *mesh, mf_axes axes, int position);
int mf_move_along(const mf_mesh *mesh, mf_axes axes, int position, int index);

/* Shardy's. A mesh's name is looked up from `op`. Attributes may be NULL. */
bool mf_read_mesh(mf_arena *arena, const mf_attr *attr, mf_mesh *mesh);
/* #sdy.sharding gives one, and #sdy.sharding_per_value any number. */
bool mf_read_shardings(mf_arena *arena, const mf_op *op, const mf_attr *attr, mf_shardings *list);
bool mf_read_manual_axes(mf_arena *arena, const mf_attr *attr, const mf_mesh *mesh, mf_axes *axes);
/* #stablehlo.replica_group_mesh_axes: each group lies along the axes. */
bool mf_read_group_axes(mf_arena *arena, const mf_op *op, const mf_attr *attr, mf_mesh *mesh,
                        mf_axes *axes);

/* Priorities, and axes that are said to be replicated, are not kept. */
const mf_attr *mf_mesh_attr(mf_arena *arena, const mf_mesh *mesh);
const mf_attr *mf_sharding_attr(mf_arena *arena, const mf_sharding *sharding);
const mf_attr *mf_shardings_attr(mf_arena *arena, mf_shardings list);
const mf_attr *mf_manual_axes_attr(mf_arena *arena, const mf_mesh *mesh, mf_axes axes);
/* For whole axes of a mesh that has a name. */
const mf_attr *mf_group_axes_attr(mf_arena *arena, const mf_mesh *mesh, mf_axes axes);
/* The same groups as a table of devices. */
const mf_attr *mf_group_table_attr(mf_arena *arena, const mf_mesh *mesh, mf_axes axes);

/* Which tile of a value each device has: GSPMD's view. */
typedef struct {
    mf_dims counts; /* of tiles along each dimension */
    int devices;    /* 0 if any number of them have the whole value; the lists are then NULL */
    int *tiles;     /* by device, counted row by row */
    int *teams;     /* by device: those of one team share a value, and others have their own */
} mf_tiling;

/* With `manual` axes, only those split the value, and each team lies along them. */
mf_tiling mf_tiling_of(mf_arena *arena, const mf_sharding *sharding, const mf_axes *manual);
/* Puts tiles together until there are `counts`, which divide those that there were. */
void mf_merge_tiles(mf_tiling *tiling, mf_dims counts);
/* A string such as "{devices=[2,2]<=[4]}". A replicated value's `counts` are empty. */
bool mf_read_tiling(mf_arena *arena, const mf_attr *attr, mf_tiling *tiling);
/* For one team. */
const mf_attr *mf_tiling_attr(mf_arena *arena, const mf_tiling *tiling);

/* Whether all that it does is to give its operand the sharding in its attribute "sharding". */
bool mf_is_constraint(const mf_op *op);

#define MF_PARTITIONS "mhlo.num_partitions"

/* The partitions that a module states, or that its meshes and tilings need. */
int64_t mf_count_partitions(const mf_module *module);
void mf_set_partitions(mf_module *module, int count);

#endif
