#include "base/file.h"

#include "base/interrupt.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static mf_status read_all(int descriptor, const char *path, const mf_limits *limits,
                          mf_buffer *contents, mf_error *error) {
    struct stat info;
    int64_t limit = limits->of[MF_LIMIT_FILE_SIZE];
    int64_t expected = fstat(descriptor, &info) == 0 && S_ISREG(info.st_mode) ? info.st_size : 0;
    for (int64_t total = 0; MF_MAX(total, expected) <= limit;) {
        size_t room = total <= expected && expected ? (size_t)(expected - total) + 1 : 1 << 16;
        ssize_t count = read(descriptor, mf_buffer_reserve(contents, room), room);
        if (count == 0)
            return MF_OK;
        if (count < 0)
            return mf_fail_errno(error, "read", path);
        mf_buffer_commit(contents, (size_t)count);
        total += count;
    }
    return mf_exceeded(limits, MF_LIMIT_FILE_SIZE, path, MF_NOWHERE, error);
}

mf_status mf_read_file(const char *path, const mf_limits *limits, mf_buffer *contents,
                       mf_error *error) {
    if (mf_streq(path, "-"))
        return read_all(STDIN_FILENO, "standard input", limits, contents, error);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return mf_fail_errno(error, "read", path);
    mf_status status = read_all(descriptor, path, limits, contents, error);
    close(descriptor);
    return status;
}

bool mf_map_file(const char *path, const mf_limits *limits, mf_span *contents) {
    enum { LEAST_MAPPED = 1 << 20 };
    struct stat info;
    /* A pipe must not even be opened: its writer would take that for its reader. */
    if (mf_streq(path, "-") || stat(path, &info) != 0 || !S_ISREG(info.st_mode) ||
        info.st_size < LEAST_MAPPED || info.st_size > limits->of[MF_LIMIT_FILE_SIZE])
        return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    void *start = mmap(NULL, (size_t)info.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    *contents = (mf_span){start, (size_t)info.st_size};
    return start != MAP_FAILED;
}

void mf_unmap_file(mf_span contents) {
    munmap((char *)contents.start, contents.length);
}

bool mf_write_all(int descriptor, mf_span contents) {
    while (contents.length) {
        ssize_t count = write(descriptor, contents.start, contents.length);
        if (count < 0 && errno != EINTR)
            return false;
        if (count > 0)
            contents = (mf_span){contents.start + count, contents.length - (size_t)count};
    }
    return true;
}

/* Some file systems have nothing to do, and say so with an error. */
static bool synchronise(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

mf_status mf_sync_directory(const char *path, mf_error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    mf_status status =
        descriptor >= 0 && synchronise(descriptor) ? MF_OK : mf_fail_errno(error, "sync", path);
    if (descriptor >= 0)
        close(descriptor);
    return status;
}

static bool write_in_place(const char *path, mf_span contents, bool sync) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    bool written = mf_write_all(descriptor, contents) && (!sync || synchronise(descriptor));
    return close(descriptor) == 0 && written;
}

static mf_status write_file(const char *path, mf_span contents, bool sync, mf_error *error) {
    if (mf_streq(path, "-")) {
        fflush(stdout);
        return mf_write_all(STDOUT_FILENO, contents)
                   ? MF_OK
                   : mf_fail_errno(error, "write", "standard output");
    }
    struct stat info;
    if (lstat(path, &info) == 0 && !S_ISREG(info.st_mode))
        return write_in_place(path, contents, false) ? MF_OK : mf_fail_errno(error, "write", path);
    char *draft = mf_format("%s.%d.tmp", path, (int)getpid());
    mf_status status = MF_OK;
    if (!write_in_place(draft, contents, sync) || rename(draft, path) != 0) {
        status = mf_fail_errno(error, "write", path);
        unlink(draft);
    }
    free(draft);
    return status;
}

mf_status mf_write_file(const char *path, mf_span contents, mf_error *error) {
    return write_file(path, contents, false, error);
}

mf_status mf_write_file_synced(const char *path, mf_span contents, mf_error *error) {
    return write_file(path, contents, true, error);
}

mf_status mf_write_file_in(const char *directory, const char *name, mf_span contents,
                           mf_error *error) {
    char *path = mf_format("%s/%s", directory, name);
    mf_status status = mf_write_file(path, contents, error);
    free(path);
    return status;
}

bool mf_is_directory(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool mf_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

mf_status mf_make_directory(const char *path, mf_error *error) {
    char *prefix = mf_strdup(path);
    for (char *slash = prefix; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(prefix, 0777);
        *slash = '/';
    }
    free(prefix);
    if (mkdir(path, 0777) != 0 && !(errno == EEXIST && mf_is_directory(path)))
        return mf_fail_errno(error, "create the directory", path);
    return MF_OK;
}

mf_status mf_make_temporary_directory(const char *parent, char **path, mf_error *error) {
    *path = NULL;
    if (!parent)
        MF_TRY(mf_scratch_directory(&parent, error));
    *path = mf_format("%s/.misfold-XXXXXX", parent);
    if (mkdtemp(*path))
        return MF_OK;
    mf_status status = mf_fail_errno(error, "create a directory in", parent);
    free(*path);
    *path = NULL;
    return status;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    remove(path);
    return 0;
}

void mf_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

mf_status mf_list_files(const char *path, const char *suffix, mf_strings *files, mf_error *error) {
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0)
        return mf_fail_errno(error, "list", path);
    mf_status status = MF_OK;
    for (int i = 0; i < count; i++) {
        char *child = mf_format("%s/%s", path, entries[i]->d_name);
        if (status == MF_OK && entries[i]->d_name[0] != '.') {
            if (mf_is_directory(child))
                status = mf_list_files(child, suffix, files, error);
            else if (mf_ends_with(child, suffix))
                mf_push(files, mf_strdup(child));
        }
        free(child);
        free(entries[i]);
    }
    free(entries);
    return status;
}
