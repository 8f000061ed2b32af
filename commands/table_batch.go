package commands

var batchVerbs = []Verb{}
