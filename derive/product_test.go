package derive_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/tilerec/tilerec/derive"
)

func TestProductAgreesWithModular(t *testing.T) {
	for _, board := range []string{"1xn", "2x3n-4", "3x2n+1", "5x3n+1", "nx7", "8x2n", "12xn", "13xn", "14xn"} {
		p := derive.Problem{Board: board}
		got, err := derive.Derive(t.Context(), p, derive.Options{Method: derive.Product})
		if err != nil {
			t.Fatal(board, err)
		}
		want, err := derive.Derive(t.Context(), p, derive.Options{Method: derive.Modular})
		if err != nil || !got.Series.Num.Equal(want.Series.Num) || !got.Series.Den.Equal(want.Series.Den) {
			t.Errorf("%s: the methods differ (%v)", board, err)
		}
	}
}

func TestProductIsForDominoesOnly(t *testing.T) {
	_, err := derive.Derive(t.Context(), derive.Problem{Board: "3xn", Tiles: "L3"}, derive.Options{Method: derive.Product})
	if _, ok := errors.AsType[*derive.InputError](err); !ok {
		t.Errorf("got %v, want an InputError", err)
	}
	if estimate, err := derive.Predict(t.Context(), derive.Problem{Board: "27xn"}, derive.Options{}); err != nil || estimate.Method != derive.Product {
		t.Errorf("got %+v, %v, want the product method", estimate, err)
	}
}

func BenchmarkDominoMethods(b *testing.B) {
	for _, height := range []int{6, 8, 10, 11, 12, 14} {
		for _, method := range []derive.Method{derive.Modular, derive.Product} {
			b.Run(fmt.Sprint(height, "/", method), func(b *testing.B) {
				for b.Loop() {
					if _, err := derive.Derive(b.Context(), derive.Problem{Board: fmt.Sprint(height)}, derive.Options{Method: method}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
