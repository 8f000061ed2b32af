package commands

var playbookVerbs = []Verb{}
