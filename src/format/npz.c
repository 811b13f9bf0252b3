#include "format/archive.h"

#include "format/npy.h"

#include <unistd.h>
#include <unzip.h>

enum { LONGEST_NAME = 1024, READ_SIZE = 1 << 16 };

typedef struct {
    unzFile zip;
    const mf_tensor *file; /* all its bytes, if they are mapped */
    const mf_limits *limits;
    int64_t unpacked; /* bytes so far, which count as the file's size */
    mf_error *error;
} archive;

static mf_status damaged(archive *in) {
    return mf_fail(in->error, MF_INVALID, MF_NOWHERE, "the archive is damaged");
}

/* A stored member is used where it lies, unless its elements would not be aligned there. */
static mf_tensor *view_of_member(const archive *in, const unz_file_info64 *info) {
    uint64_t offset = unzGetCurrentFileZStreamPos64(in->zip), size = info->uncompressed_size;
    if (!in->file || info->compression_method != 0 || offset % sizeof(double) ||
        offset > mf_data_size(in->file) || size > mf_data_size(in->file) - offset)
        return NULL;
    return mf_elements_in(in->file, offset, MF_UINT(8), MF_DIMS((int64_t)size));
}

/* Even a view is read through, for its checksum. */
static mf_status unpack(archive *in, const unz_file_info64 *info, mf_tensor **bytes) {
    uint64_t size = info->uncompressed_size, done = 0;
    if (size > (uint64_t)(in->limits->of[MF_LIMIT_FILE_SIZE] - in->unpacked))
        return mf_exceeded(in->limits, MF_LIMIT_FILE_SIZE, "unpacked, it", MF_NOWHERE, in->error);
    in->unpacked += (int64_t)size;
    if (unzOpenCurrentFile(in->zip) != UNZ_OK)
        return damaged(in);
    mf_tensor *view = view_of_member(in, info);
    *bytes = view ? view : mf_tensor_unset(MF_UINT(8), MF_DIMS((int64_t)size));
    char passed[READ_SIZE];
    for (int count = 1; count > 0 && done < size; done += (uint64_t)MF_MAX(count, 0))
        count = unzReadCurrentFile(in->zip, view ? passed : (char *)(*bytes)->data + done,
                                   (unsigned)MF_MIN(READ_SIZE, size - done));
    return unzCloseCurrentFile(in->zip) == UNZ_OK && done == size ? MF_OK : damaged(in);
}

static mf_status read_member(archive *in, const unz_file_info64 *info, mf_member *member) {
    mf_tensor *bytes = NULL;
    mf_status status = unpack(in, info, &bytes);
    if (status == MF_OK)
        status = mf_parse_npy(bytes, member->expected, in->limits, &member->value, in->error);
    mf_release(bytes);
    return status == MF_OK ? MF_OK
                           : mf_fail(in->error, status, MF_NOWHERE, "at '%s', %s", member->name,
                                     in->error->message);
}

static mf_status read_members(archive *in, mf_members *members) {
    int step = unzGoToFirstFile(in->zip);
    for (int index = 0; step == UNZ_OK; step = unzGoToNextFile(in->zip)) {
        char name[LONGEST_NAME + 1] = "";
        unz_file_info64 info;
        if (unzGetCurrentFileInfo64(in->zip, &info, name, LONGEST_NAME, NULL, 0, NULL, 0) != UNZ_OK)
            return damaged(in);
        if (mf_ends_with(name, ".npy"))
            name[strlen(name) - strlen(".npy")] = '\0';
        mf_member *member = mf_member_at(members, index++, name);
        if (member->wanted)
            MF_TRY(read_member(in, &info, member));
    }
    return step == UNZ_END_OF_LIST_OF_FILE ? MF_OK : damaged(in);
}

mf_status mf_read_npz(const char *path, const mf_limits *limits, mf_members *members,
                      mf_error *error) {
    if (access(path, R_OK) != 0)
        return mf_fail_errno(error, "read", path);
    archive in = {unzOpen64(path), NULL, limits, 0, error};
    if (!in.zip)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "cannot use %s: it is not a .npz file, or is empty or cut short", path);
    mf_tensor *file = mf_mapped_tensor(path, limits);
    in.file = file;
    mf_status status = read_members(&in, members);
    mf_release(file);
    unzClose(in.zip);
    return status == MF_OK
               ? MF_OK
               : mf_fail(error, status, MF_NOWHERE, "cannot use %s: %s", path, error->message);
}
