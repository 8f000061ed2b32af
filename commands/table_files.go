package commands

var fileVerbs = []Verb{}
