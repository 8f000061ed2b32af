package dispatch

import (
	"encoding/json"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/record"
	"tabwire/playbooks/replay"
	"tabwire/refs"
	"tabwire/refs/fingerprint"
)

// recallOf has a recorded step's selector checked against its fingerprint. It is nil for any other command, and for
// a selector that the user has edited.
func recallOf(s *verb.Step) (*refs.Recall, error) {
	if s == nil || s.Fingerprint == nil {
		return nil, nil
	}
	recall := &refs.Recall{Selector: s.Values.Text("selector"), WantsSketch: s.CompareOutline && s.Outline != nil}
	if err := json.Unmarshal(s.Fingerprint, &recall.Recorded); err != nil || recall.Recorded.Role == "" {
		return nil, fault.New("bad_fingerprint", "the step's fingerprint is not one that tabwire recorded").WithHint("delete it, or record the step again")
	}
	kinship := recall.Recorded.KinshipWith(record.TargetOf(s.Values))
	if recall.Pinned = kinship == fingerprint.Uncertain; kinship == fingerprint.Edited {
		return nil, nil
	}
	return recall, nil
}

// reportDrift says how the page differed from the recording.
func reportDrift(env *verb.Env, recall *refs.Recall) {
	step := env.Step
	if drift := recall.Drift; drift != nil {
		event := replay.Drift{Kind: replay.Unresolved, Selector: recall.Selector, Score: drift.Score, Reason: drift.String()}
		if drift.Best != nil {
			event.Found, _ = json.Marshal(record.Fingerprint(*drift.Best, env.Secrets))
		}
		if drift.Found {
			event.Kind, event.Matched = replay.Rematched, drift.Mark.Selector
		}
		// A selector that a step narrows further cannot be replaced alone.
		if drift.Found && step.Values["nth"] == nil && step.Values["text"] == nil {
			healed := record.Fingerprint(drift.Mark.Traits, env.Secrets)
			healed.For = fingerprint.Target{Selector: drift.Mark.Selector}.Checksum()
			traits, _ := json.Marshal(healed)
			event.Repair = &playbooks.Repair{Selector: drift.Mark.Selector, Fingerprint: traits}
		}
		step.Drift = append(step.Drift, event)
	}
	var recorded fingerprint.Outline
	if recall.Sketch == nil || json.Unmarshal(step.Outline, &recorded) != nil {
		return
	}
	if difference, score := recorded.Compare(recall.Sketch); difference != "" {
		outline, _ := json.Marshal(fingerprint.OutlineOf(recall.Sketch))
		step.Drift = append(step.Drift, replay.Drift{
			Kind: replay.OutlineChanged, Selector: recall.Selector, Score: score, Reason: difference, Repair: &playbooks.Repair{Outline: outline},
		})
	}
}
