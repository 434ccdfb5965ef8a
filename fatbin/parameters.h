/* The values that a host's options give a variant's parameters. */
#ifndef KILN_FATBIN_PARAMETERS_H
#define KILN_FATBIN_PARAMETERS_H

#include "fatbin/bundle.h"
#include "util/literal.h"
#include "util/macros.h"

/* That of the name which text starts with, or NULL. */
const KilnParameter *parameters_find(const KilnVariant *variant, const char *text);
const KilnParameter *parameters_find_in_bundle(const KilnBundle *bundle, const char *text);
/* The value for a specialization constant. *bits are those of the parameter's type. */
KilnStatus parameters_read_number(const KilnParameter *parameter, const Macro *macro, Literal *literal, uint64_t *bits,
                                  KilnError *error);

/* What a listed parameter is if the options do not set it. */
typedef enum Unset { UNSET_IS_DEFAULT, UNSET_IS_ANY } Unset;

/* KILN_ERROR_ARGUMENT for a value that a parameter cannot have, and KILN_ERROR_NO_MATCH for another variant's. */
KilnStatus parameters_check(const KilnVariant *variant, const Macros *wanted, Unset unset, KilnError *error);

#endif
