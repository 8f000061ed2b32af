package commands

var storageVerbs = []Verb{}
