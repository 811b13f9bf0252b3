/* As much of FlatBuffers as a .tflite file needs. Everything is known by its position in the file,
 * and position 0 stands for what is absent. */
#ifndef MF_FORMAT_TFLITE_FLATBUFFER_H
#define MF_FORMAT_TFLITE_FLATBUFFER_H

#include "base/text.h"

#include <stdint.h>

/* Nothing is read outside the bytes. What would be reads as zero, and sets `damaged`. */
typedef struct {
    mf_span bytes;
    bool damaged;
} mf_flat_reader;

/* All its items lie within the file. */
typedef struct {
    size_t start;
    int count;
} mf_flat_vector;

/* A signed little-endian integer of 1, 2, 4 or 8 bytes. */
int64_t mf_flat_load(mf_flat_reader *in, size_t at, int size);
/* What the offset at `at` points to. The root table is that of position 0. */
size_t mf_flat_follow(mf_flat_reader *in, size_t at);
/* These read a field of a table, by its number. */
int64_t mf_flat_int(mf_flat_reader *in, size_t table, int field, int size, int64_t fallback);
size_t mf_flat_table(mf_flat_reader *in, size_t table, int field);
mf_flat_vector mf_flat_list(mf_flat_reader *in, size_t table, int field, int item_size);
mf_span mf_flat_bytes(mf_flat_reader *in, size_t table, int field);
/* Of a vector of tables. An index that it lacks is damage. */
size_t mf_flat_item(mf_flat_reader *in, mf_flat_vector tables, int64_t index);

/* A file is written from its start: each thing before what it points to. `link` is where the
 * offset of the new thing goes. A table has room for fields of up to four bytes, all absent. */
size_t mf_flat_add_table(mf_buffer *out, size_t link, int fields);
/* Makes the field present, and returns its position. */
size_t mf_flat_slot(mf_buffer *out, size_t table, int field);
void mf_flat_set(mf_buffer *out, size_t table, int field, int32_t value);
/* Returns the position of the first item. With no `items`, they are zero. */
size_t mf_flat_add_list(mf_buffer *out, size_t link, const void *items, size_t count,
                        size_t item_size);

#endif
