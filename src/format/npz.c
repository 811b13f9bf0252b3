#include "format/npz.h"

#include "format/npy.h"

#include <unistd.h>
#include <unzip.h>

enum { LONGEST_NAME = 1024, READ_SIZE = 1 << 16 };

typedef struct {
    unzFile zip;
    mf_types types;
    const mf_limits *limits;
    int64_t unpacked; /* bytes so far, which count as the file's size */
    mf_error *error;
} archive;

static mf_status damaged(archive *in) {
    return mf_fail(in->error, MF_INVALID, MF_NOWHERE, "the archive is damaged");
}

static mf_status unpack(archive *in, const unz_file_info64 *info, mf_buffer *bytes) {
    if (info->uncompressed_size > (uint64_t)(in->limits->of[MF_LIMIT_FILE_SIZE] - in->unpacked))
        return mf_exceeded(in->limits, MF_LIMIT_FILE_SIZE, "unpacked, it", MF_NOWHERE, in->error);
    in->unpacked += (int64_t)info->uncompressed_size;
    if (unzOpenCurrentFile(in->zip) != UNZ_OK)
        return damaged(in);
    int count;
    while ((count = unzReadCurrentFile(in->zip, mf_buffer_reserve(bytes, READ_SIZE), READ_SIZE)) >
           0)
        mf_buffer_commit(bytes, (size_t)count);
    return unzCloseCurrentFile(in->zip) == UNZ_OK && count == 0 ? MF_OK : damaged(in);
}

static mf_status read_member(archive *in, const unz_file_info64 *info, const char *name,
                             mf_tensors *values) {
    mf_element expected =
        values->count < in->types.count ? in->types.items[values->count]->element : (mf_element){0};
    mf_buffer bytes = {0};
    mf_tensor *value = NULL;
    mf_status status = unpack(in, info, &bytes);
    if (status == MF_OK)
        status = mf_parse_npy(mf_buffer_span(&bytes), expected, in->limits, &value, in->error);
    mf_buffer_free(&bytes);
    if (status != MF_OK)
        return mf_fail(in->error, status, MF_NOWHERE, "at '%s', %s", name, in->error->message);
    mf_push(values, value);
    return MF_OK;
}

/* Those that are passed over are listed in `others`. */
static mf_status read_members(archive *in, const char *wanted, mf_tensors *values,
                              mf_buffer *others) {
    int step = unzGoToFirstFile(in->zip);
    for (; step == UNZ_OK; step = unzGoToNextFile(in->zip)) {
        char name[LONGEST_NAME + 1] = "";
        unz_file_info64 info;
        if (unzGetCurrentFileInfo64(in->zip, &info, name, LONGEST_NAME, NULL, 0, NULL, 0) != UNZ_OK)
            return damaged(in);
        if (mf_ends_with(name, ".npy"))
            name[strlen(name) - strlen(".npy")] = '\0';
        if (!wanted || mf_streq(name, wanted))
            MF_TRY(read_member(in, &info, name, values));
        else
            mf_appendf(others, "%s'%s'", others->length ? ", " : "", name);
    }
    return step == UNZ_END_OF_LIST_OF_FILE ? MF_OK : damaged(in);
}

mf_status mf_read_npz(const char *path, const char *name, mf_types types, const mf_limits *limits,
                      mf_tensors *values, mf_error *error) {
    if (access(path, R_OK) != 0)
        return mf_fail_errno(error, "read", path);
    archive in = {unzOpen64(path), types, limits, 0, error};
    if (!in.zip)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "cannot use %s: it is not a .npz file, or is empty or cut short", path);
    int before = values->count;
    mf_buffer others = {0};
    mf_status status = read_members(&in, name, values, &others);
    if (status == MF_OK && name && values->count == before)
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "it has no array '%s', only %s", name,
                         mf_buffer_text(&others));
    mf_buffer_free(&others);
    unzClose(in.zip);
    return status == MF_OK
               ? MF_OK
               : mf_fail(error, status, MF_NOWHERE, "cannot use %s: %s", path, error->message);
}
