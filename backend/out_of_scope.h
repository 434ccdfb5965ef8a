#ifndef KILN_BACKEND_OUT_OF_SCOPE_H
#define KILN_BACKEND_OUT_OF_SCOPE_H

/* The end of an error about the intrinsic, type or extension of this name: ": X are out of scope", or "". */
const char *out_of_scope_phrase(const char *name);

#endif
