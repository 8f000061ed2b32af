package storage

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
)

// ScopeFlag picks one of a page's two stores.
type ScopeFlag struct {
	Scope string `enum:"local,session" default:"local" placeholder:"local|session" help:"localStorage (the default) or sessionStorage."`
}

func (f ScopeFlag) call(ctx context.Context, env *verb.Env, op, key, value string) (found refs.StoredItems, err error) {
	page, err := env.Page(ctx)
	if err != nil {
		return found, err
	}
	err = page.Retry(ctx, func() error {
		if op == "set" {
			facts, err := page.Scope().Facts(ctx)
			if err = cmp.Or(err, env.MaySendTo(facts.URL)); err != nil {
				return err
			}
		}
		found, err = page.Scope().Storage(ctx, refs.StorageRequest{Scope: f.Scope, Verb: op, Key: key, Value: value})
		return err
	})
	return found, err
}

func (f ScopeFlag) name(found refs.StoredItems) string {
	return "the " + f.Scope + " storage of " + quote.Line(found.Origin)
}

func (f ScopeFlag) remove(ctx context.Context, env *verb.Env, op, key string) (verb.Result, error) {
	gone, err := f.call(ctx, env, op, key, "")
	return verb.ResultUnless(err, fmt.Sprintf("deleted %s from %s", verb.Counted(len(gone.Items), "item"), f.name(gone)), deletedData{Deleted: len(gone.Items)})
}

type storageListCommand struct{ ScopeFlag }

type itemsData struct {
	Origin string            `json:"origin"`
	Items  map[string]string `json:"items"`
}

func (c *storageListCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	found, err := c.call(ctx, env, "list", "", "")
	if err != nil {
		return verb.Result{}, err
	}
	var lines []string
	items := map[string]string{}
	for _, item := range found.Items {
		items[item.Key] = item.Value
		lines = append(lines, quote.Text(item.Key)+" = "+quote.Text(quote.Clip(item.Value, listedValueChars)))
	}
	text := cmp.Or(strings.Join(lines, "\n"), c.name(found)+" is empty")
	return verb.Result{Text: text, Data: itemsData{Origin: found.Origin, Items: items}, Value: items}, nil
}

type storageGetCommand struct {
	Key string `arg:"" help:"The item's key."`
	ScopeFlag
}

type itemData struct {
	Value string `json:"value"`
}

func (c *storageGetCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	found, err := c.call(ctx, env, "get", c.Key, "")
	if err != nil {
		return verb.Result{}, err
	}
	if len(found.Items) == 0 {
		return verb.Result{}, fault.New("not_found", "%s has no item %s", c.name(found), quote.Text(c.Key)).WithHint("tabwire storage list --scope %s", c.Scope)
	}
	value := found.Items[0].Value
	return verb.Result{Text: quote.Block(value), Data: itemData{Value: value}, Value: value}, nil
}

type storageSetCommand struct {
	Key   string `arg:"" help:"The item's key."`
	Value string `arg:"" help:"Its value."`
	ScopeFlag
}

type setItemData struct {
	Key    string `json:"key"`
	Origin string `json:"origin"`
}

func (c *storageSetCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	before, err := c.call(ctx, env, "set", c.Key, c.Value)
	return verb.ResultUnless(err, "set "+quote.Text(c.Key)+" in "+c.name(before), setItemData{Key: c.Key, Origin: before.Origin})
}

type storageDeleteCommand struct {
	Key string `arg:"" help:"The item's key."`
	ScopeFlag
}

func (c *storageDeleteCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return c.remove(ctx, env, "delete", c.Key)
}

type storageClearCommand struct{ ScopeFlag }

func (c *storageClearCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return c.remove(ctx, env, "clear", "")
}
