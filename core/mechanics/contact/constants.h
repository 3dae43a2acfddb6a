#pragma once

#include <cstddef>

/// The figures that the contact method is tuned by. A body's size is its half thickness; τ is the island's
/// tolerance; a block product, of two 6×6 matrices, takes about 20 ns.
namespace joule::contact {

// Error control

/// τ of a lone body. It gives a pendulum's energy to about 1e-5.
inline constexpr double loneTolerance = 1e-5;
/// τ rises with this power of the number of bodies: the more of them tumble, the sooner chaos hides the
/// moment of any one impact.
inline constexpr double toleranceGrowth = 3.2;
inline constexpr double crowdTolerance = 0.06;
/// Beyond so many bodies the default bounds loosen again, so that the slices stay as many as a pile deepens.
inline constexpr double bulkBodies = 700;
/// A slice costs τ^(−1/3), so a `solver.tolerance` that is meant for `ode` is not followed further.
inline constexpr double finestTolerance = 1e-9;
/// The most that a slice may get wrong of the energy in play: so many τ, and this at most. Some hundred
/// slices then stay within the ledger's 1 %.
inline constexpr double energyShare = 0.05;
inline constexpr double largestEnergyShare = 4e-4;
/// Once an island's errors add up to this share of its energy, that bound shrinks with the square of their
/// sum.
inline constexpr double energyBudget = 1.5e-3;
inline constexpr double mostThrift = 30;
/// The slices that springs cut a step into share one such bound, up to so many.
inline constexpr double mostShares = 20;
/// Of `dt`: below this the bound on energy fades. A singular pose has errors that no shorter slice mends.
inline constexpr double shortestForEnergy = 4e-3;
/// The most overlap that a slice may cause, in sizes: so many τ, and this at most.
inline constexpr double overlapShare = 3;
inline constexpr double largestOverlap = 0.06;
/// A slice is redone above this ratio of its error to the tolerance; the next one aims at the second.
inline constexpr double rejectedRatio = 2;
inline constexpr double aimedRatio = 0.7;
/// A slice that is so many times too short, and no better than the try before, is kept.
inline constexpr double stubborn = 3;
/// Of `dt`. The impulses of a shorter slice are rounding, so bodies coast through it.
inline constexpr double briefSlice = 1e-9;
/// Radians of the fastest spring in a slice. Verlet's method is stable up to 2.
inline constexpr double largestSpringPhase = 1.8;
/// Likewise the share of a velocity that dampers may take, which is stable up to 1.
inline constexpr double largestDamping = 0.9;
/// Of the longest slice that is stable, where the fastest mode of the springs is known closely.
inline constexpr double stableShare = 0.97;
/// Radians of the trembling of taut links, whose frequency is only estimated.
inline constexpr double largestTremble = 1.6;
/// Likewise where they close several loops: once a net trembles, its nearly dependent rows jam.
inline constexpr double largestNetTremble = 0.6;
/// A spring that needs more slices in a step is solved implicitly.
inline constexpr double mostSpringSlices = 256;
/// Radians. Beyond this a body's corners could pass through what lies near it unseen.
inline constexpr double largestTurn = 0.5;

// Contacts

/// In sizes: colliders this near have points even at rest.
inline constexpr double restingMargin = 0.02;
/// In sizes: a gap that counts as closed is so many τ, and this at most. Where many contacts share a load,
/// gaps of nanometres would else decide anew in each slice which of them carry it.
inline constexpr double playShare = 0.01;
inline constexpr double largestPlay = 1e-4;
/// In sizes: an overlap that is undone by moving bodies is so many τ² beyond half the play, and this at most.
inline constexpr double slopShare = 3;
inline constexpr double largestSlop = 2e-3;
/// In sizes: a body that has moved by less than so many τ, and this at most, keeps its contact points.
inline constexpr double stillShare = 1e-5;
inline constexpr double largestStill = 3e-8;
/// In sizes, or radians: the most that is undone at once.
inline constexpr double largestPush = 0.2;
/// In sizes: surfaces that are level within this are one surface.
inline constexpr double flushness = 2e-3;
/// In a link's sizes: how near the end of a slice has to land on its rows, in τ.
inline constexpr double linkShare = 5e-3;
/// Or this share of the slop, beside contacts.
inline constexpr double linkSlopShare = 0.6;
/// The square of how far the centre of pressure of a contact that sticks may lag, over the load's spread.
inline constexpr double stickyCentre = 0.25;
/// In a slice with impacts a force is believed up to so many times the last one and the island's weight.
inline constexpr double forceGrowth = 1.5;
/// Steps for which a pile may pass on a blow that it has taken.
inline constexpr double ringingSteps = 6;
/// How many bodies take a bounce together through contacts, and through links.
inline constexpr std::size_t mostTouchingCarriers = 24;
inline constexpr std::size_t mostLinkedCarriers = 256;

// The solver

/// The error in velocity that it may leave at rest, in sizes for each step.
inline constexpr double restingResidual = 1e-10;
/// And in motion, of the bodies' speed: so many τ², within these bounds.
inline constexpr double residualShare = 10;
/// Of the speed that the forces give in a step: below this, that share falls with the speed.
inline constexpr double creeping = 0.1;
/// Likewise: below this, a column or a tree is solved directly, whatever has been saved.
inline constexpr double delicate = 0.01;
inline constexpr double smallestResidual = 1e-9;
inline constexpr double largestResidual = 0.01;
/// Sweeps before a direct solve. Beyond so many contacts they fall with the cube root, as memory gets slow.
inline constexpr double crowdedSweeps = 2000;
inline constexpr int mostSweeps = 30;
/// With links: where they carry the impulses, and where each sweep solves them.
inline constexpr int mostCarriedSweeps = 40;
inline constexpr int mostSweepsWithLinks = 8;
/// Links carry the impulses of sweeps unless these aim at less than this share of their first error, which
/// is about what one solve of the links leaves.
inline constexpr double carriedShare = 1e-5;
/// Each try of a slice that did not converge has three times the sweeps, up to so many times.
inline constexpr int mostEffort = 27;
/// ρ over the island's mass: of links, and in the first and the last round of a direct solve.
inline constexpr double linkPenalty = 1e6;
inline constexpr double firstPenalty = 10;
inline constexpr double newtonShare = 0.02;
inline constexpr double coldPenalty = 1e4;
inline constexpr int mostColdSweeps = 300;
inline constexpr double largestPenalty = 1e7;
inline constexpr double penaltyGrowth = 20;
/// ρ over a body's own mass, beyond which a factorisation would drown in rounding.
inline constexpr double largestPenaltyRatio = 1e11;
inline constexpr int mostNewtonSteps = 6;
/// Block products that a solve earns for direct solves: itself, and for each body. This keeps the cost of an
/// island in proportion to its size, where a factorisation's is not.
inline constexpr double creditPerSolve = 300;
inline constexpr double creditPerBody = 8;
/// The most that each body can save up, and what a solve with a gross error gets besides.
inline constexpr double mostCredit = 5e3;
inline constexpr double grossCredit = 2e5;
/// For the first forces of a structure, which are the hardest to find and on which every step builds.
inline constexpr double firstCredit = 2e7;
/// A direct solve is not begun with the means for fewer.
inline constexpr double fewestFactorisations = 6;

// Islands

/// Beyond so many rows of links or so many springs, `ode` would be several times as slow as this method.
inline constexpr double mostSmoothRows = 128;
inline constexpr double mostSmoothSprings = 1000;
/// Or so many bodies under gravity alone, whose flight and bounces this method has exactly.
inline constexpr double mostSmoothBodies = 64;
/// The tolerance of `ode` is 1e-12 up to this work, counted in bodies. Then it rises with the fourth power,
/// to the last of these, or for pair forces, whose orbits run for long, to 1e-9.
inline constexpr double cheapWork = 20;
inline constexpr double loosestSmoothTolerance = 1e-4;

// Sleep

/// Steps for which an island has to rest.
inline constexpr double restingSteps = 30;
/// Its speed at rest, in √(acceleration·size): so many τ, within these bounds.
inline constexpr double restShare = 0.03;
inline constexpr double slowestRest = 1e-6;
inline constexpr double fastestRest = 1e-3;

} // namespace joule::contact
