package kernel

import "unsafe"

// AsWords views rows as their words, without copying.
func AsWords(rows []Row) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows)*Lanes)
}

// AsRows views words as whole rows, without copying.
func AsRows(words []uint64) []Row {
	if len(words) < Lanes {
		return nil
	}
	return unsafe.Slice((*Row)(words), len(words)/Lanes)
}
