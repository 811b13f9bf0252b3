/* Whole files and directories. Paths that are returned belong to the caller. */
#ifndef MF_BASE_FILE_H
#define MF_BASE_FILE_H

#include "base/limit.h"
#include "base/memory.h"
#include "base/text.h"

/* Appends the file, or standard input for "-", to `contents`. */
mf_status mf_read_file(const char *path, const mf_limits *limits, mf_buffer *contents,
                       mf_error *error);
/* Maps a regular file for reading, if it is large enough to gain by that and within the limit. */
bool mf_map_file(const char *path, const mf_limits *limits, mf_span *contents);
void mf_unmap_file(mf_span contents);
/* A regular file is replaced whole or not at all. "-" is standard output. */
mf_status mf_write_file(const char *path, mf_span contents, mf_error *error);
/* The same, and the contents are on the disk before they take the name. A new name is there only
 * once its directory is synced. */
mf_status mf_write_file_synced(const char *path, mf_span contents, mf_error *error);
mf_status mf_sync_directory(const char *path, mf_error *error);
mf_status mf_write_file_in(const char *directory, const char *name, mf_span contents,
                           mf_error *error);
/* Writes all of `contents` to a descriptor that blocks. */
bool mf_write_all(int descriptor, mf_span contents);

bool mf_is_directory(const char *path);
bool mf_same_file(const char *a, const char *b);
/* Creates the directory and any parents that it lacks. */
mf_status mf_make_directory(const char *path, mf_error *error);
/* Creates a new directory inside `parent`, or in the scratch directory if that is NULL. */
mf_status mf_make_temporary_directory(const char *parent, char **path, mf_error *error);
void mf_remove_tree(const char *path);
/* Appends the files under `path` whose names end in `suffix`, in sorted order. */
mf_status mf_list_files(const char *path, const char *suffix, mf_strings *files, mf_error *error);

#endif
