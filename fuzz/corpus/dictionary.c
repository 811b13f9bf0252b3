#include "fuzz/corpus/dictionary.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SLOTS = 1 << 13, MOST_LEADS = SLOTS / 2, LONGEST_TEXT = 1 << 13 };
enum { LEAST_PATIENCE = 24, RIVALS = 4 };

typedef struct {
    mf_approach approach; /* without progress, the lead is empty */
    int tries, idle;      /* since it was empty, and since it last advanced */
    int64_t matches;      /* how often the rule has matched */
    int farthest;         /* the most progress that it has ever made */
    size_t length;
} lead;

/* Pages that are never touched take no memory. */
struct mf_leads {
    int count;
    int pursued;      /* like a slot: the lead that the next case comes from */
    int slots[SLOTS]; /* by a rule's hash: one more than the index of its lead, or 0 */
    lead items[MOST_LEADS];
    char texts[MOST_LEADS][LONGEST_TEXT];
};

/* NULL if there is no room for another. */
static lead *lead_of(struct mf_leads *leads, uint64_t rule) {
    size_t slot = rule % SLOTS;
    while (leads->slots[slot] && leads->items[leads->slots[slot] - 1].approach.rule != rule)
        slot = (slot + 1) % SLOTS;
    if (!leads->slots[slot] && leads->count < MOST_LEADS) {
        leads->items[leads->count].approach.rule = rule;
        leads->slots[slot] = ++leads->count;
    }
    return leads->slots[slot] ? &leads->items[leads->slots[slot] - 1] : NULL;
}

/* A lead gives way to its own mutant if that is as good, and so wanders among such cases. */
static bool advances(const struct mf_leads *leads, const lead *old, const mf_approach *approach) {
    return approach->progress + (old - leads->items == leads->pursued - 1) > old->approach.progress;
}

static void see(mf_onlooker *onlooker, const mf_approach *approach) {
    mf_dictionary *dictionary = (mf_dictionary *)onlooker;
    lead *old = lead_of(dictionary->leads, approach->rule);
    mf_push(&dictionary->reached, approach->rule + (uint64_t)(approach->progress / MF_DEGREES));
    if (old && advances(dictionary->leads, old, approach))
        mf_push(&dictionary->advances, *approach);
    if (old)
        old->matches += approach->matched;
}

mf_status mf_open_dictionary(mf_dictionary *dictionary, int file, mf_error *error) {
    *dictionary = (mf_dictionary){{see}, file < 0 ? memfd_create("dictionary", 0) : dup(file)};
    void *leads = dictionary->file < 0 || ftruncate(dictionary->file, sizeof(struct mf_leads))
                      ? MAP_FAILED
                      : mmap(NULL, sizeof(struct mf_leads), PROT_READ | PROT_WRITE, MAP_SHARED,
                             dictionary->file, 0);
    if (leads == MAP_FAILED)
        return mf_fail(error, MF_SYSTEM, MF_NOWHERE, "cannot map the fuzzer's dictionary: %s",
                       strerror(errno));
    dictionary->leads = leads;
    return MF_OK;
}

void mf_close_dictionary(mf_dictionary *dictionary) {
    if (dictionary->leads)
        munmap(dictionary->leads, sizeof *dictionary->leads);
    if (dictionary->onlooker.see && dictionary->file >= 0)
        close(dictionary->file);
    free(dictionary->advances.items);
    free(dictionary->reached.items);
}

void mf_learn_from_run(mf_dictionary *dictionary, mf_span text, mf_features *features) {
    struct mf_leads *leads = dictionary->leads;
    for (int i = 0; text.length && i < dictionary->reached.count; i++)
        mf_push(features, dictionary->reached.items[i]);
    for (int i = 0; text.length && text.length <= LONGEST_TEXT && i < dictionary->advances.count;
         i++) {
        const mf_approach *approach = &dictionary->advances.items[i];
        lead *old = lead_of(leads, approach->rule);
        if (!advances(leads, old, approach))
            continue;
        old->idle = approach->progress > old->approach.progress ? 0 : old->idle;
        old->approach = *approach;
        old->farthest = MF_MAX(old->farthest, approach->progress);
        old->length = text.length;
        memcpy(leads->texts[old - leads->items], text.start, text.length);
    }
    dictionary->reached.count = dictionary->advances.count = leads->pursued = 0;
}

/* The more that a rule asks, the more ways it has to be wrong, and the more matches it deserves. */
static double wear(const lead *each) {
    return (double)each->matches / each->farthest / each->farthest;
}

/* A lead that has long been stuck may be a dead
 * end, or a match that shows nothing, so it is emptied and the rule is approached afresh. */
const mf_approach *mf_choose_lead(mf_dictionary *dictionary, mf_choices *choices, mf_span *text) {
    struct mf_leads *leads = dictionary->leads;
    lead *chosen = NULL;
    for (int i = 0; i < RIVALS && leads->count; i++) {
        lead *rival = &leads->items[mf_choose(choices, leads->count)];
        if (rival->approach.progress && (!chosen || wear(rival) < wear(chosen)))
            chosen = rival;
    }
    if (!chosen)
        return NULL;
    chosen->tries++;
    chosen->idle++;
    if (chosen->idle > LEAST_PATIENCE + 2 * (chosen->tries - chosen->idle)) {
        chosen->approach.progress = chosen->tries = chosen->idle = 0;
        return NULL;
    }
    leads->pursued = (int)(chosen - leads->items) + 1;
    *text = (mf_span){leads->texts[leads->pursued - 1], chosen->length};
    return &chosen->approach;
}
