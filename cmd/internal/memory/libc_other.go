//go:build !linux || !cgo

package memory

// SpareAddressSpace has work to do only where the GNU C library may be linked.
func SpareAddressSpace() {}
