package krylov

import (
	"slices"
	"strings"
	"sync"
	"testing"
)

type memoryJournal struct {
	sync.Mutex
	records map[string][]uint64
	saves   int
}

func (j *memoryJournal) Names(prefix string) (names []string, _ error) {
	j.Lock()
	defer j.Unlock()
	for name := range j.records {
		if strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	return names, nil
}

func (j *memoryJournal) Load(name string) ([]uint64, error) {
	j.Lock()
	defer j.Unlock()
	return slices.Clone(j.records[name]), nil
}

func (j *memoryJournal) Save(name string, record []uint64) error {
	j.Lock()
	defer j.Unlock()
	j.records[name], j.saves = slices.Clone(record), j.saves+1
	return nil
}

func TestShardsLeaveNothingToDo(t *testing.T) {
	const shards = 3
	s, journal := tangle(60), &memoryJournal{records: map[string][]uint64{}}
	var group sync.WaitGroup
	for shard := range shards {
		group.Go(func() {
			if _, err := Solve(t.Context(), s, Options{Journal: journal, Shard: shard, Shards: shards}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	saves := journal.saves
	got, err := Solve(t.Context(), s, Options{Journal: journal})
	if err != nil || journal.saves != saves || saves != len(journal.records) {
		t.Fatalf("%d saves by the shards, %d in all, %d records, %v", saves, journal.saves, len(journal.records), err)
	}
	checkSeries(t, got.Series, s, 1, 0)
}

func TestAnyOneRecordMayBeLost(t *testing.T) {
	s, journal := tangle(30), &memoryJournal{records: map[string][]uint64{}}
	want, err := Solve(t.Context(), s, Options{Journal: journal})
	if err != nil {
		t.Fatal(err)
	}
	names, _ := journal.Names("")
	for _, name := range names {
		delete(journal.records, name)
		if got, err := Solve(t.Context(), s, Options{Journal: journal}); err != nil || !got.Series.Num.Equal(want.Series.Num) || !got.Series.Den.Equal(want.Series.Den) {
			t.Fatalf("without %s: got %v, %v", name, got, err)
		}
	}
}
