package rows_test

import (
	"testing"

	"tabwire/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }
