package commands

var recordVerbs = []Verb{}
