package commands

var readVerbs = []Verb{}
