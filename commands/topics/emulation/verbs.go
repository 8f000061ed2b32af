// Package emulation is the verb that makes a session's tab look like another device, place or network.
package emulation

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the last of the table's rows under "Storage and emulation".
var Verbs = []verb.Verb{
	{Name: "emulate", Summary: "Set the session's device, locale, place, network, clock, permissions or passkey", Example: "emulate --device 'iPhone 15' --color-scheme dark", New: verb.Of[emulateCommand], Acts: true, SetsEmulation: true, Traits: playbooks.Repeatable},
}
