package replay

import (
	"tabwire/internal/fault"
	"tabwire/internal/textfile"
	"tabwire/playbooks/vars"
)

const maxHeldBytes = 256 * textfile.Megabyte

// memory bounds all the values that a run's steps have made and that it still holds.
type memory struct {
	total int
	sizes map[*activation]map[string]int
}

// hold counts a variable's new value in the place of its last.
func (m *memory) hold(owner *activation, name string, value any) error {
	size, err := vars.AddSize(0, value)
	if err != nil {
		return err
	}
	total := m.total - m.sizes[owner][name] + size
	if total > maxHeldBytes {
		return fault.New("over_limit", "the run's variables would be over the limit of %d MB together", maxHeldBytes/textfile.Megabyte).
			WithHint("use one variable again for values that are no longer needed")
	}
	if m.sizes[owner] == nil {
		m.sizes[owner] = map[string]int{}
	}
	m.total, m.sizes[owner][name] = total, size
	return nil
}

func (m *memory) release(owner *activation) {
	for _, size := range m.sizes[owner] {
		m.total -= size
	}
	delete(m.sizes, owner)
}
