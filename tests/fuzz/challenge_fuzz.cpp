#include "plugins/pendulum/challenge.h"
#include "tests/fuzz/harness.h"

void tryInput(std::string_view bytes) {
    using namespace joule::pendulum;
    const Challenge challenge = decode(QString::fromStdString(std::string(bytes)));
    require(challenge.day.isValid() && challenge.choice.isValid() && decode(encode(challenge)) == challenge);
}
