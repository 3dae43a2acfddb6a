#include "core/mechanics/forces/spring.h"
#include "core/mechanics/forces/spring_net.h"
#include "core/mechanics/forces/terms.h"

namespace joule {
namespace {

class Springs final : public ForceTerm {
public:
    explicit Springs(const Model& model) : model_(model), net_(model) {
        for (const Spring& spring : model.springs) {
            if (!SpringNet::holds(model, spring)) {
                others_.push_back(&spring);
            }
        }
    }

    void add(double /*time*/, std::span<const BodyState> states, std::span<Load> loads) override {
        if (!net_.isEmpty()) {
            for (BodyIndex i = 0; i < states.size(); ++i) {
                net_.place(i, states[i].position, states[i].velocity);
            }
            net_.evaluate(states);
            for (BodyIndex i = 0; i < states.size(); ++i) {
                loads[i].force += net_.force(i);
                loads[i].dissipated += net_.dissipated(i);
            }
        }
        for (const Spring* spring : others_) {
            addSpringLoad(model_, *spring, states, loads);
        }
    }

    void addPotential(std::span<const BodyState> states, Potentials& sum) override {
        for (const Spring& spring : model_.springs) {
            sum.springs += spring.stiffness * square(Stretch(spring, states).length - spring.restLength) / 2;
        }
    }

    void list(BodyIndex body, double /*time*/, std::span<const BodyState> states,
              std::vector<BodyForce>& forces) override {
        for (const Spring& spring : model_.springs) {
            if (const bool isFrom = spring.from.body == body; isFrom || spring.to.body == body) {
                const Stretch stretch(spring, states);
                forces.push_back(
                    {.kind = ForceKind::Spring,
                     .source = spring.object,
                     .point = (isFrom ? stretch.from : stretch.to).position,
                     .force = (isFrom ? stretch.tension : -stretch.tension) * stretch.direction});
            }
        }
    }

private:
    const Model& model_;
    SpringNet net_;
    std::vector<const Spring*> others_;
};

} // namespace

std::unique_ptr<ForceTerm> springTerm(const Model& model) {
    return model.springs.empty() ? nullptr : std::make_unique<Springs>(model);
}

} // namespace joule
