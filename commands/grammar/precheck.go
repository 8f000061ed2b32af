package grammar

import (
	"reflect"

	"tabwire/commands/verb"
	"tabwire/playbooks"
	"tabwire/refs/locator"
)

// Precheck finds, without a browser, what a command would refuse when its turn came.
func Precheck(call verb.Invocation) error {
	if command, ok := call.Command.(verb.Prechecker); ok {
		if err := command.Precheck(); err != nil {
			return err
		}
	}
	if call.Verb.Traits.Has(playbooks.Waits) {
		return nil // its argument may be a time
	}
	value := reflect.ValueOf(call.Command).Elem()
	for _, field := range reflect.VisibleFields(value.Type()) {
		given := value.FieldByIndex(field.Index)
		if field.Tag.Get("step") == "selector" && given.Kind() == reflect.String && given.String() != "" {
			if _, err := locator.Parse(given.String()); err != nil {
				return err
			}
		}
	}
	return nil
}
