/* MLIR's loc(...), of which an origin is kept. What cannot be understood in one is passed over. */
#ifndef MF_TEXT_LOCATION_H
#define MF_TEXT_LOCATION_H

#include "text/scanner.h"

/* Takes a trailing location, if there is one, and sets `*origin` by it. An alias may be defined
 * after its use, so the origin is complete only once the whole file is parsed. */
bool mf_parse_location(mf_parser *parser, const mf_origin **origin);
bool mf_skip_location(mf_parser *parser);
/* If a location stands next, notes it as what `alias` means, and leaves it to be taken. */
void mf_define_location(mf_parser *parser, mf_span alias);

#endif
