package refs

import (
	"context"

	"tabwire/refs/script"
)

const storageOp script.Op[StorageRequest, StoredItems] = "query.storage"

// StorageRequest is one use of a document's localStorage or sessionStorage.
type StorageRequest struct {
	Scope string `json:"scope"` // local or session
	Verb  string `json:"verb"`  // list, get, set, delete or clear
	Key   string `json:"key"`
	Value string `json:"value"`
}

// StoredItems are those that a request concerned, as they were before it.
type StoredItems struct {
	Origin string `json:"origin"`
	Items  []struct {
		Key   string `json:"key"`
		Value string `json:"value"`
	} `json:"items"`
}

// Storage reads or changes the document's storage.
func (f *Frame) Storage(ctx context.Context, request StorageRequest) (StoredItems, error) {
	return storageOp.Query(ctx, f, request)
}
