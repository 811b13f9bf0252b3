#include "oracles/engines/xla/devices.h"

#include "dialect/sdy/sdy.h"

enum { MOST_DEVICES = 64 };

mf_status mf_xla_take_placement(json_t *options, mf_xla_placement *placement, mf_error *error) {
    const json_t *devices = json_object_get(options, "devices"),
                 *seed = json_object_get(options, "sharding"),
                 *partitioner = json_object_get(options, "partitioner");
    const char *name = json_is_string(partitioner) ? json_string_value(partitioner) : "";
    json_int_t count = json_integer_value(devices);
    *placement = (mf_xla_placement){(int)MF_CLAMP(count, 0, MOST_DEVICES),
                                    (uint64_t)json_integer_value(seed), mf_streq(name, "gspmd")};
    mf_status status = MF_OK;
    if (devices && (count < 2 || count > MOST_DEVICES))
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "devices must be a number from 2 to %d",
                         MOST_DEVICES);
    else if (seed && !json_is_integer(seed))
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "sharding must be a whole number, a seed");
    else if (partitioner && !mf_has_word("shardy gspmd", name))
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "partitioner must be shardy or gspmd");
    for (const char *const *key = MF_WORDS("devices", "sharding", "partitioner"); *key; key++)
        json_object_del(options, *key);
    return status;
}

mf_status mf_xla_shard(mf_xla_placement placement, mf_case *test, mf_error *error) {
    mf_choices choices = mf_choices_from_seed(placement.seed, 0);
    return placement.devices && mf_count_partitions(test->module) == 1
               ? mf_sdy_distribute(test, placement.devices, &choices, error)
               : MF_OK;
}

mf_status mf_xla_place(mf_xla_placement placement, const mf_case **test, mf_case *copy,
                       mf_error *error) {
    int64_t partitions = mf_count_partitions((*test)->module);
    const mf_attr *stated = mf_attr_of((*test)->module->root, MF_PARTITIONS);
    bool unstated = partitions > 1 && !(stated && stated->bits == (uint64_t)partitions);
    *copy = (mf_case){0};
    if (!placement.gspmd && !unstated && (partitions > 1 || !placement.devices))
        return MF_OK;
    *copy = mf_case_clone(*test);
    *test = copy;
    if (unstated)
        mf_set_partitions(copy->module, (int)partitions);
    MF_TRY(mf_xla_shard(placement, copy, error));
    return placement.gspmd ? mf_sdy_to_gspmd(copy->module, error) : MF_OK;
}
