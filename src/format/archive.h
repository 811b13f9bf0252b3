/* Files of named arrays: NumPy's .npz, which is a zip of .npy files, and safetensors. */
#ifndef MF_FORMAT_ARCHIVE_H
#define MF_FORMAT_ARCHIVE_H

#include "tensor/tensor.h"

typedef struct {
    char *name;
    bool wanted;
    mf_element expected; /* see mf_parse_npy */
    mf_tensor *value;
} mf_member;

/* In the order in which they were saved. It owns the names and the values. */
typedef MF_ARRAY(mf_member) mf_members;

/* Given no members, these list them. Given that list, they read those that are wanted. */
mf_status mf_read_npz(const char *path, const mf_limits *limits, mf_members *members,
                      mf_error *error);
mf_status mf_read_safetensors(const char *path, const mf_limits *limits, mf_members *members,
                              mf_error *error);
/* `file` is a tensor of bytes, which the values share if they can. */
mf_status mf_parse_safetensors(const mf_tensor *file, const mf_limits *limits, mf_members *members,
                               mf_error *error);

/* For the readers: the member at `index`, which is added if the list ends before it. */
static inline mf_member *mf_member_at(mf_members *members, int index, const char *name) {
    if (index == members->count)
        mf_push(members, (mf_member){mf_strdup(name)});
    return &members->items[index];
}

static inline void mf_members_free(mf_members *members) {
    MF_EACH (i, *members) {
        free(members->items[i].name);
        mf_release(members->items[i].value);
    }
    free(members->items);
}

#endif
