#pragma once

#include <string>

namespace joule {

/// Every type, property and channel, as a Markdown page.
std::string referencePage();

/// A JSON Schema of scene files, for editors that complete and check as one types. It knows shapes and
/// ranges; units, references and rules between properties are only checked on loading.
std::string jsonSchema();

} // namespace joule
