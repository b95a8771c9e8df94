// Package product finds the generating function for dominoes on a rectangle
// from Kasteleyn's formula, with no transfer graph.
//
// # The formula
//
// With m = ⌊h/2⌋ and cⱼ = 2cos(jπ/(h+1)), the h×n board has g₁(n)⋯g_m(n) tilings
// if its area is even, where g(−1) = 0, g(0) = 1 and
//
//	g(n) = c·g(n−1) + g(n−2) = (αⁿ⁺¹ − βⁿ⁺¹)/(α − β),   α, β = (c ± √(c² + 4))/2.
//
// (P. W. Kasteleyn, Physica 27, 1961; H. N. V. Temperley and M. E. Fisher,
// Philosophical Magazine 6, 1961.) At height 2, c = 1 gives Fibonacci's numbers.
//
// Let s, s+r, s+2r, … be the lengths asked for whose area is even, and count them
// by powers of y. Multiplied out, the formula is a sum of 2^m terms
// ±λⁿ⁺¹/∏(α − β), one for each product λ of an α or β from each j. So the
// generating function is N/Q, with
//
//	Q = ∏(1 − λʳy),   N = Σ ±λˢ⁺¹/∏(α − β) · Q/(1 − λʳy).
//
// Conjugation permutes the λʳ, so Q has integer coefficients, and N, which is Q
// times a series of counts, has too.
//
// # The bound
//
// Write ‖P‖ for the sum of the magnitudes of P's coefficients, ρ for the largest
// λ, and H for ρˢ⁺¹·∏(1 + |λ|ʳ). Then ‖Q‖ ≤ H, factor by factor. Each α − β is at
// least 2, so each term of N has norm at most H/2^m, and ‖N‖ ≤ H.
// Hence N and Q are determined by their images modulo primes whose product
// exceeds 2H. Modulo a prime p ≡ 1 (mod 2h+2), cⱼ is ζʲ + ζ⁻ʲ for a ζ of order
// 2h+2, and the images take a few multiplications of polynomials.
//
// # Lowest terms
//
// At some heights, such as 13, 27 and 29, several λ coincide and N/Q cancels.
// The coincidences involve few of the cⱼ, so each image is cancelled while it
// has only those factors and is tiny. What is then lifted, num/den, equals N/Q
// modulo every prime. If its coefficients are at most H, those of den·N − num·Q
// are at most 2H², so primes whose product exceeds that make it zero. Last,
// [linalg.NewSeries] proves that num and den are coprime, so the order is least.
package product
