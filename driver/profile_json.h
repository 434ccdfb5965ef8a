/* Device profiles as JSON: what `kiln devices --json` writes and --profile reads. */
#ifndef KILN_DRIVER_PROFILE_JSON_H
#define KILN_DRIVER_PROFILE_JSON_H

#include <kiln/kiln.h>

#include "util/text.h"
#include "util/vec.h"

typedef Vec(KilnProfile *) ProfileList;

/* Appends the members of an object that hold these sorted traits, each after a comma and on a line of its own. A
 * profile and a variant's requirements are both written this way. */
void profile_json_write_traits(Text *json, const KilnTrait *traits, size_t count, const char *indent);
/* "opencl" or "vulkan". */
const char *profile_json_api(KilnApi api);
/* The SPIR-V grammar's name for a capability, or its number. */
const char *profile_json_capability(Arena *arena, uint64_t capability);

/* Appends the profiles in json, which describes one device or {"devices": [...]}. Returns NULL, or a sentence that says
 * what is wrong and on which line; nothing is appended then. */
const char *profile_json_parse(Arena *arena, const char *json, size_t size, ProfileList *profiles);
/* The same from a file. Returns false after reporting the problem. */
bool profile_json_load(Arena *arena, const char *path, ProfileList *profiles);
/* Destroys each profile. */
void profile_list_release(ProfileList *profiles);

#endif
