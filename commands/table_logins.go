package commands

var loginVerbs = []Verb{}
