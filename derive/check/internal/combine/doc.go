// Package combine shows how a rule follows from earlier ones: as a sum of
// multiples of them, each taken at some shift of n.
//
// It writes the rule out at one very large n, and looks among the instances of
// earlier rules that touch its terms, those that bring in the fewest new terms
// first. That finds the short explanations that a person would give. What it finds
// is exact and holds for every large n. It may give up, which proves nothing.
package combine
