/* A folder of compiled code. It only saves time, so nothing here fails: what cannot be read or written is built anew.
 */
#ifndef KILN_RUNTIME_COMPUTE_CACHE_H
#define KILN_RUNTIME_COMPUTE_CACHE_H

#include <kiln/kiln.h>

#include "util/digest.h"
#include "util/names.h"

/* A key is a digest of all that the code depends on. Start from cache_key(), which has kiln's version. */
Digest cache_key(void);
void cache_key_add(Digest *key, const void *data, size_t size);
void cache_key_add_text(Digest *key, const char *text);
/* False if the variant's code cannot be read. */
bool cache_key_add_variant(Digest *key, const KilnVariant *variant, const char *options);

/* From malloc; NULL if the entry is missing or damaged. */
void *cache_read(const char *folder, const Digest *key, size_t *size);
void cache_write(const char *folder, const Digest *key, const void *data, size_t size);

#endif
