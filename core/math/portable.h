#pragma once

/// Functions made of + − × ÷ alone. Unlike the C library's, they give the same bits on every platform,
/// and are within a few units of the last place.
namespace joule::portable {

/// For x > 0.
double log(double x);
double exp(double x);
/// For angles of a few turns at most.
double sin(double x);
double cos(double x);

} // namespace joule::portable
