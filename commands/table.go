package commands

// Groups is the verb table. Its rows stand in files beside the verbs that they name.
func Groups() []Group {
	return []Group{
		{"Go", navigationVerbs},
		{"Look", lookVerbs},
		{"Point and press", pointerVerbs},
		{"Forms", formVerbs},
		{"Read", readVerbs},
		{"Check and wait", checkVerbs},
		{"Files", fileVerbs},
		{"Network", networkVerbs},
		{"Storage and emulation", storageVerbs},
		{"Batches", batchVerbs},
		{"Playbooks", playbookVerbs},
		{"Record", recordVerbs},
		{"Logins and people", loginVerbs},
		{"Tabs", tabVerbs},
		{"Browser and help", browserVerbs},
	}
}
