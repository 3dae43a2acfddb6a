#pragma once

#include "core/mechanics/contact/crowd/packing.h"

#include <vector>

namespace joule::contact::crowd {

/// What a crowd has besides plain contacts: links and rolling resistance, solved row by row.
class Extras {
public:
    void begin(Stage& stage, const Island& crowd, const Packing& packing);
    void run(Pass pass, const Work& work);
    void finish();

private:
    void aimLinks(Pass pass, const Work& work);

    Packing packing_;
    std::span<Link* const> links_;
    std::vector<LinkRows> linkRows_;
    std::vector<Contact*> rolling_;
    /// For each slot of the system.
    std::vector<std::uint32_t> places_;
    System system_;
};

} // namespace joule::contact::crowd
