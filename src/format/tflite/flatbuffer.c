#include "format/tflite/flatbuffer.h"

enum { OFFSET_SIZE = 4, DATA_ALIGNMENT = 16 };

static bool holds(mf_flat_reader *in, size_t at, uint64_t size) {
    bool inside = at <= in->bytes.length && size <= in->bytes.length - at;
    in->damaged |= !inside;
    return inside;
}

int64_t mf_flat_load(mf_flat_reader *in, size_t at, int size) {
    uint64_t bits = 0, sign = UINT64_C(1) << (8 * size - 1);
    if (holds(in, at, (uint64_t)size))
        memcpy(&bits, in->bytes.start + at, (size_t)size);
    return (int64_t)((bits ^ sign) - sign);
}

size_t mf_flat_follow(mf_flat_reader *in, size_t at) {
    size_t target = at + (uint32_t)mf_flat_load(in, at, OFFSET_SIZE);
    in->damaged |= target == at;
    return holds(in, target, OFFSET_SIZE) ? target : 0;
}

/* A table begins with how far back its list of fields is. That has its own size, the table's, and
 * then where each field lies in the table. */
static size_t find_field(mf_flat_reader *in, size_t table, int field) {
    if (!table)
        return 0;
    size_t list = table - (size_t)mf_flat_load(in, table, OFFSET_SIZE),
           entry = 4 + 2 * (size_t)field;
    size_t offset = entry < (uint16_t)mf_flat_load(in, list, 2)
                        ? (uint16_t)mf_flat_load(in, list + entry, 2)
                        : 0;
    return offset ? table + offset : 0;
}

int64_t mf_flat_int(mf_flat_reader *in, size_t table, int field, int size, int64_t fallback) {
    size_t at = find_field(in, table, field);
    return at ? mf_flat_load(in, at, size) : fallback;
}

size_t mf_flat_table(mf_flat_reader *in, size_t table, int field) {
    size_t at = find_field(in, table, field);
    return at ? mf_flat_follow(in, at) : 0;
}

mf_flat_vector mf_flat_list(mf_flat_reader *in, size_t table, int field, int item_size) {
    size_t at = mf_flat_table(in, table, field);
    int64_t count = at ? mf_flat_load(in, at, OFFSET_SIZE) : 0;
    return at && holds(in, at + OFFSET_SIZE, (uint64_t)(uint32_t)count * (uint64_t)item_size) &&
                   count >= 0
               ? (mf_flat_vector){at + OFFSET_SIZE, (int)count}
               : (mf_flat_vector){0};
}

mf_span mf_flat_bytes(mf_flat_reader *in, size_t table, int field) {
    mf_flat_vector bytes = mf_flat_list(in, table, field, 1);
    return (mf_span){in->bytes.start + bytes.start, (size_t)bytes.count};
}

size_t mf_flat_item(mf_flat_reader *in, mf_flat_vector tables, int64_t index) {
    bool listed = index >= 0 && index < tables.count;
    in->damaged |= !listed;
    return listed ? mf_flat_follow(in, tables.start + OFFSET_SIZE * (size_t)index) : 0;
}

static size_t add_zeros(mf_buffer *out, size_t size) {
    memset(mf_buffer_reserve(out, size), 0, size);
    mf_buffer_commit(out, size);
    return out->length - size;
}

static void store(mf_buffer *out, size_t at, size_t value, size_t size) {
    memcpy(out->bytes + at, &value, size);
}

size_t mf_flat_add_table(mf_buffer *out, size_t link, int fields) {
    size_t list_size = 4 + 2 * (size_t)fields, table_size = OFFSET_SIZE * (1 + (size_t)fields);
    add_zeros(out, (0 - out->length - list_size) % OFFSET_SIZE);
    size_t list = add_zeros(out, list_size), table = add_zeros(out, table_size);
    store(out, list, list_size, 2);
    store(out, list + 2, table_size, 2);
    store(out, table, list_size, OFFSET_SIZE);
    store(out, link, table - link, OFFSET_SIZE);
    return table;
}

size_t mf_flat_slot(mf_buffer *out, size_t table, int field) {
    size_t list = table - (uint8_t)out->bytes[table], offset = OFFSET_SIZE * (1 + (size_t)field);
    store(out, list + 4 + 2 * (size_t)field, offset, 2);
    return table + offset;
}

void mf_flat_set(mf_buffer *out, size_t table, int field, int32_t value) {
    store(out, mf_flat_slot(out, table, field), (uint32_t)value, sizeof value);
}

/* Bytes may be a string, which ends in a zero, or weights, which kernels want aligned. */
size_t mf_flat_add_list(mf_buffer *out, size_t link, const void *items, size_t count,
                        size_t item_size) {
    add_zeros(out, (0 - out->length - OFFSET_SIZE) % (item_size == 1 ? DATA_ALIGNMENT : item_size));
    size_t at = add_zeros(out, OFFSET_SIZE + count * item_size + (item_size == 1));
    store(out, at, count, OFFSET_SIZE);
    store(out, link, at - link, OFFSET_SIZE);
    if (items && count)
        memcpy(out->bytes + at + OFFSET_SIZE, items, count * item_size);
    return at + OFFSET_SIZE;
}
