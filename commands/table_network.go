package commands

var networkVerbs = []Verb{}
