#include "app/cli/command.h"
namespace joule::cli {
__attribute__((weak)) Command compareCommand() { return {.name = "compare"}; }
__attribute__((weak)) Command plotCommand() { return {.name = "plot"}; }
__attribute__((weak)) Command sweepCommand() { return {.name = "sweep"}; }
__attribute__((weak)) Command mergeCommand() { return {.name = "merge"}; }
__attribute__((weak)) Command fitCommand() { return {.name = "fit"}; }
__attribute__((weak)) Command tuneCommand() { return {.name = "tune"}; }
__attribute__((weak)) Command benchCommand() { return {.name = "bench"}; }
__attribute__((weak)) Command schemaCommand() { return {.name = "schema"}; }
__attribute__((weak)) Command studyCommand() { return {.name = "study"}; }
} // namespace joule::cli
