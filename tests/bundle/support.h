/* What the test programs of the bundle library share. They use only its public interface unless they say otherwise. */
#ifndef KILN_TESTS_BUNDLE_SUPPORT_H
#define KILN_TESTS_BUNDLE_SUPPORT_H

#include <kiln/kiln.h>

#define REQUIRE(condition) ((condition) ? (void)0 : support_fail(__FILE__, __LINE__, #condition))
_Noreturn void support_fail(const char *file, int line, const char *condition);

/* The whole file, in memory from malloc with nothing to spare, so that a sanitizer sees any read past its end. */
uint8_t *support_read(const char *path, size_t *size);

/* Hashes of all that the bundle says, which touches every description, and of one variant's code. */
uint64_t support_hash_descriptions(const KilnBundle *bundle);
KilnStatus support_hash_code(const KilnVariant *variant, uint64_t *hash, KilnError *error);

/* A device that has the API's basics, and this feature if it is not NULL. */
KilnProfile *support_profile(KilnApi api, const char *feature);

#endif
