/* What the backend made of the plan's variants: which of them stay, and what the user is told. */
#ifndef KILN_COMPILE_OUTCOME_H
#define KILN_COMPILE_OUTCOME_H

#include "driver/compile/product.h"

/* Reports errors and warnings, and takes out the products that are empty or repeat another. */
Status outcome_settle(Build *build);
/* Shows the products' dumps and timings. */
void outcome_print_logs(const Build *build, const Products *products);
/* An error of the backend, for these targets. */
Status outcome_report_diagnostic(const Plan *plan, const Diagnostic *diagnostic, const Words *specs);

/* Says which variants were built and why, where the command line does not, and what a device needs for the output. */
void outcome_explain(const Build *build, Bytes output);

#endif
