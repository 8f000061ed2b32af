package home_test

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tabwire/internal/home"
)

func TestALockThatIsRemovedBetweenUsesStillAdmitsOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.lock")
	var holders atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 200 {
				unlock, err := home.Lock(t.Context(), path)
				if err != nil {
					t.Error(err)
					return
				}
				if holders.Add(1) > 1 {
					t.Error("two hold the lock")
				}
				time.Sleep(20 * time.Microsecond)
				holders.Add(-1)
				unlock()
				home.RemoveLock(path)
			}
		})
	}
	group.Wait()
	if home.RemoveLock(path); !os.IsNotExist(os.Remove(path)) {
		t.Error("the file is left")
	}
}
